//! Average linkage by a nearest-neighbour chain.
//!
//! A merged cluster is never nearer to a third than both its parts were, and it takes the earlier
//! part's place in the order of ties. So two clusters that are each other's nearest can merge at
//! once, and the tree is the one that always merging the closest pair would give.

use std::cmp::Ordering;

use super::cache::Cache;
use super::partition::Partition;
use super::{Distances, Error};

/// Rows that the cache holds at the start, and the most sums that it ever holds (1 GiB).
const CACHED_ROWS: usize = 1024;
const MOST_CACHED_SUMS: usize = 1 << 27;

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
pub fn average_link(distances: &impl Distances, ceiling: f64) -> Result<Vec<Link>, Error> {
    let budget = (distances.weights().len() * CACHED_ROWS).min(MOST_CACHED_SUMS);
    // The scope moves the chain into the pool, so that handing out work wakes one thread fewer.
    rayon::scope(|_| link_within(distances, ceiling, budget))
}

fn link_within(
    distances: &impl Distances,
    ceiling: f64,
    budget: usize,
) -> Result<Vec<Link>, Error> {
    let mut partition = Partition::new(distances.weights());
    let mut cache = Cache::new(distances, budget)?;
    let mut links = Vec::new();
    // It holds first points, which outlast a renumbering of the slots.
    let mut chain: Vec<u32> = Vec::new();
    while partition.occupied > 1 {
        if chain.is_empty() {
            chain.extend(partition.members.iter().find_map(|members| members.first()));
        }
        let slot_from_top = |depth| {
            chain.iter().rev().nth(depth).map(|&at| partition.slot_of_point[at as usize] as usize)
        };
        let (Some(top), previous) = (slot_from_top(0), slot_from_top(1)) else { break };
        let Some(row) = cache.row(top, &partition) else {
            let slots = batch(top, previous, &mut cache, &partition);
            cache.load(&slots, &partition)?;
            continue;
        };
        let next = nearest(row, &partition.sizes, top);
        let (kept, vacated) = (top.min(next), top.max(next));
        let link = Link {
            first: partition.members[kept][0],
            second: partition.members[vacated][0],
            sum: row[next],
            pairs: partition.sizes[top] * partition.sizes[next],
        };
        if link.mean() > ceiling {
            chain.pop();
            partition.vacate(top);
            cache.evict(top);
        } else if previous == Some(next) {
            chain.truncate(chain.len() - 2);
            partition.merge(kept, vacated);
            cache.merge(kept, vacated, &partition);
            links.push(link);
        } else {
            chain.push(partition.members[next][0]);
        }
        if partition.occupied * 5 < (partition.sizes.len() - 1) * 4 {
            cache.compact(&partition);
            partition.compact();
        }
    }
    links.sort_unstable_by(|a, b| {
        compare_means((a.sum, a.pairs), (b.sum, b.pairs))
            .then((a.first, a.second).cmp(&(b.first, b.second)))
    });
    Ok(links)
}

/// The first of the occupied slots, other than `own`, with the least sum for its size.
fn nearest(row: &[u64], sizes: &[u64], own: usize) -> usize {
    // One multiplication rules out most slots, the vacant ones among them.
    let (mut best, mut bound) = (own, u64::MAX);
    for (slot, (&sum, &size)) in row.iter().zip(sizes).enumerate() {
        if sum < bound.wrapping_mul(size)
            && slot != own
            && (best == own || compare_means((sum, size), (row[best], sizes[best])).is_lt())
        {
            (best, bound) = (slot, sum.div_ceil(size));
        }
    }
    best
}

/// `top`, and work for the other threads: the single points that the chain is likely to reach next.
fn batch(
    top: usize,
    previous: Option<usize>,
    cache: &mut Cache<impl Distances>,
    partition: &Partition,
) -> Vec<usize> {
    let wanted = (16 * (rayon::current_num_threads() - 1)).min(CACHED_ROWS / 16);
    if wanted == 0 {
        return vec![top];
    }
    let mut slots: Vec<usize> = (0..partition.sizes.len())
        .filter(|&slot| partition.members[slot].len() == 1 && slot != top && !cache.holds(slot))
        .collect();
    if let Some(row) = previous.and_then(|slot| cache.row(slot, partition))
        && slots.len() > wanted
    {
        let mean = |slot: usize| (row[slot], partition.sizes[slot]);
        slots.select_nth_unstable_by(wanted, |&a, &b| compare_means(mean(a), mean(b)));
    }
    slots.truncate(wanted);
    slots.insert(0, top);
    slots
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
        let distances = SuiteDistances::between(&rows, &weights, Measure::Hamming, 1.0).unwrap();
        for ceiling in [2.5, f64::INFINITY] {
            let link = |rows: usize| link_within(&distances, ceiling, rows * 150).unwrap();
            let uncramped = link(150);
            assert!(uncramped.len() > 50);
            assert!([0, 3, 40].into_iter().all(|rows| link(rows) == uncramped));
        }
    }
}
