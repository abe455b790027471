//! The clusters between rounds, each in a slot. Slots are in the order of the clusters' first points.

/// The slot that a merge kept, and the one that it vacated.
pub type Merger = (u32, u32);

pub struct Partition {
    /// The points in each slot, its first point first.
    pub members: Vec<Vec<u32>>,
    /// The tests in each slot, or 0 once it is vacant.
    pub sizes: Vec<u32>,
    /// How many points make a cluster large.
    pub least_large: usize,
}

impl Partition {
    pub fn new(weights: &[u32], least_large: usize) -> Self {
        Partition {
            members: (0..weights.len() as u32).map(|point| vec![point]).collect(),
            sizes: weights.to_vec(),
            least_large,
        }
    }

    pub fn is_small(&self, slot: usize) -> bool {
        self.members[slot].len() < self.least_large
    }

    pub fn merge(&mut self, (kept, vacated): Merger) {
        self.sizes[kept as usize] += self.sizes[vacated as usize];
        let moved = self.vacate(vacated as usize);
        self.members[kept as usize].extend(moved);
    }

    pub fn vacate(&mut self, slot: usize) -> Vec<u32> {
        self.sizes[slot] = 0;
        std::mem::take(&mut self.members[slot])
    }

    /// Drops the vacant slots, and returns the old numbers of the others.
    pub fn compact(&mut self) -> Vec<usize> {
        let old = (0..self.sizes.len()).filter(|&slot| self.sizes[slot] > 0).collect();
        self.members.retain(|members| !members.is_empty());
        self.sizes.retain(|&size| size > 0);
        old
    }
}
