use serde_json::{Value, json};

use crate::module::{Asked, Module, hits, setup, test, usual, with};

/// The usual events, with `replacement` in place of its namesake when `when` holds.
fn reduce(replacement: Value, when: impl Fn(&Asked) -> bool) -> (usize, Module) {
    let mut module = Module::new();
    let events = |asked: &Asked| {
        usual()
            .into_iter()
            .map(|event| {
                if event["id"] == replacement["id"] && when(asked) {
                    replacement.clone()
                } else {
                    event
                }
            })
            .collect()
    };
    (module.goal("reduce", events).unwrap(), module)
}

fn failing(id: &str, class: &str) -> Value {
    with(test(id, 1.0, &[(class, &[0, 1])]), "outcome", "failed")
}

#[test]
fn a_sound_selection_takes_one_reduced_run_and_shows_the_measured_time() {
    let (runs, module) = reduce(Value::Null, |_| false);
    assert_eq!(runs, 2);
    assert!(module.selection().verified);
    module.assert_said(
        "kept 2 of 4 tests with balanced, no coverage lost. Measured time: 2.0 ms instead of 3.9 s",
    );
}

#[test]
fn the_saving_is_no_more_than_the_dropped_tests_took() {
    let cold_start = setup("p.PriceTest", 5000.0, &[]);
    let mut module = Module::new();
    let events = |asked: &Asked| {
        [usual(), vec![cold_start.clone(); usize::from(asked.number == 0)]].concat()
    };
    module.goal("reduce", events).unwrap();
    module.assert_said("recorded 4 tests in 8.9 s");
    module.assert_said("Measured time: 2.0 ms instead of 3.9 s");
}

#[test]
fn a_test_that_fails_without_its_classmate_gets_it_back() {
    let (_, mut module) = reduce(failing("p.CartTest#adds", "p.Cart"), |asked| {
        asked.dropped.contains("p.CartTest#addsMany")
    });
    module.assert_said(
        "1 kept test failed (p.CartTest#adds), so putting back 1 test: p.CartTest#addsMany",
    );
    assert_eq!(module.dropped(), ["p.SlowTest#roundsAll"]);
}

#[test]
fn a_probe_that_needs_another_classs_test_gets_it_back() {
    let cold = test("p.PriceTest#rounds", 1.0, &[("p.Price", &[1])]);
    let (_, mut module) = reduce(cold, |asked| asked.dropped.contains("p.SlowTest#roundsAll"));
    module.assert_said("missed 1 probe (p.Price:10), so putting back 1 test");
    assert_eq!(module.dropped(), ["p.CartTest#addsMany"]);
}

#[test]
fn a_test_that_paid_for_a_warm_up_comes_back() {
    let cold = test("p.PriceTest#rounds", 3100.0, &[("p.Price", &[0, 1])]);
    let (runs, mut module) = reduce(cold, |asked| asked.dropped.contains("p.SlowTest#roundsAll"));
    assert_eq!((runs, module.dropped()), (3, vec!["p.CartTest#addsMany".into()]));
}

#[test]
fn a_test_that_came_back_for_a_warm_up_in_vain_is_dropped_again() {
    let cold = test("p.PriceTest#rounds", 3100.0, &[("p.Price", &[0, 1])]);
    let (runs, mut module) = reduce(cold, |asked| asked.dropped.contains("p.CartTest#addsMany"));
    module.assert_said("putting back 1 test: p.SlowTest#roundsAll");
    module.assert_said("Measured time: 3.1 s instead of 3.9 s");
    assert_eq!((runs, module.dropped().len()), (3, 2));
}

#[test]
fn a_classmate_is_blamed_for_a_warm_up_before_a_more_similar_stranger() {
    let mut module = Module::new();
    let events = |asked: &Asked| {
        let cold = asked.dropped.contains("p.PriceTest#roundsUp");
        vec![
            test("p.PriceTest#rounds", if cold { 2900.0 } else { 1.0 }, &[("p.Price", &[0, 1])]),
            test("p.PriceTest#roundsUp", 3000.0, &[("p.Price", &[0])]),
            test("p.SlowTest#roundsAll", 3000.0, &[("p.Price", &[0, 1])]),
        ]
    };
    assert_eq!(module.goal("reduce", events), Ok(3));
    assert_eq!(module.dropped(), ["p.SlowTest#roundsAll"]);
}

#[test]
fn what_varies_between_full_runs_is_reported_and_not_repaired() {
    let (runs, mut module) =
        reduce(test("p.PriceTest#rounds", 1.0, &[("p.Price", &[1])]), |asked| asked.number > 0);
    module.assert_said(
        "coverage varies from run to run, whichever tests are kept, in 1 probe: p.Price:10",
    );
    assert_eq!((runs, module.dropped().len()), (3, 2));

    let (_, mut module) = reduce(failing("p.CartTest#adds", "p.Cart"), |asked| asked.number > 0);
    module.assert_said("1 flaky test failed in a full run too");
    assert_eq!(module.dropped().len(), 2);
}

