//! Kanonizo's four orders. The head of an order is kept, with the pinned tests in front.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::sync::{Mutex, PoisonError};

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::Cost;
use crate::problem::{Basket, Problem};
use crate::strategy::Order;

const RANDOM_SEARCH_ORDERS: u64 = 1_000;

/// The orders of one problem's units, by kind and seed. A study cuts each in several places.
#[derive(Default)]
pub(crate) struct Orders(Mutex<HashMap<(Order, u64), Vec<u32>>>);

impl Orders {
    /// No lock is held while an order is made, since its threads may take up another that waits.
    pub fn get(&self, pinned: &Basket, order: Order, seed: u64) -> Vec<u32> {
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let found = known().get(&(order, seed)).cloned();
        found.unwrap_or_else(|| {
            let units = ordered(pinned, order, seed);
            known().insert((order, seed), units.clone());
            units
        })
    }
}

fn ordered(basket: &Basket, order: Order, seed: u64) -> Vec<u32> {
    let problem = basket.problem;
    let mut units: Vec<u32> = problem.all().filter(|&unit| !basket.has(unit)).collect();
    match order {
        Order::Total => units.sort_by_cached_key(|&unit| Reverse(size(problem, unit))),
        Order::Additional => units = additional(basket, units),
        Order::Random => units = shuffled(&by_id(problem, units), seed, 0),
        Order::RandomSearch => {
            let units_by_id = by_id(problem, units);
            let draw = |stream| shuffled(&units_by_id, seed, stream);
            let streams = (0..RANDOM_SEARCH_ORDERS).into_par_iter();
            let best = streams.min_by_key(|&stream| (waiting(basket, &draw(stream)), stream));
            units = draw(best.unwrap_or(0));
        }
    }
    units
}

/// Keeps all but `drop` percent of the tests. A test is passed over if what it needs does not fit.
pub(crate) fn keep_head(basket: &mut Basket, units: Vec<u32>, drop: f64) {
    let tests = basket.problem.tests as f64;
    let room = tests - (tests * drop / 100.0).floor();
    for unit in units {
        if basket.spent(Cost::Count) + basket.price(unit, Cost::Count) <= room {
            basket.take(unit);
        }
    }
}

fn size(problem: &Problem, unit: u32) -> u64 {
    problem.unit(unit).columns.iter().map(|&column| problem.weight(column)).sum()
}

/// A random order must not depend on times, which the units' numbers do.
fn by_id(problem: &Problem, mut units: Vec<u32>) -> Vec<u32> {
    units.sort_unstable_by_key(|&unit| problem.unit(unit).tests[0]);
    units
}

fn shuffled(units: &[u32], seed: u64, stream: u64) -> Vec<u32> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    random.set_stream(stream);
    let mut units = units.to_vec();
    units.shuffle(&mut random);
    units
}

/// The sum of the places at which the requirements are first covered. The order with the least has
/// the highest average percentage covered.
fn waiting(pinned: &Basket, order: &[u32]) -> u64 {
    let problem = pinned.problem;
    let mut open = open_columns(pinned);
    let (mut place, mut sum) = (0, 0);
    for unit in order.iter().map(|&unit| problem.unit(unit)) {
        place += unit.tests.len() as u64;
        let first = unit.columns.iter().filter(|&&c| std::mem::take(&mut open[c as usize]));
        sum += place * first.map(|&column| problem.weight(column)).sum::<u64>();
    }
    sum
}

fn open_columns(basket: &Basket) -> Vec<bool> {
    (0..basket.problem.weights.len() as u32).map(|column| basket.holders(column) == 0).collect()
}

/// Most new requirements first, afresh whenever the remaining tests have nothing to add.
///
/// A suite of like tests has as many rounds as tests, so a round touches only what it must: it
/// ends once all that remains is covered, and only the units it rated get their full size back.
fn additional(pinned: &Basket, units: Vec<u32>) -> Vec<u32> {
    let problem = pinned.problem;
    let columns = |unit: u32| problem.unit(unit).columns.iter().map(|&column| column as usize);
    let mut remaining = vec![0u32; problem.weights.len()];
    units.iter().flat_map(|&unit| columns(unit)).for_each(|column| remaining[column] += 1);
    let mut open = open_columns(pinned);
    let mut closed: Vec<usize> = (0..open.len()).filter(|&column| !open[column]).collect();
    let mut wanted = (0..open.len()).filter(|&c| open[c] && remaining[c] > 0).count();

    let whole = |unit| (size(problem, unit), Reverse(unit));
    let mut unrated: BinaryHeap<_> = units.iter().map(|&unit| whole(unit)).collect();
    let mut rated = BinaryHeap::new();
    let mut order = Vec::new();
    while order.len() < units.len() {
        if wanted == 0 {
            closed.iter().for_each(|&column| open[column] = true);
            wanted = closed.drain(..).filter(|&column| remaining[column] > 0).count();
            unrated.extend(rated.drain().map(|(_, Reverse(unit))| whole(unit)));
        }
        let top = if rated.peek() > unrated.peek() { &mut rated } else { &mut unrated };
        let (_, Reverse(unit)) = top.pop().expect("a unit is left");
        let new = columns(unit).filter(|&column| open[column]);
        let entry = (new.map(|column| problem.weight(column as u32)).sum(), Reverse(unit));
        if Some(&entry) < rated.peek().max(unrated.peek()) {
            rated.push(entry);
            continue;
        }
        order.push(unit);
        for column in columns(unit) {
            remaining[column] -= 1;
            if std::mem::take(&mut open[column]) {
                closed.push(column);
                wanted -= 1;
            }
        }
    }
    order
}
