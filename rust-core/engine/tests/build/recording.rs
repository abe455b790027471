use std::fs;

use serde_json::{Value, json};

use crate::module::{CONTEXT, INITIALISER, Module, UNMIRRORED, hits, setup, test, usual, with};

fn recorded(events: Vec<Value>) -> Module {
    let mut module = Module::new();
    module.set("skipVerify", "true");
    module.goal("reduce", |_| events.clone()).unwrap();
    module
}

#[test]
fn a_doubtful_test_is_kept_with_its_reason() {
    let slow = |id| test(id, 5000.0, &[("p.Cart", &[0])]);
    let doubtful = [
        (with(slow("p.SlowTest#a"), "outcome", "failed"), "failed when recorded"),
        (with(slow("p.SlowTest#roundsAll"), "outcome", "failed"), "failed in some of its runs"),
        (with(slow("p.SlowTest#c"), "outcome", "aborted"), "skipped when recorded"),
        (with(slow("p.SlowTest#d"), "overlapped", true), "overlapped another test"),
        (
            with(slow("p.SlowTest#e"), "unlistable", "it has no method"),
            "cannot be left out: it has no method",
        ),
        (
            test("p.SlowTest#f", 5000.0, &[("p.SlowTest", &[0]), ("p.Cart", &[INITIALISER])]),
            "leaves no probe",
        ),
        (with(slow("p.SlowTest#g"), "prepared", hits(&[("p.Cart", &[0])])), "leaves no probe"),
        (with(slow("p.SlowTest#h"), "otherOutcomes", ["failed"]), "failed in some of its runs"),
        (
            with(slow("p.SlowTest#i"), "slots", [0, UNMIRRORED]),
            "runs p.Cart, whose coverage is not seen since a method is too large",
        ),
    ];
    let selection = recorded(
        usual().into_iter().chain(doubtful.iter().map(|(event, _)| event.clone())).collect(),
    )
    .selection();
    for (event, reason) in doubtful {
        let verdict = selection.find(event["id"].as_str().unwrap()).unwrap();
        assert_eq!((verdict.dropped(), &*verdict.reason.to_string()), (false, reason));
    }
}

#[test]
fn a_slow_test_is_not_kept_just_for_coming_first() {
    let module = recorded(vec![
        test("p.SlowTest#first", 3000.0, &[("p.Cart", &[0, INITIALISER])]),
        test("p.CartTest#adds", 1.0, &[("p.Cart", &[0])]),
    ]);
    assert!(module.selection().dropped_ids().eq(["p.SlowTest#first"]));
}

#[test]
fn set_up_counts_for_every_test_of_a_class_and_of_its_nested_classes() {
    let suite = recorded(vec![
        json!({"event": "context", "name": "1", "nanos": 700e6}),
        json!({"event": "context", "name": "1", "slots": hits(&[("p.Rates", &[0])])}),
        json!({"event": "class", "name": "p.CartTest", "nanos": 750e6, "contextNanos": 700e6, "slots": [8, CONTEXT]}),
        with(setup("p.PriceTest", 0.0, &[]), "slots", [CONTEXT]),
        test("p.CartTest$Edge#adds", 1.0, &[("p.Cart", &[0])]),
        test("p.PriceTest#rounds", 1.0, &[("p.Price", &[0])]),
    ])
    .suite();
    let setup_millis = |test: usize| {
        suite.tests[test].setups.iter().map(|&at| suite.setups[at as usize].millis).sum::<f64>()
    };
    assert_eq!((setup_millis(0), suite.tests[0].covers.len()), (750.0, 2));
    assert_eq!((setup_millis(1), suite.tests[1].covers.len()), (700.0, 1));
}

#[test]
fn the_first_member_of_a_suite_pays_for_its_set_up() {
    let suite =
        |class, number: u32| with(setup(class, 50.0, &[("p.Config", &[0])]), "number", number);
    let suite = recorded(vec![
        with(test("p.PriceTest#rounds", 1.0, &[("p.Price", &[0])]), "within", [0]),
        with(test("p.CartTest#adds", 1.0, &[("p.Cart", &[0])]), "within", [0, 1]),
        with(test("p.SlowTest$Edge#rounds", 1.0, &[("p.Price", &[0])]), "within", [1]),
        suite("p.Price", 0),
        suite("p.SlowTest", 1),
    ])
    .suite();
    assert!(suite.setups.iter().map(|setup| &setup.name).eq(["p.PriceTest", "p.SlowTest"]));
    assert!(suite.tests.iter().map(|test| test.covers.len()).eq([1, 2, 2]));
}

