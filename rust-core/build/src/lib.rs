//! What the Maven and Gradle plugins ask for.
//!
//! The engine cannot run tests, so a goal is a conversation: [`begin`] names a test run, the plugin
//! makes it and calls [`advance`], and so on until a reply names none. What must be remembered in
//! between is in the build folder.

mod choose;
mod error;
mod execution;
mod explain;
mod filters;
mod job;
mod layout;
mod ordinary;
mod patterns;
pub mod record;
mod recording;
pub mod reply;
mod scan;
mod selector;
pub mod settings;
mod shadow;
pub mod store;
mod summary;
mod trim;
mod verify;

use serde::Deserialize;

pub use error::Error;
pub use execution::{ClassPathEntry, Execution, Role, Tool};
pub use explain::explain;
pub use job::{AgentOptions, Job};
pub use layout::Layout;
pub use ordinary::cache_key;
pub use recording::{Observed, Recorded};
pub use reply::{Reply, Run};
pub use scan::Scan;
pub use settings::{SettingError, Settings};
pub use summary::summarize;

use job::Stage;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    /// An ordinary build.
    Test,
    Reduce,
    Verify,
    Select,
}

/// Whether the execution is recorded and trimmed.
pub fn includes(execution: &Execution) -> Result<bool, Error> {
    Ok(!switched_off(execution)? && Settings::of(execution)?.include(execution))
}

pub fn begin(execution: &Execution, goal: Goal, scanned: bool) -> Result<Reply, Error> {
    if switched_off(execution)? {
        return Ok(Reply::default());
    }
    let mut job = Job::new(execution, scanned)?;
    settings::misspellings(execution).for_each(|warning| job.reply.warn(warning));
    match goal {
        Goal::Test => ordinary::begin(&mut job),
        _ if !job.settings.include(execution) => selector::ensure(&job),
        Goal::Reduce => record::begin_reducing(&mut job),
        Goal::Verify => verify::begin(&mut job),
        Goal::Select => choose::from_recordings(&mut job),
    }?;
    Ok(job.reply)
}

pub fn advance(
    execution: &Execution,
    wall_millis: f64,
    completed: bool,
    scanned: bool,
) -> Result<Reply, Error> {
    let mut job = Job::new(execution, scanned)?;
    match job.stage()? {
        Stage::Shadow { trim } => shadow::report(&mut job, &trim),
        _ if !completed => Err(Error::BrokenRun),
        Stage::Record { then_choose } => record::finish(&mut job, wall_millis, then_choose),
        Stage::Verify(round) => verify::advance(&mut job, round, wall_millis),
    }?;
    Ok(job.reply)
}

/// Whether `tsr.skip` is on. If not, a bad setting fails here, before anything is built.
pub fn switched_off(execution: &Execution) -> Result<bool, SettingError> {
    if Settings::switch(execution, "skip")? == Some(true) {
        Ok(true)
    } else {
        Settings::of(execution).map(|_| false)
    }
}
