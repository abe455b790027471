use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::browser::*;
use crate::module::{Module, usual};
use crate::support::*;

fn root(module: &Module) -> PathBuf {
    module.execution["rootDir"].as_str().unwrap().into()
}

fn enter(module: &mut Module, name: &str) {
    let dir = root(module).join(name);
    module.execution["module"] = name.into();
    (module.execution["buildDir"], module.execution["moduleDir"]) =
        (json!(dir.join("target")), json!(dir));
}

fn write(path: &Path, text: impl ToString) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text.to_string()).unwrap();
}

fn look(module: &Module, page: &str, expression: &str) -> Value {
    see(&fs::read_to_string(root(module).join("target/tsr").join(page)).unwrap(), PHONE, expression)
}

#[test]
#[ignore = "needs Chromium"]
fn the_modules_of_a_reactor_share_one_page_at_its_root() {
    let mut module = Module::new();
    for name in ["core", "app"] {
        enter(&mut module, name);
        module.goal("reduce", |_| usual()).unwrap();
    }
    let outcomes = module.outcomes.clone();
    module.ask(json!({"request": "summarize", "goal": "reduce", "outcomes": outcomes})).unwrap();
    module.assert_said("the whole build's report: target/tsr/report.html");
    let found = look(&module, "report.html", OUTLINE);
    assert_eq!((&found[0], &found[2]), (&json!("4 of 8 tests run"), &json!(false)));
    assert_has(&found[1][1], "2 of 4 tests run; measured times");
    let app = look(&module, "report.html", "(press('app'), [texts('.shown'), texts('.note')])");
    assert_has(&app[0], "app, under balanced");
    assert_has(&app[1], "Keep a dropped test if");
}

#[test]
#[ignore = "needs Chromium"]
fn the_assessments_of_a_reactor_are_listed_at_its_root() {
    let mut module = Module::new();
    for name in ["core", "my app"] {
        enter(&mut module, name);
        let cache = root(&module).join(name).join(".tsr/cache");
        write(&cache.join("assessed.json"), json!({"generators": []}));
        assess(calc(), &["greedy"], vec![]).write(&cache.join("assessment.json")).unwrap();
        module.ask(json!({"request": "step", "goal": "report"})).unwrap();
    }
    let found = look(
        &module,
        "assessments.html",
        "[texts('h1'), all('a').map((it) => it.getAttribute('href'))]",
    );
    let links = ["./../../core/target/tsr/report.html", "./../../my%20app/target/tsr/report.html"];
    assert_eq!(found, json!([["2 modules assessed"], links]));
}

#[test]
#[ignore = "needs Chromium"]
fn a_run_shows_what_brought_its_tests_back_and_what_costs_most_has_a_remedy() {
    let mut module = Module::new();
    module.set("mode", "affected");
    module.goal("test", |_| usual()).unwrap();
    let (account, costs) = (root(&module).join("account.json"), root(&module).join("costs"));
    let heading = |reason: &str| reason.replace("for ", "");
    let test = |id: &str, fate: &str, reason: Option<&str>, millis: u32| json!({"id": id, "fate": fate, "reason": reason, "heading": reason.map(heading), "invocations": 1, "millis": millis, "setupMillis": 0});
    let tests = [
        test("p.ATest#rounds", "runs", Some("for Price.gross"), 300),
        test(MARKUP, "runs", Some("for starting docker"), 700),
        test("p.ATest#adds", "skipped", None, 3000),
    ];
    write(
        &account,
        json!({"module": "shop", "execution": "test", "mode": "affected", "shadow": false, "measured": true, "messages": [], "tests": tests}),
    );
    for (build, reason, cause) in [
        (1, "for Price.gross", "method"),
        (2, "for Price.gross", "method"),
        (2, "for starting docker", "outside"),
    ] {
        let cost = json!({"reason": reason, "heading": heading(reason), "cause": cause, "builds": 1, "tests": 1, "millis": 400, "slowest": [MARKUP]});
        write(&costs.join(format!("{build}{cause}.json")), json!({"version": 1, "costs": [cost]}));
    }
    let mut outcome: Value = serde_json::from_str(&module.outcomes[0]).unwrap();
    (outcome["account"][0], outcome["costs"]) = (json!(account), json!(costs));
    module
        .ask(json!({"request": "summarize", "goal": "test", "outcomes": [outcome.to_string()]}))
        .unwrap();

    let run = look(&module, "run.html", OUTLINE);
    assert_eq!((&run[0], &run[2]), (&json!("2 of 3 tests ran"), &json!(false)));
    assert_has(&run[1][0], "starting docker");
    assert_has(&run[1][1], "1 test, 300 ms");
    let found =
        look(&module, "run.html", "[texts('.tile strong')[0], search('gross'), all('img').length]");
    assert_eq!(found, json!(["75.0%", ["p.ATest#rounds"], 0]));

    let costs = look(&module, "costs.html", OUTLINE);
    assert_eq!((&costs[0], &costs[2]), (&json!("Most costly: Price.gross"), &json!(false)));
    assert_has(&costs[1][0], "2 test runs in 2 builds");
    assert_has(&costs[1][1], "list them in tsr.hermetic");
}
