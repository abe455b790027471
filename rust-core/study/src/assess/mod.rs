//! Reports on an assessment: a page, CSV files and a few lines of text.

mod csv;
mod text;

use std::path::Path;

use tsr_base::files;
pub use tsr_compare::*;
pub use tsr_pages::Host;
use tsr_pages::assessment::Gist;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub text: String,
    /// See [`Scored::breaks_floor`].
    pub floor_broken: bool,
}

/// Writes `report.html` and the CSV files into `folder`. It runs nothing.
pub fn report(
    assessment: &Assessment,
    scoring: &Scoring,
    host: &Host,
    folder: &Path,
) -> Result<Outcome, AssessError> {
    Ok(present(assessment, scoring, host, folder)?.0)
}

/// The same, with what the page opens with.
pub(crate) fn present(
    assessment: &Assessment,
    scoring: &Scoring,
    host: &Host,
    folder: &Path,
) -> Result<(Outcome, Gist), AssessError> {
    let (scored, path) = (Scored::of(assessment, scoring), folder.join("report.html"));
    let (page, gist) = tsr_pages::assessment::page(&scored, host, &csv::write(&scored, folder)?);
    files::write(&path, page)?;
    let text = text::text(&scored, &gist, &path);
    Ok((Outcome { text, floor_broken: scored.breaks_floor() }, gist))
}
