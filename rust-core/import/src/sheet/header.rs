//! Finds a table's header row, and with it the separator.

use std::io::{self, BufRead, Read};

use csv::{Reader, ReaderBuilder};

use tsr_suite::suite::limits;

const SEPARATORS: [u8; 4] = *b",;\t|";
/// How many lines with text are searched.
const LINES: usize = 50;

/// A column's name without case, spaces or punctuation: `Time (ms)` is `timems`.
pub fn key(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// After a space, the parser takes a quote for text, so such quotes are removed here.
pub fn cell(raw: &str) -> &str {
    let text = raw.trim();
    let quoted = text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
    let text = quoted.filter(|_| raw.starts_with(' ')).map_or(text, str::trim);
    // An apostrophe keeps a spreadsheet from running a name as a formula, and is no part of it.
    text.strip_prefix('\'').filter(|name| runs_as_formula(name)).map_or(text, str::trim)
}

pub fn runs_as_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r'])
}

pub fn reader<R: Read>(text: R, separator: u8) -> Reader<R> {
    ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text)
}

/// Takes the lines in which to look for the header.
pub fn head(text: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut text = text.take(limits::TEXT_BYTES);
    let (mut head, mut lines) = (Vec::new(), 0);
    while lines < LINES {
        let start = head.len();
        if text.read_until(b'\n', &mut head)? == 0 {
            break;
        }
        lines += usize::from(!head[start..].trim_ascii().is_empty());
    }
    Ok(head)
}

/// The separator, and how many rows stand above the header.
pub fn find(head: &[u8], rank: impl Fn(&[String]) -> usize) -> Option<(u8, usize)> {
    let (mut best, mut best_rank) = (None, (0, usize::MAX));
    for separator in SEPARATORS.into_iter().filter(|separator| head.contains(separator)) {
        for (above, row) in reader(head, separator).byte_records().map_while(Result::ok).enumerate()
        {
            // Enough to tell a header, however wide a matrix is.
            let cells = row.iter().take(10_000).map(|cell| key(&String::from_utf8_lossy(cell)));
            let keys: Vec<String> = cells.collect();
            // Details above a table, such as "Tests,120", are narrower than its header.
            let rank = (rank(&keys), keys.iter().filter(|key| !key.is_empty()).count());
            if rank > best_rank {
                (best, best_rank) = (Some((separator, above)), rank);
            }
        }
    }
    best
}
