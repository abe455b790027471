//! A lower bound on the cost of a cover, by Lagrangian relaxation.
//!
//! Give each column a value, and pay that value to every candidate that has it. The values, plus
//! the losses of the candidates that then make a profit, are at most what any cover costs. Values
//! rise where nobody covers a column and fall where several do, which lifts the bound towards that
//! of the linear program. The profitable candidates are also a good start for a cover.

use super::Cover;
use super::complete::complete;
use crate::cover::instance::Instance;
use crate::cover::reductions::Work;

const ROUNDS_AT_ROOT: usize = 600;
const ROUNDS_BELOW: usize = 40;
/// The step halves after this many rounds without a better bound, and a cover is tried as often.
const PATIENCE: usize = 12;
const LEAST_STEP: f64 = 1e-3;

pub(super) struct Relaxation {
    /// The cheapest cover found below the ceiling.
    pub best: Option<Cover>,
    pub bound: f64,
    /// Each candidate's own cost, less the value of its columns.
    pub reduced: Vec<f64>,
    /// The candidates, ascending, that are in no cover below the ceiling and `best`.
    pub hopeless: Vec<u32>,
}

/// Leaves the best values in `part`, where its branches start from them.
pub(super) fn relax(
    part: &mut Instance,
    ceiling: f64,
    depth: usize,
    work: &mut Work,
) -> Relaxation {
    let scales = scales(part);
    let start = part.columns.iter().zip(&scales);
    let start = start.map(|(column, &scale)| if depth == 0 { scale } else { column.value });
    let mut point = Point::at(part, start.collect());
    let mut highest = point.clone();
    let (mut best, mut ceiling, mut step, mut stalled) = (None, ceiling, 1.0, 0);
    let size = part.size();
    for round in 0..if depth == 0 { ROUNDS_AT_ROOT } else { ROUNDS_BELOW } {
        if round % PATIENCE == 0 {
            work.spend(8 * size);
            let cover = complete(part, &point.chosen);
            if cover.cost < ceiling {
                ceiling = cover.cost;
                best = Some(cover);
            }
        }
        if whole(highest.bound) >= ceiling || step < LEAST_STEP || !work.is_left() {
            break;
        }
        work.spend(2 * size);
        point = Point::at(part, point.moved(&scales, step * (ceiling - point.bound)));
        stalled += 1;
        if point.bound > highest.bound {
            (highest, stalled) = (point.clone(), 0);
        } else if stalled == PATIENCE {
            (step, stalled) = (step / 2.0, 0);
        }
    }

    let Point { values, bound, reduced, .. } = highest;
    part.columns.iter_mut().zip(values).for_each(|(column, value)| column.value = value);
    let hopeless = (0..).zip(&reduced).filter(|&(_, loss)| whole(bound + loss) >= ceiling);
    let hopeless = hopeless.map(|(candidate, _)| candidate).collect();
    Relaxation { best, bound: whole(bound), reduced, hopeless }
}

/// Costs are whole numbers, so a bound rounds up, once it is clear of rounding errors.
fn whole(bound: f64) -> f64 {
    (bound * (1.0 - 1e-10) - 1e-6).ceil().max(0.0)
}

/// A first value for each column. Times span six powers of ten, so steps are in proportion to it.
fn scales(part: &Instance) -> Vec<f64> {
    let mut scales = vec![f64::INFINITY; part.columns.len()];
    for candidate in &part.candidates {
        let share = part.price(candidate).max(1.0) / candidate.columns.len() as f64;
        candidate.columns.iter().for_each(|&c| scales[c as usize] = scales[c as usize].min(share));
    }
    scales
}

#[derive(Clone)]
struct Point {
    values: Vec<f64>,
    bound: f64,
    reduced: Vec<f64>,
    /// The candidates that make a profit.
    chosen: Vec<u32>,
    /// For each column, how far those are from covering it once.
    shortfalls: Vec<f64>,
}

impl Point {
    fn at(part: &Instance, values: Vec<f64>) -> Point {
        let mut shortfalls = wanted(part, &values);
        let mut bound: f64 =
            values.iter().zip(&shortfalls).map(|(value, share)| value * share).sum();
        let reduced: Vec<f64> = (part.candidates.iter())
            .map(|c| c.own - c.columns.iter().map(|&column| values[column as usize]).sum::<f64>())
            .collect();
        // A candidate answers for its dearest charge alone; leaving costs out keeps a bound valid.
        let charge_of = |&candidate: &u32| {
            let charges = part.candidates[candidate as usize].charges.iter().map(|&c| c as usize);
            charges.max_by(|&a, &b| part.charges[a].total_cmp(&part.charges[b]))
        };
        let mut chosen: Vec<u32> =
            (0..).zip(&reduced).filter(|c| *c.1 < 0.0).map(|c| c.0).collect();
        let mut balances = part.charges.clone();
        for candidate in &chosen {
            *charge_of(candidate).map_or(&mut bound, |charge| &mut balances[charge]) +=
                reduced[*candidate as usize];
        }
        bound += balances.iter().map(|balance| balance.min(0.0)).sum::<f64>();
        chosen.retain(|candidate| charge_of(candidate).is_none_or(|charge| balances[charge] < 0.0));
        for &column in chosen.iter().flat_map(|&c| &part.candidates[c as usize].columns) {
            shortfalls[column as usize] -= 1.0;
        }
        Point { values, bound, reduced, chosen, shortfalls }
    }

    /// The values after a step that would lift the bound by `rise`, were it linear.
    fn moved(&self, scales: &[f64], rise: f64) -> Vec<f64> {
        let columns = || self.values.iter().zip(&self.shortfalls).zip(scales);
        let free = columns().filter(|&((&value, &shortfall), _)| value > 0.0 || shortfall > 0.0);
        let slope: f64 = free.map(|((_, shortfall), scale)| shortfall * shortfall * scale).sum();
        let length = if slope > 0.0 { rise / slope } else { 0.0 };
        columns().map(|((value, short), scale)| (value + length * short * scale).max(0.0)).collect()
    }
}

/// How much of each column to cover: the allowance goes to those with most value for their weight.
fn wanted(part: &Instance, values: &[f64]) -> Vec<f64> {
    let mut shares = vec![1.0; values.len()];
    let mut optional: Vec<(f64, usize)> = (0..values.len())
        .filter(|&column| !part.requires(column))
        .map(|column| (values[column] / part.columns[column].weight as f64, column))
        .collect();
    optional.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut allowance = part.allowance;
    for (_, column) in optional {
        let weight = part.columns[column].weight;
        let skipped = weight.min(allowance);
        shares[column] -= skipped as f64 / weight as f64;
        allowance -= skipped;
    }
    shares
}
