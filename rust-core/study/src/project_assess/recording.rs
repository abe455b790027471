//! Makes sure that the stored suite describes today's code, then plans the assessment.

use tsr_build::{Job, record, settings, store};
use tsr_suite::suite::{self, Code};

use super::agenda::Task;
use super::session::Session;
use super::{Error, adapter, sizes};

pub fn begin(session: &mut Session) -> Result<(), Error> {
    let (execution, job) = (session.execution, &mut session.job);
    record::refuse_named_tests(execution)?;
    if job.settings.shard.is_some() {
        return Err(Error::Sharded);
    }
    if execution.skipped || !execution.has_test_classes() {
        job.reply
            .say(format!("{} runs no tests, so there is nothing to assess", execution.label()));
        return Ok(());
    }
    let Some(scan) = job.scan(false)? else { return Ok(()) };
    settings::misspellings(execution).for_each(|warning| job.reply.warn(warning));
    if is_current(job, scan.code(execution)?) {
        job.reply.say(format!("the recording of {} is current", execution.label()));
        session.agenda.then(Task::Measure);
    } else {
        record::begin(job, false)?;
        session.agenda.then(Task::Recorded);
    }
    Ok(())
}

pub fn finish(session: &mut Session) -> Result<(), Error> {
    session.answer.completed()?;
    if let Some(recorded) = record::read(&mut session.job, session.answer.millis)? {
        store::suite(&session.job, &recorded.file)?;
        session.agenda.then(Task::Measure);
    }
    Ok(())
}

pub fn measure(session: &mut Session) -> Result<(), Error> {
    let Some(scan) = session.job.scan(true)? else { return Ok(()) };
    let mut file = session.suite(None)?;
    sizes::measure(&mut file, &scan, session.execution);
    store::suite(&session.job, &file)?;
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
