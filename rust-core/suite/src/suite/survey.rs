//! Checks a JSON stream against the limits before anything is built from it.
//!
//! No library will do: `serde_json` has no limit on a string's length or a list's, and skips unknown
//! fields however deep they nest. This pass keeps only places, and leaves the syntax to the parser.

use super::limits::{self, Limit};

/// Most of a suite file is lists of numbers, which are passed over this many bytes at a time.
const STRIDE: usize = 32;
const BATCH_BYTES: u64 = 1 << 18;
const TESTS_KEY: &[u8] = b"tests";
const LONGEST_KEY: usize = "requirements".len();

#[derive(Default)]
pub struct Survey {
    offset: u64,
    newlines: u64,
    line_start: u64,
    depth: usize,
    /// Where the string that is open began.
    string_start: Option<u64>,
    escaped: bool,
    /// The start of the latest string directly within the outermost object.
    key: Vec<u8>,
    tests: usize,
    /// The digits so far of the whole number that follows `key`.
    count: Option<u64>,
    /// Where some of the tests begin: the first, and then one in each stretch of [`BATCH_BYTES`].
    pub test_starts: Vec<u64>,
}

impl Survey {
    /// Takes the next part of the stream.
    pub fn scan(&mut self, bytes: &[u8]) -> Result<(), Limit> {
        for chunk in bytes.chunks(STRIDE) {
            if self.string_start.is_none()
                && self.depth != 1
                && !chunk.iter().fold(false, |any, &b| any | matters(b))
            {
                self.offset += chunk.len() as u64;
                continue;
            }
            for &byte in chunk {
                match self.string_start {
                    Some(start) => self.within_string(byte, start)?,
                    None => self.outside_string(byte)?,
                }
                self.offset += 1;
            }
        }
        Ok(())
    }

    /// How far the survey has come.
    pub fn place(&self) -> String {
        format!("line {}, column {}", self.newlines + 1, self.offset - self.line_start + 1)
    }

    fn within_string(&mut self, byte: u8, start: u64) -> Result<(), Limit> {
        if byte == b'"' && !self.escaped {
            self.string_start = None;
            return Ok(());
        }
        self.escaped = byte == b'\\' && !self.escaped;
        if self.depth == 1 && self.key.len() <= LONGEST_KEY {
            self.key.push(byte);
        }
        if self.offset - start > limits::TEXT_BYTES { Err(Limit::TextBytes) } else { Ok(()) }
    }

    /// A file states its counts before the tests, so they are refused before those are read.
    fn at_top_level(&mut self, byte: u8) -> Result<(), Limit> {
        self.count = match byte {
            b':' => Some(0),
            b'0'..=b'9' => {
                self.count.map(|it| it.saturating_mul(10).saturating_add((byte - b'0').into()))
            }
            _ => self.count.filter(|_| byte.is_ascii_whitespace()),
        };
        match &self.key[..] {
            _ if self.count <= Some(limits::REQUIREMENTS) => Ok(()),
            b"requirements" => Err(Limit::Requirements),
            b"mutants" => Err(Limit::Mutants),
            _ => Ok(()),
        }
    }

    fn outside_string(&mut self, byte: u8) -> Result<(), Limit> {
        if self.depth == 1 {
            self.at_top_level(byte)?;
        }
        match byte {
            b'"' => {
                self.string_start = Some(self.offset);
                if self.depth == 1 {
                    self.key.clear();
                }
            }
            b'[' | b'{' => {
                if self.depth == 2 && self.key == TESTS_KEY {
                    self.tests += 1;
                    if self.test_starts.last().is_none_or(|last| self.offset > last + BATCH_BYTES) {
                        self.test_starts.push(self.offset);
                    }
                }
                self.depth += 1;
                if self.tests > limits::TESTS {
                    return Err(Limit::Tests);
                }
                if self.depth > limits::NESTING {
                    return Err(Limit::Nesting);
                }
            }
            b']' | b'}' => self.depth = self.depth.saturating_sub(1),
            b'\n' => {
                self.newlines += 1;
                self.line_start = self.offset + 1;
            }
            _ => {}
        }
        Ok(())
    }
}

/// Without branches, so that the compiler tests a whole stride at once.
fn matters(byte: u8) -> bool {
    (byte == b'"') | (byte == b'\n') | (byte >= b'[')
}
