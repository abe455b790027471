//! The modes that follow a selection: `trim` and `rest`.

use std::collections::BTreeSet;

use tsr_base::files;
use tsr_base::words::{counted, number, percent};

use tsr_impact::decide::Reason;
use tsr_impact::forecast::Forecast;
use tsr_impact::together::Verdict;
use tsr_suite::selection::{SelectionFile, TestVerdict};

use super::skips::{Skips, order_depends_on_the_set};
use super::{
    SHUFFLED, all_tests, decision, feed_ledger, full_run_hint, launch, must_run_all, publishes,
    shadow,
};
use crate::fates::reasons;
use crate::fates::{Fate, Item};
use crate::learning::{View, consult};

use crate::settings::Mode;
use crate::{AgentOptions, Error, Job, Settings};

/// Which tests a selection drops from today's code.
struct Trim {
    tests: usize,
    dropped: Vec<String>,
    full_millis: f64,
    saved_millis: f64,
}

pub fn begin(job: &mut Job) -> Result<(), Error> {
    let path = job.layout.selection();
    if !path.exists() {
        let why = format!("there is no {}. Make one: {}", job.shown(&path), job.command("reduce"));
        return all_tests(job, &why);
    }
    if must_run_all(job.execution, &job.settings) {
        return publishes(job);
    }
    let (shown, reduce) = (job.shown(&path), job.command("reduce"));
    let doubt = match SelectionFile::read(&path) {
        Err(problem) => format!("{problem}. Make a new one: {reduce}"),

        Ok(selection) if selection.trims() => return follow(job, &selection),
        Ok(selection) if selection.version > 1 && !job.layout.records().exists() => {
            format!("{shown} was not made by a build. Make one that is: {reduce}")
        }
        Ok(_) => format!("{shown} is not verified. Verify it: {}", job.command("verify")),
    };
    job.reply.warn(format!("running all tests: {doubt}"));
    feed_ledger(job)
}

/// The selection is a policy on top of the decision: of the tests that needn't run, only those that
/// it drops are skipped.
fn follow(job: &mut Job, selection: &SelectionFile) -> Result<(), Error> {
    let known = Vec::from_iter(selection.tests.iter().map(|test| test.id.as_str()));
    let dropped = |id: &str| selection.find(id).filter(|test| test.dropped());
    consult(job, true, |job, view| {
        let mut forecast = decision::forecast(job, view, &known);
        forecast.revise(|verdict| {
            verdict.reason = verdict.reason.or_else(|| match dropped(&verdict.id) {
                Some(test) => needed_anyway(test, view, &job.settings),
                None => Some(Reason::Unfiltered),
            });
        });
        if forecast.company.passes_state() && order_depends_on_the_set(job, view) {
            return all_tests(job, SHUFFLED);
        }
        agree_with_last_run(
            job,
            view,
            forecast.company.verdicts.iter_mut().filter(|it| dropped(&it.id).is_some()),
        );
        let of_dropped =
            Vec::from_iter(forecast.verdicts().iter().filter(|it| dropped(&it.id).is_some()));
        let item = |verdict: &Verdict| {
            let item = Item::of(verdict, &view.ledger);
            match (job.settings.mode, dropped(&verdict.id).is_some()) {
                (Mode::Rest, _) if item.runs() => Item { fate: Fate::Skipped, ..item.running() },
                (_, true) if job.settings.mode != Mode::Rest => item,
                _ => item.running(),
            }
        };
        job.tests = decision::here(job, forecast.verdicts()).into_iter().map(item).collect();
        let (mut trim, back) =
            (Trim::of(selection, &of_dropped), reasons::of_returning(&of_dropped));
        if job.settings.mode == Mode::Rest {
            trim.dropped = with_those_they_need(&trim.dropped, &mut forecast);
        }
        let bumps = super::bumps::tell(job, view, forecast.verdicts().iter().map(|it| &*it.id));
        order(job, view, trim, &back, &Skips::of_tests(&forecast))?;
        bumps.into_iter().for_each(|bump| job.reply.say(bump));
        Ok(())
    })
}

/// A dropped test may read what a kept one leaves, which then runs in both jobs.
fn with_those_they_need(tests: &[String], forecast: &mut Forecast) -> Vec<String> {
    let tests = BTreeSet::from_iter(tests.iter().map(String::as_str));
    forecast
        .revise(|verdict| verdict.reason = tests.contains(&*verdict.id).then_some(Reason::Listed));
    let needed = forecast
        .verdicts()
        .iter()
        .filter(|it| matches!(it.reason, Some(Reason::Listed | Reason::WritesFor(_))));
    needed.map(|verdict| verdict.id.to_string()).collect()
}

