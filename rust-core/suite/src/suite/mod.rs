//! The suite file: what each test covers, costs and kills.

mod batches;
mod check;
mod convert;
mod error;
mod granularity;
pub mod json;
pub mod labels;
pub mod limits;
mod merge;
mod model;
mod pins;
mod rows;
pub mod source;
mod survey;
pub mod usage;

use std::io::{self, BufWriter, Write};
use std::path::Path;

use flate2::{Compression, write::GzEncoder};
use serde::Deserialize;

pub use check::Flaw;
pub use error::{Error, MergeError};
pub use granularity::Granularity;
pub use merge::merge;
pub use model::*;
pub use pins::Pin;

use tsr_base::files;
use tsr_base::words::counted;

/// Reads and checks a suite file, and sorts its tests by id.
pub fn read(path: &Path) -> Result<SuiteFile, Error> {
    #[derive(Deserialize)]
    struct Header {
        version: u64,
    }

    let newer = |found| Error::Newer { path: path.into(), found };
    let document = json::Document::open(path)?;
    let suite: SuiteFile = match document.parse_in_batches().map_or_else(|| document.parse(), Ok) {
        Ok(suite) => suite,
        // A later version may give fields another shape, and may state its number last.
        Err(error) => match document.peek() {
            Some(Header { version }) if version > VERSION.into() => return Err(newer(version)),
            _ => return Err(error),
        },
    };
    if suite.version > VERSION {
        return Err(newer(suite.version.into()));
    }
    suite.checked().map_err(|flaw| Error::Invalid { path: path.into(), flaw })
}

/// Replaces `path` whole or not at all. The same suite always gives the same bytes.
pub fn write(path: &Path, suite: &SuiteFile) -> Result<(), Error> {
    // Twice as fast as the default level, for files that are barely larger.
    const LEVEL: Compression = Compression::new(3);

    fn write_json(out: impl Write, suite: &SuiteFile) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, out);
        serde_json::to_writer(&mut out, suite)?;
        out.write_all(b"\n")?;
        out.flush()
    }

    Ok(files::write_with(path, |out| {
        if source::is_gzipped(path) {
            let mut packed = GzEncoder::new(out, LEVEL);
            write_json(&mut packed, suite)?;
            packed.try_finish()
        } else {
            write_json(out, suite)
        }
    })?)
}

impl SuiteFile {
    /// Whether any test has a time.
    pub fn is_timed(&self) -> bool {
        self.tests.iter().any(|test| test.millis.is_some())
    }

    /// Such as `3 tests with times, 10 requirements, 2 faults`.
    pub fn contents(&self) -> String {
        format!(
            "{} {} times, {}, {}",
            counted(self.tests.len(), "test"),
            if self.is_timed() { "with" } else { "without" },
            counted(self.requirements as usize, "requirement"),
            self.mutants.map_or("no faults".into(), |mutants| counted(mutants as usize, "fault")),
        )
    }
}
