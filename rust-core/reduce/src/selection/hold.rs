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
    let Terms { cost, target, limit, .. } = terms;
    let refills = terms.redundancy.is_some();
    let fresh_units: Vec<u32> = fresh.units().collect();
    let mut held = Basket::pinned(problem);
    let stays = |&unit: &u32| problem.unit(unit).was_kept.unwrap_or(refills && fresh.has(unit));
    held.extend(problem.all().filter(stays));
    cover::cover_from(&mut held, &fresh_units, cost, target);

    let (tolerance, timed) = match cost {
        Cost::Count => (TOLERANCE * problem.tests as f64, false),
        Cost::Time => (TOLERANCE * problem.full_nanos, true),
    };
    let noise =
        |unit| if timed { (NOISY_SHARE * problem.unit(unit).nanos).min(MOST_NOISE) } else { 0.0 };
    let mut disputed: Vec<u32> = held.units().filter(|&unit| !fresh.has(unit)).collect();
    disputed.sort_by_cached_key(|&unit| Reverse((fresh.price(unit, cost).to_bits(), unit)));
    let mut doubt: f64 = disputed.iter().map(|&unit| noise(unit)).sum();
    let rows = fresh.units().map(|unit| (unit as usize, &problem.unit(unit).columns[..]));
    let fresh_holders = transpose(rows, problem.weights.len());
    for unit in disputed {
        if held.spent(cost) <= limit.min(fresh.spent(cost) + tolerance + doubt) {
            break;
        }
        doubt -= noise(unit);
        let dropped = held.give_back(unit);
        let opened = dropped.iter().flat_map(|&unit| held.open_columns(unit));
        let menders = opened.flat_map(|column| &fresh_holders[column as usize]);
        let menders = as_set(menders.copied().collect());
        cover::cover_from(&mut held, &menders, cost, target);
        cover::cover_from(&mut held, &fresh_units, cost, target);
    }

    if terms.redundancy.is_some_and(|share| redundancy(&held) < share * redundancy(fresh)) {
        return fresh.clone();
    }
    held
}

/// How many tests have another verdict than before.
pub(super) fn changes(basket: &Basket) -> usize {
    let units = basket.problem.all().zip(&basket.problem.units);
    let changed = units.filter(|&(number, unit)| unit.was_kept == Some(!basket.has(number)));
    changed.map(|(_, unit)| unit.tests.len()).sum()
}
