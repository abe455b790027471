//! The clusters so far, each in a slot. Slots are in the order of the clusters' first points.

use std::mem::take;

pub struct Partition {
    /// The points in each slot, its first point first.
    pub members: Vec<Vec<u32>>,
    /// The tests in each slot, or 0 once it is vacant.
    pub sizes: Vec<u64>,
    pub slot_of_point: Vec<u32>,
    /// The merges since the slots were last renumbered: the slot kept, and the one vacated.
    pub log: Vec<(u32, u32)>,
    pub occupied: usize,
}

impl Partition {
    pub fn new(weights: &[u32]) -> Self {
        let points = 0..weights.len() as u32;
        Partition {
            members: points.clone().map(|point| vec![point]).collect(),
            sizes: weights.iter().map(|&weight| weight.into()).collect(),
            slot_of_point: points.collect(),
            log: Vec::new(),
            occupied: weights.len(),
        }
    }

    pub fn merge(&mut self, kept: usize, vacated: usize) {
        self.sizes[kept] += self.sizes[vacated];
        let moved = self.vacate(vacated);
        for &point in &moved {
            self.slot_of_point[point as usize] = kept as u32;
        }
        self.members[kept].extend(moved);
        self.log.push((kept as u32, vacated as u32));
    }

    pub fn vacate(&mut self, slot: usize) -> Vec<u32> {
        self.sizes[slot] = 0;
        self.occupied -= 1;
        take(&mut self.members[slot])
    }

    /// Drops the vacant slots but for one at the end, which takes the points that have left.
    pub fn compact(&mut self) {
        self.members.retain(|members| !members.is_empty());
        self.sizes.retain(|&size| size > 0);
        self.slot_of_point.fill(self.occupied as u32);
        for (slot, members) in (0..).zip(&self.members) {
            for &point in members {
                self.slot_of_point[point as usize] = slot;
            }
        }
        self.members.push(Vec::new());
        self.sizes.push(0);
        self.log.clear();
    }
}
