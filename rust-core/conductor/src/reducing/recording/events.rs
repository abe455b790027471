//! Reads the agent's recordings, and refuses any that is not whole.
//!
//! One JSON object per line, with its kind in `event`. An empty list of names is left out. `hits`
//! is a list of `[class number, [probe, …]]`, and `loads` counts the classes of any origin that
//! the JVM loaded meanwhile. Times leave out the agent's own work.
//!
//! | `event` | Fields | Meaning |
//! |---|---|---|
//! | `start` | `format` (1) | the first line |
//! | `class` | `name`, `id` (JaCoCo's, 16 hexadecimal digits) | gives a class the next number, from 0, before its first use |
//! | `test` | `id`, `outcome`, `nanos`, `loads`, `hits`; optional `overlapped`, `unaddressable`, `oddName`, `tags`, `needs`, `orders`, `tests`, `priorities`, `instances` | a test's invocations with one outcome; an id may repeat, and its events add up |
//! | `setup` | `class`, `nanos`, `loads`, `hits`; optional `test`, `failed`, `members` | class-level work before or after tests, which belongs to every test of `class` and of its nested classes. `members` lists the classes whose tests began meanwhile, in that order. If none of them is in `class`, that is a suite, and the engine gives the work to the first. With `test`, it made that test's instance or arguments, and belongs to it alone |
//! | `context` | `name`, `class`, `nanos` | `class` used a cached Spring context. `nanos` is what starting it took, 0 if it was running, and is left out of the other events |
//! | `outside` | `hits` | discovery and shutdown |
//! | `problem` | `message` | the agent could not do what was asked; the recording is refused |
//! | `end` | `loaded` | the last line, written only if every test run ended in order. `loaded` names those of `classes` that were loaded |
//!
//! `outcome` is `passed`, `failed`, `aborted` (an assumption failed) or `skipped`. `unaddressable`
//! says why the filter cannot single the test out; such a test runs under `drop` and never under
//! `only`. `oddName` marks a JUnit 4 test that is not named `method(Class)` or `method[…](Class)`.
//!
//! The engine groups the tests that must run together, from these facts:
//!
//! | Field | Fact | Group |
//! |---|---|---|
//! | `orders` | `class#orderer` for the classes around the test, innermost first. The orderer is the class that a Jupiter annotation names, or else the annotation | the outermost class whose order is not random |
//! | `needs` | the ids that must run first | all tests that are linked this way |
//! | `tests`, `priorities`, `instances` | how many of each the test's class has in its TestNG `<test>` | the class, if it has several tests, and several priorities or instances |

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use tsr_base::files::FileError;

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
