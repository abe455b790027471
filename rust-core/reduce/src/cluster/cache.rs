//! Keeps the summed distances of as many clusters as a fixed budget of memory holds.
//!
//! A merged cluster's row is the sum of its parts' rows. Other rows learn of a merge from the log
//! when they are next read, so nothing ever walks down a column. A row that was evicted is summed
//! again from its points; large clusters, for which that is dear, stay longest.

use std::mem::take;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::partition::Partition;
use super::{Distances, Error, Scratch, memory};

pub struct Cache<'a, D> {
    distances: &'a D,
    /// By slot.
    rows: Vec<Option<CachedRow>>,
    held: usize,
    /// How many sums the rows may hold together.
    budget: usize,
    /// The credit of the latest row to be evicted. It rises, and so old rows lose to new ones.
    floor: usize,
    spare: Vec<Vec<u64>>,
    scratch: Vec<Mutex<Scratch>>,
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
        for &(kept, vacated) in &partition.log[self.logged..] {
            let moved = self.sums[vacated as usize];
            self.sums[kept as usize] = self.sums[kept as usize].wrapping_add(moved);
        }
        self.logged = partition.log.len();
    }
}

impl<'a, D: Distances> Cache<'a, D> {
    pub fn new(distances: &'a D, budget: usize) -> Result<Self, Error> {
        let points = distances.weights().len();
        let scratch = (0..rayon::current_num_threads())
            .map(|_| Scratch::new(points).map(Mutex::new))
            .collect::<Result<_, _>>()?;
        let rows = (0..points).map(|_| None).collect();
        Ok(Cache { distances, rows, held: 0, budget, floor: 0, spare: Vec::new(), scratch })
    }

    pub fn holds(&self, slot: usize) -> bool {
        self.rows[slot].is_some()
    }

    pub fn row(&mut self, slot: usize, partition: &Partition) -> Option<&[u64]> {
        let row = self.rows[slot].as_mut()?;
        row.catch_up(partition);
        row.credit = self.floor + partition.members[slot].len();
        Some(&row.sums)
    }

    /// Works out the rows of `slots`, side by side.
    pub fn load(&mut self, slots: &[usize], partition: &Partition) -> Result<(), Error> {
        self.make_room(slots.len());
        let mut rows = Vec::with_capacity(slots.len());
        for _ in slots {
            rows.push(self.spare.pop().map_or_else(|| memory::with_capacity(self.rows.len()), Ok)?);
        }
        rows.par_iter_mut()
            .zip(slots)
            .with_max_len(1)
            .for_each(|(row, &slot)| self.sum(slot, partition, row));
        for (sums, &slot) in rows.into_iter().zip(slots) {
            let credit = self.floor + partition.members[slot].len();
            self.rows[slot] = Some(CachedRow { sums, logged: partition.log.len(), credit });
        }
        self.held += slots.len();
        Ok(())
    }

    fn sum(&self, slot: usize, partition: &Partition, row: &mut Vec<u64>) {
        let scratch = &self.scratch[rayon::current_thread_index().unwrap_or(0)];
        let scratch = &mut *scratch.lock().unwrap_or_else(PoisonError::into_inner);
        for &point in &partition.members[slot] {
            self.distances.add_row(point as usize, scratch);
        }
        row.clear();
        row.resize(self.rows.len(), 0);
        let row = row.as_mut_slice();
        let points = partition.slot_of_point.iter().zip(self.distances.weights());
        for (sum, (&slot, &weight)) in scratch.sums.iter_mut().zip(points) {
            let weighted = take(sum).wrapping_mul(weight.into());
            row[slot as usize] = row[slot as usize].wrapping_add(weighted);
        }
    }

    /// Evicts a few rows more than it must, since finding them takes a pass over all slots.
    fn make_room(&mut self, wanted: usize) {
        let capacity = self.budget / self.rows.len();
        if self.held + wanted <= capacity {
            return;
        }
        let credit = |(slot, row): (usize, &Option<CachedRow>)| Some((row.as_ref()?.credit, slot));
        let mut credits: Vec<_> = self.rows.iter().enumerate().filter_map(credit).collect();
        credits.sort_unstable();
        credits.truncate(self.held + wanted - capacity + capacity / 16);
        for (credit, slot) in credits {
            self.floor = credit;
            self.evict(slot);
        }
    }

    pub fn evict(&mut self, slot: usize) {
        if let Some(row) = self.rows[slot].take() {
            self.spare.push(row.sums);
            self.held -= 1;
        }
    }

    /// Follows a merge that the partition has logged.
    pub fn merge(&mut self, kept: usize, vacated: usize, partition: &Partition) {
        if let Ok([Some(row), Some(other)]) = self.rows.get_disjoint_mut([kept, vacated]) {
            row.catch_up(partition);
            other.catch_up(partition);
            for (sum, other) in row.sums.iter_mut().zip(&other.sums) {
                *sum = sum.wrapping_add(*other);
            }
            row.credit = self.floor + partition.members[kept].len();
        } else {
            self.evict(kept);
        }
        self.evict(vacated);
    }

    /// Drops the vacant slots, as the partition is about to.
    pub fn compact(&mut self, partition: &Partition) {
        let occupied: Vec<_> = (0..self.rows.len()).filter(|&at| partition.sizes[at] > 0).collect();
        self.rows = occupied.iter().map(|&slot| self.rows[slot].take()).chain([None]).collect();
        self.rows.par_iter_mut().flatten().for_each(|row| {
            row.catch_up(partition);
            for (new, &old) in occupied.iter().enumerate() {
                row.sums[new] = row.sums[old];
            }
            row.sums.truncate(occupied.len() + 1);
            row.logged = 0;
        });
    }
}
