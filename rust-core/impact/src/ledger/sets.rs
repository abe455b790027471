//! A page holds each input once, and each set of inputs once. Records refer to them by position.

use fixedbitset::FixedBitSet;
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

impl SetId {
    pub fn position(self) -> usize {
        self.0 as usize
    }
}

impl InputSet {
    pub fn union<'a>(sets: impl IntoIterator<Item = &'a InputSet>) -> InputSet {
        // Joining lists of runs takes quadratic time.
        InputSet(sets.into_iter().map(InputSet::without_runs).union())
    }

    pub fn and(&self, other: &InputSet) -> InputSet {
        // A list of runs is searched anew for each of the other's inputs.
        const FEW: u64 = 64;
        InputSet(if other.count() < FEW {
            &self.0 & &other.0
        } else {
            self.without_runs() & &other.0
        })
    }

    fn without_runs(&self) -> RoaringBitmap {
        let mut plain = self.0.clone();
        plain.remove_run_compression();
        plain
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
        let end = positions.iter().max().map_or(0, |&last| last as usize + 1);
        // Setting bits is faster than sorting, unless nearly all of them would stay clear.
        const SPARSE: usize = 512;
        if end / SPARSE < positions.len() {
            let mut bits = FixedBitSet::with_capacity(end);
            bits.extend(positions.drain(..).map(|position| position as usize));
            positions.extend(bits.ones().map(|position| position as u32));
        } else {
            positions.sort_unstable();
            positions.dedup();
        }
        InputSet(RoaringBitmap::from_sorted_iter(positions).expect("they were just sorted"))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;

    /// Dense or sparse, and with or without long runs.
    fn positions() -> impl Strategy<Value = Vec<u32>> {
        let scattered = prop_oneof![Just(300u32), Just(200_000)]
            .prop_flat_map(|end| prop::collection::vec(0..end, 0..200));
        (scattered, 0..300u32, prop_oneof![Just(0), 0..5_000u32])
            .prop_map(|(some, from, length)| some.into_iter().chain(from..from + length).collect())
    }

    fn stored(positions: &[u32]) -> InputSet {
        let mut set = InputSet::from_iter(positions.iter().copied().map(InputId));
        set.0.optimize();
        set
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn sets_meet_as_plain_ones_do(a in positions(), b in positions()) {
            let both = &BTreeSet::from_iter(a.clone()) & &BTreeSet::from_iter(b.clone());
            prop_assert!(stored(&a).and(&stored(&b)).0.iter().eq(both));
        }
    }
}
