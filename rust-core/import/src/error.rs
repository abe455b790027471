//! Why another tool's file, or a table, cannot be read.

use std::path::PathBuf;

use tsr_base::files::FileError;
use tsr_suite::suite;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Suite(#[from] suite::Error),
    #[error("unknown format \"{0}\"; use fast-r, nemo, teamscale, jacoco or csv")]
    UnknownFormat(String),
    #[error("the suite would replace its input, {path}; give -o another name")]
    WouldOverwrite { path: PathBuf },
    #[error("{folder} has no file whose name ends in {ending}; name the file itself")]
    NotInFolder { folder: PathBuf, ending: &'static str },
    #[error("{folder} has several files whose names end in {ending}; name one of them")]
    SeveralInFolder { folder: PathBuf, ending: &'static str },
    /// `problem` gives the cause and the remedy.
    #[error("{path}, {place}: {problem}")]
    Malformed { path: PathBuf, place: String, problem: String },
    #[error("{path} has no header row among its first lines; add one that names {expected}")]
    NoHeader { path: PathBuf, expected: String },
    #[error("{path} holds no test; check that it is the right file, and export it again")]
    NoTests { path: PathBuf },
    #[error("no test in {path} covers anything; {remedy}")]
    NoCoverage { path: PathBuf, remedy: &'static str },
    #[error(
        "{path} has fewer than two named sessions, but tsr needs one for each test, with the \
         test's name as its id; dump and reset JaCoCo after each test, or record with the Maven \
         or Gradle plugin"
    )]
    NotPerTest { path: PathBuf },
    #[error(
        "{path} has \"version\": {found}, but this release reads Teamscale's versions 1 and 2; \
         export one of those, or update tsr"
    )]
    TeamscaleVersion { path: PathBuf, found: u64 },
}
