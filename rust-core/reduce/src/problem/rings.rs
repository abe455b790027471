//! Finds the tests that need each other, and so are kept or dropped as one.
//!
//! These are the strongly connected components of `needs`, by Kosaraju's two walks. Neither
//! recurses, since a ring may be as long as the suite.

use super::transpose;
use crate::Suite;

/// Every test is in exactly one ring, most of them alone. Each ring is ascending.
pub(super) fn rings(suite: &Suite) -> Vec<Vec<u32>> {
    let count = suite.tests.len();
    let needed_by = transpose(suite.tests.iter().map(|test| &test.needs[..]).enumerate(), count);
    let mut placed = vec![false; count];
    let mut rings = Vec::new();
    for first in by_finish(suite).into_iter().rev() {
        let (mut ring, mut stack) = (Vec::new(), vec![first]);
        while let Some(test) = stack.pop() {
            if !std::mem::replace(&mut placed[test as usize], true) {
                ring.push(test);
                stack.extend(&needed_by[test as usize]);
            }
        }
        if !ring.is_empty() {
            ring.sort_unstable();
            rings.push(ring);
        }
    }
    rings
}

/// The tests in the order in which a depth-first walk leaves them.
fn by_finish(suite: &Suite) -> Vec<u32> {
    let mut entered = vec![false; suite.tests.len()];
    let mut stack: Vec<_> = (0..suite.tests.len() as u32).map(|test| (test, false)).collect();
    let mut finished = Vec::new();
    while let Some((test, leaving)) = stack.pop() {
        if leaving {
            finished.push(test);
        } else if !std::mem::replace(&mut entered[test as usize], true) {
            stack.push((test, true));
            stack.extend(suite.tests[test as usize].needs.iter().map(|&needed| (needed, false)));
        }
    }
    finished
}
