//! A page holds each input once, and each set of inputs once. Records refer to them by position.

use roaring::{MultiOps, RoaringBitmap};
use serde::{Deserialize, Serialize};

/// A position in [`super::Page::inputs`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct InputId(pub(super) u32);

/// A position in [`super::Page::sets`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SetId(pub(super) u32);

/// Some inputs of one page.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct InputSet(pub(super) RoaringBitmap);

impl InputSet {
    pub fn union<'a>(sets: impl IntoIterator<Item = &'a InputSet>) -> InputSet {
        // Joining lists of runs takes quadratic time.
        let without_runs = |set: &InputSet| {
            let mut plain = set.0.clone();
            plain.remove_run_compression();
            plain
        };
        InputSet(sets.into_iter().map(without_runs).union())
    }

    pub fn and(&self, other: &InputSet) -> InputSet {
        InputSet(&self.0 & &other.0)
    }

    /// Returns whether that added any.
    pub fn add_all(&mut self, other: &InputSet) -> bool {
        let before = self.0.len();
        self.0 |= &other.0;
        self.0.len() > before
    }

    pub fn add(&mut self, input: InputId) {
        self.0.insert(input.0);
    }

    pub fn contains(&self, input: InputId) -> bool {
        self.0.contains(input.0)
    }

    pub fn is_disjoint(&self, other: &InputSet) -> bool {
        self.0.is_disjoint(&other.0)
    }

    pub fn count(&self) -> u64 {
        self.0.len()
    }

    pub fn ids(&self) -> impl Iterator<Item = InputId> + '_ {
        self.0.iter().map(InputId)
    }
}

impl FromIterator<InputId> for InputSet {
    fn from_iter<T: IntoIterator<Item = InputId>>(inputs: T) -> InputSet {
        let mut positions: Vec<u32> = inputs.into_iter().map(|input| input.0).collect();
        positions.sort_unstable();
        positions.dedup();
        InputSet(RoaringBitmap::from_sorted_iter(positions).expect("they were just sorted"))
    }
}
