//! JSON with a line per test or class, so that a selection reviews well as a diff.

use std::io::{self, Write};

use serde_json::ser::Formatter;

/// Breaks lines in the outer containers, and keeps each test or class on one line.
#[derive(Default)]
pub struct LinePerEntry {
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
