//! What cutting at each level of the tree saves and loses.
//!
//! A merged cluster keeps one of the two tests that its parts kept, so each merge drops exactly one
//! test. Walking down from the root then only ever adds tests, and a bit for each requirement does.

use super::ties::preference;
use super::{Dendrogram, Ties};
use crate::suite::Totals;
use crate::{Figures, Row, Suite, Test};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Level {
    /// A cut of this percentage gives the level.
    pub cut_percent: f64,
    pub figures: Figures,
}

/// Every level that a cut can give, from 100% to the root. It reads neither pins nor needs.
pub fn sweep(suite: &Suite, tree: &Dendrogram, ties: Ties, seed: u64) -> Vec<Level> {
    let order = preference(suite, ties, seed);
    let mut rank_of_node = vec![0; order.len()];
    for (rank, &test) in order.iter().enumerate() {
        rank_of_node[test as usize] = rank;
    }
    // The test that each merge drops, and last the one that the root keeps.
    let mut leaving = Vec::with_capacity(order.len());
    for merge in &tree.merges {
        let (left, right) = (rank_of_node[merge.left as usize], rank_of_node[merge.right as usize]);
        rank_of_node.push(left.min(right));
        leaving.push(order[left.max(right)]);
    }
    leaving.extend(order.first());

    let mut tally = Tally::new(suite);
    let mut left_after = vec![Totals::default(); leaving.len() + 1];
    for (merges, &test) in leaving.iter().enumerate().rev() {
        left_after[merges] = tally.add(&suite.tests[test as usize]);
    }

    let mut levels = Vec::new();
    let mut cut_percent = 100.0;
    loop {
        let joined = tree.joined(tree.height_at(cut_percent));
        let figures = left_after[joined].against(left_after[0]);
        levels.push(Level { cut_percent, figures });
        let Some(next) = tree.merges.get(joined) else { return levels };
        cut_percent = 100.0 * (1.0 - next.height / tree.root_height());
    }
}

struct Tally<'a> {
    suite: &'a Suite,
    totals: Totals,
    paid: Vec<bool>,
    covered: Vec<u32>,
    killed: Vec<u32>,
}

impl<'a> Tally<'a> {
    fn new(suite: &'a Suite) -> Self {
        Tally {
            suite,
            totals: Totals { millis: suite.shared_millis, ..Totals::default() },
            paid: vec![false; suite.setup_millis.len()],
            covered: vec![0; suite.requirements.div_ceil(32)],
            killed: vec![0; suite.mutants.unwrap_or(0).div_ceil(32)],
        }
    }

    fn add(&mut self, test: &Test) -> Totals {
        self.totals.tests += 1.0;
        self.totals.millis += test.millis;
        for &setup in &test.setups {
            if !std::mem::replace(&mut self.paid[setup as usize], true) {
                self.totals.millis += self.suite.setup_millis[setup as usize];
            }
        }
        self.totals.requirements += mark(&mut self.covered, &test.covers);
        if self.suite.mutants.is_some() {
            self.totals.faults += mark(&mut self.killed, &test.kills);
        }
        self.totals
    }
}

/// Marks the row's members, and returns how many were new.
fn mark(seen: &mut [u32], row: &Row) -> f64 {
    let mut fresh = 0;
    for word in row.words() {
        fresh += (word.bits & !seen[word.index as usize]).count_ones();
        seen[word.index as usize] |= word.bits;
    }
    fresh.into()
}
