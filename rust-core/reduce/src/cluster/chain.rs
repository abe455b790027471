//! One thread's chain of nearest neighbours.
//!
//! Within a round it knows nothing of other chains' merges. It need not: a merged cluster is never
//! nearer than both its parts were, so a nearest neighbour that no other chain has taken is the
//! true one. If another has it, this chain begins again elsewhere.

use super::cache::Cache;
use super::link::{Link, compare_means};
use super::round::{LargeRows, Round};
use super::{Distances, Error};
use crate::bits::InstructionSet;

/// A meeting wastes the rows that led to it. A chain gives up the round after so many, and one more
/// for every few merges.
const PATIENCE: usize = 64;
const MERGES_PER_MEETING: usize = 8;

#[derive(Default)]
pub struct Chain {
    pub cache: Cache,
    /// The slot from which each round's search for a beginning starts.
    pub home: usize,
    pub links: Vec<Link>,
    /// The tests in each slot, as far as it knows.
    pub sizes: Vec<u32>,
    /// The slots that it vacated this round because nothing is near enough.
    pub finished: Vec<usize>,
    slots: Vec<usize>,
}

impl Chain {
    /// Merges until the round is over, and returns the rows of the large clusters that it made.
    pub fn run(&mut self, round: &Round<impl Distances>) -> Result<LargeRows, Error> {
        let mut meetings = 0;
        for first in (self.home..self.sizes.len()).chain(0..self.home) {
            let goes_on = |chain: &Self| {
                !round.is_over() && meetings < PATIENCE + chain.cache.log.len() / MERGES_PER_MEETING
            };
            while goes_on(self) && self.sizes[first] > 0 && self.enter(first, round) {
                if !self.follow(round)? {
                    meetings += 1;
                    break;
                }
            }
        }
        self.cache.hand_over_large(round)
    }

    /// Goes on until the chain is used up, or says that it had to stop.
    fn follow(&mut self, round: &Round<impl Distances>) -> Result<bool, Error> {
        let instructions = InstructionSet::fastest();
        while let Some(&top) = self.slots.last().filter(|_| !round.is_over()) {
            let row = self.cache.row(top, round)?;
            let next = instructions.run(
                #[inline(always)]
                || nearest(row, &self.sizes, top),
            );
            let (kept, vacated) = (top.min(next), top.max(next));
            let link = Link {
                first: round.partition.members[kept][0],
                second: round.partition.members[vacated][0],
                sum: row[next],
                pairs: u64::from(self.sizes[top]) * u64::from(self.sizes[next]),
            };
            if next == top || link.mean() > round.ceiling {
                self.slots.pop();
                self.sizes[top] = 0;
                self.cache.vacate(top);
                self.finished.push(top);
                round.count_vacated();
            } else if self.slots.ends_with(&[next, top]) {
                self.slots.truncate(self.slots.len() - 2);
                self.sizes[kept] += std::mem::take(&mut self.sizes[vacated]);
                self.cache.merge(kept, vacated, round)?;
                self.links.push(link);
                round.count_vacated();
            } else if !self.enter(next, round) {
                break;
            }
        }
        let used_up = self.slots.is_empty();
        let untouched = self.slots.drain(..).filter(|&slot| !self.cache.has_merged(slot));
        untouched.for_each(|slot| round.free(slot));
        Ok(used_up)
    }

    /// Adds a slot to the chain, unless another has it.
    fn enter(&mut self, slot: usize, round: &Round<impl Distances>) -> bool {
        let is_own = self.cache.has_merged(slot) || round.take(slot);
        self.slots.extend(is_own.then_some(slot));
        is_own
    }
}

/// The first of the occupied slots, other than `own`, with the least sum for its size.
/// With no other, it is `own`.
#[inline(always)]
fn nearest(row: &[u64], sizes: &[u32], own: usize) -> usize {
    const BLOCK: usize = 64;
    let mean = |slot: usize| (row[slot], u64::from(sizes[slot]));
    let rival = |&slot: &usize| sizes[slot] > 0 && slot != own;
    let mut best = (0..sizes.len()).find(rival).unwrap_or(own);
    let mut bound = row[best].div_ceil(sizes[best].into());
    for (block, (sums, sizes)) in row.chunks(BLOCK).zip(sizes.chunks(BLOCK)).enumerate() {
        // Negative if the sum may be a better one. Vector instructions rule out most blocks by it.
        let margin = move |(sum, &size): (&u64, &u32)| {
            sum.wrapping_sub(bound.wrapping_mul(size.into())) as i64
        };
        let margins = sums.iter().zip(sizes).map(margin);
        if margins.clone().fold(0, |signs, margin| signs | margin) >= 0 {
            continue;
        }
        for (slot, margin) in (block * BLOCK..).zip(margins) {
            if margin < 0 && rival(&slot) && compare_means(mean(slot), mean(best)).is_lt() {
                best = slot;
            }
        }
        bound = row[best].div_ceil(mean(best).1);
    }
    best
}
