//! `tsr.minSaving`: every dropped test is a risk, so only those that save real time are dropped.

use std::collections::BTreeSet;

use tsr_base::words::duration;
use tsr_reduce::Suite;
use tsr_suite::selection::{Figures, Measured, SelectionFile};
use tsr_suite::suite::Pin;

use crate::Job;

/// A test that was kept for being quick goes first unless it is this much slower than another, so
/// that noise in the times changes few verdicts.
const FAVOUR: f64 = 2.0;

/// Keeps the quickest of the dropped tests, and all of them if the others save too little.
pub fn keep_quick_tests(
    job: &mut Job,
    suite: &Suite,
    selection: &mut SelectionFile,
    previous: Option<&SelectionFile>,
) {
    if selection.min_saving_millis == 0.0 {
        return;
    }
    let was_quick = |test: usize| {
        let before = previous.and_then(|it| it.find(&suite.tests[test].id));
        before.is_some_and(|it| it.pinned() == Some(&Pin::Quick))
    };
    for test in quickest(suite, selection.kept(), selection.min_saving_millis, was_quick) {
        selection.tests[test].pin(Pin::Quick);
    }
    leave_whole_if_slight(job, selection, suite.full_millis() - suite.millis(&selection.kept()));
    selection.figures = Figures::of(suite, &selection.kept());
}

/// Returns whether it did.
pub fn leave_whole_if_slight(job: &mut Job, selection: &mut SelectionFile, saved: f64) -> bool {
    let (least, module) = (selection.min_saving_millis, job.execution.label());
    let noise = selection.measured.map_or(0.0, |measured| measured.noise_millis);
    if least == 0.0 || saved >= least && saved > noise || selection.dropped_ids().next().is_none() {
        return false;
    }
    let verdict = match saved < least {
        true => format!("less than tsr.minSaving ({})", duration(least)),
        false => format!("within the noise of {}", duration(noise)),
    };
    let saved = duration(saved.max(0.0));
    job.reply.say(format!("{module} is left whole: its slow tests would save {saved}, {verdict}"));
    let dropped = selection.tests.iter_mut().filter(|test| test.dropped());
    dropped.for_each(|test| test.pin(Pin::SlightSaving));
    selection.measured =
        selection.measured.map(|it| Measured { reduced_millis: it.full_millis, ..it });
    true
}

/// The dropped tests that `allowance` pays for, with their set-ups and the tests that they need.
fn quickest(
    suite: &Suite,
    mut kept: Vec<bool>,
    mut allowance: f64,
    is_favoured: impl Fn(usize) -> bool,
) -> Vec<usize> {
    let setups = |test: usize| suite.tests[test].setups.iter().copied();
    let (stay, dropped): (Vec<usize>, Vec<usize>) = (0..kept.len()).partition(|&test| kept[test]);
    let mut paid: BTreeSet<u32> = stay.into_iter().flat_map(setups).collect();
    let cost = |tests: &BTreeSet<usize>, paid: &BTreeSet<u32>| {
        let needed: BTreeSet<u32> = tests.iter().flat_map(|&test| setups(test)).collect();
        let unpaid = needed.difference(paid).map(|&setup| suite.setup_millis[setup as usize]);
        tests.iter().map(|&test| suite.tests[test].millis).chain(unpaid).sum::<f64>()
    };
    let rank = |test| cost(&[test].into(), &paid) / if is_favoured(test) { FAVOUR } else { 1.0 };
    let mut ranked: Vec<(f64, usize)> = dropped.into_iter().map(|it| (rank(it), it)).collect();
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut back = Vec::new();
    for (_, test) in ranked {
        let (mut group, mut pending) = (BTreeSet::new(), vec![test]);
        while let Some(next) = pending.pop() {
            if !kept[next] && group.insert(next) {
                pending.extend(suite.tests[next].needs.iter().map(|&needed| needed as usize));
            }
        }
        let millis = cost(&group, &paid);
        if millis <= allowance {
            allowance -= millis;
            paid.extend(group.iter().flat_map(|&test| setups(test)));
            group.iter().for_each(|&test| kept[test] = true);
            back.extend(group);
        }
    }
    back
}

#[cfg(test)]
mod tests {
    use super::*;
    use tsr_reduce::Test;

    fn suite(millis: &[f64]) -> Suite {
        let tests = millis.iter().map(|&millis| Test { millis, ..Test::default() }).collect();
        Suite { tests, setup_millis: vec![8.0], ..Suite::default() }
    }

    #[test]
    fn the_quickest_come_back_until_the_time_is_spent() {
        let suite = suite(&[6.0, 1.0, 50.0, 4.0]);
        assert_eq!(quickest(&suite, vec![false; 4], 10.0, |_| false), [1, 3]);
        assert_eq!(quickest(&suite, vec![false; 4], 10.0, |test| test == 0), [1, 0]);
    }

    #[test]
    fn a_set_up_is_paid_once_and_tied_tests_come_together() {
        let mut suite = suite(&[1.0, 1.0, 0.5, 50.0]);
        (suite.tests[0].setups, suite.tests[1].setups) = (vec![0], vec![0]);
        suite.tests[2].needs = vec![3];
        assert_eq!(quickest(&suite, vec![false; 4], 10.0, |_| false), [0, 1]);
        assert_eq!(quickest(&suite, vec![false, false, false, true], 5.0, |_| false), [2]);
    }
}
