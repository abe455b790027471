//! The lowest clusters of the cosine tree, without the rest of it.
//!
//! Two clusters can only merge below a height if some pair of their tests is that close. So the
//! tests fall into islands that no such pair connects, and each island is linked on its own. The
//! cost grows with the square of the largest island, not of the suite.

use rayon::prelude::*;

use super::dendrogram::HEIGHT_TOLERANCE;
use super::distances::{SuiteDistances, steps_per_unit};
use super::forest::Forest;
use super::index::Index;
use super::points::Points;
use super::{Error, Measure, average_link};
use crate::bits::InstructionSet;
use crate::{Row, Suite};

/// More than rounding can move a distance on the coarsest grid.
const SLACK: f64 = 1e-6;

/// For each of `heights`, what [`super::Dendrogram::labels`] gives for the cosine tree.
pub fn low_clusters(suite: &Suite, heights: &[f64]) -> Result<Vec<Vec<u32>>, Error> {
    low_clusters_of_rows(suite.tests.iter().map(|test| test.covers.clone()).collect(), heights)
}

/// The same, from each test's row.
pub(crate) fn low_clusters_of_rows(
    rows: Vec<Row>,
    heights: &[f64],
) -> Result<Vec<Vec<u32>>, Error> {
    let points = Points::of_rows(rows.iter());
    drop(rows);
    let steps = steps_per_unit(Measure::Cosine, &points);
    let reach = |height: f64| (height + HEIGHT_TOLERANCE) * steps;
    let highest = heights.iter().copied().fold(0.0, f64::max);
    let link = |island: &Vec<usize>| {
        let rows: Vec<_> = island.iter().map(|&point| points.rows[point].clone()).collect();
        let weights: Vec<_> = island.iter().map(|&point| points.weights[point]).collect();
        let distances = SuiteDistances::between(&rows, &weights, Measure::Cosine, steps)?;
        average_link(distances, reach(highest))
    };
    let islands = islands(&points.rows, 1.0 - highest - SLACK)?;
    let links: Vec<_> = islands.par_iter().map(link).collect::<Result<_, _>>()?;

    let labels = |&height: &f64| {
        let mut forest = Forest::new(points.rows.len());
        for (island, links) in islands.iter().zip(&links) {
            for link in links.iter().take_while(|link| link.mean() <= reach(height)) {
                forest
                    .join(island[link.first as usize] as u32, island[link.second as usize] as u32);
            }
        }
        let of_point = forest.labels();
        points.of_test.iter().map(|&point| of_point[point as usize]).collect()
    };
    Ok(heights.iter().map(labels).collect())
}

/// Groups of two rows or more, such that rows with a cosine of `similar` are in the same group.
fn islands(rows: &[Row], similar: f64) -> Result<Vec<Vec<usize>>, Error> {
    let index = Index::new(rows)?;
    let common = (0..rows.len()).map(|row| index.shared_common(row, row)).collect();
    let shares =
        rows.iter().map(|row| similar.max(0.0).sqrt() * (row.len() as f64).sqrt()).collect();
    let search = Search { index, common, shares };

    let mut forest = (0..rows.len())
        .into_par_iter()
        .fold_chunks(
            rows.len().div_ceil(8 * rayon::current_num_threads()).max(1),
            || (Forest::new(rows.len()), vec![0; rows.len()]),
            |(mut forest, mut counts), row| {
                InstructionSet::fastest().run(
                    #[inline(always)]
                    || search.join_through_rare(row, &mut counts, &mut forest),
                );
                (forest, counts)
            },
        )
        .map(|(forest, _)| forest)
        .reduce_with(Forest::absorb)
        .unwrap_or_else(|| Forest::new(0));

    // Similar rows that share nothing rare must both be made mostly of common requirements.
    // Comparing all those would cost as much as linking them does, so they form one island.
    let least_part = similar.max(0.0).powi(2);
    let mut mostly_common = (0..rows.len())
        .filter(|&row| f64::from(search.common[row]) >= least_part * rows[row].len() as f64);
    if let Some(first) = mostly_common.next() {
        mostly_common.for_each(|row| forest.join(first as u32, row as u32));
    }

    let mut islands = vec![Vec::new(); rows.len()];
    for (row, label) in forest.labels().into_iter().enumerate() {
        islands[label as usize].push(row);
    }
    islands.retain(|island| island.len() > 1);
    Ok(islands)
}

struct Search {
    index: Index,
    /// How many common requirements each row has.
    common: Vec<u32>,
    /// Two rows are similar if they share as many requirements as the product of these.
    shares: Vec<f64>,
}

impl Search {
    /// Joins `row` with the earlier rows that are similar and share a rare requirement with it.
    #[inline(always)]
    fn join_through_rare(&self, row: usize, counts: &mut [u32], forest: &mut Forest) {
        let mut touched = Vec::new();
        self.index.visit_rare(row, |other, shared| {
            if counts[other] == 0 && shared > 0 {
                touched.push(other);
            }
            counts[other] += shared;
        });
        for other in touched {
            let rare = std::mem::take(&mut counts[other]);
            let suffices =
                |common| f64::from(rare + common) >= self.shares[row] * self.shares[other];
            if suffices(self.common[row].min(self.common[other]))
                && forest.find(row as u32) != forest.find(other as u32)
                && suffices(self.index.shared_common(row, other))
            {
                forest.join(row as u32, other as u32);
            }
        }
    }
}
