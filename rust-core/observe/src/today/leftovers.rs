//! What the tests left behind: an embedded database's files, a journal, the folders that hold
//! them. Their bytes differ after every run, so each counts by its *origin*: what it was when
//! anyone but the tests last changed it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use serde::{Deserialize, Serialize};
use tsr_base::files::{self, FileError};
use tsr_impact::input::{ABSENT, mixed};

use super::disk;

/// The origin of what the tests made themselves.
pub const MADE: u64 = 1;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Left {
    origin: u64,
    state: u64,
}

/// It is kept beside the cache, and only means something in this checkout.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Leftovers(BTreeMap<PathBuf, Left>);

fn state(path: &Path) -> u64 {
    match path.metadata() {
        Err(_) => ABSENT,
        Ok(found) if found.is_dir() => disk::listing(disk::names(path)),
        Ok(found) => {
            let time = found.modified().ok().and_then(|it| it.duration_since(UNIX_EPOCH).ok());
            mixed([found.len(), time.map_or(0, |it| it.as_nanos() as u64)])
        }
    }
}

impl Leftovers {
    /// Those that nobody else has changed since. A damaged file only costs a run.
    pub fn read(file: &Path) -> Leftovers {
        let mut all: Leftovers = files::read_json(file).unwrap_or_default();
        // What the tests deleted is forgotten once its folder has gone too.
        all.0.retain(|path, left| {
            left.state == state(path) && path.parent().is_some_and(Path::exists)
        });
        all
    }

    pub fn origin(&self, path: &Path) -> Option<u64> {
        self.0.get(path).map(|left| left.origin)
    }

    /// Notes how a run left a path. `origin` counts unless the run found it as the tests left it.
    pub fn note(&mut self, path: PathBuf, origin: u64) {
        let left = Left { origin: self.origin(&path).unwrap_or(origin), state: state(&path) };
        self.0.insert(path, left);
    }

    pub fn write(&self, file: &Path) -> Result<(), FileError> {
        if self.0.is_empty() { files::remove(file) } else { files::write_json(file, self) }
    }
}
