//! The distances from one point to all others, worked out when they are asked for.
//!
//! Counting a row again is about as fast as reading it from a matrix in memory, so there is none.

use super::index::Index;
use super::points::Points;
use super::{Error, Measure, grams, memory};
use crate::bits::InstructionSet;
use crate::{Row, Suite};

/// Symmetric distances between weighted points, in whole grid steps.
pub trait Distances: Sync {
    /// How many tests each point stands for.
    fn weights(&self) -> &[u32];

    /// Adds to each of `scratch.sums` its point's distance from `point`, times `point`'s weight.
    /// What it adds for `point` itself is never read.
    fn add_row(&self, point: usize, scratch: &mut Scratch);
}

/// One thread's working space, with an entry for each point.
pub struct Scratch {
    pub sums: Vec<u64>,
    counts: Vec<u32>,
}

impl Scratch {
    pub fn new(points: usize) -> Result<Self, Error> {
        Ok(Scratch { sums: memory::filled(0, points)?, counts: memory::filled(0, points)? })
    }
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

    /// Turns the counts into distances, and leaves them zero for the next row.
    #[inline(always)]
    fn add(&self, point: usize, scratch: &mut Scratch, distance: impl Fn(f64, f64) -> f64) {
        // Adding this rounds to a whole number and leaves it in the low bits. Unlike a cast, that
        // compiles to vector instructions.
        const ROUNDER: f64 = (1u64 << 52) as f64;
        let (weight, steps_per_unit) = (u64::from(self.weights[point]), self.steps_per_unit);
        for ((sum, count), &norm) in
            scratch.sums.iter_mut().zip(&mut scratch.counts).zip(&self.norms)
        {
            let shared = f64::from(std::mem::take(count) as i32);
            let rounded = distance(shared, norm) * steps_per_unit + ROUNDER;
            let steps = rounded.to_bits().wrapping_sub(ROUNDER.to_bits());
            *sum = sum.wrapping_add(steps.wrapping_mul(weight));
        }
    }
}

impl Distances for SuiteDistances {
    fn weights(&self) -> &[u32] {
        &self.weights
    }

    fn add_row(&self, point: usize, scratch: &mut Scratch) {
        self.index.add_shared(point, &mut scratch.counts, self.instructions);
        let own = self.norms[point];
        self.instructions.run(
            #[inline(always)]
            || match self.measure {
                Measure::Cosine | Measure::Kernel => {
                    self.add(point, scratch, |shared, other| 1.0 - shared * (own * other));
                }
                Measure::Jaccard => {
                    self.add(point, scratch, |shared, other| 1.0 - shared / (own + other - shared));
                }
                Measure::Euclidean => {
                    self.add(point, scratch, |shared, other| (own + other - 2.0 * shared).sqrt());
                }
                Measure::Hamming | Measure::Levenshtein => {
                    self.add(point, scratch, |shared, other| own + other - 2.0 * shared);
                }
            },
        );
    }
}
