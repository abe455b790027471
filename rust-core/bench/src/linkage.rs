//! Linkage alone: tsr and kodama read the same condensed matrix, each on one thread.

use anyhow::{Context, Result};
use tsr_reduce::Suite;
use tsr_reduce::cluster::{Distances, Error, Measure, SuiteDistances, Sums, average_link};

use crate::timing::{Seconds, compare, on_threads};

pub fn against_kodama(suite: &Suite) -> Result<()> {
    let distances = SuiteDistances::new(suite, Measure::Cosine)?;
    let size = distances.weights().len();
    let mut above_diagonal = condensed(distances)?;
    let ours = on_threads(1, || {
        let (points, weights) = ((0..size).collect(), vec![1; size]);
        let matrix = Matrix { above_diagonal: &above_diagonal, size, points, weights };
        Ok(average_link(matrix, f64::INFINITY).map(drop)?)
    });
    // kodama overwrites the matrix, so it runs last, and once.
    let theirs = Seconds::of(|| {
        kodama::linkage(&mut above_diagonal, size, kodama::Method::Average);
        Ok(())
    });
    compare("linkage", [("kodama", theirs), ("tsr", ours)])
}

fn condensed(distances: SuiteDistances) -> Result<Vec<f64>> {
    let weights = distances.weights().to_vec();
    let mut above_diagonal = Vec::new();
    above_diagonal
        .try_reserve_exact(weights.len() * weights.len().saturating_sub(1) / 2)
        .context("kodama's matrix does not fit in memory; measure linkage on a smaller suite")?;
    let (mut sums, mut row) = (Sums::new(distances)?, Vec::new());
    for (point, &own) in weights.iter().enumerate() {
        sums.fill(&mut row, &[point as u32]);
        let unweighted = |(&sum, &other)| sum as f64 / f64::from(own) / f64::from(other);
        above_diagonal.extend(row.iter().zip(&weights).skip(point + 1).map(unweighted));
    }
    Ok(above_diagonal)
}

struct Matrix<'a> {
    above_diagonal: &'a [f64],
    size: usize,
    /// Each point's row in the matrix.
    points: Vec<usize>,
    /// All 1, since kodama knows no weights.
    weights: Vec<u32>,
}

impl Distances for Matrix<'_> {
    fn weights(&self) -> &[u32] {
        &self.weights
    }

    fn add_row(&self, point: usize, first: usize, sums: &mut [u64], _: &mut [u32]) {
        let own = self.points[point];
        for (sum, &other) in sums.iter_mut().zip(&self.points[first..]) {
            let (row, column) = (own.min(other), own.max(other));
            if row != column {
                let cell = (2 * self.size - row - 3) * row / 2 + column - 1;
                *sum += self.above_diagonal[cell] as i64 as u64;
            }
        }
    }

    fn retain(&mut self, points: &[usize]) -> Result<(), Error> {
        self.points = points.iter().map(|&point| self.points[point]).collect();
        self.weights.truncate(points.len());
        Ok(())
    }
}
