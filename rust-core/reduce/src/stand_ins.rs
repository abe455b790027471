//! Finds the kept tests that cover what a dropped test covered.
//!
//! Each step looks at the open requirement that fewest kept tests cover, and takes the one among
//! them that covers most of the rest. One of them is needed in any case, and the many tests that
//! share only a common core are never looked at.
//!
//! Ties go to the smaller test, which is the more alike, then to the smaller id. Times play no
//! part, since the guard's committed data follows from the result.

use std::cmp::Reverse;

use rayon::prelude::*;

use crate::Suite;
use crate::problem::{Matrix, transpose};

/// Where more kept tests than this have a requirement, those nearest by id are tried.
const MOST_CANDIDATES: usize = 256;

/// For each dropped test, its stand-ins, the most needed first; nothing for a kept test.
///
/// # Panics
/// If memory runs out.
pub fn stand_ins(suite: &Suite, kept: &[bool]) -> Vec<Vec<u32>> {
    let index = Index::new(suite, kept);
    let of =
        |open: &mut Vec<u32>, test: usize| if kept[test] { vec![] } else { index.of(test, open) };
    // Few jobs, as each clears a word for every column.
    let tests = (0..kept.len()).into_par_iter().with_min_len(1024);
    tests.map_init(|| index.scratch(), of).collect()
}

/// What [`stand_ins`] gives for one test.
pub fn stand_ins_of(suite: &Suite, kept: &[bool], test: usize) -> Vec<u32> {
    if kept[test] {
        return Vec::new();
    }
    let index = Index::new(suite, kept);
    index.of(test, &mut index.scratch())
}

struct Index<'a> {
    suite: &'a Suite,
    matrix: Matrix,
    /// The kept tests that have each column, ascending.
    holders: Vec<Vec<u32>>,
}

impl<'a> Index<'a> {
    fn new(suite: &'a Suite, kept: &[bool]) -> Self {
        let matrix = Matrix::of(suite).unwrap_or_else(|error| panic!("{error}"));
        let rows = matrix.rows.iter().map(Vec::as_slice).enumerate();
        let holders = transpose(rows.filter(|&(test, _)| kept[test]), matrix.weights.len());
        Index { suite, matrix, holders }
    }

    fn scratch(&self) -> Vec<u32> {
        vec![0; self.holders.len()]
    }

    /// `open` holds the weight of each column still to cover, and is all zeros between calls.
    fn of(&self, test: usize, open: &mut [u32]) -> Vec<u32> {
        let Matrix { rows, weights } = &self.matrix;
        let mut wanted: Vec<usize> = rows[test].iter().map(|&column| column as usize).collect();
        wanted.retain(|&column| !self.holders[column].is_empty());
        wanted.sort_by_key(|&column| self.holders[column].len());
        wanted.iter().for_each(|&column| open[column] = weights[column]);
        let mut chosen = Vec::new();
        for column in wanted {
            if open[column] > 0 {
                let best = self.best(nearest(&self.holders[column], test as u32), open);
                rows[best as usize].iter().for_each(|&column| open[column as usize] = 0);
                chosen.push(best);
            }
        }
        chosen
    }

    fn best(&self, candidates: &[u32], open: &[u32]) -> u32 {
        let rating = |&test: &u32| {
            let row = &self.matrix.rows[test as usize];
            let gain: u32 = row.iter().map(|&column| open[column as usize]).sum();
            (Reverse(gain), self.suite.tests[test as usize].covers.len())
        };
        candidates.iter().copied().min_by_key(rating).expect("an open column has a holder")
    }
}

fn nearest(holders: &[u32], test: u32) -> &[u32] {
    let count = holders.len().min(MOST_CANDIDATES);
    let middle = holders.partition_point(|&holder| holder < test);
    &holders[middle.saturating_sub(count / 2).min(holders.len() - count)..][..count]
}
