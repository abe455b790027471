//! Compares several methods: one test over all, and pairwise tests only if it finds a difference.

use super::{Test, cliffs_delta, kruskal_wallis, mann_whitney};

pub const ALPHA: f64 = 0.05;

#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    /// Kruskal-Wallis; `None` if no test applies.
    pub overall: Option<Test>,
    /// [`ALPHA`] after Bonferroni's correction for the number of pairs.
    pub pair_alpha: f64,
    /// Empty unless the overall test rejects.
    pub pairs: Vec<Pair>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pair {
    pub a: usize,
    pub b: usize,
    /// Mann-Whitney; `None` if all the pair's values are equal.
    pub test: Option<Test>,
    pub significant: bool,
    /// Cliff's δ; positive if `a` tends to be larger.
    pub delta: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Negligible,
    Small,
    Medium,
    Large,
}

impl Effect {
    pub fn of(delta: f64) -> Effect {
        match delta.abs() {
            ..0.147 => Effect::Negligible,
            ..0.33 => Effect::Small,
            ..0.474 => Effect::Medium,
            _ => Effect::Large,
        }
    }

    pub fn name(self) -> &'static str {
        ["negligible", "small", "medium", "large"][self as usize]
    }
}

/// Compares all `samples`, and then the `pairs` of their indices.
pub fn compare(samples: &[&[f64]], pairs: &[(usize, usize)]) -> Comparison {
    let overall = kruskal_wallis(samples);
    let pair_alpha = ALPHA / pairs.len().max(1) as f64;
    let pairs = if overall.is_some_and(|test| test.p < ALPHA) { pairs } else { &[] };
    let pairs = pairs.iter().map(|&(a, b)| {
        let test = mann_whitney(samples[a], samples[b]);
        let significant = test.is_some_and(|test| test.p < pair_alpha);
        Pair { a, b, test, significant, delta: cliffs_delta(samples[a], samples[b]) }
    });
    Comparison { overall, pair_alpha, pairs: pairs.collect() }
}
