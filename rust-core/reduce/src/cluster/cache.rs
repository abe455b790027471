//! Keeps the summed distances of a fixed number of one chain's clusters.
//!
//! A merged cluster's row is the sum of its parts' rows. Other rows learn of a merge from the log
//! when they are next read, so nothing ever walks down a column. A row that was evicted is summed
//! again. The more points it has, the longer a row stays.

use foldhash::HashMap;

use super::partition::Merger;
use super::round::{self, Round};
use super::{Distances, Error, memory};

#[derive(Default)]
pub struct Cache {
    /// This round's merges.
    pub log: Vec<Merger>,
    /// For a slot that merged, the slots as the round found them that are now in it.
    parts: HashMap<usize, Vec<u32>>,
    /// By slot.
    rows: HashMap<usize, CachedRow>,
    spare: Vec<Vec<u64>>,
    /// How many rows it may have.
    pub allowance: usize,
    /// The credit of the latest row to be evicted. It rises, and so old rows lose to new ones.
    floor: usize,
    counts: Vec<u32>,
}

struct CachedRow {
    /// For each slot, the sum of the distances over all pairs of tests.
    sums: Vec<u64>,
    /// How much of the log it reflects.
    logged: usize,
    points: usize,
    credit: usize,
}

pub fn catch_up(sums: &mut [u64], log: &[Merger]) {
    for &(kept, vacated) in log {
        sums[kept as usize] = sums[kept as usize].wrapping_add(sums[vacated as usize]);
    }
}

/// Keeps only the sums of `old_slots`.
pub fn shorten(sums: &mut Vec<u64>, old_slots: &[usize]) {
    let row = sums.as_mut_slice();
    for (new, &old) in old_slots.iter().enumerate() {
        row[new] = row[old];
    }
    sums.truncate(old_slots.len());
}

impl Cache {
    pub fn row(&mut self, slot: usize, round: &Round<impl Distances>) -> Result<&[u64], Error> {
        let row = self.take(slot, round)?;
        Ok(&self.rows.entry(slot).insert_entry(row).into_mut().sums)
    }

    pub fn merge(
        &mut self,
        kept: usize,
        vacated: usize,
        round: &Round<impl Distances>,
    ) -> Result<(), Error> {
        let (mut row, other) = (self.take(kept, round)?, self.take(vacated, round)?);
        round::add(&mut row.sums, &other.sums);
        row.points += other.points;
        row.credit += other.points;
        self.rows.insert(kept, row);
        self.spare.push(other.sums);
        let moved = self.parts.remove(&vacated).unwrap_or_else(|| vec![vacated as u32]);
        self.parts.entry(kept).or_insert_with(|| vec![kept as u32]).extend(moved);
        self.log.push((kept as u32, vacated as u32));
        Ok(())
    }

    pub fn has_merged(&self, slot: usize) -> bool {
        self.parts.contains_key(&slot)
    }

    pub fn evict(&mut self, slot: usize) {
        self.spare.extend(self.rows.remove(&slot).map(|row| row.sums));
    }

    /// Forgets a cluster that will merge no more.
    pub fn vacate(&mut self, slot: usize) {
        self.parts.remove(&slot);
        self.evict(slot);
    }

    /// Gives up the rows of the large clusters that its merges made, up to date.
    pub fn hand_over_large(
        &mut self,
        round: &Round<impl Distances>,
    ) -> Result<round::LargeRows, Error> {
        let is_large = |(&slot, parts): (&usize, &Vec<u32>)| {
            (points(parts, round) >= round.partition.least_large).then_some(slot)
        };
        let large: Vec<usize> = self.parts.iter().filter_map(is_large).collect();
        large.into_iter().map(|slot| Ok((slot, self.take(slot, round)?.sums))).collect()
    }

    /// Prepares the next round. `foreign` are the other chains' merges, and `new_slot` is `None`
    /// for a cluster that those changed.
    pub fn renumber(
        &mut self,
        foreign: &[Merger],
        old_slots: &[usize],
        new_slot: impl Fn(usize) -> Option<usize>,
    ) {
        for (slot, mut row) in std::mem::take(&mut self.rows) {
            let Some(slot) = new_slot(slot) else {
                self.spare.push(row.sums);
                continue;
            };
            catch_up(&mut row.sums, &self.log[row.logged..]);
            catch_up(&mut row.sums, foreign);
            shorten(&mut row.sums, old_slots);
            self.rows.insert(slot, CachedRow { logged: 0, ..row });
        }
        self.log.clear();
        self.parts.clear();
    }

    /// Takes a row out of the cache, up to date, or else sums it.
    fn take(&mut self, slot: usize, round: &Round<impl Distances>) -> Result<CachedRow, Error> {
        let mut row = match self.rows.remove(&slot) {
            Some(row) => row,
            None => {
                let (mut sums, alone) = (self.buffer(round.longest_row())?, [slot as u32]);
                let parts = self.parts.get(&slot).map_or(&alone[..], Vec::as_slice);
                round.sum(parts, &mut sums, &mut self.counts);
                CachedRow { sums, logged: 0, points: points(parts, round), credit: 0 }
            }
        };
        catch_up(&mut row.sums, &self.log[row.logged..]);
        Ok(CachedRow { logged: self.log.len(), credit: self.floor + row.points, ..row })
    }

    fn buffer(&mut self, length: usize) -> Result<Vec<u64>, Error> {
        if self.rows.len() >= self.allowance {
            self.evict_cheapest();
        }
        self.spare.truncate(self.allowance.saturating_sub(self.rows.len()).max(1));
        self.spare.pop().map_or_else(|| memory::with_capacity(length), Ok)
    }

    /// Evicts several rows, since finding them takes a pass over all.
    fn evict_cheapest(&mut self) {
        let mut credits: Vec<_> = self.rows.iter().map(|(&slot, row)| (row.credit, slot)).collect();
        credits.sort_unstable();
        for &(credit, slot) in &credits[..credits.len().div_ceil(16)] {
            self.floor = credit;
            self.evict(slot);
        }
    }
}

fn points(parts: &[u32], round: &Round<impl Distances>) -> usize {
    parts.iter().map(|&slot| round.partition.members[slot as usize].len()).sum()
}
