//! The page of a plain reduction: one suite, and no comparison.

mod modules;
mod rows;

use std::path::Path;

use crate::html::{Answer, Page, Project};
use tsr_base::format::count;
use tsr_reduce::{Row, Strategy, Suite, cluster};

pub use modules::{Module, write_modules};

use crate::Host;
use crate::details::{clustering, lost_mutants};
use tsr_suite::faults::Faults;
use tsr_suite::tree::Tree;

use crate::tiles::{Totals, fault_notes, savings_and_losses};
use tsr_base::files::{self, FileError};
use tsr_suite::figures::Figures;
use tsr_suite::selection::Measured;
use tsr_suite::suite::{Granularity, SuiteFile};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Cluster(#[from] cluster::Error),
}

pub struct Reduced<'a> {
    pub file: &'a SuiteFile,
    pub suite: &'a Suite,
    pub strategy: &'a Strategy,
    /// What the user asked the strategy to choose by.
    pub granularity: Option<Granularity>,
    pub kept: &'a [bool],
    pub reasons: &'a [String],
    pub measured: Option<Measured>,
    pub host: &'a Host,
}

impl Reduced<'_> {
    pub fn write(&self, path: &Path) -> Result<(), Error> {
        let (file, faults) = (self.file, Faults::of(self.file));
        let figures = Figures::from(self.suite.figures(self.kept));
        let project = self.project(faults.as_ref())?;
        let totals = Totals {
            tests: (self.kept.len(), self.kept.iter().filter(|kept| **kept).count()),
            millis: file
                .is_timed()
                .then(|| (self.suite.full_millis(), self.suite.millis(self.kept))),
            measured: self.measured,
            faults: faults.as_ref(),
            lost_faults: project.lost.as_ref().map_or(0, Vec::len),
        };
        let does = savings_and_losses(figures, self.measured);
        let answer = Answer {
            headline: format!("{} of {} tests run", count(totals.tests.1), count(totals.tests.0)),
            summary: format!("The strategy {} {does}.", self.strategy),
            tiles: totals.tiles(figures, None),
            notes: faults.as_ref().map_or(vec![self.host.unmeasured_faults()], fault_notes),
            ..Answer::default()
        };
        let page = Page {
            title: "Reduced suite",
            project: file.name.clone(),
            answer,
            projects: vec![project],
            ..Page::default()
        };
        Ok(files::write(path, crate::html::render(&page))?)
    }

    fn project(&self, faults: Option<&Faults>) -> Result<Project, Error> {
        let kept_tests = self.file.tests.iter().zip(self.kept).filter(|it| *it.1).map(|it| it.0);
        let killed = Row::union(kept_tests.map(|test| &test.kills));
        let mut clusterings = Vec::new();
        if let Some(options) = self.strategy.cluster_options() {
            let tree = cluster::dendrogram(self.suite, options.measure)?;
            clusterings.push(clustering(&Tree::of(self.suite, &tree, options, false)?));
        }
        Ok(Project {
            name: self.file.name.clone(),
            suite: self.strategy.to_string(),
            clusterings,
            lost: faults.map(|faults| lost_mutants(faults, &faults.lost(&killed))),
            tests: rows::of(self, &killed),
            wording: self.host.wording(0, Some(&self.strategy.to_string()), self.granularity),
        })
    }
}
