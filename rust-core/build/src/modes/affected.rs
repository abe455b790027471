//! The `affected` mode: only the tests without a passing record for today's inputs run.

use std::collections::HashMap;

use tsr_impact::decide::Verdict;
use tsr_impact::forecast::{ClassForecast, ELSEWHERE, Forecast};
use tsr_impact::ids;
use tsr_impact::input::Kind;
use tsr_impact::program::internal;
use tsr_suite::selection::whole_classes_pattern;
use tsr_suite::suite::Shard;
use tsr_suite::words::{counted, duration, number};

use super::{full_run_hint, gate_advice, launch};
use crate::Error;
use crate::ledger::{View, judge, learning, reasons};
use crate::step::Outcome;
use crate::{AgentOptions, Job};

pub fn run(job: &mut Job, view: &View) -> Result<(), Error> {
    let (settings, execution) = (&job.settings, job.execution);
    let forecast = Forecast::of(
        &view.ledger,
        view.program,
        |id| judge(id, view.ledger.tests.get(id), settings, |_| true),
        // A test that is not hermetic is judged by its own record, and starts a JVM for all.
        |input| {
            settings.ignore.covers(input)
                || input.kind == Kind::Outside && !settings.hermetic.is_empty()
        },
        |class| execution.searches(class),
    );
    let is_here =
        |verdict: &&Verdict| settings.shard.is_none_or(|shard| holds(shard, verdict.owner()));
    let here: Vec<&Verdict> = forecast.verdicts().filter(is_here).collect();
    let unsettled = forecast.classes.iter().filter(|class| class.unsettled).count();
    if view.ledger.tests.is_empty() && unsettled > 0 {
        job.reply.say(match job.settings.read_only {
            true => "running all tests: there is no ledger, and tsr.readOnly makes none",
            false => "running all tests: there is no ledger yet. Later builds run only what a change affects",
        });
    } else {
        let repeats = forecast.classes.iter().any(|class| class.repeats);
        announce(job, &here, unsettled > 0, repeats);
    }
    if unsettled == 0 && here.iter().all(|verdict| verdict.reason.is_none()) {
        job.reply.skips_tests = true;
        job.reply.gate_advice = Some(gate_advice(job));
        return Ok(());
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
        trace: learning::start_if_writable(job, view, excluded.clone()),
        ..AgentOptions::default()
    };
    let others =
        Some(&others[..]).filter(|_| !job.execution.filters.contains_key("dependenciesToScan"));
    let run = launch(job, options)?;
    run.exclude_pattern = (!excluded.is_empty()).then(|| whole_classes_pattern(&excluded, others));
    run.excluded_classes = excluded;
    Ok(())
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

/// `repeats` says that a new test may run more than once.
fn announce(job: &mut Job, all: &[&Verdict], searches: bool, repeats: bool) {
    let running: Vec<&Verdict> = all.iter().copied().filter(|it| it.reason.is_some()).collect();
    let (tests, kept) = (count(all), count(&running));
    let (full_millis, millis) = (time(all), time(&running));
    let why =
        || reasons::tally(running.iter().filter_map(|it| Some((it.reason?, count(&[it])))), "");
    let at_least = if repeats { "at least " } else { "" };
    let all_of = |tests| {
        if tests == 1 { "the only test".into() } else { format!("all {}", counted(tests, "test")) }
    };
    let line = match (kept, tests) {
        (0, 0) => "no test is affected".into(),
        (0, 1) => "no test is affected; the only one passed on this code".into(),
        (0, _) => format!("no test is affected; all {} passed on this code", number(tests)),
        _ if kept == tests && !repeats => {
            format!("running {}, about {}: {}", all_of(tests), duration(millis), why())
        }
        _ => format!(
            "running {at_least}{} of {}, about {} of {}: {}",
            number(kept),
            counted(tests, "test"),
            duration(millis),
            duration(full_millis),
            why()
        ),
    };
    let search = if kept == 0 && searches { ". Searching for new tests" } else { "" };
    let hint = if kept < tests { format!(". {}", full_run_hint(job)) } else { String::new() };
    job.reply.say(format!("{line}{search}{hint}"));
    let saved_millis = full_millis - millis;
    job.reply.outcome = Some(Outcome { tests, kept, full_millis, saved_millis, ..job.outcome() });
}

/// Build tools count each invocation as a test.
fn count(verdicts: &[&Verdict]) -> usize {
    verdicts.iter().map(|it| it.last.map_or(1, |last| last.invocations as usize)).sum()
}

fn time(verdicts: &[&Verdict]) -> f64 {
    let mut setups: HashMap<&str, f32> = HashMap::new();
    let mut millis = 0.0;
    for (id, last) in verdicts.iter().filter_map(|it| Some((&it.id, it.last?))) {
        let setup = setups.entry(ids::top_level(id)).or_default();
        *setup = setup.max(last.setup_millis);
        millis += f64::from(last.millis);
    }
    millis + setups.into_values().map(f64::from).sum::<f64>()
}

/// As the agent splits classes, which it must do without the engine.
fn holds(shard: Shard, top_level: &str) -> bool {
    let name = top_level.split('$').next().unwrap_or_default();
    crc32fast::hash(name.as_bytes()) % shard.count == shard.index - 1
}
