//! The CSV files of an assessment.

mod classes;
mod scores;
mod study;

use std::path::Path;

use tsr_base::files::{self, FileError};
use tsr_compare::Scored;

type Row = Vec<String>;
type Table = fn(&Scored) -> Vec<Row>;

const STUDY_TABLES: [(&str, Table); 4] = [
    ("study-values.csv", study::values),
    ("study-summary.csv", study::summary),
    ("study-tests.csv", study::tests),
    ("study-correlations.csv", study::correlations),
];

/// Returns their names.
pub fn write(scored: &Scored, folder: &Path) -> Result<Vec<&'static str>, FileError> {
    let mut tables = vec![
        ("metrics.csv", scores::metrics(scored)),
        ("scores.csv", scores::scores(scored)),
        ("totals.csv", scores::totals(scored)),
        ("classes.csv", classes::classes(scored)),
        ("test-classes.csv", classes::test_classes(scored)),
        ("lost-mutants.csv", classes::lost_mutants(scored)),
    ];
    for (name, rows) in STUDY_TABLES {
        if scored.is_study() {
            tables.push((name, rows(scored)));
        } else {
            // An earlier study's tables would pass for a part of this assessment.
            files::remove(&folder.join(name))?;
        }
    }
    let write = |(name, rows): (_, Vec<Row>)| {
        files::write_with(&folder.join(name), |out| {
            let mut table = ::csv::Writer::from_writer(out);
            rows.iter().try_for_each(|row| table.write_record(row))?;
            table.flush()
        })?;
        Ok(name)
    };
    tables.into_iter().map(write).collect()
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe stands before it.
fn text(text: &str) -> String {
    if tsr_import::sheet::runs_as_formula(text) { format!("'{text}") } else { text.into() }
}

fn texts<const N: usize>(cells: [&str; N]) -> Row {
    cells.map(text).into()
}

/// Empty if it is not known.
fn number(value: Option<impl ToString>) -> String {
    value.map_or(String::new(), |value| value.to_string())
}

fn header(columns: &str) -> Vec<Row> {
    vec![columns.split(',').map(String::from).collect()]
}

fn figures(figures: tsr_compare::model::Figures) -> Row {
    [Some(figures.rs), Some(figures.rt), Some(figures.rc), figures.rf].map(number).into()
}
