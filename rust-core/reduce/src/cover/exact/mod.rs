//! The cheapest cover: reductions, independent parts, then branch and bound.
//!
//! Set-ups and needed tests are fixed charges in the search itself, so a proof holds for the whole
//! cost model. When the work runs out, the result is the best cover found and a lower bound.

mod bound;
mod complete;

use rayon::prelude::*;

use self::bound::Relaxation;
use super::greedy;
use super::instance::Instance;
use super::reductions::{Step, Work, essential_units};
use crate::Cost;
use crate::problem::{Basket, as_set};

/// Steps that any suite may take, shared by its parts: a fraction of a second.
const BASE_WORK: u64 = 60_000_000;
/// Passes that each part may take besides, so that time grows in step with the suite.
const PASSES: u64 = 1_000;
/// Keeps the search within a small stack.
const MOST_DEPTH: usize = 100;

/// Completes the cover, and returns a cost that no cover gets below.
pub(super) fn cover(basket: &mut Basket, cost: Cost, target: u64) -> f64 {
    cover_within(basket, cost, target, |size, parts| Work(BASE_WORK / parts + PASSES * size))
}

fn cover_within(
    basket: &mut Basket,
    cost: Cost,
    target: u64,
    work: impl Fn(u64, u64) -> Work + Sync,
) -> f64 {
    let mut greedy = basket.clone();
    let allowance = basket.problem.coverable - target;
    basket.extend(essential_units(basket, allowance));
    let instance = Instance::left_by(basket, cost, allowance);
    let mut reducing = work(instance.size(), 1);
    let Step { mut units, spent, rest } = reduce(instance, &mut reducing);

    let parts = rest.parts();
    let count = parts.len() as u64;
    let search = |part: Instance| {
        let mut work = work(part.size(), count);
        branch(part, f64::INFINITY, 0, &mut work)
    };
    let mut bound = basket.spent(cost) + spent;
    for outcome in parts.into_par_iter().map(search).collect::<Vec<_>>() {
        bound += outcome.bound;
        units.extend(outcome.best.expect("any cover is below no ceiling").units);
    }
    // A free test is worth taking only while it adds something.
    greedy::cover_from(basket, &as_set(units), cost, target);

    if basket.spent(cost) > bound {
        greedy::cover(&mut greedy, cost, target);
        if greedy.spent(cost) < basket.spent(cost) {
            *basket = greedy;
        }
    }
    bound
}

struct Cover {
    units: Vec<u32>,
    cost: f64,
}

struct Outcome {
    /// The cheapest cover found below the ceiling.
    best: Option<Cover>,
    /// No cover below the ceiling costs less.
    bound: f64,
}

fn reduce(instance: Instance, work: &mut Work) -> Step {
    let mut all = Step { units: Vec::new(), spent: 0.0, rest: instance };
    while work.is_left() && all.rest.weight() > all.rest.allowance {
        let Some(step) = all.rest.reduce_once(work) else { break };
        all.units.extend(step.units);
        all.spent += step.spent;
        all.rest = step.rest;
    }
    all
}

fn solve(instance: Instance, ceiling: f64, depth: usize, work: &mut Work) -> Outcome {
    let Step { mut units, spent, rest } = reduce(instance, work);
    let (mut cost, mut bound) = (spent, spent);
    let mut parts = rest.parts();
    // The small parts come first, and lower the ceiling of the large ones.
    parts.sort_by_key(Instance::size);
    for part in parts {
        let outcome = branch(part, ceiling - bound, depth, work);
        bound += outcome.bound;
        let Some(best) = outcome.best else { return Outcome { best: None, bound } };
        cost += best.cost;
        units.extend(best.units);
    }
    Outcome { best: (cost < ceiling).then_some(Cover { units, cost }), bound }
}

/// Tries each way of dealing with the column that has fewest candidates.
fn branch(mut part: Instance, ceiling: f64, depth: usize, work: &mut Work) -> Outcome {
    let Relaxation { mut best, bound, reduced, hopeless } =
        bound::relax(&mut part, ceiling, depth, work);
    let mut ceiling = best.as_ref().map_or(ceiling, |best| best.cost);
    if bound >= ceiling || depth >= MOST_DEPTH {
        return Outcome { best, bound: bound.min(ceiling) };
    }

    let mut holders = part.holders();
    holders.iter_mut().for_each(|holders| holders.retain(|c| hopeless.binary_search(c).is_err()));
    let urgency = |&column: &usize| (!part.requires(column), holders[column].len());
    let column =
        (0..holders.len()).filter(|&column| !holders[column].is_empty()).min_by_key(urgency);
    let mut choices = column.map_or(Vec::new(), |column| holders.swap_remove(column));
    choices.sort_by(|&a, &b| reduced[a as usize].total_cmp(&reduced[b as usize]));

    let (mut barred, mut lowest) = (hopeless, f64::INFINITY);
    // The last way takes none of them, which only an allowance permits.
    for taken in choices.chunks(1).chain([&[][..]]) {
        if !work.is_left() {
            return Outcome { best, bound: bound.min(ceiling) };
        }
        work.spend(8 * part.size());
        if let Some((spent, rest)) = part.after(taken, &barred) {
            let outcome = solve(rest, ceiling - spent, depth + 1, work);
            lowest = lowest.min(spent + outcome.bound);
            if let Some(Cover { units, cost }) = outcome.best {
                ceiling = spent + cost;
                best = Some(Cover { units: [part.units(taken), units].concat(), cost: ceiling });
            }
        }
        barred.extend(taken);
    }
    Outcome { best, bound: lowest.max(bound).min(ceiling) }
}

#[cfg(test)]
mod tests;
