//! The text of an imported file, whatever ends its lines.

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use super::{Error, malformed};
use tsr_base::files;
use tsr_suite::suite::limits::{self, Limit};
use tsr_suite::suite::source::{self, Source};

pub const NOT_UTF8: &str = "this is not UTF-8 text; check the file, and save it as UTF-8";

/// The decoded text, with every line ended by `\n` alone.
pub fn open(path: &Path) -> Result<impl BufRead + use<>, Error> {
    Ok(BufReader::new(UnixLines {
        text: files::decoded(Source::open_measured(path)?),
        after_return: false,
    }))
}

/// Calls `take` with each line's number and trimmed text.
pub fn for_each(
    path: &Path,
    mut take: impl FnMut(u64, &str) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut text = open(path)?;
    let mut line = Vec::new();
    for number in 1.. {
        line.clear();
        let read = text.by_ref().take(limits::TEXT_BYTES).read_until(b'\n', &mut line);
        match read.map_err(|error| source::failure(path, error))? as u64 {
            0 => break,
            limits::TEXT_BYTES => return Err(at_line(path, number, Limit::TextBytes.to_string())),
            _ => {}
        }
        take(number, str::from_utf8(&line).map_err(|_| at_line(path, number, NOT_UTF8))?.trim())?;
    }
    Ok(())
}

pub fn at_line(path: &Path, line: u64, problem: impl Into<String>) -> Error {
    malformed(path, format_args!("line {line}"), problem)
}

struct UnixLines<R> {
    text: R,
    after_return: bool,
}

impl<R: Read> Read for UnixLines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.text.read(buffer)?;
            if !self.after_return && !buffer[..count].contains(&b'\r') {
                return Ok(count);
            }
            let mut kept = 0;
            for index in 0..count {
                let byte = buffer[index];
                if !(byte == b'\n' && self.after_return) {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
                self.after_return = byte == b'\r';
            }
            if kept > 0 || count == 0 {
                return Ok(kept);
            }
        }
    }
}
