//! Times differ between recordings of the same code. The verdicts must not.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tsr_reduce::{Note, Suite, Test};

use crate::naive::{marked, reaches};
use crate::suites::{select, select_after, suite};

/// Classes of like tests that take from 0.2 to 200 ms, with set-ups, over a common core.
fn project(random: &mut ChaCha8Rng) -> Suite {
    let test = |number: u32| {
        let class = number / 20;
        let first = 10 + class * 40 + random.random_range(0..36);
        let lines = first..first + random.random_range(1..14);
        Test {
            id: format!("t{number:03}"),
            millis: 0.2 * 1000f64.powf(random.random::<f64>().powi(4)),
            covers: (0..number % 10).chain(lines).collect(),
            setups: vec![class],
            ..Test::default()
        }
    };
    Suite {
        tests: (0..400).map(test).collect(),
        requirements: 1000,
        setup_millis: (0..20).map(|class| f64::from(class % 4)).collect(),
        shared_millis: 50.0,
        ..Suite::default()
    }
}

/// Short times vary threefold and long ones by a third, the machine's speed varies, and a few tests
/// meet a pause.
fn recorded(project: &Suite, random: &mut ChaCha8Rng) -> Suite {
    let mut suite = project.clone();
    let speed = random.random_range(0.8..1.6);
    for millis in suite.tests.iter_mut().map(|test| &mut test.millis).chain(&mut suite.setup_millis)
    {
        let spread: f64 = if *millis < 5.0 { 3.0 } else { 1.3 };
        *millis *= speed * spread.powf(random.random_range(-0.5..0.5));
        *millis += if random.random_ratio(1, 100) { random.random_range(1.0..30.0) } else { 0.0 };
    }
    suite
}

fn changes(before: &[bool], after: &[bool]) -> usize {
    before.iter().zip(after).filter(|(before, after)| before != after).count()
}

#[test]
fn three_recordings_change_under_two_percent_of_the_verdicts_and_reasons() {
    let strategies = [
        "balanced",
        "prioritize",
        "optimal",
        "greedy",
        "hgs:cost=time",
        "cluster",
        "prioritize:order=total",
    ];
    let mut changed_without_holding = 0;
    for seed in 0..3 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let project = project(&mut random);
        let recordings = [(); 3].map(|()| recorded(&project, &mut random));
        for name in strategies {
            let first = select(&recordings[0], name);
            let second = select_after(&recordings[1], name, &first.kept);
            let third = select_after(&recordings[2], name, &second.kept);
            let differs = |&test: &usize| {
                [&second, &third].iter().any(|later| later.reasons[test] != first.reasons[test])
            };
            let changed = (0..400).filter(differs).count();
            assert!(changed < 8, "{name} changed {changed} of 400 with seed {seed}");
        }
        let [one, other] = [0, 1].map(|run| select(&recordings[run], "balanced").kept);
        changed_without_holding += changes(&one, &other);
    }
    assert!(changed_without_holding > 3 * 8, "too mild a noise: {changed_without_holding}");
}

/// A full budget must make room for each test that met a pause, and the limit comes first.
#[test]
fn a_budget_changes_only_where_the_previous_selection_passes_it() {
    let (mut held, mut fresh) = (0, 0);
    for seed in 0..6 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let project = project(&mut random);
        let before = select(&recorded(&project, &mut random), "budget").kept;
        let suite = recorded(&project, &mut random);
        let budget = suite.millis(&[true; 400]) / 4.0;
        let after = select_after(&suite, "budget", &before).kept;
        assert!(suite.millis(&after) <= budget);
        assert!(after == before || suite.millis(&before) > budget);
        held += changes(&before, &after);
        fresh += changes(&before, &select(&suite, "budget").kept);
    }
    assert!(held < 6 * 8 && 2 * held < fresh, "{held} changes, and {fresh} afresh");
}

#[test]
fn a_test_that_became_slow_is_replaced_and_little_else_changes() {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let project = project(&mut random);
    for name in ["balanced", "budget", "optimal"] {
        let before = select(&recorded(&project, &mut random), name).kept;
        let mut suite = recorded(&project, &mut random);
        let slow = marked(&before)[30];
        suite.tests[slow].millis = 5000.0;
        let after = select_after(&suite, name, &before).kept;
        assert!(!after[slow] && reaches(&suite, &after, 100), "{name}");
        assert!(changes(&before, &after) < 8, "{name}");
    }
}

#[test]
fn a_previous_selection_that_is_far_slower_is_given_up() {
    let suite = project(&mut ChaCha8Rng::seed_from_u64(0));
    let saved = |kept: &[bool]| suite.figures(kept).rt;
    let held = select_after(&suite, "balanced", &[true; 400]).kept;
    assert!(saved(&held) > 0.7 * saved(&select(&suite, "balanced").kept), "{}", saved(&held));
}

#[test]
fn a_previous_selection_without_second_checks_is_given_up() {
    let suite = project(&mut ChaCha8Rng::seed_from_u64(0));
    let bare = select(&suite, "optimal").kept;
    assert_eq!(select_after(&suite, "balanced", &bare), select(&suite, "balanced"));
}

#[test]
fn new_tests_and_new_requirements_get_in_while_the_old_verdicts_stay() {
    let suite = suite(&[(1.0, &[0]), (1.1, &[0]), (1.0, &[1]), (1.0, &[2]), (1.0, &[0])]);
    let previous = [Some(false), Some(true), Some(false), None, None];
    let selection =
        tsr_reduce::select(&suite, &"optimal".parse().unwrap(), Some(&previous)).unwrap();
    assert_eq!(marked(&selection.kept), [1, 2, 3]);
    let [Note::Held { verdicts: 2 }, bound] = &selection.notes[..] else { panic!("{selection:?}") };
    assert_eq!(
        bound.to_string(),
        "not proven optimal: this cover takes 3.10 ms, and the best saves at most 3.23% of that \
         (lower bound: 3.00 ms)"
    );
}
