//! Harrold, Gupta and Soffa's cover: the requirements that fewest tests cover come first.
//!
//! A test is rated by what it adds among the rarest requirements, then among the next rarest, and
//! so on. Comparing those lists in order is the paper's loop over sizes and its rule for ties.

use std::cmp::Reverse;

use super::greedy;
use crate::Cost;
use crate::problem::{Basket, Ratio};

pub(super) fn cover(basket: &mut Basket, cost: Cost, target: u64) {
    let problem = basket.problem;
    let sizes = problem.column_sizes();
    greedy::by_rating(basket, problem.all(), target, |basket, unit| {
        let mut open: Vec<(u32, u64)> = basket
            .open_columns(unit)
            .map(|column| (sizes[column as usize], problem.weight(column)))
            .collect();
        open.sort_unstable();
        let price = basket.price(unit, cost);
        let by_size = open.chunk_by(|a, b| a.0 == b.0).map(|columns| {
            let gain: u64 = columns.iter().map(|&(_, weight)| weight).sum();
            (Reverse(columns[0].0), Ratio::new(gain as f64, price))
        });
        (!open.is_empty()).then(|| by_size.collect::<Vec<_>>())
    });
}
