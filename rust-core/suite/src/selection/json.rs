//! Reads a selection strictly, and writes it.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::layout::line_per_entry;
use super::{SelectionFile, VERSION};
use tsr_base::files::{self, FileError};

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{path} holds merge conflict markers")]
    Conflict { path: PathBuf },
    #[error(
        "{path} has format {found}, newer than the format {VERSION} that this release reads; upgrade tsr"
    )]
    Newer { path: PathBuf, found: u32 },
    #[error("{path} is corrupt: {problem}")]
    Corrupt { path: PathBuf, problem: String },
}

impl SelectionFile {
    pub fn read(path: &Path) -> Result<SelectionFile, ReadError> {
        #[derive(Deserialize)]
        struct Head {
            version: u32,
        }
        let corrupt = |problem: String| ReadError::Corrupt { path: path.into(), problem };
        let text = files::read_text(path)?;
        if text.lines().any(|line| line.starts_with("<<<<<<<") || line.starts_with(">>>>>>>")) {
            return Err(ReadError::Conflict { path: path.into() });
        }
        let head: Head = serde_json::from_str(&text).map_err(|error| corrupt(error.to_string()))?;
        if head.version > VERSION {
            return Err(ReadError::Newer { path: path.into(), found: head.version });
        }
        let mut selection: SelectionFile =
            serde_json::from_str(&text).map_err(|error| corrupt(error.to_string()))?;
        selection.tests.sort_by(|a, b| a.id.cmp(&b.id));
        if let Some(pair) = selection.tests.windows(2).find(|pair| pair[0].id == pair[1].id) {
            return Err(corrupt(format!("it lists {} twice", pair[0].id)));
        }

        Ok(selection)
    }

    pub fn write(&self, path: &Path) -> Result<(), FileError> {
        let laid_out =
            serde_json::value::to_raw_value(self).and_then(|json| line_per_entry(&json, 0));
        files::write_with(path, |out| writeln!(out, "{}", laid_out?))
    }
}
