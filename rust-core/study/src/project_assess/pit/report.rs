//! PIT's `mutations.xml`.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use serde::Deserialize;
use tsr_base::files::FileError;
use tsr_suite::suite::{Mutant, MutantStatus};

use crate::project_assess::Error;

#[derive(Default, Deserialize)]
pub struct Report {
    #[serde(default, rename = "mutation")]
    pub mutants: Vec<Reported>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Reported {
    #[serde(rename = "@status")]
    status: String,
    source_file: String,
    mutated_class: String,
    mutated_method: String,
    method_description: String,
    line_number: u32,
    mutator: String,
    indexes: Indexes,
    pub killing_tests: String,
    description: String,
}

#[derive(Deserialize)]
struct Indexes {
    index: Vec<u32>,
}

impl Report {
    /// PIT writes none if there is nothing to mutate.
    pub fn read(folder: &Path) -> Result<Report, Error> {
        let path = folder.join("mutations.xml");
        if !path.exists() {
            return Ok(Report::default());
        }
        let file = File::open(&path).map_err(FileError::reading(&path))?;
        quick_xml::de::from_reader(BufReader::new(file))
            .map_err(|source| Error::PitReport { path, source })
    }

    pub fn reached_any(&self) -> bool {
        self.mutants.iter().any(|mutant| mutant.status != "NO_COVERAGE")
    }
}

impl Reported {
    /// Tells the mutant from all others, in every run on the same classes. `SampleFilter` builds it too.
    pub fn key(&self) -> String {
        let Reported { mutated_class, mutated_method, method_description, mutator, .. } = self;
        let index = self.indexes.index.first().unwrap_or(&0);
        format!("{mutated_class} {mutated_method}{method_description} {mutator} {index}")
    }

    /// Program order.
    pub fn place(&self) -> (String, u32, String) {
        (self.mutated_class.clone(), self.line_number, self.key())
    }

    /// `attributed` says whether some test is known to kill it.
    pub fn mutant(&self, attributed: bool) -> Mutant {
        let status = match self.status.as_str() {
            "KILLED" if attributed => MutantStatus::Killed,
            "KILLED" | "MEMORY_ERROR" | "RUN_ERROR" => MutantStatus::Unattributed,
            "TIMED_OUT" => MutantStatus::TimedOut,
            _ => MutantStatus::Survived,
        };
        let package = self.mutated_class.rfind('.').map_or("", |dot| &self.mutated_class[..=dot]);
        Mutant {
            class: self.mutated_class.clone(),
            file: format!("{}{}", package.replace('.', "/"), self.source_file),
            line: self.line_number,
            description: self.description.clone(),
            status,
        }
    }
}
