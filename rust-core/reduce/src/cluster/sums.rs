//! Sums a cluster's distances to all the others from its points.
//!
//! The points are kept in the order of the slots, so their distances land in the row as they are.
//! Only a cluster's further points come after, and are added in one by one. Those of large clusters
//! are left out: distances are symmetric, so the cache reads such a sum from the large cluster's
//! own row. That halves the work on average.

use rayon::prelude::*;

use super::partition::Partition;
use super::{Distances, Error, memory};

/// Fewer points than this take less time than handing them to another thread does.
const LEAST_POINTS_PER_THREAD: usize = 4096;

pub struct Sums<D> {
    distances: D,
    /// For each point that `distances` still has, its number there.
    position_of_point: Vec<u32>,
    /// The slots of the points that are not the first of their cluster.
    further_slots: Vec<u32>,
    counts: Vec<u32>,
}

impl<D: Distances> Sums<D> {
    pub fn new(distances: D) -> Result<Self, Error> {
        let points = distances.weights().len();
        let position_of_point = (0..points as u32).collect();
        let counts = memory::filled(0, points)?;
        Ok(Sums { distances, position_of_point, further_slots: Vec::new(), counts })
    }

    /// Fills `row` with the distances from `members`, by the slots as they were last renumbered.
    pub fn fill(&mut self, row: &mut Vec<u64>, members: &[u32]) {
        let points = self.distances.weights().len();
        let threads = (points / LEAST_POINTS_PER_THREAD).clamp(1, rayon::current_num_threads());
        let share = points.div_ceil(threads).next_multiple_of(32);
        row.resize(points, 0);
        let shares = row.par_chunks_mut(share).zip(self.counts.par_chunks_mut(share));
        shares.enumerate().for_each(|(number, (sums, counts))| {
            sums.fill(0);
            for &point in members {
                let point = self.position_of_point[point as usize] as usize;
                self.distances.add_row(point, number * share, sums, &mut counts[..sums.len()]);
            }
        });
        let slots = points - self.further_slots.len();
        let (firsts, further) = row.split_at_mut(slots);
        for (&slot, &mut sum) in self.further_slots.iter().zip(further) {
            firsts[slot as usize] = firsts[slot as usize].wrapping_add(sum);
        }
        row.truncate(slots);
    }

    /// Follows a renumbering of the slots.
    pub(super) fn narrow(&mut self, partition: &Partition) -> Result<(), Error> {
        let mut points: Vec<u32> = partition.members.iter().map(|members| members[0]).collect();
        self.further_slots.clear();
        for slot in (0..partition.members.len()).filter(|&slot| partition.is_small(slot)) {
            points.extend(&partition.members[slot][1..]);
            self.further_slots.resize(points.len() - partition.members.len(), slot as u32);
        }
        let renumber = |(position, &point): (u32, &u32)| {
            std::mem::replace(&mut self.position_of_point[point as usize], position) as usize
        };
        self.distances.retain(&(0..).zip(&points).map(renumber).collect::<Vec<_>>())
    }
}
