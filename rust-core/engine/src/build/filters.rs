//! The user's test filters, apart from the selector that tsr wrote and they may have configured.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::Execution;
use super::scan::combined;
use crate::files::{self, FileError};
use crate::selection::{GENERATED, Selector};

const EXCLUDES_FILE: &str = "excludesFile";

/// All filters as the guard compares them: files count by their lines, wherever they are.
pub fn state(execution: &Execution) -> Result<BTreeMap<String, String>, FileError> {
    let mut state = execution.filters.clone();
    for (path, parameter) in &execution.filter_files {
        let lines = Selector::own_lines(&text(path)?);
        if !lines.is_empty() {
            state
                .entry(parameter.clone())
                .or_default()
                .push_str(&combined(lines.iter().map(String::as_str)));
        }
    }
    Ok(state)
}

pub fn own_excludes(execution: &Execution) -> Result<Vec<String>, FileError> {
    Ok(Selector::own_lines(&excludes_text(execution)?))
}

/// If the execution's excludes file is the selector, writes one with only the user's lines.
pub fn without_selector(
    execution: &Execution,
    folder: &Path,
) -> Result<Option<PathBuf>, FileError> {
    let configured =
        execution.filter_files.iter().find(|(_, parameter)| *parameter == EXCLUDES_FILE);
    // Before the first `reduce`, the selector that the build is configured with isn't there yet.
    let awaited = |path: &Path| {
        !path.exists()
            && (path.ends_with("surefire-excludes.txt") || path.ends_with("failsafe-excludes.txt"))
    };
    if !configured.is_some_and(|(path, _)| awaited(path))
        && !excludes_text(execution)?.contains(GENERATED)
    {
        return Ok(None);
    }
    let path = folder.join("excludes.txt");
    files::write(&path, own_excludes(execution)?.join("\n"))?;
    Ok(Some(path))
}

fn excludes_text(execution: &Execution) -> Result<String, FileError> {
    execution
        .filter_files
        .iter()
        .filter(|(_, parameter)| *parameter == EXCLUDES_FILE)
        .map(|(path, _)| text(path))
        .collect()
}

/// A missing file is for the build tool to complain of.
fn text(path: &Path) -> Result<String, FileError> {
    if path.is_file() { files::read_text(path) } else { Ok(String::new()) }
}
