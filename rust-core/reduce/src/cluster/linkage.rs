//! Average linkage by nearest-neighbour chains.
//!
//! A merged cluster is never nearer to a third than both its parts were, and it takes the earlier
//! part's place in the order of ties. So two clusters that are each other's nearest can merge at
//! once, and the tree is the one that always merging the closest pair would give. Nor does it
//! matter which such pair merges first, so each thread follows a chain of its own. They meet only
//! between rounds, since rows that move between cores cost more than a second core saves.

use rayon::prelude::*;

use super::cache::{catch_up, shorten};
use super::chain::Chain;
use super::link::{Link, compare_means};
use super::partition::{Merger, Partition};
use super::round::{LargeRows, Round};
use super::{Distances, Error, Sums};

/// The most rows that all caches hold, and the most memory that they take.
const CACHED_ROWS: usize = 1024;
const CACHED_BYTES: usize = 1 << 30;
/// A suite needs about one row for so many points. More rows only take memory.
const POINTS_PER_ROW: usize = 48;
const LEAST_CACHED_ROWS: usize = 384;
/// More chains would leave each too few rows.
const MOST_CHAINS: usize = 8;
/// With fewer points for each, chains would mostly be in each other's way.
const LEAST_POINTS_PER_CHAIN: usize = 1024;

/// All merges whose mean distance is at most `ceiling` grid steps, from the lowest up.
pub fn average_link(distances: impl Distances, ceiling: f64) -> Result<Vec<Link>, Error> {
    let row_bytes = distances.weights().len().max(1) * size_of::<u64>();
    let wanted = (distances.weights().len() / POINTS_PER_ROW).clamp(LEAST_CACHED_ROWS, CACHED_ROWS);
    let cached_rows = (CACHED_BYTES / row_bytes).clamp(4, wanted);
    let most_chains = rayon::current_num_threads().min(MOST_CHAINS);
    let chains = (distances.weights().len() / LEAST_POINTS_PER_CHAIN).clamp(1, most_chains);
    rayon::scope(|_| link_within(distances, ceiling, cached_rows, chains))
}

fn link_within(
    distances: impl Distances,
    ceiling: f64,
    cached_rows: usize,
    count: usize,
) -> Result<Vec<Link>, Error> {
    let points = distances.weights().len();
    // Each large cluster shortens all rows, so theirs never fill over three quarters of the memory.
    let mut partition = Partition::new(distances.weights(), points.div_ceil(3 * cached_rows) + 1);
    let (mut sums, mut large) = (Sums::new(distances)?, LargeRows::new());
    let mut chains: Vec<Chain> = (0..count).map(|_| Chain::default()).collect();
    for (number, chain) in chains.iter_mut().enumerate() {
        chain.home = number * partition.sizes.len() / count;
    }
    let mut active = count;
    while partition.sizes.len() > 1 {
        let round = Round::new(&partition, &sums, &large, ceiling);
        let free_rows = cached_rows - large.len() * partition.sizes.len() / points;
        let run = |(number, chain): (usize, &mut Chain)| {
            chain.cache.allowance = free_rows.div_ceil(count);
            chain.sizes.clone_from(&partition.sizes);
            if number < active { chain.run(&round) } else { Ok(LargeRows::new()) }
        };
        let made: Vec<_> = chains.par_iter_mut().enumerate().map(run).collect::<Result<_, _>>()?;
        // Chains that were all in each other's way cannot be once there is only one.
        active = if round.is_over() { count } else { 1 };
        regroup(&mut chains, made, &mut partition, &mut large, &mut sums)?;
    }
    let mut links: Vec<Link> = chains.into_iter().flat_map(|chain| chain.links).collect();
    links.sort_unstable_by(|a, b| {
        compare_means((a.sum, a.pairs), (b.sum, b.pairs))
            .then((a.first, a.second).cmp(&(b.first, b.second)))
    });
    Ok(links)
}

/// Lets everything learn of all chains' merges, and drops the vacant slots. `made` are the rows of
/// the new large clusters, by chain.
fn regroup(
    chains: &mut [Chain],
    made: Vec<LargeRows>,
    partition: &mut Partition,
    large: &mut LargeRows,
    sums: &mut Sums<impl Distances>,
) -> Result<(), Error> {
    let logs: Vec<Vec<Merger>> = chains.iter().map(|chain| chain.cache.log.clone()).collect();
    let earlier_sizes = partition.sizes.clone();
    logs.iter().flatten().for_each(|&merger| partition.merge(merger));
    for slot in chains.iter_mut().flat_map(|chain| chain.finished.drain(..)) {
        partition.vacate(slot);
    }
    let sizes = partition.sizes.clone();
    large.retain(|&(slot, _)| sizes[slot] == earlier_sizes[slot]);
    let old_slots = partition.compact();
    let new_slot = |slot| old_slots.partition_point(|&old| old < slot);
    let renumber_large = |rows: &mut LargeRows, unknown: &[Merger]| {
        rows.par_iter_mut().for_each(|(slot, row)| {
            catch_up(row, unknown);
            shorten(row, &old_slots);
            row.shrink_to_fit();
            *slot = new_slot(*slot);
        });
    };
    let renumber_chain = |(number, (chain, mut made)): (usize, (&mut Chain, LargeRows))| {
        let foreign = [logs[..number].concat(), logs[number + 1..].concat()].concat();
        let unchanged = |slot: usize| (chain.sizes[slot] == sizes[slot]).then(|| new_slot(slot));
        chain.cache.renumber(&foreign, &old_slots, unchanged);
        chain.home = new_slot(chain.home);
        renumber_large(&mut made, &foreign);
        made
    };
    let renumber = || {
        let made: Vec<_> =
            chains.par_iter_mut().zip(made).enumerate().map(renumber_chain).collect();
        renumber_large(large, &logs.concat());
        large.extend(made.into_iter().flatten());
        large.sort_unstable_by_key(|&(slot, _)| slot);
    };
    rayon::join(|| sums.narrow(partition), renumber).0
}

#[cfg(test)]
mod tests {
    use super::link_within;
    use crate::Row;
    use crate::cluster::{Measure, SuiteDistances};

    #[test]
    fn neither_evictions_nor_more_chains_change_the_links() {
        let row = |point: u32| (0..12).filter(|bit| (point * 1237) >> bit & 1 == 1).collect();
        let rows: Vec<Row> = (0..150).map(row).collect();
        let weights: Vec<u32> = (0..150).map(|point| 1 + point % 3).collect();
        let distances = || SuiteDistances::between(&rows, &weights, Measure::Hamming, 1.0).unwrap();
        for ceiling in [2.5, f64::INFINITY] {
            let link = |rows, chains| link_within(distances(), ceiling, rows, chains).unwrap();
            let uncramped = link(300, 1);
            assert!(uncramped.len() > 50);
            for (rows, chains) in [(4, 1), (9, 1), (40, 1), (8, 2), (21, 5), (300, 3), (300, 8)] {
                assert_eq!(link(rows, chains), uncramped, "{rows} rows, {chains} chains");
            }
        }
    }
}
