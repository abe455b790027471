//! A suite in the form that the strategies work on.
//!
//! Units are numbered in the order that settles ties, so no strategy needs a rule of its own:
//! previously kept, then faster, then the smaller id. Times are whole nanoseconds in an `f64`,
//! which adds them exactly in any order.

mod basket;
mod matrix;
mod queue;
mod rings;

pub(crate) use basket::Basket;
pub(crate) use matrix::{Matrix, transpose};
pub(crate) use queue::{Queue, Ratio};

use crate::{Suite, cluster};

pub(crate) const NANOS_PER_MILLI: f64 = 1e6;

/// Tests that are kept or dropped as one: usually a single test.
#[derive(Default)]
pub(crate) struct Unit {
    pub tests: Vec<u32>,
    /// Without set-ups.
    pub nanos: f64,
    pub columns: Vec<u32>,
    pub setups: Vec<u32>,
    pub needs: Vec<u32>,
    pub pinned: bool,
    /// Its previous verdict; `None` if all its tests are new.
    pub was_kept: Option<bool>,
}

pub(crate) struct Problem {
    pub units: Vec<Unit>,
    pub needed_by: Vec<Vec<u32>>,
    /// How many requirements each column stands for.
    pub weights: Vec<u32>,
    pub setup_nanos: Vec<f64>,
    pub setup_users: Vec<Vec<u32>>,
    pub shared_nanos: f64,
    pub full_nanos: f64,
    pub tests: usize,
    /// How many requirements the full suite covers.
    pub coverable: u64,
}

impl Problem {
    pub fn new(
        suite: &Suite,
        previous: Option<&[Option<bool>]>,
    ) -> Result<Problem, cluster::Error> {
        let Matrix { mut rows, weights } = Matrix::of(suite)?;
        let mut units: Vec<Unit> = rings::rings(suite)
            .into_iter()
            .map(|tests| Unit::of(tests, suite, &mut rows, previous))
            .collect();
        units.sort_unstable_by_key(|unit| {
            (unit.was_kept != Some(true), unit.nanos.to_bits(), unit.tests[0])
        });
        link(&mut units, suite);

        let setup_nanos: Vec<f64> = suite.setup_millis.iter().copied().map(nanos).collect();
        let setup_users =
            transpose(units.iter().map(|unit| &unit.setups[..]).enumerate(), setup_nanos.len());
        let used = setup_nanos.iter().zip(&setup_users).filter(|(_, users)| !users.is_empty());
        let shared_nanos = nanos(suite.shared_millis);
        Ok(Problem {
            full_nanos: shared_nanos
                + used.map(|(nanos, _)| nanos).sum::<f64>()
                + units.iter().map(|unit| unit.nanos).sum::<f64>(),
            needed_by: transpose(units.iter().map(|unit| &unit.needs[..]).enumerate(), units.len()),
            tests: suite.tests.len(),
            coverable: weights.iter().map(|&weight| u64::from(weight)).sum(),
            units,
            weights,
            setup_nanos,
            setup_users,
            shared_nanos,
        })
    }

    pub fn unit(&self, unit: u32) -> &Unit {
        &self.units[unit as usize]
    }

    pub fn all(&self) -> std::ops::Range<u32> {
        0..self.units.len() as u32
    }

    pub fn weight(&self, column: u32) -> u64 {
        self.weights[column as usize].into()
    }

    /// The least that is paid before any test runs.
    pub fn start_up_nanos(&self) -> f64 {
        let set_up =
            |unit: &Unit| unit.setups.iter().map(|&it| self.setup_nanos[it as usize]).sum();
        self.units
            .iter()
            .map(set_up)
            .reduce(f64::min)
            .map_or(0.0, |least| self.shared_nanos + least)
    }

    /// How many units have each column.
    pub fn column_sizes(&self) -> Vec<u32> {
        let mut sizes = vec![0; self.weights.len()];
        self.units.iter().flat_map(|unit| &unit.columns).for_each(|&c| sizes[c as usize] += 1);
        sizes
    }

    /// The fewest requirements that make up `percent` of what the full suite covers.
    pub fn target(&self, percent: f64) -> u64 {
        (self.coverable as f64 * percent / 100.0).ceil() as u64
    }
}

impl Unit {
    fn of(
        tests: Vec<u32>,
        suite: &Suite,
        rows: &mut [Vec<u32>],
        previous: Option<&[Option<bool>]>,
    ) -> Unit {
        let mut unit = Unit::default();
        for index in tests.iter().map(|&test| test as usize) {
            let test = &suite.tests[index];
            unit.nanos += nanos(test.millis);
            if tests.len() == 1 {
                unit.columns = std::mem::take(&mut rows[index]);
            } else {
                unit.columns.extend(std::mem::take(&mut rows[index]));
            }
            unit.setups.extend(&test.setups);
            unit.pinned |= test.pinned;
            unit.was_kept = unit.was_kept.max(previous.and_then(|verdicts| verdicts[index]));
        }
        Unit { tests, columns: as_set(unit.columns), setups: as_set(unit.setups), ..unit }
    }
}

/// Turns the tests' needs into needs between units.
fn link(units: &mut [Unit], suite: &Suite) {
    let mut unit_of = vec![0; suite.tests.len()];
    for (number, unit) in (0..).zip(&*units) {
        unit.tests.iter().for_each(|&test| unit_of[test as usize] = number);
    }
    for (number, unit) in (0..).zip(units) {
        let tests = unit.tests.iter().flat_map(|&test| &suite.tests[test as usize].needs);
        let needed = tests.map(|&test| unit_of[test as usize]);
        unit.needs = as_set(needed.filter(|&other| other != number).collect());
    }
}

pub(crate) fn as_set(mut members: Vec<u32>) -> Vec<u32> {
    members.sort_unstable();
    members.dedup();
    members
}

/// Bounded, so that no sum of times is infinite.
pub(crate) fn nanos(millis: f64) -> f64 {
    if millis > 0.0 { (millis * NANOS_PER_MILLI).round().min(1e30) } else { 0.0 }
}
