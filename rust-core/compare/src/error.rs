//! Why an assessment cannot be made, read or scored.

use std::path::PathBuf;

use tsr_assess::JudgementError;
use tsr_base::files::FileError;

use super::model::VERSION;
use super::{METRIC_COLUMNS, ORIGINAL};

#[derive(Debug, thiserror::Error)]
pub enum AssessError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Suite(#[from] tsr_suite::suite::Error),
    #[error(transparent)]
    Table(#[from] tsr_import::Error),
    #[error(transparent)]
    Cluster(#[from] tsr_reduce::cluster::Error),
    #[error("there is no suite to assess; name at least one")]
    NoSuite,
    #[error("{0} has no tests, so there is nothing to reduce; record or import it again")]
    NoTests(String),
    #[error("nothing could be compared on {project}: {cause}")]
    NothingCompared { project: String, cause: String },
    #[error("the name \"{0}\" is taken by another suite; give the candidate a name of its own")]
    NameTaken(String),
    #[error(
        "{path} names no test of the suite (it starts with \"{first}\"); list one id on each \
         line, as the suite file spells it"
    )]
    ForeignList { path: PathBuf, first: String },
    #[error("\"{name}\" is neither a scenario nor a file; use {known}, or a file of judgements")]
    UnknownScenario { name: String, known: String },
    #[error("{path}: {source}")]
    Judgements { path: PathBuf, source: JudgementError },
    #[error("the largest {of} loss is {value}; give a percentage from 0 to 100")]
    Floor { of: &'static str, value: f64 },
    #[error("{path} is not a stored assessment, or is damaged ({cause}); assess again")]
    Damaged { path: PathBuf, cause: String },
    #[error(
        "{path} has version {found}, but this release reads up to version {VERSION}; update tsr, \
         or assess again with this release"
    )]
    Newer { path: PathBuf, found: u64 },
    #[error(
        "{path}: the project \"{project}\" has no row whose tool is \"{ORIGINAL}\"; add one with \
         the full suite's values"
    )]
    NoOriginal { path: PathBuf, project: String },
    #[error(
        "{path} has nothing to score; under {}, give each project a row for \"{ORIGINAL}\" and one \
         for each tool",
        METRIC_COLUMNS.join(",")
    )]
    NoTools { path: PathBuf },
    #[error(
        "{path}, line {line}: \"{column}\" is empty, but other rows of \"{project}\" have it; fill \
         it in, or empty it in all of them to leave the criterion out"
    )]
    EmptyCell { path: PathBuf, line: u64, column: &'static str, project: String },
}
