use tsr_assess::*;

const REAL_WORLD: &str = "Coverage:Dimension 7\nTime:Dimension 9\nTime:Coverage 3\n\
                          tests:size 5\ntotal:branch 7\nmutation:branch 3\ntotal:mutation 5\n";

fn metrics(values: [f64; 6]) -> Metrics {
    Metrics(values.map(Some))
}

fn scores(original: Metrics, tools: &[Metrics]) -> Vec<String> {
    let scale = Scale::new(original, tools);
    tools.iter().map(|tool| format!("{:.4}", scale.score(tool, &SCENARIOS[0].1))).collect()
}

#[test]
fn an_empty_suite_outscores_the_untouched_one() {
    let original = metrics([900.0, 30.0, 80.0, 85.0, 70.0, 12.0]);
    assert_eq!(scores(original, &[metrics([0.0; 6]), original]), ["0.7054", "0.2946"]);
}

#[test]
fn a_merit_counts_relative_to_the_best_tool_and_a_grown_cost_as_nothing() {
    let tools = [
        metrics([50.0, 50.0, 90.0, 90.0, 90.0, 80.0]),
        metrics([200.0, 75.0, 45.0, 90.0, 90.0, 60.0]),
    ];
    // 1 − .6486 / 2, and 1 − .0095 − .0473 / 2 − .0245 / 2.
    assert_eq!(scores(metrics([100.0; 6]), &tools), ["0.6757", "0.9546"]);
}

#[test]
fn a_criterion_that_is_zero_in_the_original_scores_nothing() {
    let original = metrics([10.0, 10.0, 10.0, 10.0, 10.0, 0.0]);
    assert_eq!(scores(original, &[metrics([5.0; 6])]), ["0.3514"]);
}

#[test]
fn an_unknown_criterion_is_named_and_the_other_weights_make_up_for_it() {
    let of = |tests, time| Metrics([None, Some(tests), None, None, None, Some(time)]);
    let tools = [of(5.0, 10.0), of(10.0, 5.0)];
    // .0473 and .6486 of their sum.
    assert_eq!(scores(of(10.0, 10.0), &tools), ["0.0680", "0.9320"]);
    let left_out = Scale::new(of(10.0, 10.0), &tools).left_out();
    assert_eq!(
        left_out.iter().map(|it| it.key()).collect::<Vec<_>>(),
        ["size", "branch", "total", "mutation"]
    );
}

#[test]
fn seven_judgements_give_the_real_world_weights_to_four_places() {
    let judged = judge(REAL_WORLD).unwrap();
    assert_eq!(judged.weights.0.map(|weight| (weight * 1e4).round() / 1e4), SCENARIOS[0].1.0);
    assert_eq!(judged.inconsistent, vec![]);
}

#[test]
fn a_judgement_may_be_reversed_spaced_and_commented() {
    let typed = REAL_WORLD
        .replace("tests:size 5", "\n# the count matters more\n SIZE : tests = 1/5 # than bytes")
        .replace('\n', "\r\n");
    assert_eq!(judge(&typed), judge(REAL_WORLD));
}

#[test]
fn judgements_that_go_in_a_circle_are_inconsistent() {
    let judged = judge(&REAL_WORLD.replace("Time:Dimension", "Dimension:Time")).unwrap();
    let [(group, ratio)] = &judged.inconsistent[..] else { panic!("{judged:?}") };
    assert_eq!(group, "dimension, coverage and time");
    assert!(*ratio > 1.0);
}

#[test]
fn a_faulty_judgement_is_named() {
    for (instead, message) in [
        ("", "no judgement of tests:size"),
        ("tests:size 10", "line 4: `10` is off the scale"),
        ("tests:size 1/0", "line 4: `1/0` is off the scale"),
        ("tests:time 2", "line 4: `tests:time` cannot be compared"),
        ("tests:tests 1", "line 4: `tests:tests` cannot be compared"),
        ("tests 5", "line 4: `tests 5` is no judgement"),
        ("coverage:time 2", "line 4: coverage:time is judged a second time"),
    ] {
        let error = judge(&REAL_WORLD.replace("tests:size 5", instead)).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn a_loss_exactly_at_a_floor_is_within_it() {
    let lost = |kept: f64| 100.0 * (1.0 - kept / 100.0);
    assert_eq!(Floors::default().breaches(lost(99.0), Some(lost(98.0))), vec![]);
    assert_eq!(Floors::default().breaches(0.0, None), vec![]);
    let breaches = Floors::default().breaches(0.0, Some(2.5));
    assert_eq!(breaches[0].to_string(), "2.50% of faults lost, where 2% is allowed");
}
