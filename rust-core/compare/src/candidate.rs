//! What an assessment is asked to compare, besides strategies.

use tsr_suite::suite::SuiteFile;

/// One project. Several make a study.
#[derive(Clone, Debug)]
pub struct Subject {
    pub suite: SuiteFile,
    pub candidates: Vec<Candidate>,
}

/// A reduced suite that was made elsewhere.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub name: String,
    pub content: Content,
    /// Whether builds run it today, so that its broken floor fails the assessment.
    pub in_use: bool,
    /// What to do if it is recommended.
    pub adoption: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Content {
    /// The ids of the tests to keep.
    Kept(Vec<String>),
    /// Ids, the most important first. It is cut at five points, and tests that it omits are kept.
    Ordering(Vec<String>),
    /// Rewritten or generated tests, run on the same classes and the same mutants.
    Suite(Box<SuiteFile>),
    /// Why the tool gave no suite.
    Failed(String),
}

impl Candidate {
    pub fn new(name: impl Into<String>, content: Content) -> Self {
        Candidate { name: name.into(), content, in_use: false, adoption: None }
    }
}
