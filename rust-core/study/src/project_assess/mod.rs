//! The plugins' `assess` and `report` goals: mutation testing, outside reducers and real timings.

mod adapter;
mod adapter_file;
mod agenda;
mod arguments;
mod compare;
mod error;
mod mutate;
mod options;
mod order;
mod overview;
mod pit;
mod recording;
mod report;
mod session;
mod sizes;
mod timing;

pub use error::Error;
pub use order::Surroundings;
pub use pit::Artifacts;
pub use report::report;

use tsr_conductor::{Answer, Execution, Step, converse, record};

use agenda::{Agenda, Task};
use options::Options;
use session::Session;

/// What the plugin resolves before it asks for an assessment.
pub fn artifacts(execution: &Execution) -> Artifacts {
    Artifacts::for_tests_of(execution)
}

/// Does the next task. Without an `answer`, the assessment starts afresh.
pub fn step(
    execution: &Execution,
    surroundings: &Surroundings,
    answer: Option<&Answer>,
) -> Result<Step, Error> {
    converse(execution, answer, |job, left| {
        let (execution, options) = (job.execution, Options::of(execution)?);
        let (agenda, answer) = left
            .map_or((Agenda::new(), Answer::default()), |(left, answer)| (left, answer.clone()));
        let mut session = Session { execution, surroundings, job, options, agenda, answer };
        if let Some(task) = session.agenda.start_next() {
            perform(&mut session, task).or_else(|problem| adapter::blame(&mut session, problem))?;
        }
        Ok(Some(session.agenda).filter(|agenda| !agenda.is_done()))
    })
}

fn perform(session: &mut Session, task: Task) -> Result<(), Error> {
    match task {
        Task::Record => recording::begin(session),
        Task::Recorded => {
            session.completed()?;
            record::stage_records(session.job, session.answer.ending())?;
            session.scan(Task::Read { wall_millis: session.answer.millis })
        }
        Task::Read { wall_millis } => recording::finish(session, wall_millis),
        Task::Measure => recording::measure(session),
        Task::Mutate => mutate::begin(session),
        Task::Listed => mutate::draw(session),
        Task::Mutated(attempt) => mutate::finish(session, attempt),
        Task::Reduce => adapter::run(session),
        Task::Reduced => adapter::collect(session),
        Task::Compile => adapter::sources::compile(session),
        Task::Compiled => adapter::sources::record(session),
        Task::Ran => session.completed().and_then(|()| session.scan(Task::Collect)),
        Task::Collect => adapter::sources::read(session),
        Task::Compare => compare::compare(session),
        Task::Time(timed) => timing::begin(session, timed),
        Task::Timed(timed) => timing::finish(session, &timed),
        Task::Report => report::finish(session),
    }
}
