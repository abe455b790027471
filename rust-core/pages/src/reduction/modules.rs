//! One page for the reductions of all the modules of a build.

use std::path::Path;

use crate::html::{Answer, Bar, Bars, Page, Project};
use tsr_base::format::{count, duration};

use super::{Error, Faults, Reduced};
use crate::tiles::{Totals, savings_and_losses};
use tsr_base::files;
use tsr_base::words::{counted, percent};
use tsr_suite::figures::Figures;
use tsr_suite::selection::Measured;

/// What the page needs of a module, so that only one recording at a time is in memory.
pub struct Module {
    project: Project,
    times: Measured,
    is_measured: bool,
    /// How many requirements its tests cover, and how many of those are lost.
    coverage: (f64, f64),
    unmeasured_faults: String,
}

impl Module {
    pub fn of(name: String, reduced: &Reduced) -> Result<Module, Error> {
        let Reduced { file, suite, kept, measured, host, .. } = *reduced;
        let (full_millis, reduced_millis) = (suite.full_millis(), suite.millis(kept));
        let covered = tsr_reduce::Row::union(suite.tests.iter().map(|test| &test.covers)).len();
        Ok(Module {
            project: Project { name, ..reduced.project(Faults::of(file).as_ref())? },
            times: measured.unwrap_or(Measured { full_millis, reduced_millis, noise_millis: 0.0 }),
            is_measured: measured.is_some(),
            coverage: (covered as f64, covered as f64 * suite.figures(kept).rc / 100.0),
            unmeasured_faults: host.unmeasured_faults(),
        })
    }

    fn tests(&self) -> (usize, usize) {
        (self.project.tests.len(), self.project.tests.iter().filter(|test| test.kept).count())
    }

    fn bar(&self) -> Bar {
        let (all, kept) = self.tests();
        let (whole, part) = (self.times.full_millis, self.times.reduced_millis);
        let how = if self.is_measured { "measured" } else { "recorded" };
        Bar {
            name: self.project.name.clone(),
            parts: vec![part],
            whole,
            figure: format!("{} of {}", duration(part), duration(whole)),
            details: vec![format!("{} of {} run; {how} times", count(kept), counted(all, "test"))],
            ..Bar::default()
        }
    }
}

pub fn write_modules(path: &Path, project: String, modules: Vec<Module>) -> Result<(), Error> {
    let sum = |of: fn(&Module) -> f64| modules.iter().map(of).sum::<f64>();
    let times = Measured {
        full_millis: sum(|it| it.times.full_millis),
        reduced_millis: sum(|it| it.times.full_millis - it.times.saved_millis()),
        noise_millis: sum(|it| it.times.noise_millis.powi(2)).sqrt(),
    };
    let tests = (sum(|it| it.tests().0 as f64), sum(|it| it.tests().1 as f64));
    let figures = Figures {
        rs: percent(tests.0 - tests.1, tests.0),
        rt: times.saving(),
        rc: percent(sum(|it| it.coverage.1), sum(|it| it.coverage.0)),
        rf: None,
    };
    let totals = Totals {
        tests: (tests.0 as usize, tests.1 as usize),
        millis: Some((times.full_millis, times.reduced_millis)),
        measured: modules.iter().all(|module| module.is_measured).then_some(times),
        faults: None,
        lost_faults: 0,
    };
    let does = savings_and_losses(figures, totals.measured);
    let answer = Answer {
        headline: format!("{} of {} tests run", count(totals.tests.1), count(totals.tests.0)),
        summary: format!("In {}, trimming {does}.", counted(modules.len(), "module")),
        tiles: totals.tiles(figures, None),
        notes: modules.first().map(|it| it.unmeasured_faults.clone()).into_iter().collect(),
        ..Answer::default()
    };
    let chart = Bars {
        title: "Each module".into(),
        note: "The time of its trimmed run, against that of all its tests.".into(),
        legend: &["Runs", "Saved"],
        bars: modules.iter().map(Module::bar).collect(),
    };
    let projects = modules.into_iter().map(|module| module.project).collect();
    let page = Page {
        title: "Reduced suites",
        project,
        answer,
        charts: vec![chart],
        projects,
        ..Page::default()
    };
    Ok(files::write(path, crate::html::render(&page))?)
}
