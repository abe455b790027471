//! Clustering by its definition, in plain loops over sets.

use std::collections::BTreeSet;

use tsr_reduce::Suite;
use tsr_reduce::cluster::{Measure, Merge};

/// The grid that suites as small as these get.
const STEPS: f64 = (1u64 << 32) as f64;

pub fn distance(measure: Measure, a: &[u32], b: &[u32]) -> f64 {
    let runs = |row: &[u32], longest: usize| -> BTreeSet<Vec<u32>> {
        (1..=longest).flat_map(|length| row.windows(length)).map(<[u32]>::to_vec).collect()
    };
    let longest = if measure == Measure::Kernel { 4 } else { 1 };
    let (left, right) = (runs(a, longest), runs(b, longest));
    let both = left.intersection(&right).count() as f64;
    let either = (left.len() + right.len()) as f64 - both;
    match measure {
        _ if a == b => 0.0,
        Measure::Hamming => either - both,
        Measure::Euclidean => (either - both).sqrt(),
        Measure::Levenshtein => edit_distance(a, b) as f64,
        _ if a.is_empty() || b.is_empty() => 1.0,
        Measure::Jaccard => 1.0 - both / either,
        Measure::Cosine | Measure::Kernel => {
            1.0 - both / ((left.len() * right.len()) as f64).sqrt()
        }
    }
}

/// Inserting and deleting cost 1, and replacing 2.
fn edit_distance(a: &[u32], b: &[u32]) -> usize {
    let mut table = vec![vec![0; b.len() + 1]; a.len() + 1];
    for i in 0..=a.len() {
        for j in 0..=b.len() {
            table[i][j] = if i == 0 || j == 0 {
                i + j
            } else {
                let replace = table[i - 1][j - 1] + if a[i - 1] == b[j - 1] { 0 } else { 2 };
                replace.min(table[i - 1][j] + 1).min(table[i][j - 1] + 1)
            };
        }
    }
    table[a.len()][b.len()]
}

/// Merges the closest pair again and again; of equal pairs, the one with the first tests.
pub fn merges(suite: &Suite, measure: Measure) -> Vec<Merge> {
    let rows: Vec<Vec<u32>> = suite.tests.iter().map(|test| test.covers.iter().collect()).collect();
    let steps =
        |a: usize, b: usize| (distance(measure, &rows[a], &rows[b]) * STEPS).round() as u128;
    let below: Vec<Vec<u128>> =
        (0..rows.len()).map(|a| (0..a).map(|b| steps(a, b)).collect()).collect();
    let mut clusters: Vec<(u32, Vec<usize>)> =
        (0..rows.len()).map(|t| (t as u32, vec![t])).collect();
    let mut merges = Vec::new();
    while clusters.len() > 1 {
        let (mut closest, mut least_sum, mut least_pairs) = ((0, 0), 1, 0);
        for i in 0..clusters.len() {
            for j in i + 1..clusters.len() {
                let (mut sum, mut pairs) = (0, 0);
                for &a in &clusters[i].1 {
                    for &b in &clusters[j].1 {
                        sum += below[a.max(b)][a.min(b)];
                        pairs += 1;
                    }
                }
                if sum * least_pairs < least_sum * pairs {
                    (closest, least_sum, least_pairs) = ((i, j), sum, pairs);
                }
            }
        }
        let (right, tests) = clusters.remove(closest.1);
        let cluster = &mut clusters[closest.0];
        let height = least_sum as f64 / least_pairs as f64 / STEPS;
        merges.push(Merge { left: cluster.0, right, height });
        cluster.0 = (rows.len() + merges.len() - 1) as u32;
        cluster.1.extend(tests);
    }
    merges
}

/// For each test, the largest of its cluster; then the fastest, then the first.
pub fn representatives(suite: &Suite, merges: &[Merge], percent: f64) -> Vec<u32> {
    let root = merges.last().map_or(0.0, |root| root.height);
    let mut node_of_test: Vec<u32> = (0..suite.tests.len() as u32).collect();
    for (merge, node) in merges.iter().zip(suite.tests.len() as u32..) {
        if merge.height <= (1.0 - percent / 100.0) * root + 1e-9 {
            for old in node_of_test.iter_mut().filter(|old| [merge.left, merge.right].contains(old))
            {
                *old = node;
            }
        }
    }
    let best = |node: &u32| {
        let members = (0..suite.tests.len()).filter(|&test| node_of_test[test] == *node);
        let key = |&t: &usize| {
            (usize::MAX - suite.tests[t].covers.len(), suite.tests[t].millis as u64, t)
        };
        members.min_by_key(key).unwrap() as u32
    };
    node_of_test.iter().map(best).collect()
}
