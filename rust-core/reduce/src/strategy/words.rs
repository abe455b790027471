//! The words of a strategy, in one table each for reading and for spelling.

use super::{Algorithm, Cost, Order};
use crate::cluster::{Measure, Ties};

pub(super) type Words<T> = [(&'static str, T)];

pub(super) const ALGORITHMS: &Words<Algorithm> = &[
    ("greedy", Algorithm::Greedy),
    ("hgs", Algorithm::Hgs),
    ("delayed-greedy", Algorithm::DelayedGreedy),
    ("two-optimal", Algorithm::TwoOptimal),
    ("optimal", Algorithm::Optimal),
];

pub(super) const COSTS: &Words<Cost> = &[("count", Cost::Count), ("time", Cost::Time)];

pub(super) const ORDERS: &Words<Order> = &[
    ("additional", Order::Additional),
    ("total", Order::Total),
    ("random", Order::Random),
    ("random-search", Order::RandomSearch),
];

pub(super) fn measures() -> [(&'static str, Measure); 6] {
    Measure::ALL.map(|measure| (measure.name(), measure))
}

pub(super) const TIES: &Words<Ties> = &[("stable", Ties::Stable), ("random", Ties::Random)];

/// Units of time in milliseconds, the largest first.
pub(super) const UNITS: &Words<f64> = &[("h", 3.6e6), ("m", 6e4), ("s", 1e3), ("ms", 1.0)];

pub(super) fn meaning<T: Copy>(words: &Words<T>, typed: &str) -> Option<T> {
    words.iter().find(|(word, _)| *word == typed).map(|&(_, meaning)| meaning)
}

pub(super) fn word<T: PartialEq>(words: &Words<T>, meant: T) -> &'static str {
    words.iter().find(|(_, meaning)| *meaning == meant).expect("each table is complete").0
}

pub(super) fn all<T>(words: &Words<T>) -> Vec<&'static str> {
    words.iter().map(|&(word, _)| word).collect()
}
