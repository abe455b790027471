//! The tests kept so far, and what one more would add and cost.
//!
//! A basket always holds the pinned tests and all that its tests need. It pays each set-up once,
//! and the shared time from the start.

use std::collections::BTreeSet;

use super::{Problem, as_set};
use crate::Cost;

#[derive(Clone)]
pub(crate) struct Basket<'a> {
    pub problem: &'a Problem,
    kept: Vec<bool>,
    /// How many kept units have each column.
    holders: Vec<u32>,
    setup_holders: Vec<u32>,
    covered: u64,
    nanos: f64,
    tests: usize,
}

impl<'a> Basket<'a> {
    pub fn pinned(problem: &'a Problem) -> Self {
        let mut basket = Basket {
            problem,
            kept: vec![false; problem.units.len()],
            holders: vec![0; problem.weights.len()],
            setup_holders: vec![0; problem.setup_nanos.len()],
            covered: 0,
            nanos: problem.shared_nanos,
            tests: 0,
        };
        basket.extend(problem.all().filter(|&unit| problem.unit(unit).pinned));
        basket
    }

    pub fn has(&self, unit: u32) -> bool {
        self.kept[unit as usize]
    }

    pub fn units(&self) -> impl Iterator<Item = u32> {
        self.problem.all().filter(|&unit| self.has(unit))
    }

    pub fn holders(&self, column: u32) -> u32 {
        self.holders[column as usize]
    }

    pub fn has_paid(&self, setup: u32) -> bool {
        self.setup_holders[setup as usize] > 0
    }

    /// How many requirements the kept tests cover.
    pub fn covered(&self) -> u64 {
        self.covered
    }

    pub fn spent(&self, cost: Cost) -> f64 {
        match cost {
            Cost::Count => self.tests as f64,
            Cost::Time => self.nanos,
        }
    }

    /// The columns of `unit` that no kept test has.
    pub fn open_columns(&self, unit: u32) -> impl Iterator<Item = u32> {
        self.problem.unit(unit).columns.iter().copied().filter(|&column| self.holders(column) == 0)
    }

    /// How many requirements `unit` itself would add.
    pub fn gain(&self, unit: u32) -> u64 {
        self.open_columns(unit).map(|column| self.problem.weight(column)).sum()
    }

    /// What taking `unit` would add to [`Self::spent`].
    pub fn price(&self, unit: u32, cost: Cost) -> f64 {
        let own = self.problem.unit(unit);
        // Most units stand alone, and a queue prices each many times.
        if cost == Cost::Time && own.needs.is_empty() && !self.has(unit) {
            let unpaid = own.setups.iter().filter(|&&setup| !self.has_paid(setup));
            return unpaid.fold(own.nanos, |sum, &it| sum + self.problem.setup_nanos[it as usize]);
        }
        let missing = self.missing(unit);
        let units = missing.iter().map(|&unit| self.problem.unit(unit));
        match cost {
            Cost::Count => units.map(|unit| unit.tests.len() as f64).sum(),
            Cost::Time => {
                let setups = self.unpaid_setups(&missing).into_iter();
                let setups = setups.map(|setup| self.problem.setup_nanos[setup as usize]);
                units.map(|unit| unit.nanos).chain(setups).sum()
            }
        }
    }

    /// `unit` and all that it needs, less what is kept.
    pub fn missing(&self, unit: u32) -> Vec<u32> {
        self.reach(vec![unit], false, |unit| &self.problem.unit(unit).needs)
    }

    pub fn unpaid_setups(&self, units: &[u32]) -> Vec<u32> {
        let setups = units.iter().flat_map(|&unit| &self.problem.unit(unit).setups);
        as_set(setups.copied().filter(|&setup| !self.has_paid(setup)).collect())
    }

    /// The other units whose price falls if `unit` is taken.
    pub fn cheapened_by(&self, unit: u32) -> Vec<u32> {
        let problem = self.problem;
        let missing = self.missing(unit);
        let setups = self.unpaid_setups(&missing).into_iter();
        let sharing = setups.flat_map(|setup| &problem.setup_users[setup as usize]);
        let needing = missing.iter().flat_map(|&unit| &problem.needed_by[unit as usize]);
        let nearest = as_set(sharing.chain(needing).copied().collect());
        self.reach(nearest, false, |unit| &problem.needed_by[unit as usize])
    }

    /// Keeps `unit` and all that it needs.
    pub fn take(&mut self, unit: u32) {
        self.missing(unit).into_iter().for_each(|unit| self.set(unit, true));
    }

    /// Drops `unit` and all that needs it, and returns those. No pinned test may be among them.
    pub fn give_back(&mut self, unit: u32) -> Vec<u32> {
        let dropped = self.reach(vec![unit], true, |unit| &self.problem.needed_by[unit as usize]);
        dropped.iter().for_each(|&unit| self.set(unit, false));
        dropped
    }

    /// The verdict of each test of the suite.
    pub fn verdicts(&self) -> Vec<bool> {
        let mut kept = vec![false; self.problem.tests];
        let tests = self.units().flat_map(|unit| &self.problem.unit(unit).tests);
        tests.for_each(|&test| kept[test as usize] = true);
        kept
    }

    /// All that `links` lead to from `start`, through units whose verdict is `kept`.
    fn reach(&self, mut start: Vec<u32>, kept: bool, links: impl Fn(u32) -> &'a [u32]) -> Vec<u32> {
        start.retain(|&unit| self.has(unit) == kept);
        if start.iter().all(|&unit| links(unit).is_empty()) {
            return start;
        }
        let mut reached = BTreeSet::new();
        while let Some(unit) = start.pop() {
            if self.has(unit) == kept && reached.insert(unit) {
                start.extend(links(unit));
            }
        }
        reached.into_iter().collect()
    }

    fn set(&mut self, number: u32, kept: bool) {
        let (problem, unit) = (self.problem, self.problem.unit(number));
        // Whether this unit is the first to come or the last to go.
        let alone = |holders: &mut u32| {
            *holders = if kept { *holders + 1 } else { *holders - 1 };
            *holders == u32::from(kept)
        };
        let columns = unit.columns.iter().filter(|&&c| alone(&mut self.holders[c as usize]));
        let covered: u64 = columns.map(|&column| problem.weight(column)).sum();
        let setups = unit.setups.iter().filter(|&&s| alone(&mut self.setup_holders[s as usize]));
        let nanos = unit.nanos + setups.map(|&s| problem.setup_nanos[s as usize]).sum::<f64>();
        self.kept[number as usize] = kept;
        if kept {
            self.covered += covered;
            self.nanos += nanos;
            self.tests += unit.tests.len();
        } else {
            self.covered -= covered;
            self.nanos -= nanos;
            self.tests -= unit.tests.len();
        }
    }
}

impl Extend<u32> for Basket<'_> {
    fn extend<I: IntoIterator<Item = u32>>(&mut self, units: I) {
        units.into_iter().for_each(|unit| self.take(unit));
    }
}
