//! Average linkage by a nearest-neighbour chain.
//!
//! A merged cluster is never nearer to a third than both its parts were, and it takes the earlier
//! part's place in the order of ties. So two clusters that are each other's nearest can merge at
//! once, and the tree is the one that always merging the closest pair would give.

use std::cmp::Ordering;

use super::cache::Cache;
use super::partition::Partition;
use super::{Distances, Error};
use crate::bits::InstructionSet;

/// The most rows that the cache holds, and the most memory that they take.
const CACHED_ROWS: usize = 1024;
const CACHED_BYTES: usize = 1 << 30;

/// A merge of two clusters, each named by its first point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    pub first: u32,
    pub second: u32,
    sum: u64,
    pairs: u64,
}

impl Link {
    /// The mean distance between the two clusters' tests, in grid steps.
    pub fn mean(&self) -> f64 {
        self.sum as f64 / self.pairs as f64
    }
}

fn compare_means((a, a_count): (u64, u64), (b, b_count): (u64, u64)) -> Ordering {
    (u128::from(a) * u128::from(b_count)).cmp(&(u128::from(b) * u128::from(a_count)))
}

/// All merges whose mean distance is at most `ceiling` grid steps, from the lowest up.
pub fn average_link(distances: impl Distances, ceiling: f64) -> Result<Vec<Link>, Error> {
    let row_bytes = distances.weights().len().max(1) * size_of::<u64>();
    let cached_rows = (CACHED_BYTES / row_bytes).clamp(4, CACHED_ROWS);
    // The scope moves the chain into the pool, so that handing out work wakes one thread fewer.
    rayon::scope(|_| link_within(distances, ceiling, cached_rows))
}

fn link_within(
    distances: impl Distances,
    ceiling: f64,
    cached_rows: usize,
) -> Result<Vec<Link>, Error> {
    let mut partition = Partition::new(distances.weights(), cached_rows / 2);
    let mut cache = Cache::new(distances, cached_rows)?;
    let instructions = InstructionSet::fastest();
    let mut links = Vec::new();
    let mut chain: Vec<usize> = Vec::new();
    while partition.occupied > 1 {
        let first = || partition.sizes.iter().position(|&size| size > 0);
        let Some(top) = chain.pop().or_else(first) else { break };
        let row = cache.row(top, &partition)?;
        let next = instructions.run(
            #[inline(always)]
            || nearest(row, &partition.sizes, top),
        );
        let (kept, vacated) = (top.min(next), top.max(next));
        let link = Link {
            first: partition.members[kept][0],
            second: partition.members[vacated][0],
            sum: row[next],
            pairs: u64::from(partition.sizes[top]) * u64::from(partition.sizes[next]),
        };
        if link.mean() > ceiling {
            partition.vacate(top);
            cache.evict(top);
        } else if chain.pop_if(|previous| *previous == next).is_some() {
            cache.merge(kept, vacated, &mut partition)?;
            links.push(link);
        } else {
            chain.extend([top, next]);
        }
        if partition.occupied * 5 < partition.sizes.len() * 4 {
            let old_slots = cache.compact(&mut partition)?;
            chain.iter_mut().for_each(|slot| *slot = old_slots.partition_point(|old| old < slot));
        }
    }
    links.sort_unstable_by(|a, b| {
        compare_means((a.sum, a.pairs), (b.sum, b.pairs))
            .then((a.first, a.second).cmp(&(b.first, b.second)))
    });
    Ok(links)
}

/// The first of the occupied slots, other than `own`, with the least sum for its size.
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

#[cfg(test)]
mod tests {
    use super::link_within;
    use crate::Row;
    use crate::cluster::{Measure, SuiteDistances};

    #[test]
    fn evicted_rows_come_back_the_same() {
        let row = |point: u32| (0..12).filter(|bit| (point * 1237) >> bit & 1 == 1).collect();
        let rows: Vec<Row> = (0..150).map(row).collect();
        let weights: Vec<u32> = (0..150).map(|point| 1 + point % 3).collect();
        let distances = || SuiteDistances::between(&rows, &weights, Measure::Hamming, 1.0).unwrap();
        for ceiling in [2.5, f64::INFINITY] {
            let link = |rows: usize| link_within(distances(), ceiling, rows).unwrap();
            let uncramped = link(300);
            assert!(uncramped.len() > 50);
            assert!([4, 9, 40].into_iter().all(|rows| link(rows) == uncramped));
        }
    }
}
