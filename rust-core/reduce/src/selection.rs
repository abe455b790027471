//! Runs a strategy on a suite.

use crate::cover::{greedy, hgs};
use crate::problem::{Basket, NANOS_PER_MILLI, Problem, nanos};
use crate::reason::reasons;
use crate::refill::Refill;
use crate::strategy::{Algorithm, Method};
use crate::{Cost, Note, Reason, Strategy, Suite, cluster};

#[derive(Clone, Debug, PartialEq)]
pub struct Selection {
    /// The verdict of each test of the suite.
    pub kept: Vec<bool>,
    pub reasons: Vec<Reason>,
    pub notes: Vec<Note>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Cluster(#[from] cluster::Error),
    #[error("the previous selection has {verdicts} verdicts for {tests} tests; give one for each")]
    PreviousMismatch { verdicts: usize, tests: usize },
    #[error("{0} is not built yet")]
    NotBuilt(Strategy),
}

/// Chooses the tests to keep.
///
/// `previous` has each test's verdict in the last selection by the same strategy, or `None` for a
/// new test.
pub fn select(
    suite: &Suite,
    strategy: &Strategy,
    previous: Option<&[Option<bool>]>,
) -> Result<Selection, Error> {
    if let Some(verdicts) = previous.map(<[_]>::len).filter(|&len| len != suite.tests.len()) {
        return Err(Error::PreviousMismatch { verdicts, tests: suite.tests.len() });
    }
    let problem = Problem::new(suite, previous);
    let mut basket = Basket::pinned(&problem);
    let (chosen, lost) = match strategy.method {
        Method::Cover { algorithm: Algorithm::Greedy, cost, coverage } => {
            greedy::cover(&mut basket, cost, problem.target(coverage));
            (Reason::AddsCoverage, Reason::PastTarget)
        }
        Method::Cover { algorithm: Algorithm::Hgs, cost, coverage } => {
            hgs::cover(&mut basket, cost, problem.target(coverage));
            (Reason::AddsCoverage, Reason::PastTarget)
        }
        Method::Balanced { extra } => {
            greedy::cover(&mut basket, Cost::Time, problem.coverable);
            let limit = basket.spent(Cost::Time) + problem.full_nanos * extra / 100.0;
            Refill::new(suite, &problem)?.fill(&mut basket, limit);
            (Reason::SecondCheck, Reason::OverBudget)
        }
        Method::Budget(budget) => {
            let limit = nanos(budget.millis(problem.full_nanos / NANOS_PER_MILLI));
            Refill::new(suite, &problem)?.fill(&mut basket, limit);
            (Reason::SecondCheck, Reason::OverBudget)
        }
        Method::Cluster(options) => {
            let kept = cluster::select(suite, &options)?.kept;
            let is_kept = |&unit: &u32| problem.unit(unit).tests.iter().any(|&t| kept[t as usize]);
            basket.extend(problem.all().filter(is_kept));
            (Reason::LargestOfCluster, Reason::InKeptCluster)
        }
        _ => return Err(Error::NotBuilt(strategy.clone())),
    };
    let kept = basket.verdicts();
    Ok(Selection { reasons: reasons(suite, &kept, chosen, lost), kept, notes: Vec::new() })
}
