//! Runs outside reducers. Whatever goes wrong in a tool's trial fails that tool alone.

mod command;
mod copy;
pub mod sources;

use std::fs;
use std::path::Path;

pub use copy::java_sources;

use super::Error;
use super::adapter_file::{Adapter, Gives};
use super::agenda::{Task, Trial};
use super::session::Session;
use crate::assess::{Candidate, Content, read_ids};
use tsr_base::files::{self, FileError};
use tsr_base::folders::holds;
use tsr_base::words::duration;

/// Plans every tool's trial on the project's tests, or on those that the tool `on` generated.
pub fn plan(session: &mut Session, on: Option<&str>) {
    let tools = session.options.adapters.iter();
    let tools = tools.filter(|adapter| on.is_none() || adapter.gives != Gives::Generated);
    let trials =
        tools.map(|adapter| Trial { tool: adapter.name.clone(), on: on.map(str::to_owned) });
    session.agenda.then_all(trials.map(|trial| (Some(trial), Task::Reduce)));
}

pub fn run(session: &mut Session) -> Result<(), Error> {
    let Some((trial, adapter)) = under_way(session) else { return Ok(()) };
    session.agenda.trials.push((trial.clone(), None));
    let command = command::of(session, &trial, &adapter)?;
    let (limit, log) = (duration(1000.0 * adapter.seconds()), session.job.shown(&command.log));
    session.say(format!("running on a copy, for at most {limit}; its log is {log}"));
    session.start(command, Task::Reduced);
    Ok(())
}

pub fn collect(session: &mut Session) -> Result<(), Error> {
    let Some((trial, adapter)) = under_way(session) else { return Ok(()) };
    session.succeeded("its command", &session.here(command::LOG))?;
    let output = session.here(command::OUTPUT);
    match adapter.gives {
        Gives::List | Gives::Ordering if !output.is_file() => {
            return Err(Error::NoOutput { expected: "list of tests", path: output });
        }
        Gives::List | Gives::Ordering => drop(read_ids(&output)?),
        Gives::Sources => take_sources(session, &trial, &output)?,
        Gives::Generated => {
            session.agenda.then(Task::Compare);
            plan(session, Some(&trial.tool));
            if holds(&output.join("reduced"), "java") {
                let own_reduction = Trial { on: Some(trial.tool.clone()), ..trial.clone() };
                session.agenda.trials.push((own_reduction.clone(), None));
                take_sources(session, &own_reduction, &output.join("reduced"))?;
            }
            take_sources(session, &trial, &output.join("original"))?;
        }
    }
    session.say(format!("took {}", duration(session.answer.millis)));
    Ok(files::remove(&session.here(command::PROJECT))?)
}

/// Reports a problem of a trial as that tool's failure. Any other problem fails the goal.
pub fn blame(session: &mut Session, problem: Error) -> Result<(), Error> {
    let Some(trial) = session.agenda.current.clone() else { return Err(problem) };
    // The report may be published, so it names no folder outside the build.
    let why = session.job.without_root(&problem.to_string());
    session.job.reply.warn(format!("{} failed, and the others go on: {why}", trial.label()));
    session.agenda.fail(&trial, why.lines().next().unwrap_or_default().into());
    Ok(())
}

/// What the tools made of the project's tests, or of those that the tool `on` generated.
pub fn candidates(session: &Session, on: Option<&str>) -> Result<Vec<Candidate>, Error> {
    let mut candidates = Vec::new();
    for (trial, failure) in
        session.agenda.trials.iter().filter(|(trial, _)| trial.on.as_deref() == on)
    {
        let Some(adapter) = adapter_of(session, trial) else { continue };
        let from_root = |path: &Path| files::relative(path, &session.execution.root_dir);
        let shown = |name: &str| from_root(&session.folder(Some(trial)).join(name));
        let ids = || read_ids(&session.folder(Some(trial)).join(command::OUTPUT));
        let (content, adoption) = match (failure, adapter.gives) {
            (Some(why), _) => (Content::Failed(why.clone()), String::new()),
            (_, Gives::Generated) if on.is_none() => continue,
            (_, Gives::List) => {
                (Content::Kept(ids()?), format!("run only the tests in {}", shown(command::OUTPUT)))
            }
            (_, Gives::Ordering) => (
                Content::Ordering(ids()?),
                format!("drop that percentage from the end of {}", shown(command::OUTPUT)),
            ),
            (_, Gives::Sources | Gives::Generated) => {
                let tests = from_root(java_sources(session.execution));
                let how = if on.is_some() { "extend" } else { "replace" };
                let suite = Box::new(session.suite(Some(trial))?);
                (Content::Suite(suite), format!("{how} {tests} with {}", shown("sources")))
            }
        };
        candidates
            .push(Candidate { adoption: Some(adoption), ..Candidate::new(&trial.tool, content) });
    }
    Ok(candidates)
}

fn take_sources(session: &mut Session, trial: &Trial, from: &Path) -> Result<(), Error> {
    if !holds(from, "java") {
        return Err(Error::NoOutput { expected: "Java sources", path: from.into() });
    }
    let folder = session.folder(Some(trial));
    let moved = fs::create_dir_all(&folder).and_then(|()| fs::rename(from, folder.join("sources")));
    moved.map_err(FileError::writing(&folder))?;
    session.agenda.then_all([(Some(trial.clone()), Task::Compile)]);
    Ok(())
}

fn under_way(session: &Session) -> Option<(Trial, Adapter)> {
    let trial = session.agenda.current.clone()?;
    let adapter = adapter_of(session, &trial)?.clone();
    Some((trial, adapter))
}

fn adapter_of<'a>(session: &'a Session, trial: &Trial) -> Option<&'a Adapter> {
    session.options.adapters.iter().find(|adapter| adapter.name == trial.tool)
}
