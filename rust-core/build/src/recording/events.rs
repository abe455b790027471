//! Reads the agent's recordings, and refuses any that is not whole.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use tsr_suite::files::FileError;

const FORMAT: u32 = 1;

#[derive(Debug, thiserror::Error)]
pub enum RecordingError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(
        "{path} has format {found}, but this release reads {FORMAT}; record again with this release"
    )]
    WrongFormat { path: PathBuf, found: u32 },
    #[error(
        "a test JVM ended before its tests did, so nothing was stored; look above for a crash, \
         a time-out or a test that calls System.exit, and fix or exclude that test"
    )]
    CutShort,
    #[error("the agent could not record: {0}")]
    Problem(String),
}

/// Every kind of event in one flat record, which parses without buffering.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Event {
    pub event: Kind,
    format: u32,
    message: String,
    pub name: String,
    pub id: String,
    pub class: String,
    pub test: Option<String>,
    pub outcome: Outcome,
    pub nanos: f64,
    pub loads: f64,
    pub hits: Vec<(usize, Vec<u32>)>,
    pub failed: bool,
    pub overlapped: bool,
    pub unaddressable: Option<String>,
    pub odd_name: bool,
    pub tags: Vec<String>,
    pub orders: Vec<String>,
    pub tests: u32,
    pub priorities: u32,
    pub instances: u32,
    pub members: Vec<String>,
    pub needs: Vec<String>,
    pub loaded: Vec<String>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Start,
    Class,
    Test,
    Setup,
    Context,
    #[default]
    Outside,
    Problem,
    End,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Passed,
    Failed,
    Aborted,
    #[default]
    Skipped,
}

/// Passes on the events of every JVM that wrote into `folder`, one JVM after the other.
pub fn read(folder: &Path, mut take: impl FnMut(Event)) -> Result<(), RecordingError> {
    let mut paths: Vec<_> =
        folder.read_dir().into_iter().flatten().flatten().map(|file| file.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "jsonl"));
    paths.sort();
    for path in paths {
        let mut last = None;
        for line in
            BufReader::new(File::open(&path).map_err(FileError::reading(&path))?).split(b'\n')
        {
            let line = line.map_err(FileError::reading(&path))?;
            let event: Event =
                serde_json::from_slice(&line).map_err(|_| RecordingError::CutShort)?;
            if last.is_none() && event.format != FORMAT {
                return Err(RecordingError::WrongFormat { path, found: event.format });
            }
            if event.event == Kind::Problem {
                return Err(RecordingError::Problem(event.message));
            }
            last = Some(event.event);
            take(event);
        }
        if last != Some(Kind::End) {
            return Err(RecordingError::CutShort);
        }
    }
    Ok(())
}
