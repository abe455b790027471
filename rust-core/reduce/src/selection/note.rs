//! What a user must hear about a selection, beyond its figures.

use std::fmt::{self, Display, Formatter};

use crate::Cost;
use crate::cluster::Measure;

/// Amounts of [`Cost::Time`] are in milliseconds, and of [`Cost::Count`] in tests.
#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    /// No selection that covers as much as was asked costs less.
    Optimal {
        cost: Cost,
        spent: f64,
    },
    /// No such selection costs less than `bound`.
    LowerBound {
        cost: Cost,
        spent: f64,
        bound: f64,
    },
    PinnedOverBudget {
        pinned_millis: f64,
        budget_millis: f64,
    },
    NothingFits {
        budget_millis: f64,
    },
    StartUpOverBudget {
        start_up_millis: f64,
        budget_millis: f64,
    },
    CoverOverBudget {
        cover_millis: f64,
        budget_millis: f64,
        lost: u64,
        of: u64,
    },
    Cut {
        measure: Measure,
        percent: f64,
        clusters: usize,
    },
    PresetLoses,
    ReadsKills,
    /// This many verdicts follow the previous selection, against a fresh choice.
    Held {
        verdicts: usize,
    },
}

impl Note {
    /// Whether it tells of a loss or a broken limit.
    pub fn is_warning(&self) -> bool {
        matches!(
            self,
            Note::PinnedOverBudget { .. }
                | Note::NothingFits { .. }
                | Note::StartUpOverBudget { .. }
                | Note::CoverOverBudget { .. }
                | Note::PresetLoses
        )
    }
}

impl Display for Note {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let time = |millis| amount(Cost::Time, millis);
        match *self {
            Note::Optimal { cost, spent } => {
                write!(f, "proven optimal: no cover takes less than {}", amount(cost, spent))
            }
            Note::LowerBound { cost, spent, bound } => write!(
                f,
                "not proven optimal: this cover takes {}, and the best saves at most {:.2}% of \
                 that (lower bound: {})",
                amount(cost, spent),
                (1e4 * (1.0 - bound / spent)).ceil() / 100.0,
                amount(cost, bound)
            ),
            Note::PinnedOverBudget { pinned_millis, budget_millis } => write!(
                f,
                "the pinned tests alone take {}, which passes the budget of {}; raise the budget, \
                 or pin fewer tests",
                time(pinned_millis),
                time(budget_millis)
            ),
            Note::NothingFits { budget_millis } => {
                write!(f, "no test fits the budget of {}; raise the budget", time(budget_millis))
            }
            Note::StartUpOverBudget { start_up_millis, budget_millis } => write!(
                f,
                "start-up alone takes {}, which passes the budget of {}, so the budget counts only \
                 the time in tests",
                time(start_up_millis),
                time(budget_millis)
            ),
            Note::CoverOverBudget { cover_millis, budget_millis, lost, of } => write!(
                f,
                "full coverage takes {}, which {} the budget of {}: {lost} of {of} requirements \
                 are lost",
                time(cover_millis),
                if cover_millis > budget_millis { "does not fit" } else { "is too close to" },
                time(budget_millis)
            ),
            Note::Cut { measure, percent, clusters } => write!(
                f,
                "cut the {} tree at {}%, into {}",
                measure.name(),
                (percent * 100.0).round() / 100.0,
                counted(clusters, "cluster")
            ),
            Note::PresetLoses => f.write_str(
                "the clustering paper's preset cuts lose coverage and faults on today's suites; \
                 the default strategy, balanced, loses no coverage",
            ),
            Note::ReadsKills => f.write_str(
                "cut=best reads which mutants each test kills, so it is an upper bound for \
                 studies and says nothing of other faults",
            ),
            Note::Held { verdicts } => write!(
                f,
                "kept {} of the previous selection, as a fresh choice is not clearly better",
                counted(verdicts, "verdict")
            ),
        }
    }
}

fn amount(cost: Cost, amount: f64) -> String {
    match cost {
        Cost::Count => counted(amount as usize, "test"),
        Cost::Time if amount < 10.0 => format!("{amount:.2} ms"),
        Cost::Time if amount < 1000.0 => format!("{amount:.1} ms"),
        Cost::Time => format!("{:.2} s", amount / 1000.0),
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
