//! One suite of a project, test by test and mutant by mutant.

use tsr_report::TestRow;
use tsr_suite::page::{clustering, lost_mutants};

use crate::assess::ranking::{Placing, Ranking};

/// A suite in use that breaks a floor is shown before the best, since it is what needs mending.
pub fn project(ranking: &Ranking) -> tsr_report::Project {
    let broken = ranking.in_use().find(|placing| !placing.breaches.is_empty());
    let Placing { project, entry, .. } = broken.unwrap_or(&ranking.featured().placings[0]);
    let verdicts = entry.suite.verdicts.iter().flat_map(|verdicts| verdicts.iter());
    let tests = project.tests.iter().zip(verdicts).map(|((id, millis), (kept, reason))| TestRow {
        id: id.clone(),
        millis: *millis,
        kept: *kept,
        reason: reason.clone(),
    });
    tsr_report::Project {
        name: project.name.clone(),
        suite: entry.name.clone(),
        clusterings: project.trees.iter().map(clustering).collect(),
        lost: project.faults.as_ref().map(|faults| lost_mutants(faults, &entry.suite.lost)),
        tests: tests.collect(),
    }
}
