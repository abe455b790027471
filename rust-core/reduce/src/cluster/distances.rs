//! The distances from one point to all others, worked out when they are asked for.
//!
//! Counting a row is faster than gathering it from a matrix in memory, so there is none.

use super::index::{Index, picked};
use super::points::Points;
use super::{Error, Measure, grams};
use crate::bits::InstructionSet;
use crate::{Row, Suite};

/// Symmetric distances between weighted points, in whole grid steps.
pub trait Distances: Send + Sync {
    /// How many tests each point stands for.
    fn weights(&self) -> &[u32];

    /// Adds to `sums` the distances from `point` to the points from `first` on, each times both
    /// weights. What it adds for `point` itself is never read. `counts` is working space of the
    /// same length, all zeros before and after.
    fn add_row(&self, point: usize, first: usize, sums: &mut [u64], counts: &mut [u32]);

    /// Keeps only `points`, and numbers them in that order.
    fn retain(&mut self, points: &[usize]) -> Result<(), Error>;
}

/// The distances between a suite's distinct tests, in the order of their first appearance.
pub struct SuiteDistances {
    measure: Measure,
    index: Index,
    weights: Vec<u32>,
    /// Each row's length; under a cosine, the inverse of its root.
    norms: Vec<f64>,
    steps_per_unit: f64,
    instructions: InstructionSet,
}

/// The finest grid, up to 2³² steps to a unit, on which the sum over two clusters' pairs fits.
pub(super) fn steps_per_unit(measure: Measure, points: &Points) -> f64 {
    let longest = points.rows.iter().map(Row::len).max().unwrap_or(0);
    let farthest_bits = (measure.farthest(longest).ceil() as u64).ilog2() as i32 + 1;
    let pair_bits = ((points.of_test.len() as u64).pow(2) / 4).max(1).ilog2() as i32 + 1;
    2f64.powi(32.min(52 - farthest_bits).min(63 - farthest_bits - pair_bits))
}

impl SuiteDistances {
    pub fn new(suite: &Suite, measure: Measure) -> Result<Self, Error> {
        let points = Points::of(suite);
        Self::between(&points.rows, &points.weights, measure, steps_per_unit(measure, &points))
    }

    pub(super) fn between(
        rows: &[Row],
        weights: &[u32],
        measure: Measure,
        steps_per_unit: f64,
    ) -> Result<Self, Error> {
        let rows = if measure == Measure::Kernel { &grams::of(rows)? } else { rows };
        let norm = |row: &Row| match measure {
            Measure::Cosine | Measure::Kernel => 1.0 / (row.len().max(1) as f64).sqrt(),
            _ => row.len() as f64,
        };
        Ok(SuiteDistances {
            measure,
            index: Index::new(rows)?,
            weights: weights.to_vec(),
            norms: rows.iter().map(norm).collect(),
            steps_per_unit,
            instructions: InstructionSet::fastest(),
        })
    }

    pub fn with_instructions(self, instructions: InstructionSet) -> Self {
        SuiteDistances { instructions, ..self }
    }
}

impl Distances for SuiteDistances {
    fn weights(&self) -> &[u32] {
        &self.weights
    }

    fn add_row(&self, point: usize, first: usize, sums: &mut [u64], counts: &mut [u32]) {
        self.index.add_shared(point, first, counts, self.instructions);
        let own = self.norms[point];
        let row = CountedRow { distances: self, point, first, sums, counts };
        self.instructions.run(
            #[inline(always)]
            || match self.measure {
                Measure::Cosine | Measure::Kernel => {
                    row.add(|both, other| 1.0 - both * (own * other))
                }
                Measure::Jaccard => row.add(|both, other| 1.0 - both / (own + other - both)),
                Measure::Euclidean => row.add(|both, other| (own + other - 2.0 * both).sqrt()),
                Measure::Hamming | Measure::Levenshtein => {
                    row.add(|both, other| own + other - 2.0 * both)
                }
            },
        );
    }

    fn retain(&mut self, points: &[usize]) -> Result<(), Error> {
        self.weights = picked(&self.weights, points);
        self.norms = picked(&self.norms, points);
        self.index.retain(points)
    }
}

struct CountedRow<'a> {
    distances: &'a SuiteDistances,
    point: usize,
    first: usize,
    sums: &'a mut [u64],
    counts: &'a mut [u32],
}

impl CountedRow<'_> {
    /// `distance` gets what the two rows share, and the other row's norm.
    #[inline(always)]
    fn add(self, distance: impl Fn(f64, f64) -> f64) {
        // Adding this rounds to a whole number and leaves it in the low bits. Unlike a cast, that
        // compiles to vector instructions.
        const ROUNDER: f64 = (1u64 << 52) as f64;
        let &SuiteDistances { ref weights, ref norms, steps_per_unit, .. } = self.distances;
        let own_weight = u64::from(weights[self.point]);
        let others = norms[self.first..].iter().zip(&weights[self.first..]);
        for ((sum, count), (&norm, &weight)) in self.sums.iter_mut().zip(self.counts).zip(others) {
            let both = f64::from(std::mem::take(count) as i32);
            let rounded = distance(both, norm) * steps_per_unit + ROUNDER;
            let steps = rounded.to_bits().wrapping_sub(ROUNDER.to_bits());
            *sum = sum.wrapping_add(steps.wrapping_mul(own_weight * u64::from(weight)));
        }
    }
}
