//! Tallam and Gupta's cover: it steps greedily only when no safe step applies.

use std::cmp::Reverse;

use super::greedy;
use super::instance::Instance;
use super::reductions::{Work, essential_units};
use crate::Cost;
use crate::problem::{Basket, Ratio};

/// Tests that become essential together are taken greedily, which matters only below full coverage.
pub(super) fn cover(basket: &mut Basket, cost: Cost, target: u64) {
    greedy::cover_from(basket, &essential_units(basket, 0), cost, target);
    let mut rest = Instance::left_by(basket, cost, 0);
    while basket.covered() < target {
        let step = rest.reduce_once(&mut Work(u64::MAX));
        let step = step.unwrap_or_else(|| rest.take(&[greediest(&rest)]));
        greedy::cover_from(basket, &step.units, cost, target);
        rest = step.rest;
    }
}

fn greediest(instance: &Instance) -> u32 {
    let ratios = instance.candidates.iter().map(|candidate| {
        Reverse(Ratio::new(candidate.columns.len() as f64, instance.price(candidate)))
    });
    ratios.zip(0..).min().expect("an open column has a candidate").1
}
