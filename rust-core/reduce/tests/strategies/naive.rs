//! The oracles' shared parts, which count everything afresh each time.

use std::collections::BTreeSet;

use tsr_reduce::Suite;

pub type Set = BTreeSet<u32>;

pub fn row(suite: &Suite, test: usize) -> Set {
    suite.tests[test].covers.iter().collect()
}

pub fn marked(marks: &[bool]) -> Vec<usize> {
    (0..marks.len()).filter(|&test| marks[test]).collect()
}

pub fn covered(suite: &Suite, kept: &[bool]) -> Set {
    marked(kept).into_iter().flat_map(|test| suite.tests[test].covers.iter()).collect()
}

pub fn coverable(suite: &Suite) -> Set {
    covered(suite, &vec![true; suite.tests.len()])
}

pub fn open(suite: &Suite, kept: &[bool]) -> Set {
    &coverable(suite) - &covered(suite, kept)
}

pub fn reaches(suite: &Suite, kept: &[bool], percent: usize) -> bool {
    covered(suite, kept).len() * 100 >= coverable(suite).len() * percent
}

pub fn pinned(suite: &Suite) -> Vec<bool> {
    closed(suite, suite.tests.iter().map(|test| test.pinned).collect())
}

/// With all that the kept tests need.
pub fn closed(suite: &Suite, mut kept: Vec<bool>) -> Vec<bool> {
    let needs = |kept: &[bool]| marked(kept).into_iter().flat_map(|t| &suite.tests[t].needs);
    while let Some(&needed) = needs(&kept).find(|&&needed| !kept[needed as usize]) {
        kept[needed as usize] = true;
    }
    kept
}

pub fn with(suite: &Suite, kept: &[bool], test: usize) -> Vec<bool> {
    let mut kept = kept.to_vec();
    kept[test] = true;
    closed(suite, kept)
}

/// Tests, or nanoseconds with the shared time always paid.
pub fn spent(suite: &Suite, kept: &[bool], cost: &str) -> f64 {
    match cost {
        "count" => marked(kept).len() as f64,
        _ => suite.millis(kept).max(suite.shared_millis) * 1e6,
    }
}

pub fn price(suite: &Suite, kept: &[bool], test: usize, cost: &str) -> f64 {
    (spent(suite, &with(suite, kept, test), cost) - spent(suite, kept, cost)).max(1.0)
}

/// The dropped tests, the faster first, then by id.
pub fn dropped(suite: &Suite, kept: &[bool]) -> Vec<usize> {
    let mut tests: Vec<usize> = (0..kept.len()).filter(|&test| !kept[test]).collect();
    tests.sort_by(|&a, &b| suite.tests[a].millis.total_cmp(&suite.tests[b].millis));
    tests
}

/// The first of the items with the highest score.
pub fn best<T, S: PartialOrd>(items: Vec<T>, score: impl Fn(&T) -> S) -> Option<T> {
    items.into_iter().reduce(|best, item| if score(&item) > score(&best) { item } else { best })
}

/// Every selection that holds the pinned tests and all that its tests need.
pub fn selections(suite: &Suite) -> impl Iterator<Item = Vec<bool>> {
    let count = suite.tests.len();
    let subsets =
        (0..1u32 << count).map(move |bits| (0..count).map(|t| bits >> t & 1 == 1).collect());
    subsets.filter(|kept: &Vec<bool>| is_sound(suite, kept))
}

pub fn is_sound(suite: &Suite, kept: &[bool]) -> bool {
    suite.tests.iter().zip(kept).all(|(test, &is_kept)| match is_kept {
        true => test.needs.iter().all(|&needed| kept[needed as usize]),
        false => !test.pinned,
    })
}
