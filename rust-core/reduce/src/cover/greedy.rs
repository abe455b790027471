//! Takes the test that adds most for its cost, until enough is covered.

use crate::Cost;
use crate::problem::{Basket, Queue, Ratio};

pub(super) fn cover(basket: &mut Basket, cost: Cost, target: u64) {
    by_rating(basket, basket.problem.all(), target, |basket, unit| ratio(basket, unit, cost));
}

/// Covers from `units` alone, which must be ascending.
pub(crate) fn cover_from(basket: &mut Basket, units: &[u32], cost: Cost, target: u64) {
    by_rating(basket, units.iter().copied(), target, |basket, unit| {
        units.binary_search(&unit).ok().and_then(|_| ratio(basket, unit, cost))
    });
}

pub(super) fn by_rating<R: Ord>(
    basket: &mut Basket,
    units: impl IntoIterator<Item = u32>,
    target: u64,
    rate: impl Fn(&Basket, u32) -> Option<R>,
) {
    if basket.covered() < target {
        let mut queue = Queue::new(basket, units, &rate);
        while basket.covered() < target && queue.take_best(basket, &rate).is_some() {}
    }
}

fn ratio(basket: &Basket, unit: u32, cost: Cost) -> Option<Ratio> {
    let gain = basket.gain(unit);
    (gain > 0).then(|| Ratio::new(gain as f64, basket.price(unit, cost)))
}
