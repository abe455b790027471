//! Why a test is kept or dropped.
//!
//! A reason stands on each line of a committed file. It follows from the verdicts and the
//! coverage alone, never from times or the order of choosing, so it changes only when those do.

use std::fmt;

use rayon::prelude::*;

use crate::{Suite, Test};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reason {
    Pinned,
    Needed,
    AddsCoverage,
    SecondCheck,
    LargestOfCluster,
    EarlyInOrder,
    Covered,
    CoversNothing,
    OverBudget,
    PastTarget,
    InKeptCluster,
    LateInOrder,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Reason::Pinned => "pinned",
            Reason::Needed => "needed by a kept test",
            Reason::AddsCoverage => "adds coverage",
            Reason::SecondCheck => "cheap second check",
            Reason::LargestOfCluster => "largest of its cluster",
            Reason::EarlyInOrder => "early in the order",
            Reason::Covered => "covered by kept tests",
            Reason::CoversNothing => "covers nothing",
            Reason::OverBudget => "over the budget",
            Reason::PastTarget => "coverage target reached without it",
            Reason::InKeptCluster => "in a kept test's cluster",
            Reason::LateInOrder => "late in the order",
        })
    }
}

/// `chosen` and `lost` are the strategy's own reasons: for a kept test that nothing else explains,
/// and for a dropped test that takes coverage with it.
pub(super) fn reasons(suite: &Suite, kept: &[bool], chosen: Reason, lost: Reason) -> Vec<Reason> {
    let mut holders = vec![0u8; suite.requirements];
    let mut needed = vec![false; kept.len()];
    for (index, test) in suite.tests.iter().enumerate().filter(|&(index, _)| kept[index]) {
        test.covers
            .iter()
            .for_each(|r| holders[r as usize] = holders[r as usize].saturating_add(1));
        test.needs.iter().for_each(|&other| needed[other as usize] |= other as usize != index);
    }
    let has_one_held_by =
        |test: &Test, count| test.covers.iter().any(|r| holders[r as usize] == count);
    let for_coverage = matches!(chosen, Reason::AddsCoverage | Reason::SecondCheck);
    let reason = |(index, test): (usize, &Test)| match kept[index] {
        true if test.pinned => Reason::Pinned,
        true if for_coverage && has_one_held_by(test, 1) => Reason::AddsCoverage,
        true if needed[index] => Reason::Needed,
        true => chosen,
        false if test.covers.is_empty() => Reason::CoversNothing,
        false if has_one_held_by(test, 0) => lost,
        false => Reason::Covered,
    };
    suite.tests.par_iter().enumerate().map(reason).collect()
}
