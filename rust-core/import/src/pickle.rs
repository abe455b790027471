//! Reads the one shape of Python pickle that FAST-R uses: a dictionary of lists, as text.
//!
//! No library will do: `serde-pickle` builds whatever the file describes, with no limit on size or
//! depth, and names no line. This reader builds nothing.

use std::collections::HashMap;
use std::path::Path;

use super::Error;
use super::lines::{self, at_line};

const REMEDY: &str =
    "FAST-R's faults are a dictionary from tests to lists, pickled with protocol 0";

#[derive(Clone, Copy, Default, PartialEq)]
enum Expecting {
    #[default]
    Dictionary,
    Key,
    List,
    Item,
    Nothing,
}

#[derive(Default)]
struct Reader {
    expecting: Expecting,
    key: String,
    /// The value on top of the stack, if it is a number or a string.
    value: Option<String>,
    memo: HashMap<String, String>,
}

/// Calls `take` with the line, the key and the item, for each item of each list.
pub fn read_lists(
    path: &Path,
    mut take: impl FnMut(u64, &str, &str) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut reader = Reader::default();
    let mut last = 1;
    lines::for_each(path, |line, mut text| {
        last = line;
        while !text.is_empty() {
            if let (Some(rest), Expecting::Item, Some(item)) =
                (text.strip_prefix('a'), reader.expecting, &reader.value)
            {
                take(line, &reader.key, item)?;
                (text, reader.value) = (rest, None);
                continue;
            }
            let unexpected = || at_line(path, line, format!("unexpected content; {REMEDY}"));
            text = reader.step(text).ok_or_else(unexpected)?;
        }
        Ok(())
    })?;
    match reader.expecting {
        Expecting::Nothing => Ok(()),
        _ => Err(at_line(path, last, "the file is cut short; copy it again")),
    }
}

impl Reader {
    /// Takes one instruction, and returns the rest of the line.
    fn step<'a>(&mut self, text: &'a str) -> Option<&'a str> {
        use Expecting::*;
        let (code, rest) = text.split_at_checked(if text.starts_with('(') { 2 } else { 1 })?;
        self.expecting = match (self.expecting, code) {
            (Dictionary, "(d") => Key,
            (List, "(l") => {
                self.key = self.value.take()?;
                Item
            }
            (Item, "s") if self.value.is_none() => Key,
            (Key, ".") => Nothing,
            (Key | List | Item, "p") => {
                self.memo.extend(self.value.clone().map(|value| (rest.into(), value)));
                return Some("");
            }
            (Key | Item, "I" | "L" | "S" | "V" | "g") if self.value.is_none() => {
                self.value = Some(match code {
                    "g" => self.memo.get(rest)?.clone(),
                    "L" => rest.trim_end_matches('L').into(),
                    "S" => rest.trim_matches(['\'', '"']).into(),
                    _ => rest.into(),
                });
                if self.expecting == Key {
                    self.expecting = List;
                }
                return Some("");
            }
            _ => return None,
        };
        Some(rest)
    }
}
