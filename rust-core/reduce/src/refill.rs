//! Spends time on the tests that check again what few kept tests check.
//!
//! Two tests can run the same lines and assert different things, so a bare cover misses faults.
//! Each requirement is a feature, and so is each tight cluster of tests. A feature's worth halves
//! with every kept test that has it, and the test with most worth for its time comes next.
//!
//! The result is not sensitive to these constants: of 25 other choices, none was better on both of
//! two groups of suites. The clusters have no proven benefit.

use rayon::prelude::*;

use crate::problem::{Basket, Problem, Queue, Ratio, as_set};
use crate::row::Word;
use crate::{Cost, Row, Suite, Test, cluster};

const CLUSTER_HEIGHTS: [f64; 4] = [0.1, 0.05, 0.02, 0.005];
/// A requirement that more tests than this cover belongs to the suite's core.
const MOST_TESTS_OUTSIDE_CORE: u16 = 4_000;
/// Worth is a whole number, so that sums are exact. It is gone after 24 halvings.
const FULL_WORTH: u64 = 1 << 24;

pub(crate) struct Refill {
    /// Each unit's clusters, numbered across all heights.
    clusters: Vec<Vec<u32>>,
    width: usize,
}

impl Refill {
    pub fn new(suite: &Suite, problem: &Problem) -> Result<Refill, cluster::Error> {
        let cuts = cluster::low_clusters_of_rows(without_core(suite), &CLUSTER_HEIGHTS)?;
        let of_test = |&test: &u32| {
            let first = (0..).step_by(problem.tests);
            cuts.iter().zip(first).map(move |(labels, first)| first + labels[test as usize])
        };
        let units = problem.units.iter();
        Ok(Refill {
            clusters: units
                .map(|unit| as_set(unit.tests.iter().flat_map(of_test).collect()))
                .collect(),
            width: cuts.len() * problem.tests,
        })
    }

    /// Adds tests until no other fits within `limit` nanoseconds.
    pub fn fill(&self, basket: &mut Basket, limit: f64) {
        let mut holders = vec![0; self.width];
        self.count(basket.units(), &mut holders);
        let rate = |holders: &[u32], basket: &Basket, unit: u32| {
            let price = basket.price(unit, Cost::Time);
            let fits = basket.spent(Cost::Time) + price <= limit;
            fits.then(|| Ratio::new(self.gain(basket, holders, unit) as f64, price))
        };
        let mut queue = Queue::new(basket, basket.problem.all(), |b, unit| rate(&holders, b, unit));
        while let Some(taken) = queue.take_best(basket, |b, unit| rate(&holders, b, unit)) {
            self.count(taken, &mut holders);
        }
    }

    fn count(&self, units: impl IntoIterator<Item = u32>, holders: &mut [u32]) {
        let clusters = units.into_iter().flat_map(|unit| &self.clusters[unit as usize]);
        clusters.for_each(|&cluster| holders[cluster as usize] += 1);
    }

    fn gain(&self, basket: &Basket, holders: &[u32], unit: u32) -> u64 {
        let problem = basket.problem;
        let columns = problem.unit(unit).columns.iter();
        let clusters = self.clusters[unit as usize].iter();
        columns.map(|&column| problem.weight(column) * worth(basket.holders(column))).sum::<u64>()
            + clusters.map(|&cluster| worth(holders[cluster as usize])).sum::<u64>()
    }
}

/// A large core, such as a framework that every test runs through, makes all tests look alike. Its
/// clusters would say nothing, and finding them would take a comparison of every pair.
fn without_core(suite: &Suite) -> Vec<Row> {
    if suite.tests.len() <= MOST_TESTS_OUTSIDE_CORE.into() {
        return suite.tests.iter().map(|test| test.covers.clone()).collect();
    }
    let mut counts = vec![0u16; suite.requirements];
    let mut core = vec![0u32; suite.requirements.div_ceil(32)];
    let outside =
        |core: &[u32], word: &Word| Word { bits: word.bits & !core[word.index as usize], ..*word };
    for word in suite.tests.iter().flat_map(|test| test.covers.words()) {
        for bit in outside(&core, word).ones() {
            let count = &mut counts[(32 * word.index + bit) as usize];
            *count += 1;
            core[word.index as usize] |= u32::from(*count > MOST_TESTS_OUTSIDE_CORE) << bit;
        }
    }
    let row = |test: &Test| {
        let words = test.covers.words().iter().map(|word| outside(&core, word));
        Row::from_words(words.filter(|word| word.bits != 0).collect())
    };
    suite.tests.par_iter().map(row).collect()
}

/// The worth that the kept tests have drawn from the requirements.
pub(crate) fn redundancy(basket: &Basket) -> f64 {
    let drawn =
        |column| basket.problem.weight(column) * (FULL_WORTH - worth(basket.holders(column)));
    (0..basket.problem.weights.len() as u32).map(drawn).sum::<u64>() as f64
}

fn worth(holders: u32) -> u64 {
    FULL_WORTH.checked_shr(holders).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_very_many_tests_cover_is_left_out_of_clustering() {
        let test = |number| Test {
            covers: [3, 40, if number == 0 { 42 } else { 41 }].into_iter().collect(),
            ..Test::default()
        };
        let tests = (0..=MOST_TESTS_OUTSIDE_CORE).map(test).collect();
        let suite = Suite { tests, requirements: 43, ..Suite::default() };
        let rest = without_core(&suite);
        assert_eq!(rest[0], Row::from_iter([42]));
        assert_eq!(rest[1], Row::from_iter([41]));
    }
}
