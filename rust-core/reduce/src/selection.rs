//! Runs a strategy on a suite.

use crate::cluster::{Clustered, Cut, Ties};
use crate::hold::{Terms, hold};
use crate::problem::{Basket, NANOS_PER_MILLI, Problem, nanos};
use crate::reason::reasons;
use crate::refill::Refill;
use crate::strategy::{Algorithm, Method};
use crate::{Cost, Note, Reason, Strategy, Suite, cluster, cover, prioritize};

/// Where the cover does not fit a budget, the percentage of the requirements that the previous
/// selection may lose beyond a fresh one.
const HELD_BUDGET_LOSS: f64 = 2.0;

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
    let mut run = Run { suite, previous, basket: Basket::pinned(&problem), notes: Vec::new() };
    let (chosen, lost) = match strategy.method {
        Method::Balanced { extra } => {
            run.balanced(extra)?;
            (Reason::SecondCheck, Reason::OverBudget)
        }
        Method::Budget(budget) => {
            run.budget(budget.millis(problem.full_nanos / NANOS_PER_MILLI))?;
            (Reason::SecondCheck, Reason::OverBudget)
        }
        Method::Cluster(options) => {
            run.cluster(options)?;
            (Reason::LargestOfCluster, Reason::InKeptCluster)
        }
        Method::Cover { algorithm, cost, coverage } => {
            run.cover(algorithm, cost, problem.target(coverage));
            (Reason::AddsCoverage, Reason::PastTarget)
        }
        Method::Prioritize { order, drop } => {
            prioritize::keep_head(&mut run.basket, order, drop, strategy.seed);
            (Reason::EarlyInOrder, Reason::LateInOrder)
        }
    };
    let kept = run.basket.verdicts();
    Ok(Selection { reasons: reasons(suite, &kept, chosen, lost), kept, notes: run.notes })
}

struct Run<'a> {
    suite: &'a Suite,
    previous: Option<&'a [Option<bool>]>,
    basket: Basket<'a>,
    notes: Vec<Note>,
}

impl Run<'_> {
    fn balanced(&mut self, extra: f64) -> Result<(), Error> {
        let problem = self.basket.problem;
        let target = problem.coverable;
        cover::cover(&mut self.basket, Algorithm::Optimal, Cost::Time, target);
        // With nothing to spend, free tests stay out too, and the result is the bare cover.
        if extra > 0.0 {
            let limit = self.basket.spent(Cost::Time) + problem.full_nanos * (extra / 100.0);
            Refill::new(self.suite, problem)?.fill(&mut self.basket, limit);
        }
        self.hold(Terms { cost: Cost::Time, target, limit: f64::INFINITY, refills: extra > 0.0 });
        Ok(())
    }

    fn budget(&mut self, budget_millis: f64) -> Result<(), Error> {
        let problem = self.basket.problem;
        let (limit, of) = (nanos(budget_millis), problem.coverable);
        let mut full = self.basket.clone();
        cover::cover(&mut full, Algorithm::Optimal, Cost::Time, of);
        let cover_millis = full.spent(Cost::Time) / NANOS_PER_MILLI;
        let fits = full.spent(Cost::Time) <= limit;
        if fits {
            self.basket = full;
        }
        Refill::new(self.suite, problem)?.fill(&mut self.basket, limit);
        let spared = if fits { 0 } else { problem.target(HELD_BUDGET_LOSS) };
        let target = self.basket.covered().saturating_sub(spared);
        self.hold(Terms { cost: Cost::Time, target, limit, refills: true });

        let (spent, lost) = (self.basket.spent(Cost::Time), of - self.basket.covered());
        if self.basket.units().next().is_none() {
            self.notes.extend((problem.tests > 0).then_some(Note::NothingFits { budget_millis }));
        } else if spent > limit {
            let pinned_millis = spent / NANOS_PER_MILLI;
            self.notes.push(Note::PinnedOverBudget { pinned_millis, budget_millis });
        }
        if lost > 0 {
            self.notes.push(Note::CoverOverBudget { cover_millis, budget_millis, lost, of });
        }
        Ok(())
    }

    fn cover(&mut self, algorithm: Algorithm, cost: Cost, target: u64) {
        let bound = cover::cover(&mut self.basket, algorithm, cost, target);
        // A count has no noise, so a held cover must be as small as the optimum.
        let exact = bound.is_some() && cost == Cost::Count;
        let limit = if exact { self.basket.spent(cost) } else { f64::INFINITY };
        self.hold(Terms { cost, target, limit, refills: false });

        let Some(bound) = bound.filter(|_| self.basket.units().next().is_some()) else { return };
        let unit = if cost == Cost::Time { NANOS_PER_MILLI } else { 1.0 };
        let (spent, bound) = (self.basket.spent(cost) / unit, bound / unit);
        self.notes.push(if spent <= bound {
            Note::Optimal { cost, spent }
        } else {
            Note::LowerBound { cost, spent, bound }
        });
    }

    fn cluster(&mut self, options: cluster::Options) -> Result<(), Error> {
        let Clustered { representatives, cut_percent, .. } = cluster::select(self.suite, &options)?;
        let mut keepers = representatives.clone();
        // `best` has checked the kills of just these tests, and `random` must stay a fair draw.
        if options.ties == Ties::Stable && options.cut != Cut::Best {
            let claim = |index: u32| {
                let test = &self.suite.tests[index as usize];
                let was_kept = self.previous.is_some_and(|v| v[index as usize] == Some(true));
                (test.covers.len(), test.pinned, was_kept)
            };
            for (test, &cluster) in (0..).zip(&representatives) {
                if claim(test) > claim(keepers[cluster as usize]) {
                    keepers[cluster as usize] = test;
                }
            }
        }
        let is_kept = |&test: &u32| keepers[representatives[test as usize] as usize] == test;
        let problem = self.basket.problem;
        self.basket
            .extend(problem.all().filter(|&unit| problem.unit(unit).tests.iter().any(is_kept)));

        let clusters = (0..problem.tests as u32).filter(is_kept).count();
        self.notes.push(Note::Cut { measure: options.measure, percent: cut_percent, clusters });
        self.notes.extend(match options.cut {
            Cut::Preset => Some(Note::PresetLoses),
            Cut::Best => Some(Note::ReadsKills),
            Cut::Percent(_) | Cut::Loss(_) => None,
        });
        Ok(())
    }

    fn hold(&mut self, terms: Terms) {
        if self.previous.is_some_and(|verdicts| verdicts.iter().any(Option::is_some)) {
            let fresh = self.basket.verdicts();
            self.basket = hold(&self.basket, terms);
            let verdicts =
                self.basket.verdicts().iter().zip(fresh).filter(|(a, b)| *a != b).count();
            self.notes.extend((verdicts > 0).then_some(Note::Held { verdicts }));
        }
    }
}
