//! Damaged copies of the fixtures are refused with a message, or give a suite that all else can use.
//!
//! For a longer run, set `PROPTEST_CASES`, and `PROPTEST_RNG_SEED` for other inputs.

use std::fs;
use std::path::Path;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngSeed, contextualize_config};
use tsr_engine::explain::explain;
use tsr_engine::import::{self, Filter, Format};
use tsr_engine::suite::{self, Granularity, SuiteFile};

use crate::{fixture, gzip, scratch};

const IMPORTS: &[(Format, &str, &str)] = &[
    (Format::Csv, "long.csv", "long.csv"),
    (Format::Csv, "matrix.csv", "matrix.csv"),
    (Format::FastR, "fast-r-c/calc-line.txt", "fast-r-c/calc-line.txt"),
    (Format::FastR, "fast-r-c/calc-line.txt", "fast-r-c/fault_matrix_key_tc.pickle"),
    (Format::FastR, "fast-r-java/calc-line.txt", "fast-r-java/fault_matrix.txt"),
    (Format::Jacoco, "jacoco/sessions.exec", "jacoco/sessions.exec"),
    (Format::Nemo, "nemo/cov.info", "nemo/cov.info"),
    (Format::Nemo, "nemo/cov.info", "nemo/fault.info"),
    (Format::Nemo, "nemo/cov.info", "nemo/rtime.info"),
    (Format::Teamscale, "teamscale-1.json", "teamscale-1.json"),
    (Format::Teamscale, "teamscale-2.json", "teamscale-2.json"),
];

const TOKENS: &str = "0 1 7 -1 -0.0 1e15 1e999 4294967295 18446744073709551616 null [] {} [ ] { } \
                      \" \"\" \\ , ; : - . \n \r \t \0 é \u{feff} test total fault: (l a s g0";

#[derive(Clone, Debug)]
enum Edit {
    SetByte(u8),
    Insert(&'static str),
    /// Replaces the next run of digits, which mostly leaves the syntax whole.
    SetNumber(&'static str),
    Delete(usize),
    Repeat(usize),
    DeleteLine,
    Cut,
}

fn edits() -> impl Strategy<Value = Vec<(Index, Edit)>> {
    let tokens: Vec<&str> = TOKENS.split(' ').collect();
    let edit = prop_oneof![
        2 => any::<u8>().prop_map(Edit::SetByte),
        2 => select(tokens.clone()).prop_map(Edit::Insert),
        6 => select(tokens[..10].to_vec()).prop_map(Edit::SetNumber),
        1 => (1..30usize).prop_map(Edit::Delete),
        1 => (1..60usize).prop_map(Edit::Repeat),
        2 => Just(Edit::DeleteLine),
        1 => Just(Edit::Cut),
    ];
    prop::collection::vec((any::<Index>(), edit), 1..4)
}

fn damaged(mut bytes: Vec<u8>, edits: &[(Index, Edit)]) -> Vec<u8> {
    for (place, edit) in edits {
        let at = place.index(bytes.len() + 1);
        let after = |length: usize| (at + length).min(bytes.len());
        let next = |from: usize, found: fn(&u8) -> bool| {
            bytes[from..].iter().position(found).map_or(bytes.len(), |offset| from + offset)
        };
        let (range, replacement) = match *edit {
            Edit::SetByte(byte) => (at..after(1), vec![byte]),
            Edit::Insert(token) => (at..at, token.into()),
            Edit::SetNumber(token) => {
                let start = next(at, u8::is_ascii_digit);
                (start..next(start, |byte| !byte.is_ascii_digit()), token.into())
            }
            Edit::Delete(length) => (at..after(length), vec![]),
            Edit::Repeat(length) => (at..at, bytes[at..after(length)].to_vec()),
            Edit::DeleteLine => {
                let start = next(at, |&byte| byte == b'\n');
                (start..next((start + 1).min(bytes.len()), |&byte| byte == b'\n'), vec![])
            }
            Edit::Cut => (at..bytes.len(), vec![]),
        };
        bytes.splice(range, replacement);
    }
    bytes
}

fn assert_usable(result: Result<SuiteFile, impl ToString>, folder: &Path) {
    let file = match result {
        Ok(file) => file,
        Err(error) => {
            let message = error.to_string();
            return assert!(message.contains(&*folder.to_string_lossy()), "no file in: {message}");
        }
    };
    let copy = folder.join("copy.json");
    suite::write(&copy, &file).unwrap();
    assert_eq!(suite::read(&copy).unwrap().tests.len(), file.tests.len());
    let strategy = tsr_reduce::Strategy::default();
    for granularity in [Granularity::Probe, Granularity::Line, Granularity::Method] {
        let Ok(suite) = file.to_suite(Some(granularity), &strategy) else { continue };
        let kept = tsr_reduce::select(&suite, &strategy, None).unwrap().kept;
        assert_eq!(suite.figures(&kept).rc, 0.0);
        for test in &file.tests {
            assert!(explain(&file, &suite, &kept, |_| String::new(), &test.id).is_ok());
        }
    }
    if let Ok(merged) = suite::merge(vec![("only".into(), file.clone())]) {
        assert_eq!(merged.tests.len(), file.tests.len());
    }
}

proptest! {
    #![proptest_config(contextualize_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        ..Default::default()
    }))]

    #[test]
    fn no_damaged_suite_file_panics(edits in edits(), packed in prop::bool::weighted(0.1)) {
        let clean = fs::read(fixture("version-1.json")).unwrap();
        let (name, clean) = if packed { ("a.json.gz", gzip(clean)) } else { ("a.json", clean) };
        let (folder, path) = scratch(name, damaged(clean, &edits));
        assert_usable(suite::read(&path), folder.path());
    }

    #[test]
    fn no_damaged_import_panics((format, input, target) in select(IMPORTS), edits in edits()) {
        let name = |path: &'static str| path.rsplit('/').next().unwrap();
        let (folder, path) = scratch(name(input), fs::read(fixture(input)).unwrap());
        let bytes = damaged(fs::read(fixture(target)).unwrap(), &edits);
        fs::write(folder.path().join(name(target)), bytes).unwrap();
        let imported = import::read(format, &path, &Filter::default());
        assert_usable(imported.map(|imported| imported.suite), folder.path());
    }
}
