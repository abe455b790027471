//! One page for the assessments of all the modules of a build.
//!
//! No module knows which is the last, so each leaves a card and draws the page of all cards so far.

use std::fs::File;
use std::path::{Path, PathBuf};

use tsr_base::files::{self, FileError};
use tsr_conductor::Job;
use tsr_pages::assessment::Gist;
use tsr_pages::assessment::overview::{self, Card};

/// Returns the page, unless this is a build of one module, whose own `page` says it all.
pub fn add(job: &Job, page: &Path, gist: &Gist) -> Result<Option<PathBuf>, FileError> {
    let (root, module) = (&job.layout.whole_build, job.execution.label());
    let card = Card::of(module, files::relative(page, root).into(), gist);
    let (store, lock) = (root.join("assessed.json"), root.join("assessed.lock"));
    let locked = std::fs::create_dir_all(root).and_then(|()| File::create(&lock));
    let _locked =
        locked.and_then(|it| it.lock().map(|()| it)).map_err(FileError::writing(&lock))?;
    let mut cards: Vec<Card> = files::read_json(&store).unwrap_or_default();
    cards.retain(|other| other.page != card.page && root.join(&other.page).exists());
    cards.push(card);
    cards.sort_by(|a, b| a.module.cmp(&b.module));
    files::write_json(&store, &cards)?;
    if cards.len() == 1 && page.starts_with(root) {
        return Ok(None);
    }
    let path = root.join("assessments.html");
    files::write(&path, overview::page(job.execution.project(), cards)).map(|()| Some(path))
}
