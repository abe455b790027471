//! Makes a good cover out of a guess: adds what it lacks, then drops what it can spare.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Cover;
use crate::cover::instance::{Candidate, Instance};
use crate::problem::Ratio;

pub(super) fn complete(part: &Instance, guess: &[u32]) -> Cover {
    let mut draft = Draft {
        part,
        holders: vec![0; part.columns.len()],
        sharers: vec![0; part.charges.len()],
        uncovered: part.weight(),
        cost: 0.0,
    };
    let mut chosen = guess.to_vec();
    chosen.iter().for_each(|&candidate| draft.add(candidate));
    chosen.extend(draft.add_greedily());
    let spared = draft.drop_greedily(&chosen);
    chosen.retain(|candidate| spared.binary_search(candidate).is_err());
    Cover { units: part.units(&chosen), cost: draft.cost }
}

struct Draft<'a> {
    part: &'a Instance,
    holders: Vec<u32>,
    sharers: Vec<u32>,
    uncovered: u64,
    cost: f64,
}

impl<'a> Draft<'a> {
    fn add_greedily(&mut self) -> Vec<u32> {
        let rate = |draft: &Self, candidate| {
            let (weight, cost) = draft.stake(candidate, 0);
            // What goes past the target is no gain.
            let gain = weight.min(draft.uncovered.saturating_sub(draft.part.allowance));
            (gain > 0).then(|| (Ratio::new(gain as f64, cost), Reverse(candidate)))
        };
        self.greedily(0..self.part.candidates.len() as u32, rate, Self::add)
    }

    /// Returns the dropped candidates, ascending.
    fn drop_greedily(&mut self, chosen: &[u32]) -> Vec<u32> {
        let rate = |draft: &Self, candidate| {
            let (loss, saving) = draft.stake(candidate, 1);
            (draft.uncovered + loss <= draft.part.allowance)
                .then(|| ((loss == 0, Ratio::new(saving, loss as f64)), Reverse(candidate)))
        };
        let mut dropped = self.greedily(chosen.iter().copied(), rate, Self::remove);
        dropped.sort_unstable();
        dropped
    }

    fn greedily<R: Ord>(
        &mut self,
        candidates: impl Iterator<Item = u32>,
        rate: impl Fn(&Self, u32) -> Option<(R, Reverse<u32>)>,
        apply: fn(&mut Self, u32),
    ) -> Vec<u32> {
        let mut heap: BinaryHeap<_> = candidates.filter_map(|c| rate(self, c)).collect();
        let mut applied = Vec::new();
        while let Some((_, Reverse(candidate))) = heap.pop() {
            match rate(self, candidate) {
                Some(entry) if heap.peek().is_some_and(|next| entry < *next) => heap.push(entry),
                Some(_) => {
                    apply(self, candidate);
                    applied.push(candidate);
                }
                None => {}
            }
        }
        applied
    }

    /// The requirements and the cost that hang on `candidate`, which the draft has `count` times.
    fn stake(&self, candidate: u32, count: u32) -> (u64, f64) {
        let Candidate { own, charges, columns, .. } = self.candidate(candidate);
        let columns = columns.iter().filter(|&&column| self.holders[column as usize] == count);
        let charges = charges.iter().filter(|&&charge| self.sharers[charge as usize] == count);
        (
            columns.map(|&column| self.part.columns[column as usize].weight).sum(),
            own + charges.map(|&charge| self.part.charges[charge as usize]).sum::<f64>(),
        )
    }

    fn add(&mut self, candidate: u32) {
        let (weight, cost) = self.stake(candidate, 0);
        self.uncovered -= weight;
        self.cost += cost;
        self.count(candidate, |count| *count += 1);
    }

    fn remove(&mut self, candidate: u32) {
        let (weight, cost) = self.stake(candidate, 1);
        self.uncovered += weight;
        self.cost -= cost;
        self.count(candidate, |count| *count -= 1);
    }

    fn count(&mut self, candidate: u32, change: impl Fn(&mut u32)) {
        let Candidate { charges, columns, .. } = self.candidate(candidate);
        columns.iter().for_each(|&column| change(&mut self.holders[column as usize]));
        charges.iter().for_each(|&charge| change(&mut self.sharers[charge as usize]));
    }

    fn candidate(&self, candidate: u32) -> &'a Candidate {
        &self.part.candidates[candidate as usize]
    }
}
