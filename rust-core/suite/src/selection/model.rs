//! The fields of `selection.json`. Within a version they are only ever added to.

use std::ops::Not;

use serde::{Deserialize, Serialize};
use tsr_reduce::{Selection, Strategy, Suite};

use super::GENERATED;
pub use crate::figures::Figures;
use crate::suite::{self, Pin, SuiteFile};
use tsr_base::words::percent;

pub const VERSION: u32 = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SelectionFile {
    #[serde(default)]
    pub about: String,
    pub version: u32,
    pub strategy: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub granularity: Option<String>,
    /// `tsr.minSaving`, if that applied.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub min_saving_millis: f64,
    pub figures: Figures,
    pub verified: bool,
    /// Whether it was made with `tsr.skipVerify`, and so trims though it is not verified.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub skip_verify: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub measured: Option<Measured>,
    /// Sorted by id.
    pub tests: Vec<TestVerdict>,
}

/// Wall times of the full and the reduced run, both under JaCoCo.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Measured {
    pub full_millis: f64,
    pub reduced_millis: f64,
    /// How far their difference may be off. 0 if that is not known.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub noise_millis: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TestVerdict {
    pub id: String,
    pub verdict: Verdict,
    pub reason: Reason,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    /// Whether it cannot run without other tests.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub tied: bool,
}

/// Why a test is kept or dropped. The file holds it as a sentence.
#[derive(Clone, Debug, PartialEq, derive_more::Display, Serialize, Deserialize)]
#[serde(from = "Pin", into = "String")]
pub enum Reason {
    Pinned(Pin),
    /// What the strategy or the user said, which nothing acts on.
    Other(String),
}

impl From<Pin> for Reason {
    fn from(pin: Pin) -> Reason {
        match pin {
            Pin::Other(words) => Reason::Other(words),
            pin => Reason::Pinned(pin),
        }
    }
}

impl From<Reason> for String {
    fn from(reason: Reason) -> String {
        reason.to_string()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Keep,
    Drop,
}

impl Measured {
    /// The share of their time by which any two runs of one build differ.
    pub const LEAST_NOISE: f64 = 0.03;

    pub fn saved_millis(self) -> f64 {
        (self.full_millis - self.reduced_millis).max(0.0)
    }

    /// In percent, here and below.
    pub fn saving(self) -> f64 {
        percent(self.saved_millis(), self.full_millis)
    }

    pub fn noise(self) -> f64 {
        percent(self.noise_millis, self.full_millis)
    }

    pub fn is_noise(self) -> bool {
        self.saved_millis() <= self.noise_millis
    }
}

fn is_zero(millis: &f64) -> bool {
    *millis == 0.0
}

/// Why the test at `index` is kept or dropped.
pub fn reason(file: &SuiteFile, selection: &Selection, index: usize) -> String {
    Reason::of(file, selection, index).to_string()
}

impl Reason {
    fn of(file: &SuiteFile, selection: &Selection, index: usize) -> Reason {
        let chosen = || Reason::Other(selection.reasons[index].to_string());
        file.tests[index].pinned.clone().map_or_else(chosen, Reason::from)
    }
}

impl TestVerdict {
    pub fn dropped(&self) -> bool {
        self.verdict == Verdict::Drop
    }

    pub fn pinned(&self) -> Option<&Pin> {
        match &self.reason {
            Reason::Pinned(pin) => Some(pin),
            Reason::Other(_) => None,
        }
    }

    pub fn pin(&mut self, pin: Pin) {
        self.verdict = Verdict::Keep;
        self.reason = pin.into();
        self.tags.clear();
        self.tied = false;
    }
}

impl SelectionFile {
    pub fn new(
        file: &SuiteFile,
        suite: &Suite,
        strategy: &Strategy,
        selection: &Selection,
    ) -> SelectionFile {
        let verdict = |index: usize| {
            let (record, dropped) = (&file.tests[index], !selection.kept[index]);
            TestVerdict {
                id: record.id.clone(),
                verdict: if dropped { Verdict::Drop } else { Verdict::Keep },
                reason: Reason::of(file, selection, index),
                tags: if dropped { record.tags.clone() } else { Vec::new() },
                tied: dropped && !suite.tests[index].needs.is_empty(),
            }
        };
        SelectionFile {
            about: GENERATED.into(),
            version: VERSION,
            strategy: strategy.to_string(),
            granularity: None,
            min_saving_millis: 0.0,
            figures: Figures::of(suite, &selection.kept),
            verified: false,
            skip_verify: false,
            measured: None,
            tests: (0..file.tests.len()).map(verdict).collect(),
        }
    }

    /// The default stands in for a strategy that only a later release knows.
    pub fn strategy(&self) -> Strategy {
        self.strategy.parse().unwrap_or_default()
    }

    /// The suite that it was chosen from, at its granularity.
    pub fn suite(&self, file: &SuiteFile) -> Result<Suite, suite::Error> {
        let granularity = self.granularity.as_ref().and_then(|name| name.parse().ok());
        file.to_suite(granularity, &self.strategy())
    }

    pub fn kept(&self) -> Vec<bool> {
        self.tests.iter().map(|test| !test.dropped()).collect()
    }

    pub fn dropped_ids(&self) -> impl Iterator<Item = &str> {
        self.tests.iter().filter(|test| test.dropped()).map(|test| test.id.as_str())
    }

    pub fn find(&self, id: &str) -> Option<&TestVerdict> {
        let index = self.tests.binary_search_by(|test| test.id.as_str().cmp(id)).ok()?;
        Some(&self.tests[index])
    }

    /// Whether builds may drop its tests.
    pub fn trims(&self) -> bool {
        self.verified || self.skip_verify
    }
}
