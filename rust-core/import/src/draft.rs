//! A suite while it is gathered from named tests, requirements and faults.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::filter::{self, Filter};
use super::{Error, Imported, unpacked_name};
use tsr_base::words::{counted, shortened};
use tsr_suite::suite::labels::Labels;
use tsr_suite::suite::limits::{self, Limit};
use tsr_suite::suite::{self, SuiteFile, SuiteTest, VERSION};

pub struct Draft<'a> {
    input: &'a Path,
    filter: &'a Filter,
    tests: Vec<Gathered>,
    positions: HashMap<String, usize>,
    requirements: Labels,
    faults: Labels,
    test_code: Option<String>,
    pub notes: Vec<String>,
}

#[derive(Default)]
struct Gathered {
    millis: Option<f64>,
    covers: Vec<u32>,
    kills: Vec<u32>,
}

impl<'a> Draft<'a> {
    pub fn new(input: &'a Path, filter: &'a Filter) -> Self {
        Draft {
            input,
            filter,
            tests: Vec::new(),
            positions: HashMap::new(),
            requirements: Labels::default(),
            faults: Labels::default(),
            test_code: None,
            notes: Vec::new(),
        }
    }

    pub fn test_count(&self) -> usize {
        self.tests.len()
    }

    pub fn find(&self, id: &str) -> Option<usize> {
        self.positions.get(&*composed(id)).copied()
    }

    /// Finds or adds a test. They are numbered from 0 as they come.
    pub fn test(&mut self, id: &str) -> Result<usize, Error> {
        if let Some(test) = self.find(id) {
            return Ok(test);
        }
        if self.tests.len() == limits::TESTS {
            return Err(self.past(Limit::Tests));
        }
        self.positions.insert(composed(id).into(), self.tests.len());
        self.tests.push(Gathered::default());
        Ok(self.tests.len() - 1)
    }

    pub fn millis(&mut self, test: usize) -> &mut Option<f64> {
        &mut self.tests[test].millis
    }

    /// All runs of a test count as one.
    pub fn add_millis(&mut self, test: usize, millis: f64) {
        *self.millis(test).get_or_insert(0.0) += millis;
    }

    pub fn note_joined(&mut self, runs: usize) {
        if runs > self.tests.len() {
            let repeats = counted(runs - self.tests.len(), "run");
            self.notes.push(format!("joined {repeats} to an earlier run of the same test"));
        }
    }

    /// Whether coverage of this class or file counts.
    pub fn admits_code(&mut self, name: &str) -> bool {
        let admitted = self.filter.admits(name);
        if admitted && self.test_code.is_none() && filter::looks_like_test_code(name) {
            self.test_code = Some(shortened(name));
        }
        admitted
    }

    /// Adds a requirement of code that was admitted.
    pub fn cover_admitted(&mut self, test: usize, requirement: &str) -> Result<(), Error> {
        self.tests[test].covers.push(self.requirements.number(&composed(requirement)));
        self.check_room(self.requirements.count())
    }

    pub fn cover(&mut self, test: usize, requirement: &str) -> Result<(), Error> {
        if self.filter.admits(requirement) {
            self.cover_admitted(test, requirement)
        } else {
            Ok(())
        }
    }

    pub fn kill(&mut self, test: usize, fault: &str) -> Result<(), Error> {
        self.tests[test].kills.push(self.faults.number(&composed(fault)));
        self.check_room(self.faults.count())
    }

    /// Counts a requirement, whether or not a test covers it.
    pub fn list_requirement(&mut self, requirement: &str) {
        if self.filter.admits(requirement) {
            self.requirements.number(&composed(requirement));
        }
    }

    /// Counts a fault, whether or not a test finds it.
    pub fn list_fault(&mut self, fault: &str) {
        self.faults.number(&composed(fault));
    }

    pub fn check_room(&self, labels: usize) -> Result<(), Error> {
        if labels > limits::LABELS { Err(self.past(Limit::Labels)) } else { Ok(()) }
    }

    fn past(&self, limit: Limit) -> Error {
        suite::Error::TooLarge { path: self.input.into(), limit }.into()
    }

    pub fn finish(mut self) -> Result<Imported, Error> {
        let path = self.input.to_owned();
        if self.tests.is_empty() {
            return Err(Error::NoTests { path });
        }
        if self.tests.iter().all(|test| test.covers.is_empty()) {
            let remedy = if self.filter.is_set() {
                "check that --include and --exclude leave some code in"
            } else {
                "check that it holds coverage, in the format that --from names"
            };
            return Err(Error::NoCoverage { path, remedy });
        }
        self.note_gaps();
        let (labels, requirement_numbers) = self.requirements.sorted();
        let (mutant_labels, fault_numbers) = self.faults.sorted();
        let mut ids: Vec<(usize, String)> =
            self.positions.into_iter().map(|(id, n)| (n, id)).collect();
        ids.sort_unstable();
        let tests = ids.into_iter().zip(self.tests).map(|((_, id), test)| SuiteTest {
            id,
            millis: test.millis,
            covers: test.covers.iter().map(|&n| requirement_numbers[n as usize]).collect(),
            kills: test.kills.iter().map(|&n| fault_numbers[n as usize]).collect(),
            ..SuiteTest::default()
        });
        let file_name = unpacked_name(&path);
        let suite = SuiteFile {
            version: VERSION,
            name: file_name.rsplit_once('.').map_or(&*file_name, |(stem, _)| stem).into(),
            requirements: labels.len() as u64,
            tests: tests.collect(),
            labels,
            mutant_labels,
            ..SuiteFile::default()
        };
        let suite = suite.checked().map_err(|flaw| suite::Error::Invalid { path, flaw })?;
        Ok(Imported { suite, notes: self.notes })
    }

    fn note_gaps(&mut self) {
        let blind = self.tests.iter().filter(|test| test.covers.is_empty()).count();
        if blind > 0 {
            self.notes.push(format!(
                "no coverage for {}; a strategy may drop such a test unless you pin it",
                counted(blind, "test")
            ));
        }
        if let Some(name) = &self.test_code {
            self.notes.push(format!(
                "{name} looks like test code; a test is never redundant while its own body counts, \
                 so leave test code out with --exclude"
            ));
        }
    }
}

/// macOS spells `é` as two characters, and most other systems as one.
fn composed(name: &str) -> Cow<'_, str> {
    if name.is_ascii() { name.into() } else { name.nfc().collect::<String>().into() }
}
