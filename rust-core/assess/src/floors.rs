//! The losses that a recommended suite must stay within.
//!
//! The score alone would not do: where time counts most, an empty suite beats the untouched one.

use std::fmt;

/// The largest acceptable losses, in percent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Floors {
    pub coverage_loss: f64,
    pub fault_loss: f64,
}

impl Default for Floors {
    fn default() -> Self {
        Floors { coverage_loss: 1.0, fault_loss: 2.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Breach {
    /// "coverage" or "faults".
    pub of: &'static str,
    pub lost: f64,
    pub allowed: f64,
}

/// Losing 1 of 100 computes to a little over 1%, and must not break a floor of 1.
const ROUNDING: f64 = 1e-9;

impl Floors {
    /// The floors that these losses break. Faults that were not measured break none.
    pub fn breaches(&self, coverage_lost: f64, faults_lost: Option<f64>) -> Vec<Breach> {
        [
            ("coverage", Some(coverage_lost), self.coverage_loss),
            ("faults", faults_lost, self.fault_loss),
        ]
        .into_iter()
        .filter_map(|(of, lost, allowed)| Some(Breach { of, lost: lost?, allowed }))
        .filter(|breach| breach.lost > breach.allowed + ROUNDING)
        .collect()
    }
}

impl fmt::Display for Breach {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Breach { of, lost, allowed } = self;
        write!(out, "{lost:.2}% of {of} lost, where {allowed}% is allowed")
    }
}
