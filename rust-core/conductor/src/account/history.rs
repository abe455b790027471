//! A folder with a file for each of the last builds, so that copying two together adds them up.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use tsr_base::files::{self, FileError};

/// Each with its build's id. What cannot be read is left out.
pub fn read<T: DeserializeOwned>(folder: &Path) -> Vec<(String, T)> {
    let read = |path: &PathBuf| {
        Some((path.file_stem()?.to_string_lossy().into(), files::read_json(path).ok()?))
    };
    oldest_first(folder).iter().filter_map(read).collect()
}

pub fn add(
    folder: &Path,
    build: &str,
    value: &impl Serialize,
    kept: usize,
) -> Result<(), FileError> {
    files::write_json(&folder.join(format!("{build}.json")), value)?;
    oldest_first(folder).iter().rev().skip(kept).try_for_each(|old| files::remove(old))
}

/// A build's id starts with its time.
fn oldest_first(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        folder.read_dir().into_iter().flatten().flatten().map(|file| file.path()).collect();
    paths.sort();
    paths
}
