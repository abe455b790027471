//! The `affected` mode: only the tests without a passing record for today's inputs run.

use std::collections::HashMap;

use tsr_base::words::{counted, duration, number};
use tsr_impact::decide::{Reason, Verdict};
use tsr_impact::forecast::{ClassForecast, ELSEWHERE, Forecast};
use tsr_impact::input::Kind;
use tsr_impact::program::internal;

use super::{full_run_hint, launch, quick, shadow};

use crate::account::fates::{self, Fate, Item, count, time};
use crate::account::reasons;
use crate::learning::jacoco::Agent;
use crate::learning::{View, judge};
use crate::protocol::step::Outcome;
use crate::reducing::selector;
use crate::settings::Mode;
use crate::{AgentOptions, Error, Job};

pub fn forecast<'a>(job: &Job, view: &View<'a>) -> Forecast<'a> {
    let (settings, execution) = (&job.settings, job.execution);
    Forecast::of(
        &view.ledger,
        view.program,
        |id| judge(id, view.ledger.tests.get(id), settings, |_| true),
        // A test that is not hermetic is judged by its own record, and starts a JVM for all.
        |input| {
            settings.ignore.covers(input)
                || input.kind == Kind::Outside && !settings.hermetic.is_empty()
        },
        |class| execution.searches(class),
    )
}

pub fn run(job: &mut Job, view: &View) -> Result<(), Error> {
    let mut forecast = forecast(job, view);
    let mut owed = HashMap::new();
    if job.settings.mode == Mode::Quick {
        let affected = here(job, &forecast).into_iter().filter(|it| it.reason.is_some()).collect();
        let put_off = quick::put_off(job, view, affected)?;
        forecast.revise(|verdict| {
            if put_off.contains(&*verdict.id) || verdict.reason == Some(Reason::Tied) {
                owed.extend(verdict.reason.take().map(|why| (verdict.id.to_string(), why)));
            }
        });
    }
    job.tests = Item::all(&here(job, &forecast), &view.ledger);
    for test in job.tests.iter_mut().filter(|test| !test.runs()) {
        if let Some(&reason) = owed.get(&test.id) {
            (test.fate, test.reason) = (Fate::Owed, Some(reasons::words(reason, false)));
            test.cause = Some(reasons::cause(reason));
        }
    }

    let searches = forecast.classes.iter().any(|class| class.unsettled);
    if view.ledger.tests.is_empty() && searches {
        job.reply.say(match job.settings.read_only {
            true => "running all tests: there is no ledger, and tsr.readOnly makes none",
            false => "running all tests: there is no ledger yet. Later builds run only what a change affects",
        });
    } else if job.settings.shadow {
        foretell(job);
    } else {
        announce(job, searches, forecast.classes.iter().any(|class| class.repeats));
    }
    if job.settings.shadow {
        return launch::all_in_shadow(job, view);
    }
    if !searches && !job.tests.iter().any(Item::runs) {
        return launch::nothing(job, view);
    }

    let (skipped, entered): (Vec<&ClassForecast>, Vec<_>) =
        forecast.classes.iter().partition(|class| class.is_skipped());
    let drop = (entered.iter().flat_map(|class| &class.verdicts))
        .filter(|verdict| verdict.reason.is_none())
        .map(|verdict| verdict.id.to_string());
    let (excluded, others) = needless_classes(&forecast, view);
    let options = AgentOptions {
        drop: drop.collect(),
        drop_classes: skipped.iter().map(|class| class.name.clone()).collect(),
        ..AgentOptions::default()
    };
    let pattern = selector::excluding(job.execution, &excluded, &others);
    let run = launch::some(job, view, options, &excluded)?;
    run.exclude_pattern = pattern;
    run.excluded_classes = excluded;
    Ok(())
}

/// The tests of this node's shard.
pub fn here<'f, 'a>(job: &Job, forecast: &'f Forecast<'a>) -> Vec<&'f Verdict<'a>> {
    forecast.verdicts().filter(|verdict| job.settings.runs_here(verdict.owner())).collect()
}

/// The top-level classes that the build tool need not load, and the others.
fn needless_classes(forecast: &Forecast, view: &View) -> (Vec<String>, Vec<String>) {
    // Under TestNG any class may hold set-up or groups that the others need.
    let is_testng = view.today.has_class("org/testng/TestNG");
    let is_needless = |class: &&ClassForecast| {
        let name = internal(&class.name);
        let is_helper =
            || !class.unsettled && class.verdicts.is_empty() && !view.program.may_hold_tests(&name);
        !is_testng && (class.is_skipped() && !view.program.is_suite(&name) || is_helper())
    };
    let classes = forecast.classes.iter().filter(|class| class.name != ELSEWHERE);
    let names =
        |classes: Vec<&ClassForecast>| classes.iter().map(|class| class.name.clone()).collect();
    let (needless, others) = classes.partition(is_needless);
    (names(needless), names(others))
}

/// It names no time, since the run will measure that.
fn foretell(job: &mut Job) {
    let (all, kept) = (count(&job.tests), count(job.tests.iter().filter(|test| test.runs())));
    let why = if kept > 0 { format!(": {}", fates::why(&job.tests)) } else { "".into() };
    let (subject, all) = (shadow::subject(job.settings.mode), counted(all, "test"));
    job.reply.say(format!("running all tests; {subject} would run {} of {all}{why}", number(kept)));
}

/// `repeats` says that a new test may run more than once.
fn announce(job: &mut Job, searches: bool, repeats: bool) {
    let running = || job.tests.iter().filter(|test| test.runs());
    let (tests, kept) = (count(&job.tests), count(running()));
    let owed = count(job.tests.iter().filter(|test| test.fate == Fate::Owed));
    let (full_millis, millis) = (time(&job.tests), time(running()));
    let why = || fates::why(&job.tests);
    let at_least = if repeats { "at least " } else { "" };
    let all_of = |tests| {
        if tests == 1 { "the only test".into() } else { format!("all {}", counted(tests, "test")) }
    };
    let about = |whole: &str| {
        fates::estimate(running()).map(|time| format!(", {time}{whole}")).unwrap_or_default()
    };
    let mut sentences = vec![match (kept, tests) {
        (0, _) if owed > 0 => "running no test".into(),
        (0, 0) => "no test is affected".into(),
        (0, 1) => "no test is affected; the only one passed on this code".into(),
        (0, _) => format!("no test is affected; all {} passed on this code", number(tests)),
        _ if kept == tests && !repeats => {
            format!("running {}{}: {}", all_of(tests), about(""), why())
        }
        _ => format!(
            "running {at_least}{} of {}{}: {}",
            number(kept),
            counted(tests, "test"),
            about(&format!(" of {}", duration(full_millis))),
            why()
        ),
    }];
    sentences.extend((kept == 0 && searches).then(|| "Searching for new tests".into()));
    if owed > 0 {
        let partial =
            if Agent::of(job.execution).is_some() { ", so coverage is partial" } else { "" };
        let flag = job.execution.tool.flag("mode=affected");
        let owed = counted(owed, "affected test");
        sentences.push(format!("Put off and owed: {owed}{partial}. To run them: {flag}"));
    } else if kept < tests {
        sentences.push(full_run_hint(job));
    }
    job.reply.say(sentences.join(". "));
    let saved_millis = full_millis - millis;
    job.reply.outcome = Some(Outcome { tests, kept, full_millis, saved_millis, ..job.outcome() });
}
