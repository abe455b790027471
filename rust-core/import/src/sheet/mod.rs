//! A table as spreadsheets save it and people type it.
//!
//! The header is whichever early row names the expected columns, under whichever separator, so
//! title rows, comments and Excel's `sep=` line need no rules of their own.

mod header;
mod number;

use std::io::{self, Cursor, Read, Take};
use std::path::{Path, PathBuf};

use csv::{ByteRecord, Reader, StringRecord};
pub use header::{key, runs_as_formula};
use number::Numbers;

use super::Error;
use super::lines::{self, NOT_UTF8, at_line};
use tsr_base::words::shortened;
use tsr_suite::suite::limits::{self, Limit};
use tsr_suite::suite::source;

/// An empty row put after the text. Only a quote that is never closed takes it into a cell.
const END: &str = "\n \u{a0} \n";

pub struct Sheet {
    path: PathBuf,
    reader: Reader<Take<Box<dyn Read>>>,
    header: Vec<String>,
    row: StringRecord,
    line: u64,
    numbers: Numbers,
}

impl Sheet {
    /// Opens a table that has at least the columns `names`, and finds them.
    pub fn with_columns<const N: usize>(
        path: &Path,
        names: [&str; N],
    ) -> Result<(Sheet, [usize; N]), Error> {
        let found = |row: &[String]| names.iter().filter(|name| row.contains(&key(name))).count();
        let sheet = Sheet::open(path, &format!("the columns {}", names.join(", ")), found)?;
        let mut columns = [0; N];
        for (column, name) in columns.iter_mut().zip(names) {
            *column = sheet.column(&[name])?.ok_or_else(|| {
                let names = names.join(", ");
                sheet.error(format!("the column \"{name}\" is missing; the header needs {names}"))
            })?;
        }
        Ok((sheet, columns))
    }

    /// The header is the early row whose [`key`]s `rank` puts highest, above 0.
    pub fn open(
        path: &Path,
        expected: &str,
        rank: impl Fn(&[String]) -> usize,
    ) -> Result<Sheet, Error> {
        let mut text = lines::open(path)?;
        let head = header::head(&mut text).map_err(|error| source::failure(path, error))?;
        let Some((separator, rows_above)) = header::find(&head, rank) else {
            return Err(match head.trim_ascii() {
                [] => tsr_suite::suite::Error::Empty { path: path.into() }.into(),
                _ => Error::NoHeader { path: path.into(), expected: expected.into() },
            });
        };
        let text: Box<dyn Read> = Box::new(Cursor::new(head).chain(text).chain(END.as_bytes()));
        let mut sheet = Sheet {
            path: path.into(),
            reader: header::reader(text.take(u64::MAX), separator),
            header: Vec::new(),
            row: StringRecord::new(),
            line: 0,
            numbers: Numbers::new(separator),
        };
        for _ in 0..rows_above {
            sheet.read_bytes(&mut ByteRecord::new())?;
        }
        sheet.read_row()?;
        sheet.header = sheet.cells().map(String::from).collect();
        let named = sheet.header.iter().rposition(|name| !name.is_empty());
        sheet.header.truncate(named.map_or(0, |last| last + 1));
        Ok(sheet)
    }

    /// The names of the columns, as they are written.
    pub fn header(&self) -> &[String] {
        &self.header
    }

    /// The column with the first of `names` that the header has.
    pub fn column(&self, names: &[&str]) -> Result<Option<usize>, Error> {
        let keys: Vec<String> = self.header.iter().map(|name| key(name)).collect();
        let Some(name) = names.iter().map(|name| key(name)).find(|name| keys.contains(name)) else {
            return Ok(None);
        };
        match keys.iter().filter(|key| **key == name).count() {
            1 => Ok(keys.iter().position(|key| *key == name)),
            _ => Err(self.error(format!("several columns are named \"{name}\"; keep one"))),
        }
    }

    /// Moves to the next row, past empty ones and repeats of the header. `false` at the end.
    pub fn advance(&mut self) -> Result<bool, Error> {
        while self.read_row()? {
            let columns = self.header.len();
            if self.cells().all(str::is_empty) || self.cells().take(columns).eq(&self.header) {
                continue;
            }
            let cells = self.row.len();
            let remedy = if cells < columns && self.text(0).starts_with('#') {
                continue;
            } else if cells < columns {
                "complete the row, or export the file again if it is cut short"
            } else if self.cells().skip(columns).any(|cell| !cell.is_empty()) {
                "name every column, and put quotes around a cell that holds the separator"
            } else {
                return Ok(true);
            };
            let counts = format!("the header has {columns} cells, but this row has {cells}");
            return Err(self.error(format!("{counts}; {remedy}")));
        }
        Ok(false)
    }

    /// The line on which the current row starts.
    pub fn line(&self) -> u64 {
        self.line
    }

    pub fn text(&self, column: usize) -> &str {
        header::cell(self.row.get(column).unwrap_or(""))
    }

    /// `None` for an empty cell. A trailing `%` is ignored.
    pub fn number(&mut self, column: usize) -> Result<Option<f64>, Error> {
        let text = header::cell(self.row.get(column).unwrap_or(""));
        if text.is_empty() {
            return Ok(None);
        }
        self.numbers.parse(text).map(Some).map_err(|problem| self.cell_error(column, problem))
    }

    /// An error at the current row. `problem` gives the cause and the remedy.
    pub fn error(&self, problem: impl Into<String>) -> Error {
        at_line(&self.path, self.line, problem)
    }

    /// An error about a cell, whose text `problem` follows: "is not a number; …".
    pub fn cell_error(&self, column: usize, problem: &str) -> Error {
        let (text, name) = (shortened(self.text(column)), shortened(&self.header[column]));
        self.error(format!("\"{text}\" in the column \"{name}\" {problem}"))
    }

    fn cells(&self) -> impl Iterator<Item = &str> {
        self.row.iter().map(header::cell)
    }

    fn read_row(&mut self) -> Result<bool, Error> {
        let mut bytes = std::mem::take(&mut self.row).into_byte_record();
        let more = self.read_bytes(&mut bytes)?;
        self.row = StringRecord::from_byte_record(bytes).map_err(|_| self.error(NOT_UTF8))?;
        Ok(more)
    }

    fn read_bytes(&mut self, row: &mut ByteRecord) -> Result<bool, Error> {
        self.reader.get_mut().set_limit(limits::TEXT_BYTES);
        let more = self.reader.read_byte_record(row).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => source::failure(&self.path, error),
            other => source::failure(&self.path, io::Error::other(format!("{other:?}"))),
        })?;
        // The reader gives a row the line where the one before it ended, so count back instead.
        let ended = self.reader.get_ref().limit() > 0 && !row.as_slice().ends_with(END.as_bytes());
        let breaks = row.as_slice().iter().filter(|&&byte| byte == b'\n').count() as u64;
        self.line = self.reader.position().line().saturating_sub(breaks + u64::from(ended));
        match self.reader.get_ref().limit() {
            _ if ended => Ok(more),
            0 => Err(self.error(Limit::TextBytes.to_string())),
            _ => Err(self.error("a quote is never closed; close it, or export the file again")),
        }
    }
}
