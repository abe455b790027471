//! Finds the best unit to take next without rating them all again.
//!
//! A unit's gain only falls as others are taken, so a stale rating is an upper bound and only the
//! top of the heap needs a new one. A price can fall too, when a set-up or a needed test is paid
//! for; the units that this concerns enter the heap once more.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Basket;

/// Gain for a price, in an order that a heap can use.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ratio(u64);

impl Ratio {
    /// Free tests are compared by their gain.
    pub fn new(gain: f64, price: f64) -> Ratio {
        Ratio((gain / price.max(1.0)).abs().to_bits())
    }
}

/// Each method takes the same `rate`, which gives `None` for a unit that is not worth taking.
pub(crate) struct Queue<R> {
    heap: BinaryHeap<(R, Reverse<u32>)>,
}

impl<R: Ord> Queue<R> {
    pub fn new(
        basket: &Basket,
        units: impl IntoIterator<Item = u32>,
        rate: impl Fn(&Basket, u32) -> Option<R>,
    ) -> Self {
        let mut queue = Queue { heap: BinaryHeap::new() };
        queue.add(basket, units, rate);
        queue
    }

    /// Takes the unit with the highest rating, and returns it with all that came along.
    pub fn take_best(
        &mut self,
        basket: &mut Basket,
        rate: impl Fn(&Basket, u32) -> Option<R>,
    ) -> Option<Vec<u32>> {
        let best = loop {
            let (_, Reverse(unit)) = self.heap.pop()?;
            let Some(entry) = entry(basket, unit, &rate) else { continue };
            if self.heap.peek().is_none_or(|next| entry >= *next) {
                break unit;
            }
            self.heap.push(entry);
        };
        let (taken, cheapened) = (basket.missing(best), basket.cheapened_by(best));
        basket.take(best);
        self.add(basket, cheapened, rate);
        Some(taken)
    }

    fn add(
        &mut self,
        basket: &Basket,
        units: impl IntoIterator<Item = u32>,
        rate: impl Fn(&Basket, u32) -> Option<R>,
    ) {
        self.heap.extend(units.into_iter().filter_map(|unit| entry(basket, unit, &rate)));
    }
}

fn entry<R>(
    basket: &Basket,
    unit: u32,
    rate: impl Fn(&Basket, u32) -> Option<R>,
) -> Option<(R, Reverse<u32>)> {
    if basket.has(unit) { None } else { Some((rate(basket, unit)?, Reverse(unit))) }
}
