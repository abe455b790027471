//! The clusters so far, each in a slot. Slots are in the order of the clusters' first points.

pub struct Partition {
    /// The points in each slot, its first point first.
    pub members: Vec<Vec<u32>>,
    /// The tests in each slot, or 0 once it is vacant.
    pub sizes: Vec<u32>,
    /// The merges since the slots were last renumbered: the slot kept, and the one vacated.
    pub log: Vec<(u32, u32)>,
    pub occupied: usize,
    /// The slots of the large clusters.
    pub large: Vec<usize>,
    /// How many points make a cluster large.
    least_large: usize,
}

impl Partition {
    /// There will never be more than `most_large` large clusters.
    pub fn new(weights: &[u32], most_large: usize) -> Self {
        Partition {
            members: (0..weights.len() as u32).map(|point| vec![point]).collect(),
            sizes: weights.to_vec(),
            log: Vec::new(),
            occupied: weights.len(),
            large: Vec::new(),
            least_large: weights.len().div_ceil(most_large).max(2),
        }
    }

    /// Whether the slot holds a cluster that is not large.
    pub fn is_small(&self, slot: usize) -> bool {
        (1..self.least_large).contains(&self.members[slot].len())
    }

    pub fn merge(&mut self, kept: usize, vacated: usize) {
        self.sizes[kept] += self.sizes[vacated];
        let moved = self.vacate(vacated);
        self.members[kept].extend(moved);
        if !self.is_small(kept) && !self.large.contains(&kept) {
            self.large.push(kept);
        }
        self.log.push((kept as u32, vacated as u32));
    }

    pub fn vacate(&mut self, slot: usize) -> Vec<u32> {
        self.sizes[slot] = 0;
        self.occupied -= 1;
        self.large.retain(|&large| large != slot);
        std::mem::take(&mut self.members[slot])
    }

    /// Drops the vacant slots, and returns the old numbers of the others.
    pub fn compact(&mut self) -> Vec<usize> {
        let old = (0..self.sizes.len()).filter(|&slot| self.sizes[slot] > 0).collect();
        self.members.retain(|members| !members.is_empty());
        self.sizes.retain(|&size| size > 0);
        self.large = (0..self.occupied).filter(|&slot| !self.is_small(slot)).collect();
        self.log.clear();
        old
    }
}
