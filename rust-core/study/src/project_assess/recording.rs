//! Makes sure that the stored suite describes today's code, then plans the assessment.

use tsr_base::files;
use tsr_conductor::{Job, record, store};
use tsr_suite::suite::{self, Code};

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
    session.scan(false, Task::Scanned)
}

pub fn run_if_outdated(session: &mut Session) -> Result<(), Error> {
    let (execution, job) = (session.execution, &mut *session.job);
    if is_current(job, job.scanned(false)?.code(execution)?) {
        job.reply.say(format!("the recording of {} is current", execution.label()));
        return session.scan(true, Task::Measure);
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
    sizes::measure(&mut file, &session.job.scanned(true)?, session.execution);
    store::suite(session.job, &file)?;
    session.agenda.then(Task::Compare);
    adapter::plan(session, None);
    session.agenda.then(Task::Mutate);
    Ok(())
}

/// Whatever cannot be read is recorded again.
fn is_current(job: &Job, today: Code) -> bool {
    let stored = suite::read(&job.layout.suite()).ok();
    stored.and_then(|file| file.recording).is_some_and(|recording| {
        let ignore = &job.settings.ignore;
        let watched = |mut code: Code| {
            code.resources
                .retain(|path, _| !recording.written.contains(path) && !ignore.resource(path));
            code.dependencies.retain(|id, _| !ignore.dependency(id));
            code
        };
        watched(recording.code.clone()) == watched(today)
    })
}
