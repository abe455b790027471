//! Parses a suite file's tests a batch at a time, on all threads.
//!
//! A batch runs from the start of one test to that of a later one. With the batches cut out, what
//! is left is a suite file too, of the last few tests.

use std::io::Read;

use rayon::prelude::*;

use super::{SuiteFile, SuiteTest};

/// A longer piece is left to the parser that streams.
const LONGEST_PIECE: u64 = 256 << 20;

/// `starts` are places in `text` at which a test begins, the first test's among them.
pub fn parse(mut text: impl Read + Send, starts: &[u64]) -> Option<SuiteFile> {
    let mut rest = Vec::new();
    append(&mut text, *starts.first()?, &mut rest)?;
    let pieces = starts.array_windows().map(|&[start, end]| {
        let mut piece = b"[".to_vec();
        append(&mut text, end - start, &mut piece).map(|()| (start, piece))
    });
    let parsed = |(start, piece)| Some((start, batch(piece)?));
    let mut batches: Vec<_> =
        pieces.par_bridge().map(|piece| parsed(piece?)).collect::<Option<_>>()?;
    batches.sort_unstable_by_key(|&(start, _)| start);

    let tail = text.take(LONGEST_PIECE).read_to_end(&mut rest).ok()?;
    let mut suite: SuiteFile =
        serde_json::from_slice(&rest).ok().filter(|_| (tail as u64) < LONGEST_PIECE)?;
    let count = batches.iter().map(|(_, tests)| tests.len()).sum::<usize>() + suite.tests.len();
    let mut tests = Vec::with_capacity(count);
    tests.extend(batches.into_iter().flat_map(|(_, tests)| tests).chain(suite.tests));
    suite.tests = tests;
    Some(suite)
}

fn append(text: &mut impl Read, length: u64, bytes: &mut Vec<u8>) -> Option<()> {
    bytes.try_reserve_exact((length <= LONGEST_PIECE).then_some(length as usize)?).ok()?;
    text.take(length).read_to_end(bytes).ok().map(drop)
}

/// `piece` is a list that ends in a comma instead of a bracket.
fn batch(mut piece: Vec<u8>) -> Option<Vec<SuiteTest>> {
    *piece.iter_mut().rfind(|byte| !b" \t\r\n".contains(byte)).filter(|last| **last == b',')? =
        b']';
    serde_json::from_slice(&piece).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_batches(text: &str) -> Option<SuiteFile> {
        let starts: Vec<_> = text.match_indices(r#"{"id""#).map(|(at, _)| at as u64).collect();
        parse(text.as_bytes(), &starts)
    }

    #[test]
    fn batches_give_what_one_parse_gives_and_accept_nothing_more() {
        let test = |id| format!(r#"{{"id":"{id}","covers":[{id}]}}"#);
        let list = |joint: &str| (0..40).map(test).collect::<Vec<_>>().join(joint);
        let suite = |tests| format!(r#"{{"name":"n","tests":[{tests}],"requirements":40}}"#);
        for joint in [",", " ,\r\n "] {
            let text = suite(list(joint));
            assert_eq!(in_batches(&text), Some(serde_json::from_str(&text).unwrap()));
        }
        for joint in ["", ",,", ",\x0c", ",7,", r#"],"tests":["#] {
            assert_eq!(in_batches(&suite(list(joint))), None, "{joint}");
        }
    }
}
