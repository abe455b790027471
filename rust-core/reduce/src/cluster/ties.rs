//! Which test stands for a cluster.

use std::cmp::Reverse;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::Suite;

/// Which test a cluster keeps, of those that cover most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ties {
    /// The fastest, then the one with the smallest id.
    #[default]
    Stable,
    Random,
}

/// The tests, in the order in which a cluster would rather keep them.
pub(super) fn preference(suite: &Suite, ties: Ties, seed: u64) -> Vec<u32> {
    let test = |number: u32| &suite.tests[number as usize];
    let mut order: Vec<u32> = (0..suite.tests.len() as u32).collect();
    match ties {
        Ties::Stable => order.sort_by(|&a, &b| test(a).millis.total_cmp(&test(b).millis)),
        Ties::Random => order.shuffle(&mut ChaCha8Rng::seed_from_u64(seed)),
    }
    order.sort_by_key(|&number| Reverse(test(number).covers.len()));
    order
}
