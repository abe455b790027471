//! What is left of a covering problem, as a small copy that can be cut down further.

use std::collections::BTreeMap;

use crate::Cost;
use crate::problem::{Basket, as_set, transpose};

#[derive(Clone)]
pub(super) struct Candidate {
    pub unit: u32,
    /// What it costs that no other candidate shares.
    pub own: f64,
    /// Ascending, as `columns` is.
    pub charges: Vec<u32>,
    pub columns: Vec<u32>,
}

#[derive(Clone, Copy)]
pub(super) struct Column {
    pub weight: u64,
    /// The search's latest estimate of what covering it costs, or 0.
    pub value: f64,
}

#[derive(Clone)]
pub(super) struct Instance {
    /// In the order that settles ties.
    pub candidates: Vec<Candidate>,
    pub columns: Vec<Column>,
    /// Costs that several candidates share and one pays: set-ups, and tests that others need.
    pub charges: Vec<f64>,
    /// How many requirements may stay uncovered.
    pub allowance: u64,
}

impl Instance {
    /// The columns that `basket` leaves open, and the units that have them.
    pub fn left_by(basket: &Basket, cost: Cost, allowance: u64) -> Instance {
        let problem = basket.problem;
        let setups = problem.setup_nanos.len() as u32;
        let candidate = |unit| {
            let columns: Vec<u32> = basket.open_columns(unit).collect();
            let missing = if columns.is_empty() { return None } else { basket.missing(unit) };
            let mut charges = basket.unpaid_setups(&missing);
            charges.extend(missing.iter().map(|unit| setups + unit));
            Some(Candidate { unit, own: 0.0, charges, columns })
        };
        let timed = cost == Cost::Time;
        let setup_costs = problem.setup_nanos.iter().map(|&nanos| if timed { nanos } else { 0.0 });
        let unit_costs = problem.units.iter();
        let unit_costs = unit_costs.map(|u| if timed { u.nanos } else { u.tests.len() as f64 });
        let column = |&weight: &u32| Column { weight: weight.into(), value: 0.0 };
        let whole = Instance {
            candidates: Vec::new(),
            columns: problem.weights.iter().map(column).collect(),
            charges: setup_costs.chain(unit_costs).collect(),
            allowance,
        };
        whole.with(problem.all().filter_map(candidate).collect())
    }

    pub fn price(&self, candidate: &Candidate) -> f64 {
        candidate.own + candidate.charges.iter().map(|&c| self.charges[c as usize]).sum::<f64>()
    }

    pub fn weight(&self) -> u64 {
        self.columns.iter().map(|column| column.weight).sum()
    }

    /// The work of one pass over it.
    pub fn size(&self) -> u64 {
        self.candidates.iter().map(|c| (4 + c.columns.len() + c.charges.len()) as u64).sum()
    }

    /// The candidates that have each column.
    pub fn holders(&self) -> Vec<Vec<u32>> {
        transpose(self.candidates.iter().map(|c| &c.columns[..]).enumerate(), self.columns.len())
    }

    /// Whether every cover must have `column`.
    pub fn requires(&self, column: usize) -> bool {
        self.columns[column].weight > self.allowance
    }

    /// What `taken` cost together, and what is left once they are taken and `barred` are ruled
    /// out. `None` if too little can be covered then.
    pub fn after(&self, taken: &[u32], barred: &[u32]) -> Option<(f64, Instance)> {
        let mut open = vec![true; self.columns.len()];
        let mut unpaid = vec![true; self.charges.len()];
        let mut spent = 0.0;
        for candidate in taken.iter().map(|&c| &self.candidates[c as usize]) {
            candidate.columns.iter().for_each(|&column| open[column as usize] = false);
            let charges = candidate.charges.iter().map(|&charge| charge as usize);
            let charges = charges.filter(|&charge| std::mem::take(&mut unpaid[charge]));
            spent += candidate.own + charges.map(|charge| self.charges[charge]).sum::<f64>();
        }
        let mut allowed = vec![true; self.candidates.len()];
        barred.iter().for_each(|&candidate| allowed[candidate as usize] = false);

        let mut rest = self.only(&allowed, &open, &unpaid);
        let wanted = self.columns.iter().zip(open).filter(|&(_, open)| open);
        let unreachable = wanted.map(|(column, _)| column.weight).sum::<u64>() - rest.weight();
        rest.allowance = self.allowance.checked_sub(unreachable)?;
        Some((spent, rest))
    }

