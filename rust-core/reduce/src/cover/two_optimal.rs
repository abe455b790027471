//! Takes the pair of tests that adds most for its cost, until enough is covered.
//!
//! A pair adds no more than its two tests do apart, so only tests that beat the best pair so far
//! can lead a better one. With the tests sorted by their own ratio, few pairs need counting. Ties
//! go to the pair that comes first in that order. A pair's cost is the sum of its two prices.

use std::cmp::Reverse;

use crate::Cost;
use crate::problem::{Basket, Ratio, as_set, transpose};

#[derive(Clone, Copy)]
struct Offer {
    unit: u32,
    gain: u64,
    price: f64,
}

pub(super) fn cover(basket: &mut Basket, cost: Cost, target: u64) {
    let problem = basket.problem;
    let rows = problem.units.iter().map(|unit| &unit.columns[..]).enumerate();
    let holders = transpose(rows, problem.weights.len());
    let mut gains: Vec<u64> = problem.all().map(|unit| basket.gain(unit)).collect();
    let mut prices: Vec<f64> = problem.all().map(|unit| basket.price(unit, cost)).collect();
    let mut offers: Vec<_> =
        problem.all().map(|unit| Offer { unit, gain: 0, price: 0.0 }).collect();
    while basket.covered() < target {
        offers.retain_mut(|offer| {
            offer.gain = gains[offer.unit as usize];
            offer.price = prices[offer.unit as usize].max(1.0);
            offer.gain > 0
        });
        // A stable sort is quick on what is nearly in order.
        offers.sort_by_key(|offer| (Reverse(ratio(offer.gain, offer.price)), offer.unit));
        for unit in best_pair(basket, &offers) {
            if basket.covered() >= target || gains[unit as usize] == 0 {
                break;
            }
            let missing = basket.missing(unit).into_iter();
            let closed = missing.flat_map(|unit| basket.open_columns(unit)).collect();
            for column in as_set(closed) {
                let units = holders[column as usize].iter();
                units.for_each(|&unit| gains[unit as usize] -= problem.weight(column));
            }
            let cheapened = basket.cheapened_by(unit);
            basket.take(unit);
            cheapened.into_iter().for_each(|unit| prices[unit as usize] = basket.price(unit, cost));
        }
    }
}

/// The best pair's units, or one unit twice if it is the last.
fn best_pair(basket: &Basket, offers: &[Offer]) -> [u32; 2] {
    let (mut best, mut pair) = (ratio(0, 1.0), [offers[0].unit; 2]);
    for (place, first) in offers.iter().enumerate() {
        if ratio(first.gain, first.price) <= best {
            break;
        }
        let taken: Vec<u32> = basket.open_columns(first.unit).collect();
        for second in &offers[place + 1..] {
            let price = first.price + second.price;
            if ratio(first.gain + second.gain, price) > best {
                let more = basket.open_columns(second.unit);
                let more = more.filter(|column| taken.binary_search(column).is_err());
                let more: u64 = more.map(|column| basket.problem.weight(column)).sum();
                if ratio(first.gain + more, price) > best {
                    (best, pair) = (ratio(first.gain + more, price), [first.unit, second.unit]);
                }
            }
        }
    }
    pair
}

fn ratio(gain: u64, price: f64) -> Ratio {
    Ratio::new(gain as f64, price)
}
