//! Paths and arguments as other programs take them.

use std::path::{Path, PathBuf};

const PATH_SEPARATOR: &str = if cfg!(windows) { ";" } else { ":" };

pub fn text(path: &Path) -> String {
    path.display().to_string()
}

pub fn class_path<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> String {
    paths.into_iter().map(|path| text(path)).collect::<Vec<_>>().join(PATH_SEPARATOR)
}

/// One argument in an `@file` of `java` or `javac`.
pub fn quoted(argument: &str) -> String {
    let escaped = argument.replace('\\', r"\\").replace('"', "\\\"");
    format!("\"{}\"", escaped.replace('\n', r"\n").replace('\r', r"\r"))
}
