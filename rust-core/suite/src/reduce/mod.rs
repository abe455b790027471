//! Chooses from a suite file, and says what that saves and loses.

mod summary;

use std::path::Path;

pub use tsr_reduce::Strategy;
use tsr_reduce::{Selection, Suite};

pub use crate::selection::reason;
use crate::suite::{self, Granularity, SuiteFile};
use tsr_base::files::FileError;
use tsr_base::words::counted;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Suite(#[from] suite::Error),
    #[error(transparent)]
    Select(#[from] tsr_reduce::Error),
}

/// How to choose.
#[derive(Clone, Debug, Default)]
pub struct Choice {
    pub strategy: Strategy,
    /// `None` is the strategy's default.
    pub granularity: Option<Granularity>,
}

/// Is told of each stage of a request as it begins.
pub type Progress<'a> = &'a dyn Fn(&str);

pub struct Reduction {
    pub file: SuiteFile,
    pub suite: Suite,
    pub strategy: Strategy,
    pub granularity: Granularity,
    pub selection: Selection,
}

/// [`suite::read`] as a stage.
pub fn read(path: &Path, progress: Progress) -> Result<SuiteFile, suite::Error> {
    progress(&format!("reading {}", path.display()));
    suite::read(path)
}

impl Reduction {
    pub fn of(file: SuiteFile, choice: &Choice, progress: Progress) -> Result<Reduction, Error> {
        let strategy = choice.strategy.clone();
        progress(&format!("choosing among {} by {strategy}", counted(file.tests.len(), "test")));
        let granularity = file.granularity(choice.granularity, &strategy)?;
        let suite = file.to_suite(Some(granularity), &strategy)?;
        let selection = tsr_reduce::select(&suite, &strategy, None)?;
        Ok(Reduction { file, suite, strategy, granularity, selection })
    }

    /// Writes the selection and its lists of tests.
    pub fn write(&self, folder: &Path) -> Result<(), FileError> {
        let Reduction { file, suite, strategy, granularity, selection } = self;
        crate::selection::write_plain(folder, file, suite, strategy, *granularity, selection)
    }
}
