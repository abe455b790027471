//! The engine starts no process, so every goal is a conversation: a request does one task, whose
//! [`Step`] may order a scan, a test run or a command, and the next request brings the [`Answer`].

use serde::Serialize;
use serde::de::DeserializeOwned;
use tsr_base::files;

use crate::protocol::task::Task;
use crate::reducing::{choose, record, selector, verify};
use crate::{Answer, Error, Execution, Goal, Job, Step, ordinary, settings};

/// One turn of any goal. `perform` takes what is left to do, with the answer that it waited for, or
/// `None` at the start. What it leaves to do waits in the build folder.
pub fn converse<Left: Serialize + DeserializeOwned, E: From<Error>>(
    execution: &Execution,
    answer: Option<&Answer>,
    perform: impl FnOnce(&mut Job, Option<(Left, &Answer)>) -> Result<Option<Left>, E>,
) -> Result<Step, E> {
    let mut job = Job::of(execution)?;
    let path = job.layout.scratch.join("agenda.json");
    let left = answer.map(|_| files::read_json(&path)).transpose().map_err(Error::from)?;
    if answer.is_none() {
        settings::misspellings(execution).for_each(|warning| job.reply.warn(warning));
        job.layout.sweep_scratch();
    }
    if let Some(left) = perform(&mut job, left.zip(answer))? {
        files::write_json(&path, &left).map_err(Error::from)?;
        job.reply.goes_on = true;
    } else if job.reply.run.is_none() {
        job.layout.clear_own_scratch();
    }
    Ok(job.reply)
}

/// Without an `answer`, the goal starts afresh.
pub fn step(execution: &Execution, goal: Goal, answer: Option<&Answer>) -> Result<Step, Error> {
    if settings::switched_off(execution)? {
        return Ok(Step::default());
    }
    converse(execution, answer, |job, left| {
        job.previews = goal == Goal::Preview;
        match left {
            None => begin(job, goal),
            Some((task, answer)) => perform(job, task, answer),
        }?;
        Ok(job.next.take())
    })
}

fn begin(job: &mut Job, goal: Goal) -> Result<(), Error> {
    match goal {
        Goal::Test | Goal::Preview => ordinary::begin(job),
        _ if !job.settings.include(job.execution) => {
            job.mention_left_alone();
            selector::ensure(job)
        }
        Goal::Reduce => record::begin_reducing(job),
        Goal::Verify => verify::begin(job),
        Goal::Select => choose::from_recordings(job),
    }
}

fn perform(job: &mut Job, task: Task, answer: &Answer) -> Result<(), Error> {
    match task {
        Task::Conclude { jvm_ran } => {
            ordinary::conclude(job, jvm_ran, answer.ending());
            Ok(())
        }
        _ if answer.exit != 0 => Err(Error::BrokenRun),
        Task::Recorded { then_choose } => {
            record::stage_records(job, answer.ending())?;
            job.next = Some(Task::Read { then_choose, wall_millis: answer.millis });
            job.order_scan()
        }
        Task::Read { then_choose, wall_millis } => record::finish(job, wall_millis, then_choose),
        Task::Verify(round) => verify::advance(job, round, answer.millis),
    }
}
