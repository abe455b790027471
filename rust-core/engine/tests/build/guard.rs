use serde_json::json;

use crate::module::{INITIALISER, Module, class, hits, test, usual, with};

const CART: &str = "p.CartTest#addsMany";
const SLOW: &str = "p.SlowTest#roundsAll";
const NONE: [&str; 0] = [];

fn after(edit: impl FnOnce(&mut Module)) -> (Vec<String>, Module) {
    let mut module = Module::reduced();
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
    module.assert_said(
        "running 3 of 4 tests, about 23% less time (1 back for 1 changed class: p.Price)",
    );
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
fn supertypes_static_fields_and_calls_from_tests_count_as_use() {
    for (user, relation) in
        [("p.Price", "supertypes"), ("p.Price", "reads"), ("p.SlowTest", "calls")]
    {
        let mut module = Module::new();
        module.class(user)[relation] = json!(["p.Base"]);
        let base_runs = test("p.CartTest#sums", 1.0, &[("p.Base", &[0])]);
        module.goal("reduce", |_| [usual(), vec![base_runs.clone()]].concat()).unwrap();
        module.change("p.Base");
        assert_eq!(module.dropped(), NONE, "{relation}");
        module.assert_said("2 back for 1 changed class");
    }
}

#[test]
fn what_a_static_initialiser_calls_matters_to_every_user_of_its_class() {
    let mut module = Module::new();
    module.class("p.Price")["calls"] = json!(["p.Rates"]);
    let first = test("p.CartTest#sums", 1.0, &[("p.Price", &[INITIALISER]), ("p.Rates", &[0])]);
    module.goal("reduce", |_| [usual(), vec![first.clone()]].concat()).unwrap();
    module.change("p.Rates");
    assert_eq!(module.dropped(), NONE);
}

#[test]
fn a_class_that_coverage_cannot_trace_brings_everything_back() {
    let (dropped, module) = after(|module| module.change("p.Config"));
    assert_eq!(dropped, NONE);
    module.assert_said(
        "running all 4 tests: coverage cannot tell which tests use the changed p.Config",
    );

    let mut module = Module::new();
    let discovery = json!({"event": "outside", "hits": hits(&[("p.Cart", &[0])])});
    module.goal("reduce", |_| [usual(), vec![discovery.clone()]].concat()).unwrap();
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
        ("/java", json!(21), "Java 21"),
        ("/classPath/2/version", json!("2"), "a dependency changed: g:lib"),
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
    module.assert_said("a resource changed: app.yml");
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
