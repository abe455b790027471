//! Reads a selection strictly, and writes it with a line per test, so that it reviews well as a diff.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::ser::Formatter;

use super::{SelectionFile, VERSION};
use crate::files::{self, FileError};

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
        if let Some(guard) = &selection.guard
            && let Some((class, _)) = guard
                .test_classes
                .iter()
                .find(|(_, tests)| tests.depends_on.iter().any(|&at| at >= guard.classes.len()))
        {
            return Err(corrupt(format!("{class} depends on a class that it does not list")));
        }
        Ok(selection)
    }

    pub fn write(&self, path: &Path) -> Result<(), FileError> {
        files::write_with(path, |out| {
            self.serialize(&mut serde_json::Serializer::with_formatter(
                &mut *out,
                LinePerEntry::default(),
            ))?;
            writeln!(out)
        })
    }
}

/// Breaks lines in the outer containers, and keeps each test or class on one line.
#[derive(Default)]
struct LinePerEntry {
    open: Vec<Container>,
}

struct Container {
    is_list: bool,
    breaks_lines: bool,
    has_entries: bool,
}

impl LinePerEntry {
    const DEEPEST_BREAK: usize = 3;

    fn begin<W: Write + ?Sized>(&mut self, out: &mut W, bracket: &str) -> io::Result<()> {
        let in_list = self.open.iter().any(|container| container.is_list);
        let breaks_lines = !in_list && self.open.len() < Self::DEEPEST_BREAK;
        self.open.push(Container { is_list: bracket == "[", breaks_lines, has_entries: false });
        write!(out, "{bracket}")
    }

    fn entry<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        let indent = 2 * self.open.len();
        let Some(container) = self.open.last_mut() else { return Ok(()) };
        if std::mem::replace(&mut container.has_entries, true) {
            write!(out, ",")?;
        }
        if container.breaks_lines { write!(out, "\n{:indent$}", "") } else { Ok(()) }
    }

    fn end<W: Write + ?Sized>(&mut self, out: &mut W, bracket: &str) -> io::Result<()> {
        if self.open.pop().is_some_and(|container| container.breaks_lines && container.has_entries)
        {
            write!(out, "\n{:indent$}", "", indent = 2 * self.open.len())?;
        }
        write!(out, "{bracket}")
    }
}

impl Formatter for LinePerEntry {
    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.begin(out, "[")
    }

    fn begin_array_value<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        _first: bool,
    ) -> io::Result<()> {
        self.entry(out)
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.end(out, "]")
    }

    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.begin(out, "{")
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, _first: bool) -> io::Result<()> {
        self.entry(out)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        let spaced = self.open.last().is_some_and(|container| container.breaks_lines);
        write!(out, "{}", if spaced { ": " } else { ":" })
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.end(out, "}")
    }
}
