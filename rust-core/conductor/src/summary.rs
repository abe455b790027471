//! One summary for all the modules of a build.

use std::collections::BTreeSet;

use tsr_base::files;
use tsr_base::words::{counted, duration, number, percent};

use crate::account::costs::Costs;
use crate::account::{Account, whole_build};
use crate::fates::{count, time};
use crate::protocol::step::{Outcome, Shadowed, Step};
use crate::reducing::pages;
use crate::{Error, Execution, Goal, Layout, Settings, Tool, settings};

pub fn summarize(execution: &Execution, goal: Goal, outcomes: &[String]) -> Result<Step, Error> {
    let mut reply = Step::default();
    if crate::switched_off(execution)? {
        return Ok(reply);
    }
    let settings = Settings::of(execution)?;
    let mut all: Vec<Outcome> =
        outcomes.iter().filter_map(|outcome| serde_json::from_str(outcome).ok()).collect();
    if goal == Goal::Test && all.iter().any(|outcome| outcome.tests > 0) {
        all.iter_mut().filter(|outcome| outcome.tests == 0).for_each(count_what_ran);
    }
    let with_tests: Vec<&Outcome> = all.iter().filter(|outcome| outcome.tests > 0).collect();
    match goal {
        Goal::Test => sum_up_accounts(&mut reply, execution.tool, &all),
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
        let mut modules: Vec<_> = with_tests.iter().map(|outcome| &outcome.module).collect();
        modules.sort();
        modules.dedup();
        reply.say(format!(
            "in {}, {} {} of {}: about {:.0}% less time, {} of {} saved",
            counted(modules.len(), "module"),
            if goal == Goal::Test { "ran" } else { "kept" },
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
    if execution.not_installed && goal != Goal::Test {
        reply.say(
            "`mvn test` trims by itself once the POM lists this plugin with <extensions>true</extensions>. \
             Until then: mvn test -Dsurefire.excludesFile=.tsr/surefire-excludes.txt",
        );
    }
    Ok(reply)
}

/// An execution that knew none of its tests has saved nothing, which the sum must show.
fn count_what_ran(outcome: &mut Outcome) {
    let account =
        outcome.account.as_ref().and_then(|(path, _)| files::read_json::<Account>(path).ok());
    if let Some(account) = account.filter(|it| it.measured && !it.shadow) {
        outcome.tests = count(&account.tests);
        outcome.kept = outcome.tests;
        outcome.full_millis = time(&account.tests);
    }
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
