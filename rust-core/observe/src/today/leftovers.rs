//! What the tests left behind: an embedded database's files, a journal, the folders that hold
//! them. Their bytes differ after every run, so each counts by its *origin*: what it was when
//! anyone but the tests last changed it.
//!
//! A database changes other files in each run, and makes new ones. So for a library, a whole folder
//! in which the tests write is one leftover, for as long as nobody else changes anything in it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use serde::{Deserialize, Serialize};
use tsr_base::files::{self, FileError};
use tsr_impact::input::{ABSENT, mixed};

use walkdir::WalkDir;

use super::disk;

/// The origin of what the tests made themselves.
pub const MADE: u64 = 1;
/// Narrows a leftover to the whole tree of its folder.
pub const TREE: &str = "tree";
const LARGEST_TREE: usize = 20_000;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Left {
    origin: u64,
    state: u64,
}

/// It is kept beside the cache, and only means something in this checkout.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Leftovers {
    paths: BTreeMap<PathBuf, Left>,
    /// With all that is beneath them.
    trees: BTreeMap<PathBuf, Left>,
}

/// None if it is too large to be walked in every build.
fn state_of_tree(folder: &Path) -> Option<u64> {
    let paths = WalkDir::new(folder).sort_by_file_name().into_iter().take(LARGEST_TREE + 1);
    let states =
        paths.map(|found| found.ok().filter(|it| !it.path_is_symlink()).map(|it| state(it.path())));
    Some(states.collect::<Option<Vec<u64>>>()?).filter(|it| it.len() <= LARGEST_TREE).map(mixed)
}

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
        all.paths.retain(|path, left| {
            left.state == state(path) && path.parent().is_some_and(Path::exists)
        });
        all.trees.retain(|folder, left| Some(left.state) == state_of_tree(folder));
        all
    }

    /// The tree that holds a path, with its origin.
    pub fn tree_around(&self, path: &Path) -> Option<(&Path, u64)> {
        let mut trees = self.trees.iter();
        trees
            .find(|(folder, _)| path.starts_with(folder))
            .map(|(folder, left)| (folder.as_path(), left.origin))
    }

    /// As [`Self::note`], for all that is beneath a folder.
    pub fn note_tree(&mut self, folder: PathBuf, origin: u64) {
        let origin = self.trees.remove(&folder).map_or(origin, |left| left.origin);
        self.trees.extend(state_of_tree(&folder).map(|state| (folder, Left { origin, state })));
    }

    pub fn origin(&self, path: &Path) -> Option<u64> {
        self.paths.get(path).map(|left| left.origin)
    }

    /// Notes how a run left a path. `origin` counts unless the run found it as the tests left it.
    pub fn note(&mut self, path: PathBuf, origin: u64) {
        let left = Left { origin: self.origin(&path).unwrap_or(origin), state: state(&path) };
        self.paths.insert(path, left);
    }

    pub fn write(&self, file: &Path) -> Result<(), FileError> {
        if self.paths.is_empty() { files::remove(file) } else { files::write_json(file, self) }
    }
}
