//! A selection of version 1, whose guard is read as records.

use serde_json::json;

use crate::module::{Module, VERSION_1, class, usual, with};

const CART: &str = "p.CartTest#addsMany";
const SLOW: &str = "p.SlowTest#roundsAll";
const NONE: [&str; 0] = [];

fn after(edit: impl FnOnce(&mut Module)) -> (Vec<String>, Module) {
    let mut module = Module::selected(VERSION_1);
    edit(&mut module);
    (module.dropped(), module)
}

#[test]
fn unchanged_code_brings_nothing_back() {
    let (dropped, module) = after(|_| ());
    assert_eq!(dropped, [CART, SLOW]);
    module.assert_said("running 2 of 4 tests, about 100% less time. All tests: -Dtsr.mode=full");
}

#[test]
fn a_changed_or_removed_class_brings_back_the_test_classes_that_ran_it() {
    let (dropped, module) = after(|module| module.change("p.Price"));
    assert_eq!(dropped, [CART]);
    module.assert_said("running 3 of 4 tests, about 23% less time (1 back for the class p.Price)");
    assert_eq!(after(|module| module.main.retain(|class| class["name"] != "p.Cart")).0, [SLOW]);
    assert_eq!(after(|module| module.main.push(class("p.Cart$1"))).0, [SLOW]);
}

#[test]
fn a_changed_class_that_no_test_loaded_brings_nothing_back() {
    assert_eq!(after(|module| module.change("p.Unused")).0, [CART, SLOW]);
}

#[test]
fn a_changed_stand_in_brings_back_the_tests_that_it_stood_in_for() {
    assert_eq!(after(|module| module.change("p.PriceTest")).0, [CART]);
}

#[test]
fn a_class_that_coverage_cannot_trace_brings_everything_back() {
    let (dropped, module) = after(|module| module.change("p.Config"));
    assert_eq!(dropped, NONE);
    module.assert_said("running all 4 tests: 2 back for the class p.Config");
}

#[test]
fn a_test_that_came_back_and_passed_goes_by_its_new_record() {
    let (_, mut module) = after(|module| module.change("p.Price"));
    assert_eq!(module.goal("test", |_| usual()), Ok(1));
    assert_eq!(module.dropped(), [CART, SLOW]);
}

#[test]
fn choosing_again_from_a_recording_without_records_keeps_the_guard() {
    let mut module = Module::reduced();
    let mut suite = module.suite();
    suite.recording.as_mut().unwrap().records.clear();
    module = Module::selected(VERSION_1);
    tsr_engine::suite::write(&module.path("cache/suite.json.gz"), &suite).unwrap();
    module.set("keep", "SlowTest");
    module.goal("select", |_| unreachable!()).unwrap();
    assert_eq!(module.goal("verify", |_| usual()), Ok(1));
    assert_eq!(module.dropped(), [CART]);
    module.change("p.Cart");
    assert_eq!(module.dropped(), NONE);
}

#[test]
fn a_new_class_counts_only_if_a_framework_may_scan_for_it() {
    let annotated =
        |name, annotation: &str| with(class(name), "annotations", json!({annotation: "1"}));
    assert_eq!(
        after(|module| module.main.push(annotated("p.Old", "java.lang.Deprecated"))).0,
        [CART, SLOW]
    );
    assert_eq!(after(|module| module.tests.push(class("p.NewTest"))).0, [CART, SLOW]);
    let (dropped, module) =
        after(|module| module.main.push(annotated("p.Bean", "org.acme.Component")));
    assert_eq!(dropped, NONE);
    module.assert_said("annotations of p.Bean");
}

#[test]
fn changed_surroundings_bring_everything_back_unless_ignored() {
    for (pointer, value, cause) in [
        ("/java", json!(21), "the Java version"),
        ("/classPath/2/version", json!("2"), "the dependency g:lib"),
    ] {
        let (dropped, module) =
            after(|module| *module.execution.pointer_mut(pointer).unwrap() = value);
        assert_eq!(dropped, NONE);
        module.assert_said(cause);
    }
    assert_eq!(after(|module| module.execution["filters"] = json!({"groups": "fast"})).0, NONE);
    assert_eq!(after(|module| module.resources["git.properties"] = json!("new")).0, [CART, SLOW]);

    let (dropped, mut module) = after(|module| module.resources["app.yml"] = json!("2"));
    assert_eq!(dropped, NONE);
    module.assert_said("the resource app.yml");
    module.set("ignore", "*.yml");
    assert_eq!(module.dropped(), [CART, SLOW]);
}

#[test]
fn with_the_guard_off_only_changed_test_classes_come_back() {
    let (dropped, _) = after(|module| {
        module.set("guard", "false");
        ["p.Price", "p.Config", "p.CartTest"].into_iter().for_each(|class| module.change(class));
    });
    assert_eq!(dropped, [SLOW]);
}
