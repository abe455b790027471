use serde_json::json;
use tsr_impact::learn::Ending;
use tsr_impact::ledger::Outcome::*;

use crate::script::*;

fn with(second: &str) -> Script {
    Script::new().test("a", &[run(0)]).ending("b", second, &[run(1)])
}

#[test]
fn a_red_build_vouches_for_passes_only_if_failed_tests_explain_it() {
    for (second, ending, expected) in [
        ("passed", Ending::Passed, [Passed, Passed]),
        ("failed", Ending::TestsFailed, [Passed, Failed]),
        ("failed", Ending::BrokeOff, [Unconfirmed, Failed]),
        ("passed", Ending::TestsFailed, [Unconfirmed, Unconfirmed]),
        ("passed", Ending::BrokeOff, [Unconfirmed, Unconfirmed]),
    ] {
        let page = learnt(&[with(second).end().text()], ending);
        assert_eq!(
            outcomes(&page),
            [("a", expected[0]), ("b", expected[1])],
            "{second} {ending:?}"
        );
    }
}

#[test]
fn a_jvm_that_died_confirms_nothing_and_accounts_for_the_red_build() {
    let died = Script::new().test("c", &[run(2)]).class(&[]);
    let page = learnt(&[with("passed").end().text(), died.text()], Ending::BrokeOff);
    assert_eq!(outcomes(&page), [("a", Passed), ("b", Passed), ("c", Unconfirmed)]);
}

#[test]
fn a_failure_around_a_test_fails_it() {
    for around in [
        json!({"event": "class", "number": 0, "name": "p.ATest", "failed": true}),
        json!({"event": "outside", "failed": true}),
    ] {
        let page = learnt(&[with("passed").line(around).end().text()], Ending::TestsFailed);
        assert_eq!(outcomes(&page), [("a", Failed), ("b", Failed)]);
    }
}

#[test]
fn a_rerun_after_a_failure_is_no_further_test() {
    let script = Script::new().ending("a", "failed", &[run(0)]).test("a", &[run(0)]);
    let page = script.test("b", &[run(1)]).test("b", &[run(1)]).learnt();
    assert!(page.tests.iter().map(|it| it.fact.invocations).eq([1, 2]));
}
