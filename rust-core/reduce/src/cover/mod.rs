//! The strategies that keep enough tests to cover the requirements, and no more.

mod delayed;
mod exact;
mod greedy;
mod hgs;
mod instance;
mod reductions;
mod two_optimal;

pub(crate) use greedy::cover_from;

use crate::Cost;
use crate::problem::Basket;
use crate::strategy::Algorithm;

/// Adds tests until `target` requirements are covered. `optimal` also returns a cost that no such
/// selection gets below.
pub(crate) fn cover(
    basket: &mut Basket,
    algorithm: Algorithm,
    cost: Cost,
    target: u64,
) -> Option<f64> {
    match algorithm {
        Algorithm::Greedy => greedy::cover(basket, cost, target),
        Algorithm::Hgs => hgs::cover(basket, cost, target),
        Algorithm::DelayedGreedy => delayed::cover(basket, cost, target),
        Algorithm::TwoOptimal => two_optimal::cover(basket, cost, target),
        Algorithm::Optimal => return Some(exact::cover(basket, cost, target)),
    }
    None
}
