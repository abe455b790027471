//! The user's test filters, apart from the selector that tsr wrote and they may have configured.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use tsr_base::files::{self, FileError};
use tsr_suite::selection::{GENERATED, Selector};
use tsr_suite::suite::usage::combined;

use crate::Execution;

const EXCLUDES_FILE: &str = "excludesFile";

/// All filters as they are compared: files count by their lines, wherever they are.
pub fn state(execution: &Execution) -> Result<BTreeMap<String, String>, FileError> {
    let mut state = execution.filters.clone();
    for (path, parameter) in &execution.filter_files {
        let lines = Selector::own_lines(&text(path)?);
        if !lines.is_empty() {
            let fingerprint = combined(lines.iter().map(String::as_str));
            state.entry(parameter.clone()).or_default().push_str(&fingerprint);
        }
    }
    Ok(state)
}

/// All filters, with the lines of each file as the terms of its parameter.
pub fn with_files(execution: &Execution) -> Result<BTreeMap<String, String>, FileError> {
    let mut filters = execution.filters.clone();
    for (path, parameter) in &execution.filter_files {
        for line in Selector::own_lines(&text(path)?) {
            filters.entry(parameter.clone()).or_default().extend([&line, ","]);
        }
    }
    Ok(filters)
}

/// What the build tool takes where a list is not given.
pub fn defaults(execution: &Execution) -> BTreeMap<String, String> {
    let includes = match execution.failsafe {
        _ if execution.tool == crate::Tool::Gradle => return BTreeMap::new(),
        true => "**/IT*.java,**/*IT.java,**/*ITCase.java",
        false => "**/Test*.java,**/*Test.java,**/*Tests.java,**/*TestCase.java",
    };
    [("includes".into(), includes.into()), ("excludes".into(), "**/*$*".into())].into()
}

pub fn own_excludes(execution: &Execution) -> Result<Vec<String>, FileError> {
    Ok(Selector::own_lines(&excludes_text(execution)?))
}

/// Whether the execution's excludes file is the selector, or will be after the first `reduce`.
pub fn uses_selector(execution: &Execution) -> Result<bool, FileError> {
    let awaited = |(path, parameter): (&PathBuf, &String)| {
        let named = ["surefire-excludes.txt", "failsafe-excludes.txt"]
            .iter()
            .any(|name| path.ends_with(name));
        parameter == EXCLUDES_FILE && named && !path.exists()
    };
    Ok(execution.filter_files.iter().any(awaited) || excludes_text(execution)?.contains(GENERATED))
}

/// If the execution uses the selector, writes an excludes file with only the user's lines.
pub fn without_selector(
    execution: &Execution,
    folder: &Path,
) -> Result<Option<PathBuf>, FileError> {
    if !uses_selector(execution)? {
        return Ok(None);
    }
    let path = folder.join("excludes.txt");
    files::write(&path, own_excludes(execution)?.join("\n"))?;
    Ok(Some(path))
}

fn excludes_text(execution: &Execution) -> Result<String, FileError> {
    let files = execution.filter_files.iter().filter(|(_, parameter)| *parameter == EXCLUDES_FILE);
    files.map(|(path, _)| text(path)).collect()
}

/// A missing file is for the build tool to complain of.
fn text(path: &Path) -> Result<String, FileError> {
    if path.is_file() { files::read_text(path) } else { Ok(String::new()) }
}
