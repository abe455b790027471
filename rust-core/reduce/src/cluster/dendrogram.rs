//! The tree of merges over a suite's tests.

use super::distances::{SuiteDistances, steps_per_unit};
use super::forest::Forest;
use super::points::Points;
use super::{Error, Measure, PAIRWISE_LIMIT, average_link};
use crate::Suite;

/// Heights are sums of rounded distances. One that is this close above a cut lies on it.
pub(super) const HEIGHT_TOLERANCE: f64 = 1e-9;

/// Node `i` is test `i` if `i < leaves`, and otherwise merge `i - leaves`.
#[derive(Clone, Debug, PartialEq)]
pub struct Dendrogram {
    pub measure: Measure,
    pub leaves: usize,
    /// From the lowest to the root.
    pub merges: Vec<Merge>,
}

/// Two nodes, of which `left` holds the first test, and the mean distance between their tests.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Merge {
    pub left: u32,
    pub right: u32,
    pub height: f64,
}

pub fn dendrogram(suite: &Suite, measure: Measure) -> Result<Dendrogram, Error> {
    let points = Points::of(suite);
    let distinct = points.rows.len();
    if matches!(measure, Measure::Jaccard | Measure::Euclidean) && distinct > PAIRWISE_LIMIT {
        return Err(Error::TooManyTests { measure, distinct });
    }
    let steps = steps_per_unit(measure, &points);
    let distances = SuiteDistances::between(&points.rows, &points.weights, measure, steps)?;
    let links = average_link(distances, f64::INFINITY)?;

    let first_test = |point: u32| points.first_tests[point as usize];
    let mut twins: Vec<_> =
        points.of_test.iter().map(|&point| first_test(point)).zip(0..).collect();
    twins.retain(|(first, test)| first != test);
    twins.sort_unstable();
    let twins = twins.into_iter().map(|(first, test)| (first, test, 0.0));
    let links =
        links.iter().map(|link| (first_test(link.first), first_test(link.second), link.mean()));

    let leaves = suite.tests.len();
    let mut node_of_first: Vec<u32> = (0..leaves as u32).collect();
    let mut height = 0.0;
    let merges = twins.chain(links).zip(leaves as u32..).map(|((first, second, mean), node)| {
        // The exact means never fall, but their nearest floats may.
        height = f64::max(height, mean / steps);
        let left = std::mem::replace(&mut node_of_first[first as usize], node);
        Merge { left, right: node_of_first[second as usize], height }
    });
    Ok(Dendrogram { measure, leaves, merges: merges.collect() })
}

impl Dendrogram {
    pub fn root_height(&self) -> f64 {
        self.merges.last().map_or(0.0, |root| root.height)
    }

    /// The height that a cut of `percent` lies at: 100 is the leaves, and 0 the root.
    pub fn height_at(&self, percent: f64) -> f64 {
        (1.0 - percent / 100.0) * self.root_height()
    }

    /// Each test's cluster once all merges up to `height` are joined. Clusters are numbered from 0,
    /// in the order of their first tests.
    pub fn labels(&self, height: f64) -> Vec<u32> {
        let mut forest = Forest::new(self.leaves + self.merges.len());
        for (merge, node) in self.merges[..self.joined(height)].iter().zip(self.leaves as u32..) {
            forest.join(merge.left, node);
            forest.join(merge.right, node);
        }
        let mut labels = forest.labels();
        labels.truncate(self.leaves);
        labels
    }

    /// How many merges a cut at `height` joins.
    pub(super) fn joined(&self, height: f64) -> usize {
        let reach = height + HEIGHT_TOLERANCE * height.max(1.0);
        self.merges.partition_point(|merge| merge.height <= reach)
    }
}
