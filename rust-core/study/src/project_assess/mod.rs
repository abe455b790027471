//! The plugins' `assess` and `report` goals: mutation testing, outside reducers and real timings.
//!
//! The engine starts no process. Each request does one [task](agenda::Task), which may order a test
//! run or a command, and the next request brings the answer. The agenda waits in the build folder.

mod adapter;
mod agenda;
mod arguments;
mod compare;
mod error;
mod mutate;
mod options;
mod order;
mod pit;
mod recording;
mod report;
mod session;
mod sizes;
mod timing;

pub use error::Error;
pub use order::{Answer, Reply, Surroundings};
pub use pit::Artifacts;
pub use report::report;

use agenda::Task;
use session::Session;
use tsr_build::Execution;

/// What the plugin resolves before it asks for an assessment.
pub fn artifacts(execution: &Execution) -> Artifacts {
    Artifacts::for_tests_of(execution)
}

/// Does the next task. Without an `answer`, the assessment starts afresh.
pub fn assess(
    execution: &Execution,
    surroundings: &Surroundings,
    answer: Option<&Answer>,
    scanned: bool,
) -> Result<Reply, Error> {
    let mut session = Session::open(execution, surroundings, answer, scanned)?;
    if let Some(task) = session.agenda.start_next() {
        perform(&mut session, task).or_else(|problem| adapter::blame(&mut session, problem))?;
    }
    session.close()
}

fn perform(session: &mut Session, task: Task) -> Result<(), Error> {
    match task {
        Task::Record => recording::begin(session),
        Task::Recorded => recording::finish(session),
        Task::Measure => recording::measure(session),
        Task::Mutate => mutate::begin(session),
        Task::Listed => mutate::draw(session),
        Task::Mutated(attempt) => mutate::finish(session, attempt),
        Task::Reduce => adapter::run(session),
        Task::Reduced => adapter::collect(session),
        Task::Compile => adapter::sources::compile(session),
        Task::Compiled => adapter::sources::record(session),
        Task::Ran => adapter::sources::read(session),
        Task::Compare => compare::compare(session),
        Task::Time(timed) => timing::begin(session, timed),
        Task::Timed(timed) => timing::finish(session, &timed),
        Task::Report => report::finish(session),
    }
}
