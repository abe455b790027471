//! What the chains of one round share: the clusters as it found them, and who has which.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use super::Distances;
use super::partition::Partition;
use super::sums::Sums;

/// A round ends once it has vacated one slot in so many. Then all rows are made shorter.
const VACATED_ONE_IN: usize = 5;

/// The rows of the large clusters, by ascending slot. Their points are no longer summed.
pub type LargeRows = Vec<(usize, Vec<u64>)>;

pub struct Round<'a, D> {
    pub partition: &'a Partition,
    /// No merge is higher than this.
    pub ceiling: f64,
    sums: &'a Sums<D>,
    large: &'a LargeRows,
    taken: Vec<AtomicBool>,
    vacated: AtomicUsize,
}

impl<'a, D: Distances> Round<'a, D> {
    pub fn new(
        partition: &'a Partition,
        sums: &'a Sums<D>,
        large: &'a LargeRows,
        ceiling: f64,
    ) -> Self {
        let taken = partition.sizes.iter().map(|_| AtomicBool::new(false)).collect();
        Round { partition, ceiling, sums, large, taken, vacated: AtomicUsize::new(0) }
    }

    /// Whether the slot was free, and so is now the caller's.
    pub fn take(&self, slot: usize) -> bool {
        !self.taken[slot].swap(true, Relaxed)
    }

    pub fn free(&self, slot: usize) {
        self.taken[slot].store(false, Relaxed);
    }

    pub fn count_vacated(&self) {
        self.vacated.fetch_add(1, Relaxed);
    }

    pub fn is_over(&self) -> bool {
        self.vacated.load(Relaxed) * VACATED_ONE_IN >= self.taken.len()
    }

    /// The space that summing a row takes.
    pub fn longest_row(&self) -> usize {
        self.sums.points()
    }

    /// Fills `row` with the summed distances from the clusters in `slots` to each cluster.
    pub fn sum(&self, slots: &[u32], row: &mut Vec<u64>, counts: &mut Vec<u32>) {
        let slots = slots.iter().map(|&slot| slot as usize);
        let small = || slots.clone().filter(|&slot| self.partition.is_small(slot));
        let points = small().flat_map(|slot| &self.partition.members[slot]);
        self.sums.fill_using(counts, row, points.copied());
        for (large, known) in self.large {
            row[*large] = small().fold(0, |sum, slot| sum.wrapping_add(known[slot]));
        }
        for slot in slots.clone().filter(|&slot| !self.partition.is_small(slot)) {
            add(row, &self.large[self.large.partition_point(|(large, _)| *large < slot)].1);
        }
    }
}

pub fn add(row: &mut [u64], other: &[u64]) {
    crate::bits::InstructionSet::fastest().run(
        #[inline(always)]
        || row.iter_mut().zip(other).for_each(|(sum, other)| *sum = sum.wrapping_add(*other)),
    );
}
