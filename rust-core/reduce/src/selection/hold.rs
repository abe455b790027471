//! Keeps the previous verdicts unless a fresh choice is clearly better.
//!
//! Times vary severalfold between recordings, and a fresh choice follows every wobble: it even
//! looks faster than it is, having picked the tests that happened to run fast. So the result
//! starts from the previous selection and moves towards the fresh one, the dearest disputed test
//! first, only until it is about as good. One test that became slow changes a few verdicts.

use std::cmp::Reverse;

use crate::problem::{Basket, NANOS_PER_MILLI, as_set, transpose};
use crate::refill::redundancy;
use crate::{Cost, cover};

/// The share of the full suite's cost by which a held selection may pass a fresh one.
const TOLERANCE: f64 = 0.02;
/// Besides, this share of each disputed test's time is put down to noise, up to a limit.
const NOISY_SHARE: f64 = 2.0 / 3.0;
const MOST_NOISE: f64 = 50.0 * NANOS_PER_MILLI;

/// What the result must meet. The fresh selection meets it.
#[derive(Clone, Copy)]
pub(super) struct Terms {
    pub cost: Cost,
    /// How many requirements it must cover.
    pub target: u64,
    /// What it may cost at most.
    pub limit: f64,
    /// The share of the fresh selection's redundancy that it must have, if the strategy buys any.
    pub redundancy: Option<f64>,
}

pub(super) fn hold<'a>(fresh: &Basket<'a>, terms: Terms) -> Basket<'a> {
    let problem = fresh.problem;
    if problem.units.iter().all(|unit| unit.was_kept.is_none()) {
        return fresh.clone();
    }
    let refills = terms.redundancy.is_some();
    let stays = |&unit: &u32| problem.unit(unit).was_kept.unwrap_or(refills && fresh.has(unit));
    let mut held = Basket::pinned(problem);
    let mut optional: Vec<u32> = problem.all().filter(|&unit| !held.has(unit)).collect();
    held.extend(problem.all().filter(stays));
    let repair = Repair::new(fresh, terms);
    repair.anywhere(&mut held);

    optional.retain(|&unit| held.has(unit));
    shed(&mut held, optional, fresh, &repair);
    let is_thin =
        terms.redundancy.is_some_and(|share| redundancy(&held) < share * redundancy(fresh));
    if is_thin { fresh.clone() } else { held }
}

/// Drops units, the dearest first, until `held` is cheap enough. That is so at the latest when
/// nothing is left that `fresh` drops.
fn shed(held: &mut Basket, mut units: Vec<u32>, fresh: &Basket, repair: &Repair) {
    let (problem, Terms { cost, target, limit, .. }) = (fresh.problem, repair.terms);
    let own = |unit| if cost == Cost::Time { problem.unit(unit).nanos } else { 0.0 };
    let noise =
        |unit| if fresh.has(unit) { 0.0 } else { (NOISY_SHARE * own(unit)).min(MOST_NOISE) };
    let whole = if cost == Cost::Time { problem.full_nanos } else { problem.tests as f64 };
    let mut doubt = TOLERANCE * whole + units.iter().map(|&unit| noise(unit)).sum::<f64>();
    units.sort_by_cached_key(|&unit| {
        Reverse((fresh.price(unit, cost).max(own(unit)).to_bits(), unit))
    });
    for unit in units {
        if held.spent(cost) <= limit.min(fresh.spent(cost) + doubt) {
            break;
        }
        doubt -= noise(unit);
        if !fresh.has(unit) {
            let dropped = held.give_back(unit);
            repair.after(&dropped, held);
        } else if cost == Cost::Time && held.spent(cost) > limit {
            // A budget is met with fewest changes if a test that `fresh` keeps may go too.
            let dropped = held.give_back(unit);
            if held.covered() < target {
                held.extend(dropped);
            }
        }
    }
}

/// Regains coverage with the fresh selection's tests alone.
struct Repair {
    terms: Terms,
    units: Vec<u32>,
    holders: Vec<Vec<u32>>,
}

impl Repair {
    fn new(fresh: &Basket, terms: Terms) -> Repair {
        let problem = fresh.problem;
        let rows = fresh.units().map(|unit| (unit as usize, &problem.unit(unit).columns[..]));
        Repair {
            terms,
            units: fresh.units().collect(),
            holders: transpose(rows, problem.weights.len()),
        }
    }

    fn anywhere(&self, held: &mut Basket) {
        cover::cover_from(held, &self.units, self.terms.cost, self.terms.target);
    }

    /// Looks first at the few units that have what `dropped` had.
    fn after(&self, dropped: &[u32], held: &mut Basket) {
        let opened = dropped.iter().flat_map(|&unit| held.open_columns(unit));
        let near = as_set(opened.flat_map(|c| &self.holders[c as usize]).copied().collect());
        cover::cover_from(held, &near, self.terms.cost, self.terms.target);
        self.anywhere(held);
    }
}

/// How many tests have another verdict than before.
pub(super) fn changes(basket: &Basket) -> usize {
    let units = basket.problem.all().zip(&basket.problem.units);
    let changed = units.filter(|&(number, unit)| unit.was_kept == Some(!basket.has(number)));
    changed.map(|(_, unit)| unit.tests.len()).sum()
}
