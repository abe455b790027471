//! Runs the reduced suite, and puts tests back until it behaves as it did within the whole.
//!
//! A failure or a lost probe may be chance rather than a dependence on a dropped test, so the first
//! one is checked against a second full run. Until the end, everything stays in the build folder.

mod findings;
mod goal;
mod remarks;
mod repair;

use std::path::PathBuf;

use crate::protocol::task::{Findings, Round, Task};
use crate::reducing::{choose, store, worth};
use crate::{AgentOptions, Job};
use crate::{Error, Observed, Recorded};
pub use goal::begin;
use remarks::{report_chance, warn_if_unfiltered};
use tsr_base::words::{counted, duration, some_of};
use tsr_suite::selection::{Measured, SelectionFile};
use tsr_suite::suite::{self, Pin, SuiteFile};

const ROUNDS: u32 = 3;

/// Verifies a selection whose recording is not stored yet.
pub fn begin_fresh(job: &mut Job, file: &SuiteFile, selection: SelectionFile) -> Result<(), Error> {
    suite::write(&staged_suite(job), file)?;
    run_reduced(job, file, selection, Round { fresh: true, ..Round::default() })
}

pub fn advance(job: &mut Job, mut round: Round, wall_millis: f64) -> Result<(), Error> {
    let file =
        if round.fresh { suite::read(&staged_suite(job))? } else { choose::stored_suite(job)? };
    let mut selection = SelectionFile::read(&staged_selection(job))
        .map_err(|source| Error::Selection { source, command: job.command("reduce") })?;
    let observed = Observed::read(&job.layout.traces())?;
    if observed.tests.is_empty() && selection.kept().contains(&true) {
        return Err(Error::NothingRan);
    }
    let again = Recorded::of(&observed, file.classes.clone());

    if std::mem::take(&mut round.full) {
        let (flaky, varying) = round.findings.take_chance(&file, &selection, &observed, &again);
        report_chance(job, &file, &flaky, &varying);
        for test in flaky {
            selection.tests[test].pin(Pin::Flaky);
        }
    } else {
        let findings = Findings::of(&file, &selection, &observed, &again);
        let earlier = std::mem::replace(&mut round.findings, findings);
        if round.number > 1 {
            let varying = round.findings.take_hit_in(&earlier);
            report_chance(job, &file, &[], &varying);
        }
        let in_vain = !round.findings.is_unsafe() && round.findings.is_as_slow_as(&earlier);
        if let Some(verdicts) = round.safe_verdicts.take().filter(|_| in_vain) {
            job.reply.say("that made no test faster, so they stay dropped");
            selection.tests = verdicts;
            return finish(job, &file, selection, &round);
        }
        round.wall_millis = wall_millis;
        round.noise_millis = findings::noise(&file, &again.file, wall_millis);
        warn_if_unfiltered(job, &selection, &observed);
        if round.findings.is_unsafe() && !round.had_second_full {
            job.reply.say(format!(
                "{}; running all tests again, to tell chance from dependence",
                round.findings.describe(&file)
            ));
            let options = recording_again(job, &file);
            (round.full, round.had_second_full) = (true, true);
            return job.run_for(Task::Verify(round), options);
        }
    }
    mend(job, &file, selection, round)
}

/// Puts tests back for what the last reduced run showed, or ends the verifying.
fn mend(
    job: &mut Job,
    file: &SuiteFile,
    mut selection: SelectionFile,
    mut round: Round,
) -> Result<(), Error> {
    round.safe_verdicts = (!round.findings.is_unsafe()).then(|| selection.tests.clone());
    let restored = if round.number < ROUNDS {
        repair::repair(file, &mut selection, &round.findings, round.number > 1)
    } else {
        Vec::new()
    };
    if !restored.is_empty() {
        let problems = round.findings.describe(file);
        let tests = counted(restored.len(), "test");
        job.reply.say(format!("{problems}, so putting back {tests}: {}", some_of(&restored)));
        return run_reduced(job, file, selection, round);
    }
    if round.findings.is_unsafe() {
        let problems = round.findings.describe(file);
        job.reply.warn(format!(
            "{} stays untrimmed: {problems}. If you know which tests these depend on, list them in tsr.keep",
            job.execution.label()
        ));
        let dropped = selection.tests.iter_mut().filter(|test| test.dropped());
        dropped.for_each(|test| test.pin(Pin::Unverifiable));
    }
    finish(job, file, selection, &round)
}

fn run_reduced(
    job: &mut Job,
    file: &SuiteFile,
    selection: SelectionFile,
    mut round: Round,
) -> Result<(), Error> {
    let drop: Vec<String> = selection.dropped_ids().map(str::to_owned).collect();
    if drop.is_empty() {
        return finish(job, file, selection, &round);
    }
    round.number += 1;
    let kept = counted(selection.tests.len() - drop.len(), "kept test");
    let (module, number) = (job.execution.label(), round.number);
    job.reply.say(format!("verifying the {kept} of {module}, round {number} of at most {ROUNDS}"));
    selection.write(&staged_selection(job))?;
    let options = AgentOptions { drop, ..recording_again(job, file) };
    job.run_for(Task::Verify(round), options)
}

fn finish(
    job: &mut Job,
    file: &SuiteFile,
    mut selection: SelectionFile,
    round: &Round,
) -> Result<(), Error> {
    let recorded_millis = choose::recording_of(job, file)?.wall_millis;
    let reduced_millis =
        if selection.dropped_ids().next().is_some() { round.wall_millis } else { recorded_millis };
    let suite = choose::refresh(file, &mut selection)?;
    let millis = suite.millis(&selection.kept());
    // The first run also warms up the build tool, which is no saving of the dropped tests.
    let dropped_millis = suite.full_millis() - millis;
    let full_millis = recorded_millis.min(reduced_millis + dropped_millis);
    let noise_millis = round.noise_millis;
    selection.verified = true;
    selection.measured = Some(Measured { full_millis, reduced_millis, noise_millis });
    if worth::leave_whole_if_slight(job, &mut selection, full_millis - reduced_millis) {
        choose::refresh(file, &mut selection)?;
    }
    if let Some(budget) = selection.strategy().budget_millis(&suite).filter(|_| round.number > 1) {
        let verdict = if millis > budget { "passes" } else { "stays within" };
        job.reply.say(format!(
            "with the tests put back, the suite takes {} and {verdict} its budget of {}",
            duration(millis),
            duration(budget)
        ));
    }
    if round.fresh {
        store::suite(job, file)?;
    }
    store::selection(job, file, &selection)
}

fn recording_again(job: &Job, file: &SuiteFile) -> AgentOptions {
    job.recording(file.classes.iter().map(|class| class.name.clone()).collect())
}

fn staged_suite(job: &Job) -> PathBuf {
    job.layout.scratch.join("suite.json")
}

fn staged_selection(job: &Job) -> PathBuf {
    job.layout.scratch.join("selection.json")
}
