//! Suites to assess, and a look into what an assessment writes.

use std::collections::BTreeMap;
use std::fs;

use tempfile::TempDir;
use tsr_engine::assess::{Assessment, Candidate, Content, Host, Outcome, Scoring, Subject};
use tsr_engine::suite::{SuiteFile, SuiteTest};

pub const ADDS: &str = "p.CalcTest#adds";
pub const ADDS_AGAIN: &str = "p.CalcTest#addsAgain";
pub const DIVIDES: &str = "p.CalcTest#divides";
pub const THROWS: &str = "p.ZeroTest#throws";

/// Four tests, small enough to work out on paper.
pub fn calc() -> SuiteFile {
    serde_json::from_str::<SuiteFile>(include_str!("calc.json")).unwrap().checked().unwrap()
}

/// Tests with overlapping stretches of coverage, each killing some mutants within its stretch.
pub fn generated(name: &str, tests: u32, seed: u32) -> SuiteFile {
    let test = |number: u32| {
        let draw = |salt: u8, below: u32| {
            let bytes = [&number.to_le_bytes()[..], &seed.to_le_bytes(), &[salt]].concat();
            xxhash_rust::xxh3::xxh3_64(&bytes) as u32 % below
        };
        let start = draw(0, 8) * 20 + draw(1, 4);
        let covers = start..start + 6 + draw(2, 14);
        SuiteTest {
            id: format!("p.Test{}#case{number}", number % (5 + seed)),
            millis: Some(f64::from(1 + draw(3, 200))),
            kills: covers
                .clone()
                .filter(|requirement| requirement % 4 == 0)
                .map(|it| it / 4)
                .collect(),
            covers: covers.collect(),
            ..SuiteTest::default()
        }
    };
    let tests = (0..tests).map(test).collect();
    let suite = SuiteFile {
        version: 1,
        name: name.into(),
        requirements: 200,
        mutants: Some(50),
        tests,
        ..SuiteFile::default()
    };
    suite.checked().unwrap()
}

pub fn ids(ids: &[&str]) -> Vec<String> {
    ids.iter().map(|id| id.to_string()).collect()
}

pub fn kept(name: &str, tests: &[&str]) -> Candidate {
    Candidate::new(name, Content::Kept(ids(tests)))
}

pub fn assess(suite: SuiteFile, strategies: &[&str], candidates: Vec<Candidate>) -> Assessment {
    let strategies: Vec<_> = strategies.iter().map(|text| text.parse().unwrap()).collect();
    Assessment::new(&[Subject { suite, candidates }], &strategies, None).unwrap()
}

pub fn defaults() -> Scoring {
    Scoring::new(None, None, None).unwrap()
}

pub type Row = BTreeMap<String, String>;

pub struct Written {
    pub outcome: Outcome,
    pub folder: TempDir,
}

impl Written {
    pub fn of(assessment: &Assessment, scoring: &Scoring) -> Written {
        let folder = tempfile::tempdir().unwrap();
        Written {
            outcome: tsr_engine::assess::report(assessment, scoring, &Host::Maven, folder.path())
                .unwrap(),
            folder,
        }
    }

    pub fn file(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }

    /// The rows of a CSV file that have all of `cells`.
    pub fn rows(&self, name: &str, cells: &[&str]) -> Vec<Row> {
        let mut table = csv::Reader::from_path(self.folder.path().join(name)).unwrap();
        let rows = table.deserialize::<Row>().map(Result::unwrap);
        rows.filter(|row| cells.iter().all(|cell| row.values().any(|it| it == cell))).collect()
    }

    /// Numbers of the one row that has all of `cells`, to two places.
    #[track_caller]
    pub fn numbers<const N: usize>(
        &self,
        name: &str,
        cells: &[&str],
        columns: [&str; N],
    ) -> [f64; N] {
        let rows = self.rows(name, cells);
        assert_eq!(rows.len(), 1, "{rows:?}");
        columns.map(|column| (rows[0][column].parse::<f64>().unwrap() * 100.0).round() / 100.0)
    }

    #[track_caller]
    pub fn assert_says(&self, words: &str) {
        assert!(self.outcome.text.contains(words), "{}", self.outcome.text);
    }
}
