//! A way of choosing tests, in the one spelling that the CLI, Maven and Gradle share:
//! `name:key=value:key=value`.

mod error;
mod parse;
mod spell;
mod words;

pub use error::StrategyError;
pub use parse::millis_in;

use crate::{Suite, cluster};

/// A method and its settings. Make one with [`str::parse`].
#[derive(Clone, Debug, PartialEq)]
pub struct Strategy {
    pub(crate) method: Method,
    pub(crate) seed: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Method {
    /// `extra` is a percentage of the full suite's time.
    Balanced {
        extra: f64,
    },
    Budget(Budget),
    Cluster(cluster::Options),
    /// `coverage` is a percentage of what the full suite covers.
    Cover {
        algorithm: Algorithm,
        cost: Cost,
        coverage: f64,
    },
    /// `drop` is a percentage of the tests.
    Prioritize {
        order: Order,
        drop: f64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Budget {
    Percent(f64),
    Millis(f64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Algorithm {
    Greedy,
    Hgs,
    DelayedGreedy,
    TwoOptimal,
    Optimal,
}

/// What a cover tries to keep low.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cost {
    Count,
    Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Order {
    Additional,
    Total,
    Random,
    RandomSearch,
}

const DEFAULT_EXTRA: f64 = 5.0;
const DEFAULT_BUDGET: Budget = Budget::Percent(25.0);
const DEFAULT_LOSS: f64 = 5.0;
const DEFAULT_DROP: f64 = 25.0;
const FULL_COVERAGE: f64 = 100.0;

impl Budget {
    pub(crate) fn millis(self, full_millis: f64) -> f64 {
        match self {
            Budget::Percent(percent) => full_millis * (percent / 100.0),
            Budget::Millis(millis) => millis,
        }
    }
}

impl Algorithm {
    fn default_cost(self) -> Cost {
        if self == Algorithm::Optimal { Cost::Time } else { Cost::Count }
    }
}

impl Default for Strategy {
    fn default() -> Self {
        Strategy { method: Method::Balanced { extra: DEFAULT_EXTRA }, seed: 0 }
    }
}

impl Strategy {
    pub fn is_cluster(&self) -> bool {
        self.cluster_options().is_some()
    }

    pub fn cluster_options(&self) -> Option<cluster::Options> {
        if let Method::Cluster(options) = self.method { Some(options) } else { None }
    }

    /// The time that `budget` allows `suite`; `None` for every other strategy.
    pub fn budget_millis(&self, suite: &Suite) -> Option<f64> {
        let Method::Budget(budget) = self.method else { return None };
        Some(budget.millis(suite.full_millis()))
    }

    /// Whether the kept tests may cover less than the full suite.
    pub fn may_lose_coverage(&self) -> bool {
        match self.method {
            Method::Balanced { .. } => false,
            Method::Cover { coverage, .. } => coverage < FULL_COVERAGE,
            Method::Budget(_) | Method::Cluster(_) | Method::Prioritize { .. } => true,
        }
    }
}
