//! The files that git tracks. What they hold is no secret to whoever can read the ledger's project.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

/// Empty outside a git checkout, or if its index cannot be read.
#[derive(Default)]
pub struct Tracked {
    by_file_name: HashMap<OsString, Vec<PathBuf>>,
}

impl Tracked {
    /// Those of the checkout that `folder` is in.
    pub fn around(folder: &Path) -> Tracked {
        let mut tracked = Tracked::default();
        for path in listed(folder).unwrap_or_default() {
            let name = path.file_name().unwrap_or_default().into();
            tracked.by_file_name.entry(name).or_default().push(path);
        }
        tracked
    }

    /// Whether a file is tracked, or is a build's unchanged copy of one.
    pub fn holds(&self, file: &Path) -> bool {
        let Ok(real) = file.canonicalize() else { return false };
        let namesakes = || self.named(&file.file_name().unwrap_or_default().to_string_lossy());
        let size = |path: &Path| path.metadata().map(|it| it.len()).ok();
        let is_copied = |source: &PathBuf| {
            size(source) == size(file)
                && fs::read(source).is_ok_and(|it| fs::read(file).is_ok_and(|copy| it == copy))
        };
        namesakes().contains(&real) || namesakes().iter().any(is_copied)
    }

    pub fn named(&self, file_name: &str) -> &[PathBuf] {
        self.by_file_name.get(std::ffi::OsStr::new(file_name)).map_or(&[], Vec::as_slice)
    }
}

fn listed(folder: &Path) -> Option<Vec<PathBuf>> {
    let folder = folder.canonicalize().ok()?;
    let top = folder.ancestors().find(|it| it.join(".git").exists())?;
    // In a worktree or a submodule, `.git` is a file that names the folder.
    let link = fs::read_to_string(top.join(".git")).unwrap_or_default();
    let git = top.join(link.strip_prefix("gitdir:").unwrap_or(".git").trim());
    let index = gix_index::File::at(
        git.join("index"),
        gix_index::hash::Kind::Sha1,
        true,
        Default::default(),
    )
    .ok()?;
    Some(index.entries().iter().map(|entry| top.join(entry.path(&index).to_string())).collect())
}
