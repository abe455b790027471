//! The steps that shrink a covering problem and keep its cheapest cost.
//!
//! On real suites they decide nearly every test, and leave only small knots to search.

use super::instance::{Candidate, Instance};
use crate::problem::{Basket, as_set};

/// Counts steps, not seconds, so that a search ends at the same place on every machine.
pub(super) struct Work(pub u64);

impl Work {
    pub fn spend(&mut self, steps: u64) {
        self.0 = self.0.saturating_sub(steps);
    }

    pub fn is_left(&self) -> bool {
        self.0 > 0
    }
}

/// The units, ascending, that alone cover more than `allowance` requirements. Taking these before
/// an [`Instance`] is made keeps the core that all tests share out of it.
pub(super) fn essential_units(basket: &Basket, allowance: u64) -> Vec<u32> {
    let problem = basket.problem;
    let sizes = problem.column_sizes();
    let alone = |&unit: &u32| {
        let own = basket.open_columns(unit).filter(|&column| sizes[column as usize] == 1);
        own.map(|column| problem.weight(column)).sum::<u64>() > allowance
    };
    problem.all().filter(alone).collect()
}

/// Units that were taken, what they cost, and what is left to cover.
pub(super) struct Step {
    pub units: Vec<u32>,
    pub spent: f64,
    pub rest: Instance,
}

impl Instance {
    pub fn take(&self, taken: &[u32]) -> Step {
        let (spent, rest) = self.after(taken, &[]).expect("no candidate is ruled out");
        Step { units: self.units(taken), spent, rest }
    }

    pub fn units(&self, candidates: &[u32]) -> Vec<u32> {
        candidates.iter().map(|&candidate| self.candidates[candidate as usize].unit).collect()
    }

    /// Takes the essential candidates or, if there are none, drops the subsumed candidates and the
    /// implied columns. `None` if nothing applies.
    pub fn reduce_once(&self, work: &mut Work) -> Option<Step> {
        work.spend(8 * self.size());
        let holders = self.holders();
        let sole = (0..holders.len())
            .filter(|&column| holders[column].len() == 1 && self.requires(column))
            .map(|column| holders[column][0]);
        let essential = as_set(sole.collect());
        if !essential.is_empty() {
            return Some(self.take(&essential));
        }
        let (candidates, columns) =
            (self.unsubsumed(&holders, work), self.unimplied(&holders, work));
        (candidates.contains(&false) || columns.contains(&false)).then(|| Step {
            units: Vec::new(),
            spent: 0.0,
            rest: self.only(&candidates, &columns, &vec![true; self.charges.len()]),
        })
    }

    /// Marks the candidates that no other can replace for free. Of two equals, the first stays.
    fn unsubsumed(&self, holders: &[Vec<u32>], work: &mut Work) -> Vec<bool> {
        // Most pairs differ in a bit of these, which spares comparing their columns.
        let digest = |c: &Candidate| c.columns.iter().fold(0u128, |bits, c| bits | 1 << (c % 128));
        let digests: Vec<u128> = self.candidates.iter().map(digest).collect();
        let mut stays = vec![true; self.candidates.len()];
        for (index, candidate) in self.candidates.iter().enumerate().rev() {
            if !work.is_left() {
                break;
            }
            let rivals = candidate.columns.iter().map(|&column| &holders[column as usize]);
            let rivals = rivals.min_by_key(|rivals| rivals.len()).into_iter().flatten();
            stays[index] = !rivals.map(|&rival| rival as usize).any(|rival| {
                work.spend(1);
                digests[index] & !digests[rival] == 0
                    && rival != index
                    && stays[rival]
                    && self.replaces(&self.candidates[rival], candidate, work)
            });
        }
        stays
    }

    fn replaces(&self, rival: &Candidate, candidate: &Candidate, work: &mut Work) -> bool {
        let more = rival.charges.iter().filter(|c| candidate.charges.binary_search(c).is_err());
        rival.own + more.map(|&charge| self.charges[charge as usize]).sum::<f64>() <= candidate.own
            && is_subset(&candidate.columns, &rival.columns, work)
    }

    /// Marks the columns that covering another does not cover too. Of two equals, the first stays.
    fn unimplied(&self, holders: &[Vec<u32>], work: &mut Work) -> Vec<bool> {
        let mut stays = vec![true; holders.len()];
        for (column, own) in holders.iter().enumerate() {
            if !(stays[column] && self.requires(column) && work.is_left()) {
                continue;
            }
            let rows = own.iter().map(|&candidate| &self.candidates[candidate as usize].columns);
            for &other in rows.min_by_key(|row| row.len()).into_iter().flatten() {
                let other = other as usize;
                if other != column && stays[other] && is_subset(own, &holders[other], work) {
                    stays[other] = false;
                }
            }
        }
        stays
    }
}

fn is_subset(part: &[u32], whole: &[u32], work: &mut Work) -> bool {
    part.len() <= whole.len()
        && part.iter().all(|member| {
            work.spend(4);
            whole.binary_search(member).is_ok()
        })
}
