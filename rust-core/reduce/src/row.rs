//! A set of requirement or mutant numbers.
//!
//! Tests cover stretches of neighbouring requirements, so a row keeps only the non-empty words of
//! its bit set. That costs two bits a member where coverage is dense, and never over eight bytes.

use std::fmt;
use std::sync::Arc;

/// An immutable set of numbers that is cheap to clone.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Row {
    words: Arc<[Word]>,
    len: usize,
}

/// The members from `32 * index` to `32 * index + 31`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Word {
    pub index: u32,
    pub bits: u32,
}

impl Word {
    /// The positions of its set bits, ascending.
    pub fn ones(self) -> impl Iterator<Item = u32> {
        let mut bits = self.bits;
        std::iter::from_fn(move || {
            let lowest = (bits != 0).then_some(bits.trailing_zeros())?;
            bits &= bits - 1;
            Some(lowest)
        })
    }
}

impl Row {
    /// The members, ascending.
    pub fn iter(&self) -> impl Iterator<Item = u32> + '_ {
        self.words.iter().flat_map(|&word| word.ones().map(move |bit| word.index * 32 + bit))
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn contains(&self, member: u32) -> bool {
        let found = self.words.binary_search_by_key(&(member / 32), |word| word.index);
        found.is_ok_and(|at| self.words[at].bits >> (member % 32) & 1 == 1)
    }

    pub fn union<'a>(rows: impl IntoIterator<Item = &'a Row>) -> Row {
        let mut all: Vec<u32> = Vec::new();
        for words in rows.into_iter().map(Row::words) {
            all.resize(all.len().max(words.last().map_or(0, |last| last.index as usize + 1)), 0);
            words.iter().for_each(|word| all[word.index as usize] |= word.bits);
        }
        let words = (0..).zip(all).map(|(index, bits)| Word { index, bits });
        Row::from_words(words.filter(|word| word.bits != 0).collect())
    }

    pub(crate) fn words(&self) -> &[Word] {
        &self.words
    }

    /// The union of `words`, which may come in any order.
    pub(crate) fn from_words(mut words: Vec<Word>) -> Self {
        words.sort_unstable_by_key(|word| word.index);
        words.dedup_by(|next, kept| {
            let same = next.index == kept.index;
            if same {
                kept.bits |= next.bits;
            }
            same
        });
        let len = words.iter().map(|word| word.bits.count_ones() as usize).sum();
        Row { words: words.into(), len }
    }
}

/// Takes the members in any order, repeats included.
impl FromIterator<u32> for Row {
    fn from_iter<I: IntoIterator<Item = u32>>(members: I) -> Self {
        let mut words: Vec<Word> = Vec::new();
        members.into_iter().for_each(|member| {
            let (index, bits) = (member / 32, 1 << (member % 32));
            match words.last_mut() {
                Some(last) if last.index == index => last.bits |= bits,
                _ => words.push(Word { index, bits }),
            }
        });
        Row::from_words(words)
    }
}

impl fmt::Debug for Row {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self.iter()).finish()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::Row;

    proptest! {
        #[test]
        fn a_row_holds_what_a_set_holds(
            members in prop::collection::vec(prop_oneof![0..200u32, u32::MAX - 40..=u32::MAX], 0..80),
        ) {
            let row: Row = members.iter().copied().collect();
            let set: BTreeSet<u32> = members.into_iter().collect();
            prop_assert!(row.iter().eq(set.iter().copied()));
            prop_assert_eq!((row.len(), row.is_empty()), (set.len(), set.is_empty()));
            prop_assert!((0..240).all(|member| row.contains(member) == set.contains(&member)));
            prop_assert_eq!(row, set.into_iter().collect());
        }

        #[test]
        fn a_union_has_the_members_of_all(
            lists in prop::collection::vec(prop::collection::vec(0..300u32, 0..6), 0..5),
        ) {
            let rows: Vec<Row> = lists.iter().map(|list| list.iter().copied().collect()).collect();
            prop_assert_eq!(Row::union(&rows), lists.into_iter().flatten().collect());
        }
    }
}