/// Why a dropped test runs although no change has reached it.
fn needed_anyway<'a>(
    test: &TestVerdict,
    view: &View<'a>,
    settings: &Settings,
) -> Option<Reason<'a>> {
    let stand_ins = &view.ledger.stand_ins;
    let edited_stand_in = || {
        let edited = stand_ins.get(&test.id).first()?.changes().next()?;
        (settings.guard && stand_ins.current(&test.id).is_none()).then_some(Reason::StandIn(edited))
    };
    settings.keep.matches(&test.id, &test.tags).then_some(Reason::Listed).or_else(edited_stand_in)
}

/// Whatever brings a test back in the job of `rest` may be unknown to the job that trims. So `rest`
/// runs every dropped test, but for those that `trim` ran on the same code in this checkout.
fn agree_with_last_run<'v, 'a: 'v>(
    job: &Job,
    view: &View,
    verdicts: impl Iterator<Item = &'v mut Verdict<'a>>,
) {
    let (path, code) = (job.layout.runs.join("back.json"), view.today.content());
    if job.settings.mode == Mode::Trim && !job.settings.shadow && !job.previews {
        let back: Vec<_> =
            verdicts.filter(|it| it.reason.is_some()).map(|it| it.id.clone()).collect();
        // Without the file, `rest` only runs more.
        let _ = if back.is_empty() {
            files::remove(&path)
        } else {
            files::write_json(&path, &(code, back))
        };
    } else if job.settings.mode == Mode::Rest {
        let last = files::read_json::<(u64, BTreeSet<String>)>(&path).ok();
        let back = last.filter(|(then, _)| *then == code).unwrap_or_default().1;
        for verdict in verdicts {
            verdict.reason = back.contains(&*verdict.id).then_some(Reason::Tied);
        }
    }
}

fn order(job: &mut Job, view: &View, trim: Trim, back: &str, skips: &Skips) -> Result<(), Error> {
    let running = trim.describe(back);
    match job.settings.mode {
        mode if job.settings.shadow => {
            let runs = if mode == Mode::Rest { trim.dropped.len() } else { trim.kept() };
            let (subject, all) = (shadow::subject(mode), counted(trim.tests, "test"));
            let back = if back.is_empty() { String::new() } else { format!(" ({back})") };
            job.reply.say(format!(
                "running all tests; {subject} would run {} of {all}{back}",
                number(runs)
            ));
            launch::all_in_shadow(job, view)
        }
        Mode::Rest => {
            let (rest, all) = (number(trim.dropped.len()), counted(trim.tests, "test"));
            let hint = full_run_hint(job);
            job.reply
                .say(format!("running {rest} of {all}, those that trimming leaves out. {hint}"));
            let options = AgentOptions { only: Some(trim.dropped), ..AgentOptions::default() };
            launch::some(job, view, options).map(drop)
        }
        _ => {
            job.reply.say(match (trim.dropped.is_empty(), back.is_empty()) {
                (true, true) => {
                    format!("running {running}. To choose again: {}", job.command("reduce"))
                }
                (true, false) => format!("running {running}"),
                (false, _) => format!("running {running}. {}", full_run_hint(job)),
            });
            launch::all_but(job, view, skips)
        }
    }
}

impl Trim {
    /// The measured saving is the true one; recorded times only say how it divides among tests.
    fn of(selection: &SelectionFile, verdicts: &[&Verdict]) -> Trim {
        let millis = |verdict: &&Verdict| verdict.last.map_or(0.0, |last| f64::from(last.millis));
        let skipped = || verdicts.iter().filter(|verdict| verdict.reason.is_none());
        let droppable: f64 = verdicts.iter().map(millis).sum();
        let (full_millis, selection_saves) = match selection.measured {
            Some(run) => (run.full_millis, (run.full_millis - run.reduced_millis).max(0.0)),
            None => (percent(droppable, selection.figures.rt), droppable),
        };
        Trim {
            tests: selection.tests.len(),
            dropped: skipped().map(|verdict| verdict.id.to_string()).collect(),
            full_millis,
            saved_millis: selection_saves * percent(skipped().map(millis).sum(), droppable) / 100.0,
        }
    }

    fn kept(&self) -> usize {
        self.tests - self.dropped.len()
    }

    /// Such as `431 of 1,193 tests, about 58% less time (19 back for Parser.parseBody)`.
    fn describe(&self, back: &str) -> String {
        let all = counted(self.tests, "test");
        let whole = if self.tests == 1 { "the only test".into() } else { format!("all {all}") };
        let kept = number(self.kept());
        let saving = percent(self.saved_millis, self.full_millis);
        match (self.dropped.is_empty(), back.is_empty()) {
            (true, true) => format!("{whole}: the selection drops none"),
            (true, false) => format!("{whole}: {back}"),
            (false, true) => format!("{kept} of {all}, about {saving:.0}% less time"),
            (false, false) => format!("{kept} of {all}, about {saving:.0}% less time ({back})"),
        }
    }
}
