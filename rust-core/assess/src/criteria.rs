//! The six criteria on which a reduced suite is compared with its original.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Criterion {
    Size,
    Tests,
    Branch,
    Total,
    Mutation,
    Time,
}

impl Criterion {
    /// The order of [`Metrics`] and of [`Weights`](crate::Weights).
    pub const ALL: [Criterion; 6] =
        [Self::Size, Self::Tests, Self::Branch, Self::Total, Self::Mutation, Self::Time];

    /// Its name in tables and judgements.
    pub fn key(self) -> &'static str {
        ["size", "tests", "branch", "total", "mutation", "time"][self as usize]
    }

    pub fn label(self) -> &'static str {
        ["source size", "test count", "branch coverage", "total coverage", "mutation score", "time"]
            [self as usize]
    }

    /// From 0: the percentage of a cost that is saved, or of a benefit that is kept.
    pub(crate) fn merit(self, original: f64, reduced: f64) -> f64 {
        if original == 0.0 {
            return 0.0;
        }
        match self {
            Self::Size | Self::Tests | Self::Time => 100.0 * (1.0 - reduced / original).max(0.0),
            Self::Branch | Self::Total | Self::Mutation => 100.0 * reduced / original,
        }
    }
}

/// A suite's value for each criterion that is known, in any unit that its original shares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Metrics(pub [Option<f64>; 6]);

impl Metrics {
    pub fn get(&self, criterion: Criterion) -> Option<f64> {
        self.0[criterion as usize]
    }

    /// The mean of repeated runs.
    pub fn mean(runs: &[Metrics]) -> Metrics {
        Metrics(Criterion::ALL.map(|criterion| {
            let sum: Option<f64> = runs.iter().map(|run| run.get(criterion)).sum();
            sum.map(|sum| sum / runs.len() as f64)
        }))
    }
}
