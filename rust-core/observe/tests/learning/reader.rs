use proptest::prelude::*;
use serde_json::json;
use tsr_impact::trace::{Holder, How, Slot};

use crate::script::*;

fn whole() -> String {
    Script::new().test("a", &[run(0)]).test("b", &[run(1), run(0)]).end().text()
}

fn error(text: String) -> String {
    read(&[text], |mut traces, _| traces.remove(0).expect_err("it cannot be trusted").to_string())
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_trace_that_stops_anywhere_keeps_its_whole_lines_and_has_not_ended(length in 0..whole().len()) {
        let text = &whole()[..length];
        let tests = text.split_inclusive('\n').filter(|it| it.ends_with('\n') && it.contains(r#""test""#)).count();
        let trace = read(&[text.into()], |mut traces, _| traces.remove(0).unwrap());
        prop_assert_eq!((trace.tests.len(), trace.ended), (tests, false));
    }
}

#[test]
fn a_trace_that_cannot_be_trusted_says_why() {
    let problem = Script::new().line(json!({"event": "problem", "message": "no hooks"}));
    assert_eq!(error(problem.end().text()), "no hooks");
    let unknown_slot = Script::new().line(json!({"event": "outside", "slots": [0]})).text();
    let other_release = json!({"event": "start", "format": 0}).to_string() + "\n";
    for text in [unknown_slot, other_release, whole().replace("outcome", "\0")] {
        assert!(error(text).contains("damaged"));
    }
}

#[test]
fn each_kind_of_root_is_told_apart() {
    let field = Holder::Field("p/Tax".into(), "rate".into());
    for (name, expected) in [
        ("p/Tax.rate", field.clone()),
        ("property java.io.tmpdir", Holder::Property("java.io.tmpdir".into())),
        ("context", Holder::Context),
        ("named the database h2:a.db", Holder::Named("the database h2:a.db".into())),
        ("defaults", Holder::Defaults),
    ] {
        let slot = json!({"event": "slot", "kind": "changed", "name": name, "member": "p/Tax.rate", "reader": "other"});
        let trace =
            read(&[Script::new().line(slot).text()], |mut traces, _| traces.remove(0).unwrap());
        let Slot::Changed { root, field: named, how } = &trace.slots[0] else {
            panic!("{:?}", trace.slots)
        };
        assert_eq!((root, named, *how), (&expected, &field, How::OtherValue));
    }
}
