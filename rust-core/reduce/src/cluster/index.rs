//! Counts the requirements that one row shares with every other.
//!
//! A word of common columns is stored as a plane, for vector instructions. A word of rare ones is
//! stored as the list of the rows that have it, so that all the others cost nothing.

use super::packing::{self, Packed};
use super::{Error, memory};
use crate::Row;
use crate::bits::{InstructionSet, Plane};
use crate::row::Word;

#[derive(Default)]
pub struct Index {
    rows: Vec<Row>,
    shifts: Vec<u32>,
    common_words: usize,
    planes: Vec<u32>,
    /// Rare word `i` has the postings from `starts[i]` to `starts[i + 1]`, by ascending row.
    starts: Vec<usize>,
    postings: Vec<Posting>,
}

#[derive(Clone, Copy, Default)]
struct Posting {
    row: u32,
    bits: u32,
}

pub fn picked<T: Clone>(items: &[T], picks: &[usize]) -> Vec<T> {
    picks.iter().map(|&pick| items[pick].clone()).collect()
}

impl Index {
    pub fn new(rows: &[Row]) -> Result<Self, Error> {
        Self::of(packing::pack(rows)?)
    }

    pub fn retain(&mut self, picks: &[usize]) -> Result<(), Error> {
        let Index { rows, shifts, common_words, .. } = std::mem::take(self);
        *self = Self::of(Packed { rows: picked(&rows, picks), shifts, common_words })?;
        Ok(())
    }

    fn of(Packed { rows, shifts, common_words }: Packed) -> Result<Self, Error> {
        let mut starts = memory::filled(0, shifts.len() + 1)?;
        for word in rows.iter().flat_map(Row::words) {
            starts[word.index as usize] += usize::from(word.index as usize >= common_words);
        }
        for word in 1..starts.len() {
            starts[word] += starts[word - 1];
        }
        let mut planes = memory::filled(0, common_words * rows.len())?;
        let mut postings = memory::filled(Posting::default(), starts[shifts.len()])?;
        // Filling each list from its end leaves `starts` at its start.
        for (number, row) in rows.iter().enumerate().rev() {
            for &Word { index, bits } in row.words() {
                let index = index as usize;
                if index < common_words {
                    planes[index * rows.len() + number] = bits;
                } else {
                    starts[index] -= 1;
                    postings[starts[index]] = Posting { row: number as u32, bits };
                }
            }
        }
        Ok(Index { rows, shifts, common_words, planes, starts, postings })
    }

    /// Adds to the count of each row from `first` on the requirements that it shares with `row`.
    pub fn add_shared(
        &self,
        row: usize,
        first: usize,
        counts: &mut [u32],
        instructions: InstructionSet,
    ) {
        let (common, rare) = self.words(row);
        for words in common.chunk_by(|a, b| self.shift(a) == self.shift(b)) {
            let plane = |word: &Word| Plane { mask: word.bits, words: &self.plane(word)[first..] };
            let planes: Vec<_> = words.iter().map(plane).collect();
            instructions.add_shared(counts, &planes, self.shift(&words[0]));
        }
        instructions.run(
            #[inline(always)]
            || {
                for word in rare {
                    let shift = self.shift(word);
                    let postings = self.postings(word);
                    let start = postings.partition_point(|other| (other.row as usize) < first);
                    for posting in &postings[start..] {
                        let Some(count) = counts.get_mut(posting.row as usize - first) else {
                            break;
                        };
                        *count += (posting.bits & word.bits).count_ones() << shift;
                    }
                }
            },
        );
    }

    /// Reports rare requirements that an earlier row shares with `row`, a word at a time.
    #[inline(always)]
    pub fn visit_rare(&self, row: usize, mut shared: impl FnMut(usize, u32)) {
        for word in self.words(row).1 {
            let shift = self.shift(word);
            for posting in self.postings(word).iter().take_while(|other| (other.row as usize) < row)
            {
                shared(posting.row as usize, (posting.bits & word.bits).count_ones() << shift);
            }
        }
    }

    /// How many common requirements two rows share.
    #[inline(always)]
    pub fn shared_common(&self, row: usize, other: usize) -> u32 {
        let shared =
            |word: &Word| (word.bits & self.plane(word)[other]).count_ones() << self.shift(word);
        self.words(row).0.iter().map(shared).sum()
    }

    /// The row's common words, and its rare ones.
    fn words(&self, row: usize) -> (&[Word], &[Word]) {
        let words = self.rows[row].words();
        words.split_at(words.partition_point(|word| (word.index as usize) < self.common_words))
    }

    fn shift(&self, word: &Word) -> u32 {
        self.shifts[word.index as usize]
    }

    fn plane(&self, word: &Word) -> &[u32] {
        &self.planes[word.index as usize * self.rows.len()..][..self.rows.len()]
    }

    fn postings(&self, word: &Word) -> &[Posting] {
        &self.postings[self.starts[word.index as usize]..self.starts[word.index as usize + 1]]
    }
}
