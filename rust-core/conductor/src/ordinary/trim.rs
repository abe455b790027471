//! The modes that follow a selection: `trim` and `rest`.

use std::collections::BTreeSet;

use tsr_base::files;
use tsr_base::words::{counted, number, percent};

use tsr_impact::decide::{Reason, Verdict, keep_together};
use tsr_impact::ledger::{Checked, Ran};
use tsr_suite::selection::{SelectionFile, TestVerdict};

use super::{all_tests, feed_ledger, full_run_hint, launch, must_run_all, publishes, shadow};
use crate::account::fates::{Fate, Item};
use crate::account::reasons;
use crate::learning::{View, consult, is_own_code, judge};
use crate::protocol::step::Outcome;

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

fn follow(job: &mut Job, selection: &SelectionFile) -> Result<(), Error> {
    let dropped = || selection.tests.iter().filter(|test| test.dropped());
    consult(job, true, |job, view| {
        let mut verdicts: Vec<Verdict> =
            dropped().map(|test| verdict(test, view, &job.settings)).collect();
        keep_together(&mut verdicts);
        agree_with_last_run(job, view, &mut verdicts);
        let trim = Trim::of(selection, &verdicts);
        let back = reasons::of_returning(&verdicts);
        job.tests = items(job, view, selection, &verdicts);
        order(job, view, trim, &back)
    })
}

/// `verdicts` are those of the dropped tests.
fn items(job: &Job, view: &View, selection: &SelectionFile, verdicts: &[Verdict]) -> Vec<Item> {
    let kept = selection.tests.iter().filter(|test| !test.dropped()).map(|test| {
        let last = view.ledger.tests.get(&test.id).first().map(|last| &last.record.fact);
        let verdict = Verdict { id: test.id.as_str().into(), last, reason: None };
        Item { fate: Fate::Runs, ..Item::of(&verdict, &view.ledger) }
    });
    let all = verdicts.iter().map(|verdict| Item::of(verdict, &view.ledger)).chain(kept);
    let complement = |test: Item| match (job.settings.mode, test.runs()) {
        (Mode::Rest, true) => Item { fate: Fate::Skipped, reason: None, cause: None, ..test },
        (Mode::Rest, false) => Item { fate: Fate::Runs, ..test },
        _ => test,
    };
    all.filter(|test| job.settings.runs_here(test.owner())).map(complement).collect()
}

fn verdict<'a>(test: &'a TestVerdict, view: &View<'a>, settings: &Settings) -> Verdict<'a> {
    let (id, ledger) = (test.id.as_str(), &view.ledger);
    let history = ledger.tests.get(id);
    // Without the guard, no failure brings a test back, as no change to what it uses does.
    let is_heeded = |entry: &&Checked<Ran>| settings.guard || !entry.record.fact.failed;
    let history = Vec::from_iter(history.iter().filter(is_heeded).cloned());
    let stand_in = || {
        let edited = ledger.stand_ins.get(id).first()?.changes().next()?;
        (settings.guard && ledger.stand_ins.current(id).is_none())
            .then_some(Reason::StandIn(edited))
    };
    let reason =
        judge(id, &history, settings, |input| settings.guard || is_own_code(input, id, view))
            .or_else(|| settings.keep.matches(id, &test.tags).then_some(Reason::Listed))
            .or_else(stand_in);
    Verdict { id: id.into(), last: history.first().map(|last| &last.record.fact), reason }
}

/// Whatever brings a test back in the job of `rest` may be unknown to the job that trims. So `rest`
/// runs every dropped test, but for those that `trim` ran on the same code in this checkout.
fn agree_with_last_run(job: &Job, view: &View, verdicts: &mut [Verdict]) {
    let (path, code) = (job.layout.runs.join("back.json"), view.today.content());
    if job.settings.mode == Mode::Trim && !job.settings.shadow && !job.previews {
        let back: Vec<_> =
            verdicts.iter().filter(|it| it.reason.is_some()).map(|it| &it.id).collect();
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

fn order(job: &mut Job, view: &View, trim: Trim, back: &str) -> Result<(), Error> {
    let (running, options) = (trim.describe(back), AgentOptions::default());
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
            launch::some(job, view, AgentOptions { only: Some(trim.dropped), ..options }, &[])
                .map(drop)
        }
        _ => {
            let kept = trim.kept();
            let Trim { tests, dropped, full_millis, saved_millis } = trim;
            job.reply.outcome =
                Some(Outcome { tests, kept, full_millis, saved_millis, ..job.outcome() });
            job.reply.say(match (dropped.is_empty(), back.is_empty()) {
                (true, true) => {
                    format!("running {running}. To choose again: {}", job.command("reduce"))
                }
                (true, false) => format!("running {running}"),
                (false, _) => format!("running {running}. {}", full_run_hint(job)),
            });
            launch::some(job, view, AgentOptions { drop: dropped, ..options }, &[]).map(drop)
        }
    }
}

impl Trim {
    /// The measured saving is the true one; recorded times only say how it divides among tests.
    fn of(selection: &SelectionFile, verdicts: &[Verdict]) -> Trim {
        let millis = |verdict: &Verdict| verdict.last.map_or(0.0, |last| f64::from(last.millis));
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
