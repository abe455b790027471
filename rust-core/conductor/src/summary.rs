//! One summary for all the modules of a build.

use std::collections::BTreeSet;

use tsr_base::files;
use tsr_base::words::{counted, duration, number, percent};

use crate::account::costs::Costs;
use crate::account::{Account, whole_build};
use crate::fates::{count, time, time_of_running};
use crate::protocol::step::{Outcome, Shadowed, Step};
use crate::reducing::pages;
use crate::{Error, Execution, Goal, Layout, Settings, Tool, settings};

pub fn summarize(execution: &Execution, goal: Goal, outcomes: &[String]) -> Result<Step, Error> {
    let mut reply = Step::default();
    if crate::switched_off(execution)? {
        return Ok(reply);
    }
    let settings = Settings::of(execution)?;
    let all: Vec<Outcome> =
        outcomes.iter().filter_map(|outcome| serde_json::from_str(outcome).ok()).collect();
    if goal == Goal::Test {
        sum_up_accounts(&mut reply, execution.tool, &all);
        return Ok(reply);
    }
    let with_tests: Vec<&Outcome> = all.iter().filter(|outcome| outcome.tests > 0).collect();
    match goal {
        Goal::Reduce if settings.shard.is_some() => return Ok(reply),
        Goal::Reduce if with_tests.is_empty() => return Err(Error::NoTests),
        _ if with_tests.is_empty() => {
            let dir = Layout::of(execution, &settings).cache();
            return Err(Error::NoRecording { dir, command: execution.tool.command("reduce") });
        }
        _ => warn_of_unused_settings(&mut reply, &settings, &all, &with_tests),
    }
    let full_millis: f64 = with_tests.iter().map(|outcome| outcome.full_millis).sum();
    if with_tests.len() > 1 && full_millis > 0.0 {
        let saved_millis: f64 = with_tests.iter().map(|outcome| outcome.saved_millis).sum();
        reply.say(format!(
            "in {}, kept {} of {}: about {:.0}% less time, {} of {} saved",
            modules(with_tests.iter().map(|outcome| &outcome.module)),
            number(with_tests.iter().map(|outcome| outcome.kept).sum()),
            counted(with_tests.iter().map(|outcome| outcome.tests).sum(), "test"),
            percent(saved_millis, full_millis),
            duration(saved_millis),
            duration(full_millis),
        ));
    }
    match pages::of_modules(execution, &with_tests) {
        Ok(page) => {
            page.iter().for_each(|page| reply.say(format!("the whole build's report: {page}")))
        }
        Err(problem) => reply.warn(format!("there is no report of the whole build: {problem}")),
    }
    if execution.not_installed {
        reply.say(
            "`mvn test` trims by itself once the POM lists this plugin with <extensions>true</extensions>. \
             Until then: mvn test -Dsurefire.excludesFile=.tsr/surefire-excludes.txt",
        );
    }
    Ok(reply)
}

fn modules<'a>(names: impl Iterator<Item = &'a String>) -> String {
    counted(BTreeSet::from_iter(names).len(), "module")
}

/// It claims no saving, since the tests' own times leave out each JVM's start and tsr's work.
fn what_ran(accounts: &[Account]) -> Option<String> {
    let accounts = Vec::from_iter(accounts.iter().filter(|it| !it.shadow && !it.tests.is_empty()));
    let tests = || accounts.iter().flat_map(|account| &account.tests);
    let (all, ran) = (count(tests()), count(tests().filter(|test| test.runs())));
    (accounts.len() > 1 && ran < all).then(|| {
        format!(
            "in {}, ran {} of {}, about {} of the {} that the tests themselves take",
            modules(accounts.iter().map(|account| &account.module)),
            number(ran),
            counted(all, "test"),
            duration(accounts.iter().map(|account| time_of_running(&account.tests)).sum()),
            duration(accounts.iter().map(|account| time(&account.tests)).sum()),
        )
    })
}

fn sum_up_accounts(reply: &mut Step, tool: Tool, all: &[Outcome]) {
    let shadowed: Vec<Shadowed> = all.iter().filter_map(|outcome| outcome.shadowed).collect();
    if shadowed.len() > 1 {
        let total = Shadowed::sum(&shadowed);
        let builds = counted(total.builds, "build");
        reply.say(format!("in all modules and over {builds}, it would have {}", total.words()));
    }
    let places: BTreeSet<_> = all.iter().filter_map(|outcome| outcome.account.as_ref()).collect();
    let Some((_, folder)) = places.first() else { return };
    let accounts: Result<Vec<_>, _> =
        places.iter().map(|(path, _)| files::read_json(path)).collect();
    if let Some(line) = accounts.as_deref().ok().and_then(what_ran) {
        reply.say(line);
    }
    let costs = Costs::read(BTreeSet::from_iter(all.iter().filter_map(|it| it.costs.as_deref())));
    if let Err(problem) = accounts.and_then(|it| whole_build::write(tool, folder, it, costs)) {
        reply.warn(format!("there is no summary of this run: {problem}"));
    }
}

fn warn_of_unused_settings(
    reply: &mut Step,
    settings: &Settings,
    all: &[Outcome],
    with_tests: &[&Outcome],
) {
    for name in &settings.executions {
        if !all.iter().any(|outcome| settings::names(name, &outcome.execution, outcome.failsafe)) {
            reply.warn(format!("`{name}` in tsr.executions names no test execution or task of this build; check its spelling"));
        }
    }
    for entry in &with_tests[0].unused_keeps {
        if with_tests.iter().all(|outcome| outcome.unused_keeps.contains(entry)) {
            reply.warn(format!(
                "`{entry}` in tsr.keep matches no test; write an id, a class name or tag:NAME"
            ));
        }
    }
}
