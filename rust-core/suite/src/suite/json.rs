//! Parses a JSON file of any permitted size, with errors that name the place.
//!
//! Parsing from memory is the fastest, so a file that is small enough stays there after its survey.
//! A larger one is read a second time, as a stream.

use std::io::{BufRead, BufReader};
use std::path::Path;

use serde::de::DeserializeOwned;
use serde_json::Deserializer;
use serde_json::error::Category;

use super::source::{self, Source};
use super::survey::Survey;
use super::{Error, SuiteFile, batches};
use tsr_base::files;
use tsr_base::words::shortened;

const HELD_BYTES: usize = 512 << 20;
const GZIP_START: u8 = 0x1f;

pub struct Document<'a> {
    path: &'a Path,
    held: Option<Vec<u8>>,
    test_starts: Vec<u64>,
}

impl<'a> Document<'a> {
    pub fn open(path: &'a Path) -> Result<Self, Error> {
        Self::holding(path, HELD_BYTES)
    }

    fn holding(path: &'a Path, most: usize) -> Result<Self, Error> {
        let mut text = text(path)?;
        let mut survey = Survey::default();
        let mut held = path.metadata().is_ok_and(|file| file.len() <= most as u64).then(Vec::new);
        let mut first = None;
        loop {
            let block = text.fill_buf().map_err(|error| source::failure(path, error))?;
            first = first.or_else(|| block.trim_ascii_start().first().copied());
            match first {
                None if block.is_empty() => return Err(Error::Empty { path: path.into() }),
                None | Some(b'{' | b'[') => {}
                Some(GZIP_START) => return Err(Error::Packed { path: path.into() }),
                Some(_) => return Err(Error::NotJson { path: path.into() }),
            }
            if block.is_empty() {
                return Ok(Document { path, held, test_starts: survey.test_starts });
            }
            if let Err(limit) = survey.scan(block) {
                return Err(Error::PastLimit { path: path.into(), place: survey.place(), limit });
            }
            let length = block.len();
            held = held.and_then(|mut bytes| {
                (bytes.len() + length <= most && bytes.try_reserve(length).is_ok()).then(|| {
                    bytes.extend_from_slice(block);
                    bytes
                })
            });
            text.consume(length);
        }
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Error> {
        match &self.held {
            // Tracking the place costs time, so it is done only once there is something to place.
            Some(bytes) => serde_json::from_slice(bytes)
                .or_else(|_| self.tracking_the_place(Deserializer::from_slice(bytes))),
            None => self.tracking_the_place(Deserializer::from_reader(text(self.path)?)),
        }
    }

    /// Parses the tests on all threads. `None` leaves it to [`Self::parse`], which says what is wrong.
    pub fn parse_in_batches(&self) -> Option<SuiteFile> {
        match &self.held {
            Some(bytes) => batches::parse(bytes.as_slice(), &self.test_starts),
            None => batches::parse(text(self.path).ok()?, &self.test_starts),
        }
    }

    /// Parses only if that needs no second reading of the file.
    pub fn peek<T: DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_slice(self.held.as_ref()?).ok()
    }

    fn tracking_the_place<'de, T: DeserializeOwned>(
        &self,
        mut json: Deserializer<impl serde_json::de::Read<'de>>,
    ) -> Result<T, Error> {
        let value = serde_path_to_error::deserialize(&mut json).map_err(|error| {
            let field = error.path().to_string();
            self.placed(error.into_inner(), field.trim_end_matches(['.', '?']))
        })?;
        json.end().map_err(|error| self.placed(error, ""))?;
        Ok(value)
    }

    fn placed(&self, error: serde_json::Error, field: &str) -> Error {
        let path = self.path.to_owned();
        let (line, column) = (error.line(), error.column());
        let place = match field {
            "" => format!("at line {line}, column {column}"),
            _ => format!("at {field} (line {line}, column {column})"),
        };
        match error.classify() {
            Category::Io => source::failure(&path, error.into()),
            Category::Eof => Error::CutShort { path, place },
            Category::Syntax | Category::Data => {
                let message = error.to_string();
                let cause = message.trim_end_matches(&format!(" at line {line} column {column}"));
                Error::Malformed { path, place, cause: shortened(&plain(cause)) }
            }
        }
    }
}

/// The parser names Rust's types, which the author of a file need not know.
fn plain(cause: &str) -> String {
    match cause.rsplit_once("expected ") {
        Some((found, "u32" | "u64" | "usize")) => format!("{found}expected a whole number from 0"),
        Some((found, "f64")) => format!("{found}expected a number"),
        Some((found, "a sequence")) => format!("{found}expected a list"),
        _ => cause.into(),
    }
}

fn text(path: &Path) -> Result<impl BufRead + use<>, Error> {
    Ok(BufReader::with_capacity(source::BLOCK_BYTES, files::decoded(Source::open(path)?)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_too_large_to_hold_parses_and_fails_as_a_held_one_does() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("lists.json");
        for (text, expected) in
            [("[[1],\n[2]]", "[[1], [2]]"), ("[[1],\n[2, -3]]", "[1][1] (line 2")]
        {
            std::fs::write(&path, text).unwrap();
            for most in [0, HELD_BYTES] {
                let document = Document::holding(&path, most).unwrap();
                assert_eq!(document.held.is_some(), most > 0);
                let result = format!("{:?}", document.parse::<Vec<Vec<u8>>>());
                assert!(result.contains(expected), "{result}");
            }
        }
    }
}
