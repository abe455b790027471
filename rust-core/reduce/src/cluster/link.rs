//! One merge of the tree, and how heights compare without rounding.

use std::cmp::Ordering;

/// A merge of two clusters, each named by its first point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    pub first: u32,
    pub second: u32,
    pub(super) sum: u64,
    pub(super) pairs: u64,
}

impl Link {
    /// The mean distance between the two clusters' tests, in grid steps.
    pub fn mean(&self) -> f64 {
        self.sum as f64 / self.pairs as f64
    }
}

pub(super) fn compare_means((a, a_count): (u64, u64), (b, b_count): (u64, u64)) -> Ordering {
    (u128::from(a) * u128::from(b_count)).cmp(&(u128::from(b) * u128::from(a_count)))
}
