//! The suite file, merging, explaining and the importers, through the engine's public functions.

mod csv;
mod explain;
mod fuzz;
mod granularity;
mod import;
mod merge;
mod suite_file;

use std::fmt::Display;
use std::io::Write;
use std::path::{Path, PathBuf};

use flate2::{Compression, write::GzEncoder};
use tempfile::TempDir;
use tsr_engine::suite::{self, SuiteFile};
use tsr_reduce::Row;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/fixtures").join(name)
}

fn fixture_text(name: &str) -> String {
    std::fs::read_to_string(fixture(name)).unwrap()
}

/// A suite with every field of version 1.
fn calc() -> SuiteFile {
    suite::read(&fixture("version-1.json")).unwrap()
}

/// A file in a folder of its own, which lives as long as the first of the pair.
fn scratch(name: &str, content: impl AsRef<[u8]>) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, content).unwrap();
    (folder, path)
}

fn parse(content: impl AsRef<[u8]>) -> Result<SuiteFile, suite::Error> {
    let (_folder, path) = scratch("suite.json", content);
    suite::read(&path)
}

fn gzip(content: impl AsRef<[u8]>) -> Vec<u8> {
    let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
    packed.write_all(content.as_ref()).unwrap();
    packed.finish().unwrap()
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// A line for each test: its id, its time, and the labels of what it covers and kills.
fn outline(suite: &SuiteFile) -> Vec<String> {
    let names = |row: &Row, labels: &[String]| {
        row.iter().map(|number| &*labels[number as usize]).collect::<Vec<_>>().join(" ")
    };
    let line = |test: &suite::SuiteTest| {
        let millis = test.millis.map_or("-".into(), |millis| millis.to_string());
        let (covers, kills) =
            (names(&test.covers, &suite.labels), names(&test.kills, &suite.mutant_labels));
        format!("{} {millis} [{covers}] [{kills}]", test.id)
    };
    suite.tests.iter().map(line).collect()
}

#[track_caller]
fn assert_refused<T>(result: Result<T, impl Display>, parts: &[&str]) {
    let Err(error) = result else { panic!("accepted, but should say {parts:?}") };
    let message = error.to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{message}\nshould say {parts:?}");
}