#[test]
fn orders_dependencies_priorities_and_instances_make_groups() {
    let by_name = "p.A#org.junit.jupiter.api.MethodOrderer$MethodName";
    let random = "p.B#org.junit.jupiter.api.MethodOrderer$Random";
    let cases = [
        (
            "p.A$In#a",
            json!({"orders": ["p.A$In#org.junit.jupiter.api.Order", by_name]}),
            Some("p.A"),
        ),
        ("p.B#a", json!({"orders": [random]}), None),
        ("p.B$In#a", json!({"orders": ["p.B$In#p.Own$Random", random]}), Some("p.B$In")),
        ("p.C#a", json!({"orders": ["p.C#org.junit.FixMethodOrder"]}), Some("p.C")),
        ("p.Login#logsIn", json!({"needs": ["p.Login#opens"]}), Some("p.Login#logsIn")),
        ("p.Login#opens", json!({}), Some("p.Login#logsIn")),
        ("p.Order#buys", json!({"needs": ["p.Login#logsIn"]}), Some("p.Login#logsIn")),
        ("p.Ranked#early", json!({"tests": 2, "priorities": 2}), Some("p.Ranked")),
        ("p.Ranked#late", json!({"tests": 2, "priorities": 2}), Some("p.Ranked")),
        ("p.Ship#a", json!({"needs": ["p.Ranked#late"]}), Some("p.Ranked")),
        ("p.Made#a", json!({"tests": 2, "instances": 2}), Some("p.Made")),
        ("p.Lone#a", json!({"tests": 1, "priorities": 2, "instances": 2}), None),
        ("p.Plain#a", json!({"tests": 2, "priorities": 1, "instances": 1}), None),
    ];
    let events = cases.iter().map(|(id, facts, _)| {
        let event = test(id, 1.0, &[("p.Cart", &[0])]);
        let facts = facts.as_object().unwrap().iter();
        facts.fold(event, |event, (field, value)| with(event, field, value.clone()))
    });
    let suite = recorded(events.collect()).suite();
    for (id, _, group) in cases {
        let test = suite.tests.iter().find(|test| test.id == id).unwrap();
        assert_eq!(test.group.as_deref(), group, "{id}");
    }
}

#[test]
fn a_recording_is_outdated_by_a_resource_but_not_by_packaging() {
    let mut module = Module::new();
    module.write_resource("META-INF/MANIFEST.MF", "Built-By: a\r\nName: shop\r\n");
    module.goal("reduce", |_| usual()).unwrap();
    let code = serde_json::to_value(module.suite().recording.unwrap().code).unwrap();
    assert_eq!(code["resourcePaths"], json!(["app.yml"]));
    assert_eq!(
        (code["sealedResources"].as_str().map(str::len), code.get("resources")),
        (Some(16), None)
    );

    module.write_resource("META-INF/MANIFEST.MF", "Built-By: b\r\nName: shop\r\n");
    assert_eq!(module.goal("verify", |_| usual()), Ok(1));
    module.write_resource("app.yml", "pin: 2");
    assert!(module.goal("verify", |_| usual()).unwrap_err().contains("has changed since"));
}

#[test]
fn loading_classes_is_shared_rather_than_charged_to_the_first_test() {
    let suite = recorded(vec![
        with(test("p.CartTest#adds", 210.0, &[("p.Cart", &[0])]), "loads", 200),
        with(test("p.PriceTest#rounds", 50.0, &[("p.Price", &[0])]), "loads", 50),
    ])
    .suite();
    assert_eq!(suite.tests[0].millis, Some(21.0));
    assert_eq!(suite.shared_millis, Some(234.0));
}

#[test]
fn a_run_that_breaks_off_at_any_step_leaves_what_was_stored() {
    for dying_run in 0..2 {
        let mut module = Module::reduced();
        let stored = |module: &Module| {
            ["selection.json", "cache/suite.json.gz"]
                .map(|file| fs::read(module.path(file)).unwrap())
        };
        let before = stored(&module);
        module.change("p.Cart");
        let dying = |asked: &crate::module::Asked| {
            [usual(), vec![Value::Null; usize::from(asked.number == dying_run)]].concat()
        };
        assert!(module.goal("reduce", dying).unwrap_err().contains("System.exit"));
        assert_eq!(stored(&module), before);
    }
}
