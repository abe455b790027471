//! Sums a cluster's distances to all the others from its points.
//!
//! The points are kept in the order of the slots, so their distances land in the row as they are.
//! Only a cluster's further points come after, and are added in one by one. Those of large clusters
//! are left out: distances are symmetric, so a round reads such a sum from the large cluster's
//! own row. That halves the work on average.

use super::partition::Partition;
use super::{Distances, Error, memory};

pub struct Sums<D> {
    distances: D,
    /// For each point that `distances` still has, its number there.
    position_of_point: Vec<u32>,
    /// The slots of the points that are not the first of their cluster.
    further_slots: Vec<u32>,
}

impl<D: Distances> Sums<D> {
    pub fn new(distances: D) -> Result<Self, Error> {
        let points = distances.weights().len();
        let mut position_of_point = memory::with_capacity(points)?;
        position_of_point.extend(0..points as u32);
        Ok(Sums { distances, position_of_point, further_slots: Vec::new() })
    }

    /// Fills `row` with the distances from `members`, by the slots as they were last renumbered.
    pub fn fill(&mut self, row: &mut Vec<u64>, members: &[u32]) {
        self.fill_using(&mut Vec::new(), row, members.iter().copied());
    }

    /// How many points it still has.
    pub(super) fn points(&self) -> usize {
        self.distances.weights().len()
    }

    /// As [`Self::fill`], with working space that calls on one thread can share.
    pub(super) fn fill_using(
        &self,
        counts: &mut Vec<u32>,
        row: &mut Vec<u64>,
        members: impl Iterator<Item = u32>,
    ) {
        let points = self.points();
        counts.resize(points, 0);
        row.clear();
        row.resize(points, 0);
        for point in members {
            self.distances.add_row(self.position_of_point[point as usize] as usize, 0, row, counts);
        }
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
