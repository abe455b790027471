//! Keeps the summed distances of a fixed number of clusters.
//!
//! A merged cluster's row is the sum of its parts' rows. Other rows learn of a merge from the log
//! when they are next read, so nothing ever walks down a column. A row that was evicted is summed
//! again from its points. The more points that takes, the longer a row stays; that of a large
//! cluster stays for good.

use rayon::prelude::*;

use super::partition::Partition;
use super::sums::Sums;
use super::{Distances, Error, memory};

pub struct Cache<D> {
    sums: Sums<D>,
    /// By slot.
    rows: Vec<Option<CachedRow>>,
    spare: Vec<Vec<u64>>,
    /// How many more rows may be allocated, and their length.
    allowance: usize,
    longest_row: usize,
    /// The credit of the latest row to be evicted. It rises, and so old rows lose to new ones.
    floor: usize,
}

struct CachedRow {
    /// For each slot, the sum of the distances over all pairs of tests.
    sums: Vec<u64>,
    /// How much of the partition's log it reflects.
    logged: usize,
    credit: usize,
}

impl CachedRow {
    fn catch_up(&mut self, partition: &Partition) {
        let sums = self.sums.as_mut_slice();
        for &(kept, vacated) in &partition.log[self.logged..] {
            sums[kept as usize] = sums[kept as usize].wrapping_add(sums[vacated as usize]);
        }
        self.logged = partition.log.len();
    }
}

impl<D: Distances> Cache<D> {
    /// `allowance` must be two more than there can be large clusters.
    pub fn new(distances: D, allowance: usize) -> Result<Self, Error> {
        let longest_row = distances.weights().len();
        let (sums, rows) = (Sums::new(distances)?, (0..longest_row).map(|_| None).collect());
        Ok(Cache { sums, rows, spare: Vec::new(), allowance, longest_row, floor: 0 })
    }

    pub fn row(&mut self, slot: usize, partition: &Partition) -> Result<&[u64], Error> {
        let row = self.take(slot, partition)?;
        Ok(&self.rows[slot].insert(row).sums)
    }

    /// Merges two clusters, here and in the partition.
    pub fn merge(
        &mut self,
        kept: usize,
        vacated: usize,
        partition: &mut Partition,
    ) -> Result<(), Error> {
        // Summing one row reads the other if that is large, so only a small one may be out by then.
        let (first, second) =
            if partition.is_small(kept) { (kept, vacated) } else { (vacated, kept) };
        let (mut row, other) = (self.take(first, partition)?, self.take(second, partition)?);
        for (sum, other) in row.sums.iter_mut().zip(&other.sums) {
            *sum = sum.wrapping_add(*other);
        }
        partition.merge(kept, vacated);
        row.credit = self.floor + partition.members[kept].len();
        self.rows[kept] = Some(row);
        self.spare.push(other.sums);
        Ok(())
    }

    pub fn evict(&mut self, slot: usize) {
        self.spare.extend(self.rows[slot].take().map(|row| row.sums));
    }

    /// Drops the vacant slots, here and in the partition, and returns the others' old numbers.
    pub fn compact(&mut self, partition: &mut Partition) -> Result<Vec<usize>, Error> {
        self.rows.par_iter_mut().flatten().for_each(|row| row.catch_up(partition));
        let old_slots = partition.compact();
        self.rows = old_slots.iter().map(|&slot| self.rows[slot].take()).collect();
        self.rows.par_iter_mut().flatten().for_each(|CachedRow { sums, logged, .. }| {
            let row = sums.as_mut_slice();
            for (new, &old) in old_slots.iter().enumerate() {
                row[new] = row[old];
            }
            sums.truncate(old_slots.len());
            *logged = 0;
        });
        self.sums.narrow(partition)?;
        Ok(old_slots)
    }

    /// Takes a row out of the cache, up to date, or else sums it.
    fn take(&mut self, slot: usize, partition: &Partition) -> Result<CachedRow, Error> {
        let mut row = match self.rows[slot].take() {
            Some(row) => row,
            None => self.sum(slot, partition)?,
        };
        row.catch_up(partition);
        row.credit = self.floor + partition.members[slot].len();
        Ok(row)
    }

    fn sum(&mut self, slot: usize, partition: &Partition) -> Result<CachedRow, Error> {
        let members = &partition.members[slot];
        let mut row = CachedRow { sums: self.buffer(partition)?, logged: 0, credit: 0 };
        self.sums.fill(&mut row.sums, members);
        row.catch_up(partition);
        for &large in &partition.large {
            let known = self.rows[large].as_mut().expect("a large cluster's row is never evicted");
            // The log never changes the sum to a single point.
            if members.len() > 1 {
                known.catch_up(partition);
            }
            row.sums[large] = known.sums[slot];
        }
        Ok(row)
    }

    fn buffer(&mut self, partition: &Partition) -> Result<Vec<u64>, Error> {
        if self.spare.is_empty() && self.allowance == 0 {
            self.evict_cheapest(partition);
        }
        if let Some(spare) = self.spare.pop() {
            return Ok(spare);
        }
        self.allowance -= 1;
        memory::with_capacity(self.longest_row)
    }

    /// Evicts several rows, since finding them takes a pass over all slots.
    fn evict_cheapest(&mut self, partition: &Partition) {
        let credit = |(slot, row): (usize, &Option<CachedRow>)| Some((row.as_ref()?.credit, slot));
        let mut credits: Vec<_> = self.rows.iter().enumerate().filter_map(credit).collect();
        credits.retain(|&(_, slot)| partition.is_small(slot));
        credits.sort_unstable();
        for &(credit, slot) in &credits[..credits.len().div_ceil(16)] {
            self.floor = credit;
            self.evict(slot);
        }
    }
}
