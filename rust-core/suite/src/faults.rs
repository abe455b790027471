//! The mutants that the full suite kills, and which of them a reduced suite loses.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tsr_assess::stats::loss_interval;
use tsr_reduce::Row;

use crate::suite::{MutantStatus, SuiteFile, SuiteTest};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Faults {
    pub mutants: usize,
    pub sampled_from: Option<u64>,
    pub timed_out: usize,
    pub unattributed: usize,
    /// Those that a test of the full suite kills.
    pub killed: Vec<Killed>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Killed {
    pub number: u32,
    /// Its file and line.
    pub place: Option<(String, u32)>,
    pub description: String,
    /// The id of the fastest test that kills it.
    pub killer: String,
}

impl Faults {
    /// `None` if no mutants were run.
    pub fn of(file: &SuiteFile) -> Option<Faults> {
        let mutants = file.mutants? as usize;
        let mut killers: BTreeMap<u32, &SuiteTest> = BTreeMap::new();
        for test in &file.tests {
            for mutant in test.kills.iter() {
                let fastest = killers.entry(mutant).or_insert(test);
                if test.millis < fastest.millis {
                    *fastest = test;
                }
            }
        }
        let described = file.mutation.as_ref().map_or(&[][..], |mutation| &mutation.mutants);
        let killed = killers.into_iter().map(|(number, killer)| {
            let mutant = described.get(number as usize);
            let name = mutant.map(|it| &it.description).or(file.mutant_labels.get(number as usize));
            Killed {
                number,
                place: mutant.map(|mutant| (mutant.file.clone(), mutant.line)),
                description: name.cloned().unwrap_or_else(|| format!("number {number}")),
                killer: killer.id.clone(),
            }
        });
        let count = |status| described.iter().filter(|mutant| mutant.status == status).count();
        Some(Faults {
            mutants,
            sampled_from: file.mutation.as_ref().and_then(|mutation| mutation.sampled_from),
            timed_out: count(MutantStatus::TimedOut),
            unattributed: count(MutantStatus::Unattributed),
            killed: killed.collect(),
        })
    }

    /// Indices into [`Self::killed`].
    pub fn lost(&self, still_killed: &Row) -> Vec<usize> {
        (0..self.killed.len())
            .filter(|&it| !still_killed.contains(self.killed[it].number))
            .collect()
    }

    /// The 95% interval of a fault loss, if the mutants are a sample.
    pub fn interval(&self, lost_percent: f64) -> Option<(f64, f64)> {
        let sampled = self.mutants as f64 / self.sampled_from? as f64;
        loss_interval(lost_percent, self.killed.len(), sampled)
    }
}
