//! Turns other tools' per-test coverage into a suite file.

mod csv;
mod draft;
mod error;
mod fast_r;
mod filter;
mod inputs;
mod jacoco;
mod lines;
mod nemo;
mod pickle;
pub mod sheet;
mod teamscale;

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use draft::Draft;
pub use error::Error;
pub use filter::Filter;
use inputs::Inputs;

use tsr_suite::reduce::Progress;
use tsr_suite::suite::{self, SuiteFile, source};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    FastR,
    Nemo,
    Teamscale,
    Jacoco,
    Csv,
}

impl Format {
    pub const ALL: [Format; 5] =
        [Format::FastR, Format::Nemo, Format::Teamscale, Format::Jacoco, Format::Csv];

    pub fn name(self) -> &'static str {
        match self {
            Format::FastR => "fast-r",
            Format::Nemo => "nemo",
            Format::Teamscale => "teamscale",
            Format::Jacoco => "jacoco",
            Format::Csv => "csv",
        }
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let named = |format: &Format| format.name().eq_ignore_ascii_case(text);
        Format::ALL.into_iter().find(named).ok_or_else(|| Error::UnknownFormat(text.into()))
    }
}

#[derive(Debug)]
pub struct Imported {
    pub suite: SuiteFile,
    /// What was assumed, joined or left out.
    pub notes: Vec<String>,
}

/// The request behind `tsr import`: reads `input`, and writes the suite to `output`.
pub fn run(
    format: Format,
    input: &Path,
    filter: &Filter,
    output: &Path,
    progress: Progress,
) -> Result<Imported, Error> {
    progress(&format!("reading {}", input.display()));
    let (imported, inputs) = read_with_inputs(format, input, filter)?;
    inputs.check_spared_by(output)?;
    progress(&format!("writing {}", output.display()));
    suite::write(output, &imported.suite)?;
    Ok(imported)
}

/// Reads `input`, a file or a folder, with the times and faults that belong to it.
pub fn read(format: Format, input: &Path, filter: &Filter) -> Result<Imported, Error> {
    Ok(read_with_inputs(format, input, filter)?.0)
}

fn read_with_inputs<'a>(
    format: Format,
    input: &'a Path,
    filter: &Filter,
) -> Result<(Imported, Inputs<'a>), Error> {
    let (mut inputs, mut draft) = (Inputs::new(input), Draft::new(input, filter));
    match format {
        Format::FastR => fast_r::read(&mut inputs, &mut draft),
        Format::Nemo => nemo::read(&mut inputs, &mut draft),
        Format::Teamscale => teamscale::read(&mut inputs, &mut draft),
        Format::Jacoco => jacoco::read(&mut inputs, &mut draft),
        Format::Csv => csv::read(input, &mut draft),
    }?;
    Ok((draft.finish()?, inputs))
}

fn unpacked_name(path: &Path) -> String {
    let name = if source::is_gzipped(path) { path.file_stem() } else { path.file_name() };
    name.unwrap_or_default().to_string_lossy().into_owned()
}

/// To the nanosecond, so that 0.038 s is 38 ms and not a hair more.
fn in_millis(time: f64, millis_per_unit: f64) -> f64 {
    (time * millis_per_unit * 1e6).round() / 1e6
}

fn malformed(path: &Path, place: impl fmt::Display, problem: impl Into<String>) -> Error {
    Error::Malformed { path: path.into(), place: place.to_string(), problem: problem.into() }
}
