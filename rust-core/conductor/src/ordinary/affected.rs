//! The `affected` mode: only the tests without a passing record for today's inputs run.

use std::collections::HashMap;

use tsr_base::words::{counted, duration, number};

use super::skips::{Skips, order_depends_on_the_set};
use super::{SHUFFLED, all_tests, bumps, decision, full_run_hint, launch, quick, shadow};
use crate::fates::{self, Fate, Item, count, time};
use crate::learning::View;
use crate::learning::jacoco::Agent;
use crate::settings::Mode;
use crate::{Error, Job};

pub fn run(job: &mut Job, view: &View) -> Result<(), Error> {
    let mut forecast = decision::forecast(job, view, &[]);
    let mut owed = HashMap::new();
    if job.settings.mode == Mode::Quick {
        let affected = decision::here(job, forecast.verdicts())
            .into_iter()
            .filter(|it| it.reason.is_some())
            .collect();
        let put_off = quick::put_off(job, view, affected)?;
        forecast.revise(|verdict| {
            if put_off.contains(&*verdict.id) || verdict.reason.is_some_and(quick::is_for_another) {
                owed.extend(verdict.reason.take().map(|why| (verdict.id.to_string(), why)));
            }
        });
    }
    if forecast.company.passes_state() && order_depends_on_the_set(job, view) {
        return all_tests(job, SHUFFLED);
    }
    job.tests = Item::all(&decision::here(job, forecast.verdicts()), &view.ledger);
    for test in job.tests.iter_mut().filter(|test| !test.runs()) {
        if let Some(&reason) = owed.get(&test.id) {
            test.fate = Fate::Owed;
            test.explain(reason);
        }
    }

    let bumps = bumps::tell(job, view, job.tests.iter().map(|test| test.id.as_str()));
    let searches = forecast.classes.iter().any(|class| class.unsettled);
    if view.ledger.tests.is_empty() && view.ledger.rosters.is_empty() && searches {
        job.reply.say(match job.settings.read_only {
            true => "running all tests: there is no ledger, and tsr.readOnly makes none",
            false => "running all tests: there is no ledger yet. Later builds run only what a change affects",
        });
    } else if job.settings.shadow {
        foretell(job);
        bumps.into_iter().for_each(|bump| job.reply.say(bump));
    } else {
        announce(job, searches, forecast.classes.iter().any(|class| class.repeats), bumps);
    }
    if job.settings.shadow {
        return launch::all_in_shadow(job, view);
    }
    if !searches && !job.tests.iter().any(Item::runs) {
        return launch::nothing(job, view);
    }

    launch::all_but(job, view, &Skips::of_classes(&forecast, view))
}

/// It names no time, since the run will measure that.
fn foretell(job: &mut Job) {
    let (all, kept) = (count(&job.tests), count(job.tests.iter().filter(|test| test.runs())));
    let why = if kept > 0 { format!(": {}", fates::why(&job.tests)) } else { "".into() };
    let (subject, all) = (shadow::subject(job.settings.mode), counted(all, "test"));
    job.reply.say(format!("running all tests; {subject} would run {} of {all}{why}", number(kept)));
}

/// `repeats` says that a new test may run more than once.
fn announce(job: &mut Job, searches: bool, repeats: bool, bumps: Vec<String>) {
    let (tests, kept) = (count(&job.tests), count(job.tests.iter().filter(|test| test.runs())));
    let owed = count(job.tests.iter().filter(|test| test.fate == Fate::Owed));
    let full_millis = time(&job.tests);
    let why = || fates::why(&job.tests);
    let at_least = if repeats { "at least " } else { "" };
    let all_of = |tests| {
        if tests == 1 { "the only test".into() } else { format!("all {}", counted(tests, "test")) }
    };
    let about = |whole: &str| {
        fates::estimate(&job.tests).map(|time| format!(", {time}{whole}")).unwrap_or_default()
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
    sentences.extend(bumps);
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
}
