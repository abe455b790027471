//! The request behind `tsr reduce`: choose from a suite file, and say what that saves and loses.

mod summary;

use std::path::Path;

pub use tsr_reduce::Strategy;
use tsr_reduce::{Selection, Suite};

use crate::page;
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
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Report(#[from] page::Error),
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

/// Writes nothing unless `out` names a folder.
pub fn run(
    path: &Path,
    choice: &Choice,
    out: Option<&Path>,
    progress: Progress,
) -> Result<Reduction, Error> {
    let reduction = Reduction::of(read(path, progress)?, choice, progress)?;
    if let Some(folder) = out {
        progress(&format!("writing {}", folder.display()));
        reduction.write(folder)?;
    }
    Ok(reduction)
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

    fn write(&self, folder: &Path) -> Result<(), Error> {
        let Reduction { file, suite, strategy, granularity, selection } = self;
        crate::selection::write_plain(folder, file, suite, strategy, *granularity, selection)?;
        let reasons: Vec<_> = (0..file.tests.len()).map(|i| reason(file, selection, i)).collect();
        let (kept, reasons, origin) = (&selection.kept, &reasons, page::Origin::Cli);
        let page = page::Reduced { file, suite, strategy, kept, reasons, measured: None, origin };
        Ok(page.write(&folder.join("report.html"))?)
    }
}
