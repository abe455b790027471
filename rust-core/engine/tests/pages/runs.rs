//! The states of `run.html`.

use serde_json::{Value, json};
use tsr_pages::Host;
use tsr_pages::run::{Execution, Fate, Test, page};

use crate::browser::*;

const STATE: &str = "the state in Registry.namesOfEveryCustomerThatEverOrderedAnything that \
                     AVeryLongNameOfAnIntegrationTest#registersACustomerWithoutAnAddress leaves";

fn test(name: &str, fate: Fate, invocations: u32, millis: f64) -> Test {
    let reason = (fate != Fate::Skipped).then(|| STATE.into());
    let id = format!("p.{name}Test#größe");
    Test { id, fate, reason, failed: false, passed: None, invocations, millis }
}

fn execution(name: &str) -> Execution {
    Execution {
        name: name.into(),
        mode: "affected".into(),
        shadow: false,
        measured: true,
        said: "running 9 of 55 tests, about 4.0 s".into(),
        tests: vec![test("A", Fate::Runs, 3, 1000.0), test("B", Fate::Skipped, 2, 3000.0)],
    }
}

fn look(executions: &[Execution], expression: &str) -> Value {
    let script = format!("[{expression}, scrollsSideways()]");
    let found = see(&page("shop".into(), &Host::Gradle, executions), PHONE, &script);
    assert_eq!(found[1], false, "the page is too wide");
    found[0].clone()
}

#[test]
#[ignore = "needs Chromium"]
fn a_run_has_one_count_and_one_time_throughout_and_its_reasons_in_full() {
    let found = look(
        &[execution("shop")],
        "(enter('.tests select', 'kept', 'change'), [texts('h1, .summary, .figure, .tests output, .time'),
          texts('.amount > span, .reason'), texts('.brand'), one('main').innerText.includes('55'),
          shown('.amount > span, .reason').some(overflows)])",
    );
    let summary = "That took 1.0 s. By their last runs, the others would have taken 3.0 s.";
    let figures = [
        "3 of 5 tests ran",
        summary,
        "3 tests, 1.0 s",
        "0 ms of 3.0 s",
        "1.0 s of 1.0 s",
        "3 of 5",
        "1.0 s",
    ];
    assert_eq!(found[0], json!(figures));
    assert_eq!((&found[1][0], &found[1][3]), (&json!(STATE), &json!(STATE)));
    assert_has(&found[2], "shop · Test run20");
    assert_eq!((&found[3], &found[4]), (&json!(false), &json!(false)));
}

#[test]
#[ignore = "needs Chromium"]
fn a_run_that_was_not_measured_is_called_a_forecast() {
    let found =
        look(&[Execution { measured: false, ..execution("shop") }], "texts('h1, .summary')");
    assert_eq!(found[0], "3 of 5 tests were expected to run");
    assert_has(&found[1], "This is a forecast");
}

#[test]
#[ignore = "needs Chromium"]
fn several_modules_add_up_and_each_has_its_tests() {
    let whole = Execution { tests: vec![], said: "running all tests".into(), ..execution("it") };
    let app = Execution { tests: vec![test("C", Fate::Runs, 1, 500.0)], ..execution("app") };
    let found = look(
        &[execution("core"), app, whole],
        "[texts('h1'), shown('.amount').map((it) => it.innerText), texts('.notes li'), (press('app'), shownTests())]",
    );
    assert_eq!(found[0], json!(["4 of 6 tests ran"]));
    assert_has(&found[1][0], "4 tests, 1.5 s");
    assert_has(&found[1][0], "ATest#größe ×3, CTest#größe");
    assert_has(&found[1][1], "3 of 5 tests in the affected mode");
    assert_eq!(found[2], json!(["it printed: running all tests"]));
    assert_eq!(found[3], json!(["p.CTest#größe"]));
}

#[test]
#[ignore = "needs Chromium"]
fn in_shadow_all_tests_ran_and_a_failure_that_would_be_missed_is_shown() {
    let mut shadow = Execution { shadow: true, ..execution("shop") };
    shadow.tests[1].failed = true;
    let found = look(&[shadow], "texts('h1, .summary, .alert, .verdict')");
    assert_eq!(found[0], "3 of 5 tests would have run");
    assert_has(&found[1], "all tests ran, and took 4.0 s");
    assert_eq!(found[2], "Failed, and would have been skipped: BTest#größe");
    assert_eq!((&found[3], &found[4]), (&json!("would be skipped"), &json!("would run")));
}

#[test]
#[ignore = "needs Chromium"]
fn quick_shows_what_it_owes_and_how_to_run_it() {
    let mut quick = Execution { mode: "quick".into(), ..execution("shop") };
    quick.tests.push(test("C", Fate::Owed, 5, 9000.0));
    let found = look(
        &[quick],
        "[texts('.tile')[2], texts('.adopt'), search('owed'), (one('.keep').open = true, texts('code'))]",
    );
    assert_eq!(found[0], "Tests owed50.0%5 affected, but put off");
    assert_has(&found[1], "tsr.mode=affected");
    assert_eq!(found[2], json!(["p.CTest#größe ×5"]));
    assert_eq!(found[3], json!([r"tsr.keep=p.CTest#gr\u00f6\u00dfe"]));
}
