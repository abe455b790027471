//! What fails an assessment, or one outside tool's part in it.

use std::path::PathBuf;

use tsr_base::files::FileError;
use tsr_conductor::{self as build, SettingError};
use tsr_suite::suite;

use super::adapter_file::ConfigError;
use crate::assess::AssessError;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Build(#[from] build::Error),
    #[error(transparent)]
    Setting(#[from] SettingError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Suite(#[from] suite::Error),
    #[error(transparent)]
    Assess(#[from] AssessError),
    #[error(transparent)]
    Adapter(#[from] ConfigError),
    #[error("an assessment runs the whole suite on one node; remove tsr.shard")]
    Sharded,
    #[error("{what} {how}; its output is in {log}{ending}")]
    Command { what: &'static str, how: String, log: PathBuf, ending: String },
    #[error("cannot read PIT's report {path}: {source}; check that the disk has room")]
    PitReport { path: PathBuf, source: quick_xml::DeError },
    #[error(
        "PIT ran none of the tests, though they cover the code; its output is in {log}. \
         It needs JUnit 4 or later, or TestNG 6.14.3 or later"
    )]
    NoTestsInPit { log: PathBuf },
    #[error(
        "tsr.mutate matches no class that can be mutated; write patterns such as com.example.*"
    )]
    NothingToMutate,
    #[error("PIT made other mutants than those in {cache}; delete that file, then try again")]
    OtherMutants { cache: PathBuf },
    #[error("it left no {expected} in {path}")]
    NoOutput { expected: &'static str, path: PathBuf },
    #[error("the build found no test in its sources; they are in {path}")]
    NoTestsInSources { path: PathBuf },
    #[error("{module} has no stored assessment; make one: {command}")]
    NoAssessment { module: String, command: String },
}
