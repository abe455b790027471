//! One suite of a project, test by test and mutant by mutant.

use tsr_report::{Clustering, LostMutant, Merge, TestRow};

use crate::assess::model::{Faults, Tree};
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

pub fn clustering(tree: &Tree) -> Clustering {
    Clustering {
        measure: tree.measure.clone(),
        merges: tree
            .merges
            .iter()
            .map(|&(left, right, height)| Merge { left, right, height })
            .collect(),
        cut: tree.cut,
        levels: tree.levels.iter().map(|&(cut, figures)| (cut, figures.into())).collect(),
    }
}

pub fn lost_mutants(faults: &Faults, lost: &[usize]) -> Vec<LostMutant> {
    let mutants = lost.iter().map(|&index| faults.killed[index].clone());
    mutants
        .map(|it| LostMutant { place: it.place, description: it.description, killer: it.killer })
        .collect()
}
