//! Runs a strategy on a suite.

mod clustered;
mod hold;
mod note;
mod reason;
mod timed;

pub use note::Note;
pub use reason::Reason;

use self::hold::{Terms, hold};
use self::reason::reasons;
use crate::cluster::{self, Dendrogram};
use crate::problem::{Basket, NANOS_PER_MILLI, Problem};
use crate::strategy::{Algorithm, Method, Order};
use crate::{Cost, Strategy, Suite, cover, prioritize};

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
    Chooser::after(suite, previous)?.select(strategy, None)
}

/// A suite that is prepared once, for any number of strategies.
pub struct Chooser<'a> {
    suite: &'a Suite,
    previous: Option<&'a [Option<bool>]>,
    problem: Problem,
    orders: prioritize::Orders,
}

impl<'a> Chooser<'a> {
    pub fn new(suite: &'a Suite) -> Result<Self, Error> {
        Self::after(suite, None)
    }

    fn after(suite: &'a Suite, previous: Option<&'a [Option<bool>]>) -> Result<Self, Error> {
        let problem = Problem::new(suite, previous)?;
        Ok(Chooser { suite, previous, problem, orders: Default::default() })
    }

    /// Given a `tree`, `cluster` cuts that and builds none of its own.
    pub fn select(
        &self,
        strategy: &Strategy,
        tree: Option<&Dendrogram>,
    ) -> Result<Selection, Error> {
        let Chooser { suite, previous, ref problem, ref orders } = *self;
        let mut run = Run { suite, previous, basket: Basket::pinned(problem), notes: Vec::new() };
        let (chosen, lost) = match strategy.method {
            Method::Balanced { extra } => {
                run.balanced(extra)?;
                (Reason::SecondCheck, Reason::OverBudget)
            }
            Method::Budget(budget) => {
                run.budget(budget)?;
                (Reason::SecondCheck, Reason::OverBudget)
            }
            Method::Cluster(options) => {
                run.cluster(options, tree)?;
                (Reason::LargestOfCluster, Reason::InKeptCluster)
            }
            Method::Cover { algorithm, cost, coverage } => {
                run.cover(algorithm, cost, problem.target(coverage));
                (Reason::AddsCoverage, Reason::PastTarget)
            }
            Method::Prioritize { order, drop } => {
                run.prioritize(order, orders.get(&run.basket, order, strategy.seed), drop);
                (Reason::EarlyInOrder, Reason::LateInOrder)
            }
        };
        let kept = run.basket.verdicts();
        Ok(Selection { reasons: reasons(suite, &kept, chosen, lost), kept, notes: run.notes })
    }
}

struct Run<'a> {
    suite: &'a Suite,
    previous: Option<&'a [Option<bool>]>,
    basket: Basket<'a>,
    notes: Vec<Note>,
}

impl<'a> Run<'a> {
    fn cover(&mut self, algorithm: Algorithm, cost: Cost, target: u64) {
        let bound = cover::cover(&mut self.basket, algorithm, cost, target);
        // A count has no noise, so a held cover must be as small as the optimum.
        let exact = bound.is_some() && cost == Cost::Count;
        let limit = if exact { self.basket.spent(cost) } else { f64::INFINITY };
        self.hold(Terms { cost, target, limit, redundancy: None });

        let Some(bound) = bound.filter(|_| self.basket.units().next().is_some()) else { return };
        let unit = if cost == Cost::Time { NANOS_PER_MILLI } else { 1.0 };
        let (spent, bound) = (self.basket.spent(cost) / unit, bound / unit);
        self.notes.push(if spent <= bound {
            Note::Optimal { cost, spent }
        } else {
            Note::LowerBound { cost, spent, bound }
        });
    }

    fn prioritize(&mut self, order: Order, units: Vec<u32>, drop: f64) {
        prioritize::keep_head(&mut self.basket, units, drop);
        // Times settle ties, and in this order one tie changes all that follows.
        if order == Order::Additional {
            let (target, limit) = (self.basket.covered(), self.basket.spent(Cost::Count));
            self.hold(Terms { cost: Cost::Count, target, limit, redundancy: Some(0.99) });
        }
    }

    fn hold(&mut self, terms: Terms) {
        self.settle_on(hold(&self.basket, terms));
    }

    fn settle_on(&mut self, held: Basket<'a>) {
        let pairs = held.verdicts().into_iter().zip(self.basket.verdicts());
        let verdicts = pairs.filter(|(held, fresh)| held != fresh).count();
        self.notes.extend((verdicts > 0).then_some(Note::Held { verdicts }));
        self.basket = held;
    }
}
