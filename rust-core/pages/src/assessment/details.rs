//! One suite of a project, test by test and mutant by mutant.

use crate::details::{clustering, lost_mutants};
use crate::html::TestRow;

use crate::Host;
use tsr_compare::Scored;
use tsr_compare::model::Kind;
use tsr_compare::ranking::Placing;

/// It shows the suite that the page opens with, unless one in use breaks a floor and so needs
/// mending, or the project has none of that name.
pub fn project(scored: &Scored, number: usize, host: &Host) -> crate::html::Project {
    let (ranking, featured) = (&scored.each[number], scored.overall.featured().name);
    let broken = ranking.in_use().find(|placing| !placing.breaches.is_empty());
    let standing = ranking.0.iter().find(|it| it.name == featured).unwrap_or(ranking.featured());
    let Placing { project, entry, .. } = broken.unwrap_or(&standing.placings[0]);
    let verdicts = entry.suite.verdicts.iter().flat_map(|verdicts| verdicts.iter());
    let mut stand_ins = entry.suite.verdicts.iter().flat_map(|it| &it.stand_ins).cloned();
    let tests = project.tests.iter().zip(verdicts).map(|((id, millis), (kept, reason))| TestRow {
        id: id.clone(),
        millis: *millis,
        kept: *kept,
        reason: reason.clone(),
        stand_ins: stand_ins.next().unwrap_or_default(),
        ..TestRow::default()
    });
    crate::html::Project {
        name: project.name.clone(),
        suite: entry.name.clone(),
        clusterings: project.trees.iter().map(clustering).collect(),
        lost: project.faults.as_ref().map(|faults| lost_mutants(faults, &entry.suite.lost)),
        tests: tests.collect(),
        wording: host.wording(
            number,
            (entry.kind != Kind::Candidate).then_some(&entry.name),
            scored.granularity,
        ),
    }
}
