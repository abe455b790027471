//! Released calls in terms of steps. They answer a scan by coming again with `scanned` set.

use std::path::Path;

use serde_json::{Value, json};
use tsr_build::{Answer, Error, Execution, Goal, Step};
use tsr_reduce::{Strategy, Suite};
use tsr_study::assess::AssessError;
use tsr_study::project_assess::{self as study, Surroundings};
use tsr_suite::{page, selection::Measured, suite::SuiteFile};

pub fn begin(execution: &Execution, goal: Goal, scanned: bool) -> Result<Step, Error> {
    tsr_build::step(execution, goal, scanned.then_some(&Answer::default()))
}

pub fn advance(
    execution: &Execution,
    millis: f64,
    completed: bool,
    _scanned: bool,
) -> Result<Step, Error> {
    let answer = Answer { millis, exit: (!completed).into(), ..Answer::default() };
    // Only a goal's first step reads its name.
    tsr_build::step(execution, Goal::Test, Some(&answer))
}

/// A step whose `outcome` holds the order, and is null at the end.
#[derive(serde::Serialize)]
pub struct Reply(Value);

pub fn assess(
    execution: &Execution,
    surroundings: &Surroundings,
    answer: Option<&Answer>,
    scanned: bool,
) -> Result<Reply, study::Error> {
    study::step(execution, surroundings, answer.or(scanned.then_some(&Answer::default())))
        .map(reply)
}

pub fn report(execution: &Execution) -> Result<Reply, study::Error> {
    study::report(execution).map(reply)
}

fn reply(step: Step) -> Reply {
    let order = (step.goes_on || step.failure.is_some()).then_some(&step);
    Reply(json!({"messages": step.messages, "scan": step.scan, "run": step.run, "outcome": order}))
}

pub fn write_reduce_report(
    path: &Path,
    file: &SuiteFile,
    suite: &Suite,
    strategy: &Strategy,
    kept: &[bool],
    reasons: &[String],
    walls: Option<(f64, f64)>,
) -> Result<(), AssessError> {
    let measured = walls.map(|(full_millis, reduced_millis)| Measured {
        full_millis,
        reduced_millis,
        noise_millis: 0.0,
    });
    let origin = if measured.is_some() { page::Origin::Maven } else { page::Origin::Cli };
    let page = page::Reduced { file, suite, strategy, kept, reasons, measured, origin };
    page.write(path).map_err(|error| match error {
        page::Error::File(error) => error.into(),
        page::Error::Cluster(error) => error.into(),
    })
}
