use std::collections::BTreeSet;

use proptest::prelude::*;
use serde_json::json;
use tsr_impact::input::Kind;

use crate::script::*;

fn some_classes() -> impl Strategy<Value = Vec<usize>> {
    prop::collection::vec(0..PLAIN_CLASSES, 0..3)
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_test_has_what_it_and_its_set_up_ran_and_all_that_their_initialisers_did(
        initialisers in prop::collection::vec(some_classes(), PLAIN_CLASSES),
        set_up in some_classes(),
        tests in prop::collection::vec(some_classes(), 3),
    ) {
        let slots = |classes: &[usize]| Vec::from_iter(classes.iter().copied().map(run));
        let mut script = Script::new().scope(json!({"event": "class", "number": 0, "name": "p.ATest"}), &slots(&set_up));
        for (class, ran) in initialisers.iter().enumerate() {
            script = script.scope(json!({"event": "initialiser", "name": format!("p/C{class}")}), &slots(ran));
        }
        let names = ["a", "b", "c"];
        let page = names.iter().zip(&tests).fold(script, |script, (name, ran)| script.test(name, &slots(ran))).learnt();
        for (name, ran) in names.iter().zip(&tests) {
            let mut reached: BTreeSet<usize> = ran.iter().chain(&set_up).copied().collect();
            for _ in 0..PLAIN_CLASSES {
                reached.extend(Vec::from_iter(reached.iter().flat_map(|&it| initialisers[it].clone())));
            }
            prop_assert_eq!(methods(&page, name), reached.iter().map(|it| format!("C{it}.run")).collect());
        }
    }
}

#[test]
fn work_outside_tests_counts_for_all_and_a_context_for_its_users() {
    let page = Script::new()
        .scope(json!({"event": "outside"}), &[run(0)])
        .scope(json!({"event": "context", "name": "app"}), &[run(1)])
        .test("a", &["context app"])
        .test("b", &[run(2)])
        .learnt();
    assert_eq!(methods(&page, "a"), set(["C0.run", "C1.run"]));
    assert_eq!(methods(&page, "b"), set(["C0.run", "C2.run"]));
}

#[test]
fn only_a_test_whose_code_asks_for_the_date_depends_on_it() {
    let page = Script::new()
        .test("a", &["method p/Tax today()J"])
        .test("b", &["method p/Tax get()I"])
        .learnt();
    assert_eq!(
        ["a", "b"].map(|test| inputs(&page, test).any(|it| it.kind == Kind::Day)),
        [true, false]
    );
}

#[test]
fn a_worker_counts_for_each_test_in_which_it_goes_on() {
    let page = Script::new().test("a", &[run(0)]).test("b", &["running p/C0 run"]).learnt();
    assert_eq!(methods(&page, "b"), set(["C0.run"]));
}
