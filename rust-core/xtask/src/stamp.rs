//! Tells whether the libraries that `dist` has built are of today's sources.

use crate::workspace::Workspace;
use anyhow::Result;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use walkdir::WalkDir;

pub fn path(workspace: &Workspace) -> PathBuf {
    workspace.native_dir().with_extension("stamp")
}

pub fn is_current(workspace: &Workspace) -> Result<bool> {
    let path = path(workspace);
    Ok(path.exists() && workspace.sh.read_file(path)? == of_sources(workspace)?)
}

pub fn of_sources(workspace: &Workspace) -> Result<String> {
    let mut hasher = DefaultHasher::new();
    for source in ["Cargo.toml", "Cargo.lock", "rust-core"] {
        for entry in WalkDir::new(workspace.root.join(source)).sort_by_file_name() {
            let entry = entry?;
            if entry.file_type().is_file() {
                (entry.file_name(), workspace.sh.read_binary_file(entry.path())?).hash(&mut hasher);
            }
        }
    }
    Ok(format!("{:016x}", hasher.finish()))
}