#[test]
fn a_kept_test_that_does_not_run_is_never_taken_as_passed() {
    let skipped = with(test("p.CartTest#adds", 1.0, &[("p.Cart", &[0, 1])]), "outcome", "aborted");
    let (_, mut module) = reduce(skipped, |asked| asked.dropped.contains("p.CartTest#addsMany"));
    assert_eq!(module.dropped(), ["p.SlowTest#roundsAll"]);

    let silent =
        module.goal("reduce", |asked| if asked.number == 0 { usual() } else { Vec::new() });
    assert!(silent.unwrap_err().contains("none of the kept tests ran"));
}

#[test]
fn a_module_that_cannot_be_repaired_stays_untrimmed() {
    let (_, mut module) =
        reduce(failing("p.CartTest#adds", "p.Cart"), |asked| !asked.dropped.is_empty());
    module.assert_said("shop stays untrimmed");
    assert!(module.dropped().is_empty());
}

#[test]
fn tests_that_are_put_back_may_pass_a_budget_and_it_is_said() {
    let mut module = Module::new();
    module.set("strategy", "budget:time=10%");
    let events = |asked: &Asked| {
        [usual(), vec![failing("p.CartTest#adds", "p.Cart"); usize::from(asked.dropped.len() == 2)]]
            .concat()
    };
    module.goal("reduce", events).unwrap();
    module.assert_said("passes its budget of 390 ms");
}

#[test]
fn a_new_choice_trims_only_once_it_is_verified_on_the_recorded_code() {
    let mut module = Module::reduced();
    module.set("keep", "SlowTest");
    module.goal("select", |_| unreachable!()).unwrap();
    assert!(module.dropped().is_empty());
    module.assert_said("mvn tsr:verify");
    assert_eq!(module.goal("verify", |_| usual()), Ok(1));
    assert_eq!(module.dropped(), ["p.CartTest#addsMany"]);

    module.recompile("p.Cart");
    assert!(
        module
            .goal("verify", |_| usual())
            .unwrap_err()
            .contains("has changed since it was recorded")
    );
}

#[test]
fn by_default_quick_tests_stay_and_a_named_strategy_is_exact() {
    let mut module = Module::new();
    module.execution["block"] = json!({});
    module.goal("reduce", |_| usual()).unwrap();
    module.assert_said("drops p.SlowTest#roundsAll (3.0 s)");
    assert_eq!(module.dropped(), ["p.SlowTest#roundsAll"]);

    module.set("strategy", "balanced");
    module.goal("select", |_| unreachable!()).unwrap();
    module.set("strategy", "");
    module.goal("verify", |_| usual()).unwrap();
    assert_eq!(module.dropped().len(), 2);
}

#[test]
fn a_module_that_saves_too_little_or_only_noise_is_left_whole() {
    let mut module = Module::new();
    module.set("minSaving", "3.5s");
    assert_eq!(module.goal("reduce", |_| usual()), Ok(1));
    module.assert_said(
        "shop is left whole: its slow tests would save 3.0 s, less than tsr.minSaving",
    );
    assert!(module.dropped().is_empty());

    module.set("minSaving", "1s");
    let events = |asked: &Asked| {
        let millis = if asked.number == 0 { 20e3 } else { 14e3 };
        [usual(), vec![test("p.PriceTest#varies", millis, &[("p.Price", &[2])])]].concat()
    };
    module.goal("reduce", events).unwrap();
    module.assert_said("would save 3.0 s, within the noise of 6.0 s");
    assert!(module.dropped().is_empty());
}

#[test]
fn a_stored_recording_keeps_the_probes_that_belong_to_no_test() {
    let events = |asked: &Asked| {
        let outside = json!({"event": "outside", "slots": hits(&[("p.Price", &[2])])});
        let runs = !asked.dropped.contains("p.SlowTest#roundsAll");
        [usual(), vec![outside; usize::from(runs)]].concat()
    };
    let mut module = Module::new();
    module.set("mode", "record");
    module.goal("test", events).unwrap();
    module.set("mode", "trim");
    module.goal("select", |_| unreachable!()).unwrap();
    module.goal("verify", events).unwrap();
    module.assert_said("missed 1 probe (p.Price:12)");
    assert_eq!(module.dropped(), ["p.CartTest#addsMany"]);
}

#[test]
fn one_aborted_invocation_does_not_pin_a_test_that_also_passes() {
    let aborted = with(test("p.SlowTest#roundsAll", 1.0, &[]), "outcome", "aborted");
    let mut module = Module::new();
    module.goal("reduce", |_| [usual(), vec![aborted.clone()]].concat()).unwrap();
    assert_eq!(module.dropped().len(), 2);
}
