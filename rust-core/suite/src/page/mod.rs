//! The page of a plain reduction: one suite, and no comparison. Assessments reuse its parts.

mod faults;
pub mod tiles;
mod tree;

use std::path::Path;

use tsr_reduce::{Row, Strategy, Suite, cluster};
use tsr_report::format::count;
use tsr_report::{Answer, Page, Project, TestRow};

pub use faults::{Faults, lost_mutants};
pub use tree::{STUDIED_LOSS, Tree, clustering};

use crate::figures::Figures;
use crate::files::{self, FileError};
use crate::suite::SuiteFile;
use tiles::{Totals, fault_notes, savings_and_losses, tiles};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Cluster(#[from] cluster::Error),
}

const UNMEASURED: &str = "Tests that cover the same code can check different things. The goal \
                          tsr:assess, or the task tsrAssess, measures the faults that go unnoticed.";

/// `measured_wall_millis` holds the full suite's time and then the reduced one's.
pub fn write(
    path: &Path,
    file: &SuiteFile,
    suite: &Suite,
    strategy: &Strategy,
    kept: &[bool],
    reasons: &[String],
    measured_wall_millis: Option<(f64, f64)>,
) -> Result<(), Error> {
    let figures = Figures::from(suite.figures(kept));
    let kept_tests = || file.tests.iter().zip(kept).filter(|it| *it.1).map(|it| it.0);
    let faults = Faults::of(file);
    let lost = faults.as_ref().map(|faults| {
        lost_mutants(faults, &faults.lost(&Row::union(kept_tests().map(|test| &test.kills))))
    });
    let totals = Totals {
        tests: (kept.len(), kept_tests().count()),
        millis: file.is_timed().then(|| (suite.full_millis(), suite.millis(kept))),
        wall_millis: measured_wall_millis,
        faults: faults.as_ref(),
        lost_faults: lost.as_ref().map_or(0, Vec::len),
    };
    let answer = Answer {
        headline: format!("{} of {} tests run", count(totals.tests.1), count(totals.tests.0)),
        summary: format!("The strategy {strategy} {}.", savings_and_losses(figures)),
        tiles: tiles(figures, totals.details(figures), None),
        notes: faults.as_ref().map_or(vec![UNMEASURED.into()], fault_notes),
        ..Answer::default()
    };

    let mut clusterings = Vec::new();
    if let Some(options) = strategy.cluster_options() {
        let tree = cluster::dendrogram(suite, options.measure)?;
        clusterings.push(clustering(&Tree::of(suite, &tree, options, false)?));
    }
    let tests = file.tests.iter().zip(kept).zip(reasons).map(|((test, &kept), reason)| TestRow {
        id: test.id.clone(),
        millis: test.millis,
        kept,
        reason: reason.clone(),
    });
    let (name, suite) = (file.name.clone(), strategy.to_string());
    let project = Project { name: name.clone(), suite, clusterings, lost, tests: tests.collect() };
    let page = Page { title: name, answer, projects: vec![project], ..Page::default() };
    Ok(files::write(path, tsr_report::render(&page))?)
}
