//! The ledger's folder. A page is named after its content and never changes, so copying two folders
//! together merges them, and builds that share one need no lock.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use tsr_base::files::{self, FileError};
use tsr_impact::ledger::{Page, compact};
use xxhash_rust::xxh3::xxh3_128;

use crate::page_file::{self, Flaw};

const EXTENSION: &str = "page";
/// How many records a test keeps.
const DEPTH: usize = 8;
const MOST_PAGES: usize = 8;
/// Past this size, tests keep fewer records.
const MOST_BYTES: usize = 64 << 20;

#[derive(Debug, thiserror::Error)]
pub enum Unusable {
    #[error(transparent)]
    Flawed(#[from] Flaw),
    #[error("cannot be read ({0})")]
    Unreadable(#[from] io::Error),
}

#[derive(Default)]
pub struct Contents {
    pub pages: Vec<Page>,
    /// Where each page came from, and its size there.
    pub files: Vec<(PathBuf, usize)>,
    pub left_out: Vec<(PathBuf, Unusable)>,
}

pub fn exists(folder: &Path) -> bool {
    !list(folder).is_empty()
}

pub fn read(folder: &Path) -> Contents {
    let vanished = |(_, problem): &(PathBuf, Unusable)| matches!(problem, Unusable::Unreadable(error) if error.kind() == ErrorKind::NotFound);
    let first = read_all(list(folder));
    // Another build has joined the pages meanwhile, and its page is there by now.
    if first.left_out.iter().any(vanished) { read_all(list(folder)) } else { first }
}

pub fn read_all(paths: Vec<PathBuf>) -> Contents {
    let read = |path: &Path| -> Result<(Page, usize), Unusable> {
        let bytes = fs::read(path)?;
        Ok((page_file::decode(&bytes)?, bytes.len()))
    };
    let results: Vec<_> = paths.into_par_iter().map(|path| (read(&path), path)).collect();
    let mut contents = Contents::default();
    for (result, path) in results {
        match result {
            Ok((page, size)) => {
                contents.pages.push(page);
                contents.files.push((path, size));
            }
            Err(problem) => contents.left_out.push((path, problem)),
        }
    }
    contents
}

/// Adds a page to those that were read, and joins pages once there are too many.
/// `gone` says whether a test or class no longer exists.
pub fn add(
    folder: &Path,
    new: &Page,
    old: &[(&Page, &(PathBuf, usize))],
    gone: impl Fn(&str) -> bool,
) -> Result<(), FileError> {
    let file = write(folder, &page_file::encode(new))?;
    let mut all = [old, &[(new, &file)]].concat();
    all.sort_by_key(|(_, (_, size))| *size);
    let (total, largest) =
        (all.iter().map(|(_, (_, size))| size).sum::<usize>(), all[all.len() - 1].1.1);
    if all.len() <= MOST_PAGES && total <= MOST_BYTES.max(2 * largest) {
        return Ok(());
    }
    // Most runs add little, and need not pay for writing the bulk again.
    if total - largest < largest / 2 {
        all.pop();
    }
    let pages: Vec<&Page> = all.iter().map(|(page, _)| *page).collect();
    let mut depth = DEPTH;
    let joined = loop {
        let bytes = page_file::encode(&compact(&pages, depth, &gone));
        if bytes.len() <= MOST_BYTES / 2 || depth == 1 {
            break write(folder, &bytes)?.0;
        }
        depth /= 2;
    };
    all.iter()
        .filter(|(_, (path, _))| *path != joined)
        .try_for_each(|(_, (path, _))| files::remove(path))
}

/// Removes the files that no release can read.
pub fn sweep(left_out: &[(PathBuf, Unusable)]) -> Result<(), FileError> {
    let damaged =
        left_out.iter().filter(|(_, problem)| matches!(problem, Unusable::Flawed(Flaw::Damaged)));
    damaged.into_iter().try_for_each(|(path, _)| files::remove(path))
}

fn write(folder: &Path, bytes: &[u8]) -> Result<(PathBuf, usize), FileError> {
    let path = folder.join(format!("{:032x}.{EXTENSION}", xxh3_128(bytes)));
    files::write(&path, bytes)?;
    Ok((path, bytes.len()))
}

fn list(folder: &Path) -> Vec<PathBuf> {
    let found = folder.read_dir().into_iter().flatten().flatten().map(|file| file.path());
    let mut paths: Vec<_> =
        found.filter(|path| path.extension().is_some_and(|it| it == EXTENSION)).collect();
    paths.sort();
    paths
}
