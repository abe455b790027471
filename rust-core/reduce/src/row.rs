//! A set of requirement or mutant numbers.

use std::sync::Arc;

/// An immutable set of numbers that is cheap to clone.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Row(Arc<[u32]>);

impl Row {
    /// The members, ascending.
    pub fn iter(&self) -> impl Iterator<Item = u32> + '_ {
        self.0.iter().copied()
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains(&self, member: u32) -> bool {
        self.0.binary_search(&member).is_ok()
    }
}

/// Takes the members in any order, repeats included.
impl FromIterator<u32> for Row {
    fn from_iter<I: IntoIterator<Item = u32>>(members: I) -> Self {
        let mut members: Vec<u32> = members.into_iter().collect();
        members.sort_unstable();
        members.dedup();
        Row(members.into())
    }
}