    /// The marked candidates, columns and charges.
    pub fn only(&self, candidates: &[bool], columns: &[bool], charges: &[bool]) -> Instance {
        let marked = |all: &[u32], marks: &[bool]| -> Vec<u32> {
            all.iter().copied().filter(|&member| marks[member as usize]).collect()
        };
        let kept = self.candidates.iter().zip(candidates).filter(|&(_, &kept)| kept);
        let kept = kept.map(|(candidate, _)| Candidate {
            columns: marked(&candidate.columns, columns),
            charges: marked(&candidate.charges, charges),
            ..*candidate
        });
        self.with(kept.filter(|candidate| !candidate.columns.is_empty()).collect())
    }

    /// Instances that share no column and no charge. An allowance is shared by all, so an
    /// instance that has one stays whole.
    pub fn parts(self) -> Vec<Instance> {
        if self.weight() <= self.allowance {
            return Vec::new();
        }
        if !(0..self.columns.len()).all(|column| self.requires(column)) {
            return vec![self];
        }
        let sharers = self.candidates.iter().map(|c| &c.charges[..]).enumerate();
        let (mut holders, mut sharers) = (self.holders(), transpose(sharers, self.charges.len()));
        let mut waiting: Vec<_> = self.candidates.iter().cloned().map(Some).collect();
        let mut parts = Vec::new();
        for first in 0..waiting.len() as u32 {
            let (mut members, mut stack) = (BTreeMap::new(), vec![first]);
            while let Some(next) = stack.pop() {
                let Some(candidate) = waiting[next as usize].take() else { continue };
                candidate.columns.iter().for_each(|&c| stack.append(&mut holders[c as usize]));
                candidate.charges.iter().for_each(|&c| stack.append(&mut sharers[c as usize]));
                members.insert(next, candidate);
            }
            if !members.is_empty() {
                parts.push(Instance { allowance: 0, ..self.with(members.into_values().collect()) });
            }
        }
        parts
    }

    /// Makes an instance of `candidates`, whose numbers refer to this one. A charge that is free,
    /// or that only one of them has, becomes part of their own cost.
    fn with(&self, mut candidates: Vec<Candidate>) -> Instance {
        let mut sharers: BTreeMap<u32, (u32, u32)> = BTreeMap::new();
        for &charge in candidates.iter().flat_map(|candidate| &candidate.charges) {
            sharers.entry(charge).or_default().0 += 1;
        }
        sharers.retain(|&charge, (count, _)| *count > 1 && self.charges[charge as usize] > 0.0);
        sharers.values_mut().zip(0..).for_each(|(shared, number)| shared.1 = number);

        let used = as_set(candidates.iter().flat_map(|c| &c.columns).copied().collect());
        for Candidate { own, charges, columns, .. } in &mut candidates {
            columns
                .iter_mut()
                .for_each(|column| *column = used.partition_point(|c| c < column) as u32);
            charges.retain_mut(|charge| {
                let shared = sharers.get(charge);
                match shared {
                    Some(&(_, number)) => *charge = number,
                    None => *own += self.charges[*charge as usize],
                }
                shared.is_some()
            });
        }
        Instance {
            candidates,
            columns: used.iter().map(|&column| self.columns[column as usize]).collect(),
            charges: sharers.keys().map(|&charge| self.charges[charge as usize]).collect(),
            allowance: self.allowance,
        }
    }
}
