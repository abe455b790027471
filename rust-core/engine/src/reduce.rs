//! The request behind `tsr reduce`.

use std::path::Path;

use tsr_base::files::FileError;
use tsr_pages::Host;
use tsr_pages::reduction::{self, Reduced};
pub use tsr_suite::reduce::{Choice, Progress, Reduction, Strategy, read, reason};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Suite(#[from] tsr_suite::suite::Error),
    #[error(transparent)]
    Choice(#[from] tsr_suite::reduce::Error),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Page(#[from] reduction::Error),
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
        let Reduction { file, suite, strategy, selection, .. } = &reduction;
        let reasons: Vec<_> = (0..file.tests.len()).map(|i| reason(file, selection, i)).collect();
        let (kept, reasons, host) = (&selection.kept, &reasons, &Host::cli(&[path]));
        Reduced {
            file,
            suite,
            strategy,
            granularity: choice.granularity,
            kept,
            reasons,
            measured: None,
            host,
        }
        .write(&folder.join("report.html"))?;
    }
    Ok(reduction)
}
