//! Makes sure that the stored suite describes today's code, then plans the assessment.

use tsr_base::files;
use tsr_conductor::{Built, record, store};
use tsr_suite::suite;

use super::agenda::Task;
use super::session::Session;
use super::{Error, adapter, sizes};

pub fn begin(session: &mut Session) -> Result<(), Error> {
    files::remove(&session.folder(None))?;
    let (execution, job) = (session.execution, &mut *session.job);
    record::refuse_named_tests(execution)?;
    if job.settings.shard.is_some() {
        return Err(Error::Sharded);
    }
    if execution.skipped || !execution.has_test_classes() {
        job.reply
            .say(format!("{} runs no tests, so there is nothing to assess", execution.label()));
        return Ok(());
    }
    // Whatever cannot be read is recorded again.
    if let Ok(stored) = suite::read(&job.layout.suite())
        && Built::read(job)?.is_as_recorded(job, &stored)?
    {
        job.reply.say(format!("the recording of {} is current", execution.label()));
        return session.scan(Task::Measure);
    }
    job.refuse_own_jvm()?;
    let options = record::options(job)?;
    job.run(options)?;
    session.agenda.then(Task::Recorded);
    Ok(())
}

pub fn finish(session: &mut Session, wall_millis: f64) -> Result<(), Error> {
    if let Some(recorded) = record::read(session.job, wall_millis)? {
        store::suite(session.job, &recorded.file)?;
        session.agenda.then(Task::Measure);
    }
    Ok(())
}

pub fn measure(session: &mut Session) -> Result<(), Error> {
    let mut file = session.suite(None)?;
    sizes::measure(&mut file, &session.job.scanned()?, session.execution);
    store::suite(session.job, &file)?;
    session.agenda.then(Task::Compare);
    adapter::plan(session, None);
    session.agenda.then(Task::Mutate);
    Ok(())
}
