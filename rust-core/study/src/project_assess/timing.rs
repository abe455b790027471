//! Really runs the full suite and the leaders, since recorded times do not simply add up.

use std::collections::HashSet;

use tsr_base::words::{counted, duration, some_of};
use tsr_conductor::Observed;
use tsr_suite::suite::SuiteFile;

use super::Error;
use super::agenda::{Task, Timed, Trial};
use super::report::Stored;
use super::session::Session;
use crate::assess::{Assessment, Leader, ORIGINAL};

pub fn plan(session: &mut Session, suite: &SuiteFile, assessment: &Assessment) {
    let timed = |Leader { name, kept, .. }| match kept {
        None => Timed::Rewritten { name },
        Some(kept) => {
            let kept: HashSet<String> = kept.into_iter().collect();
            let ids = suite.tests.iter().map(|test| &test.id);
            Timed::Part { name, drop: ids.filter(|id| !kept.contains(*id)).cloned().collect() }
        }
    };
    let mut leaders: Vec<Timed> =
        assessment.leaders(&session.options.scoring).into_iter().map(timed).collect();
    leaders.retain(|timed| !matches!(timed, Timed::Part { drop, .. } if drop.is_empty()));
    if !leaders.is_empty() {
        let first = [Timed::WarmUp, Timed::Part { name: ORIGINAL.into(), drop: Vec::new() }];
        let runs = first.into_iter().chain(leaders);
        session.agenda.then_all(runs.map(|timed| (None, Task::Time(timed))));
    }
}

pub fn begin(session: &mut Session, timed: Timed) -> Result<(), Error> {
    let mut options = session.job.timing();
    match &timed {
        Timed::WarmUp => {
            session.say("timing the full suite and the leaders by running them");
            options.only = Some(Vec::new());
        }
        Timed::Part { drop, .. } => options.drop = drop.clone(),
        Timed::Rewritten { name } => {
            let trial = Trial { tool: name.clone(), on: None };
            session.job.reply.test_classes = Some(session.folder(Some(&trial)).join("classes"));
        }
    }
    session.job.run(options)?;
    session.agenda.then(Task::Timed(timed));
    Ok(())
}

pub fn finish(session: &mut Session, timed: &Timed) -> Result<(), Error> {
    let (Timed::Part { name, .. } | Timed::Rewritten { name }) = timed else { return Ok(()) };
    let observed = Observed::read(&session.job.layout.traces()).ok();
    let Some(observed) = observed.filter(|_| session.completed().is_ok()) else {
        session.job.reply.warn(format!("the run of {name} broke off, so it has no measured time"));
        return Ok(());
    };
    let ran = observed.tests.iter().filter(|(id, test)| test.passed || observed.failed(id));
    let (tests, time) = (counted(ran.count(), "test"), duration(session.answer.millis));
    session.say(format!("{name} ran {tests} in {time}"));

    let suite = session.suite(None)?;
    let failed_before =
        |id: &str| suite.position(id).is_some_and(|test| suite.tests[test].failed());
    let failing: Vec<_> =
        observed.tests.keys().filter(|id| observed.failed(id) && !failed_before(id)).collect();
    if !failing.is_empty() {
        let tests = counted(failing.len(), "test");
        session.job.reply.warn(format!(
            "{tests} failed in the run of {name}, but not when recorded: {}",
            some_of(failing)
        ));
    }
    let path = session.here(Stored::ASSESSMENT);
    let mut assessment = Assessment::read(&path)?;
    assessment.set_wall_millis(0, name, session.answer.millis);
    Ok(assessment.write(&path)?)
}
