//! What fails a goal. Nothing that was stored before is changed by then.

use std::path::PathBuf;

use tsr_base::files::FileError;
use tsr_suite::{explain, selection, suite};

use crate::SettingError;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Setting(#[from] SettingError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Recording(#[from] RecordingError),
    #[error(transparent)]
    Suite(#[from] suite::Error),
    #[error(transparent)]
    ClassPath(#[from] tsr_observe::today::Error),
    #[error(transparent)]
    Strategy(#[from] tsr_reduce::Error),
    #[error(transparent)]
    Explain(#[from] explain::Error),
    #[error("{source}. Make a new one: {command}")]
    Selection { source: selection::ReadError, command: String },
    #[error("{source}, or delete the file to make one with this release")]
    NewerSelection { source: selection::ReadError },
    #[error(
        "{module} runs its tests in the build's own JVM, where no agent can record them; remove forkCount=0"
    )]
    NotForked { module: String },
    #[error("this build names its tests, but a recording needs the whole suite; remove {flag}")]
    NamedTests { flag: &'static str },
    #[error("the test run broke off, so nothing was stored; fix the error above, then try again")]
    BrokenRun,
    #[error(
        "no test ran, so there is nothing to reduce; add tests, or check that the build finds them and does not skip them"
    )]
    NoTests,
    #[error(
        "none of the kept tests ran, so nothing was stored; check that no build cache or retry plugin skips them"
    )]
    NothingRan,
    #[error("there is no recording in {dir}; make one: {command}")]
    NoRecording { dir: PathBuf, command: String },
    #[error("{path} was not recorded by a build; make a recording: {command}")]
    ForeignSuite { path: PathBuf, command: String },
    #[error(
        "the code or the build of {module} has changed since it was recorded; record it again: {command}"
    )]
    Outdated { module: String, command: String },
    #[error(
        "the selection of {module} was not made from the recording at hand; make one that is: {command}"
    )]
    OtherRecording { module: String, command: String },
    #[error(
        "classes changed while the tests ran, so nothing was stored; check that no IDE or other build writes to the build folder"
    )]
    ChangedMeanwhile,
    #[error("verifying runs the whole reduced suite on one node; remove tsr.shard")]
    ShardedVerify,
    #[error("say how many shards there are, from 1 to {most}, such as {flag}")]
    NoShardCount { most: u32, flag: String },
    #[error("name the test to explain, such as {example}")]
    NoTestNamed { example: &'static str },
}

#[derive(Debug, thiserror::Error)]
pub enum RecordingError {
    #[error(
        "a test JVM ended before its tests did, so nothing was stored; look above for a crash, \
         a time-out or a test that calls System.exit, and fix or exclude that test"
    )]
    CutShort,
    #[error("the agent could not record: {0}")]
    Trace(#[from] tsr_observe::trace::Error),
}
