//! The ledger's folder. A page is named after its content and never changes, so copying two folders
//! together merges them, and builds that share one need no lock.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use tsr_base::files::{self, FileError};
use tsr_impact::ledger::{Loss, Page, compact};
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
    /// The positions of the pages that were read from an earlier format.
    outdated: Vec<usize>,
}

impl Contents {
    /// No pass before this time counts, since a page that cannot be read may have held a failure.
    pub fn trusted_since(&self, now: u64) -> u64 {
        let known = self.pages.iter().flat_map(|page| &page.losses).map(|loss| loss.noticed);
        known.chain(self.new_losses(now).iter().map(|loss| loss.noticed)).max().unwrap_or(0)
    }

    fn new_losses(&self, noticed: u64) -> Vec<Loss> {
        let is_known = |file: &String| {
            self.pages.iter().flat_map(|page| &page.losses).any(|it| it.file == *file)
        };
        let files = self
            .left_out
            .iter()
            .map(|(path, _)| path.file_name().unwrap_or_default().to_string_lossy().into());
        files.filter(|file| !is_known(file)).map(|file| Loss { file, noticed }).collect()
    }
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
    let read = |path: &Path| -> Result<(Page, usize, bool), Unusable> {
        let bytes = fs::read(path)?;
        Ok((page_file::decode(&bytes)?, bytes.len(), page_file::is_outdated(&bytes)))
    };
    let results: Vec<_> = paths.into_par_iter().map(|path| (read(&path), path)).collect();
    let mut contents = Contents::default();
    for (result, path) in results {
        match result {
            Ok((page, size, is_outdated)) => {
                contents.outdated.extend(is_outdated.then_some(contents.pages.len()));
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

/// Notes the pages that are lost, removes those that no release can read, and rewrites those of an
/// earlier format.
pub fn tidy(folder: &Path, contents: &mut Contents, now: u64) -> Result<(), FileError> {
    let losses = contents.new_losses(now);
    if !losses.is_empty() {
        let page = Page { losses, ..Page::default() };
        contents.files.push(write(folder, &page_file::encode(&page))?);
        contents.pages.push(page);
    }
    for at in std::mem::take(&mut contents.outdated) {
        let new = write(folder, &page_file::encode(&contents.pages[at]))?;
        files::remove(&std::mem::replace(&mut contents.files[at], new).0)?;
    }
    let damaged = contents
        .left_out
        .iter()
        .filter(|(_, problem)| matches!(problem, Unusable::Flawed(Flaw::Damaged)));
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
