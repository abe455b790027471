//! The files of a compiled commit. Each of its builds starts from these, so that none inherits
//! another's reports, coverage or leftovers.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tsr_base::files::{self, FileError};
use walkdir::WalkDir;

#[derive(Serialize, Deserialize)]
pub struct Tree {
    pub root: PathBuf,
    /// Files and folders. A name that is not text is spelt as it is shown.
    paths: BTreeSet<String>,
}

impl Tree {
    pub fn of(root: &Path) -> Tree {
        Tree { root: root.into(), paths: walk(root).map(|it| it.display().to_string()).collect() }
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.paths.iter().map(Path::new)
    }

    /// The files and folders that have appeared since.
    pub fn added(&self) -> Vec<PathBuf> {
        walk(&self.root).filter(|path| !self.paths.contains(&*path.to_string_lossy())).collect()
    }

    pub fn restore(&self) -> Result<(), FileError> {
        self.added().iter().try_for_each(|path| files::remove(path))
    }
}

/// It follows no link, so nothing outside the clone is removed.
fn walk(root: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(root).into_iter().filter_entry(|it| it.file_name() != ".git");
    entries.flatten().map(|entry| entry.into_path())
}
