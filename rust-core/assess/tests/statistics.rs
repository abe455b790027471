//! The statistics against values that SciPy computed, kept in `scipy.json`.

use serde::Deserialize;
use tsr_assess::stats::*;

#[derive(Deserialize)]
struct Reference {
    wilson: Vec<(usize, usize, f64, f64)>,
    cases: Vec<Case>,
}

#[derive(Deserialize)]
struct Case {
    samples: Vec<Vec<f64>>,
    kruskal: [f64; 2],
    mannwhitneyu: [f64; 2],
    pearsonr: Option<f64>,
    summary: [f64; 7],
}

fn reference() -> Reference {
    let reference: Reference = serde_json::from_str(include_str!("scipy.json")).unwrap();
    assert!(reference.cases.len() > 50);
    reference
}

/// Relative, so that a tiny p-value is checked too.
#[track_caller]
fn assert_close(ours: &[f64], theirs: &[f64]) {
    let close = |(a, b): (&f64, &f64)| (a - b).abs() <= 1e-8 * b.abs() + 1e-13;
    assert!(ours.iter().zip(theirs).all(close), "{ours:?} is not {theirs:?}");
}

#[test]
fn kruskal_wallis_agrees_with_scipy() {
    for case in reference().cases {
        let samples: Vec<&[f64]> = case.samples.iter().map(Vec::as_slice).collect();
        let test = kruskal_wallis(&samples).unwrap();
        assert_close(&[test.statistic, test.p], &case.kruskal);
    }
}

#[test]
fn mann_whitney_and_cliffs_delta_agree_with_scipy() {
    for case in reference().cases {
        let (a, b) = (&case.samples[0], &case.samples[1]);
        let test = mann_whitney(a, b).unwrap();
        assert_close(&[test.statistic, test.p], &case.mannwhitneyu);
        let from_u = 2.0 * case.mannwhitneyu[0] / (a.len() * b.len()) as f64 - 1.0;
        assert_close(&[cliffs_delta(a, b)], &[from_u]);
    }
}

#[test]
fn summaries_and_correlations_agree_with_scipy() {
    for case in reference().cases {
        let (a, b) = (&case.samples[0], &case.samples[1]);
        let it = Summary::of(b).unwrap();
        let ours = [
            it.min,
            it.lower_quartile,
            it.median,
            it.upper_quartile,
            it.max,
            it.mean,
            it.deviation,
        ];
        assert_close(&ours, &case.summary);
        let both = a.len().min(b.len());
        let r = pearson(&a[..both], &b[..both]);
        assert_eq!(r.is_some(), case.pearsonr.is_some());
        assert_close(r.as_slice(), case.pearsonr.as_slice());
    }
}

#[test]
fn the_interval_of_a_tiny_sample_is_wilsons() {
    for (lost, killed, low, high) in reference().wilson {
        let ours = loss_interval(100.0 * lost as f64 / killed as f64, killed, 0.0).unwrap();
        assert_close(&[ours.0, ours.1], &[low, high]);
    }
}

#[test]
fn the_interval_narrows_as_the_sample_nears_all_mutants() {
    let width = |sampled| loss_interval(2.0, 500, sampled).map(|(low, high)| high - low);
    assert!(width(0.9).unwrap() < width(0.1).unwrap() / 2.0);
    assert_eq!(width(1.0), None);
}

#[test]
fn no_test_applies_where_all_values_are_equal() {
    let comparison = compare(&[&[0.0; 5], &[0.0; 5]], &[(0, 1)]);
    assert_eq!((comparison.overall, comparison.pairs), (None, vec![]));
}

#[test]
fn pairs_are_tested_only_after_a_rejection_and_at_the_corrected_level() {
    let from = |start: u32| (start..start + 6).map(f64::from).collect::<Vec<_>>();
    let pairs = [(0, 1), (0, 2), (1, 2)];
    assert_eq!(compare(&[&from(0), &from(1), &from(0)], &pairs).pairs, vec![]);

    let apart = compare(&[&from(0), &from(3), &from(20)], &pairs);
    assert_eq!(apart.pair_alpha, 0.05 / 3.0);
    assert!(apart.pairs[0].test.unwrap().p < ALPHA);
    assert_eq!(
        apart.pairs.iter().map(|it| it.significant).collect::<Vec<_>>(),
        [false, true, true]
    );
}

#[test]
fn an_effect_takes_the_larger_name_at_a_boundary() {
    let names = [0.146, -0.147, 0.33, 0.473, -0.474].map(|delta| Effect::of(delta).name());
    assert_eq!(names, ["negligible", "small", "medium", "medium", "large"]);
}
