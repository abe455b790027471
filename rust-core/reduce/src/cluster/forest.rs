//! Disjoint sets of numbers, each named by its smallest member.

pub struct Forest(Vec<u32>);

impl Forest {
    pub fn new(len: usize) -> Self {
        Forest((0..len as u32).collect())
    }

    pub fn find(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            let grandparent = self.0[self.0[member as usize] as usize];
            self.0[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }

    pub fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b) as usize] = a.min(b);
    }

    /// Joins whatever `other` has joined.
    pub fn absorb(mut self, other: Forest) -> Self {
        for (member, parent) in (0..).zip(other.0) {
            self.join(member, parent);
        }
        self
    }

    /// Each member's set, numbered from 0 in the order of their names.
    pub fn labels(self) -> Vec<u32> {
        let (mut labels, mut sets) = (self.0, 0);
        for member in 0..labels.len() {
            // A parent is never larger than its child, so it has its label already.
            let parent = labels[member] as usize;
            labels[member] = if parent == member { sets } else { labels[parent] };
            sets += u32::from(parent == member);
        }
        labels
    }
}
