//! `balanced` and `budget`: the fastest cover, then as many second checks as the time allows.

use super::hold::{Terms, changes, hold};
use super::{Error, Note, Run};
use crate::problem::{NANOS_PER_MILLI, nanos};
use crate::refill::Refill;
use crate::strategy::{Algorithm, Budget};
use crate::{Cost, cover};

/// The share of a fresh selection's redundancy that a held one must have.
const LEAST_REDUNDANCY: f64 = 0.95;
/// The percentage of the requirements that a held selection may lose beyond a fresh one, where the
/// cover does not clearly fit the budget.
const MOST_EXTRA_LOSS: f64 = 5.0;
/// Covers that take this many budgets fit in one recording and not in the next.
const CLOSE_CALL: std::ops::Range<f64> = 0.6..1.6;
/// The share of the verdicts that may change to regain full coverage in a close call.
const MOST_CHANGES: f64 = 0.01;

impl Run<'_> {
    pub(super) fn balanced(&mut self, extra: f64) -> Result<(), Error> {
        let problem = self.basket.problem;
        let target = problem.coverable;
        // With nothing to spend, free tests stay out too, and the result is the bare cover.
        let (_, refill) = rayon::join(
            || cover::cover(&mut self.basket, Algorithm::Optimal, Cost::Time, target),
            || (extra > 0.0).then(|| Refill::new(self.suite, problem)),
        );
        if let Some(refill) = refill {
            let limit = self.basket.spent(Cost::Time) + problem.full_nanos * (extra / 100.0);
            refill?.fill(&mut self.basket, limit);
        }
        let redundancy = (extra > 0.0).then_some(LEAST_REDUNDANCY);
        self.hold(Terms { cost: Cost::Time, target, limit: f64::INFINITY, redundancy });
        Ok(())
    }

    pub(super) fn budget(&mut self, budget: Budget) -> Result<(), Error> {
        let problem = self.basket.problem;
        let budget_millis = self.spendable(budget);
        let (limit, of) = (nanos(budget_millis), problem.coverable);
        let mut full = self.basket.clone();
        cover::cover(&mut full, Algorithm::Optimal, Cost::Time, of);
        let cover_millis = full.spent(Cost::Time) / NANOS_PER_MILLI;
        if full.spent(Cost::Time) <= limit {
            self.basket = full;
        }
        Refill::new(self.suite, problem)?.fill(&mut self.basket, limit);
        self.hold_within(limit, cover_millis / budget_millis);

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

    /// A budget that start-up alone would use up is spent on the time in tests instead.
    fn spendable(&mut self, budget: Budget) -> f64 {
        let problem = self.basket.problem;
        let full_millis = problem.full_nanos / NANOS_PER_MILLI;
        let start_up_millis = problem.start_up_nanos() / NANOS_PER_MILLI;
        let budget_millis = budget.millis(full_millis);
        if budget_millis == 0.0 || start_up_millis < budget_millis {
            return budget_millis;
        }
        self.notes.push(Note::StartUpOverBudget { start_up_millis, budget_millis });
        start_up_millis + budget.millis(full_millis - start_up_millis)
    }

    /// A fresh choice is quite another on each side of the point where the cover fits. Near that
    /// point, the previous selection need not follow it across.
    fn hold_within(&mut self, limit: f64, cover_in_budgets: f64) {
        let (fresh, problem) = (&self.basket, self.basket.problem);
        let is_close = CLOSE_CALL.contains(&cover_in_budgets);
        let redundancy = Some(if is_close { LEAST_REDUNDANCY.powi(4) } else { LEAST_REDUNDANCY });
        let covering = |target| hold(fresh, Terms { cost: Cost::Time, target, limit, redundancy });
        let whole =
            (fresh.covered() == problem.coverable).then(|| covering(problem.coverable)).filter(
                |held| !is_close || changes(held) as f64 <= MOST_CHANGES * problem.tests as f64,
            );
        let lesser = fresh.covered().saturating_sub(problem.target(MOST_EXTRA_LOSS));
        self.settle_on(whole.unwrap_or_else(|| covering(lesser)));
    }
}
