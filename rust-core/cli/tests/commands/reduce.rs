use serde_json::{Value, json};

use crate::{Folder, SUITE};

fn reduced(folder: &Folder, options: &str) -> Value {
    serde_json::from_str(&folder.succeeds(&format!("reduce suite.json --json {options}"))).unwrap()
}

#[test]
fn json_is_one_object_with_the_kept_tests_and_the_figures() {
    let result = reduced(&Folder::new(), "--strategy BALANCED");
    assert_eq!((&result["version"], &result["strategy"]), (&json!(1), &json!("balanced")));
    assert_eq!(result["kept"], json!(["p.ATest#left", "p.BTest#right"]));
    for (name, expected) in [("rs", 100.0 / 3.0), ("rt", 80.0), ("rc", 0.0), ("rf", 50.0)] {
        assert!((result["figures"][name].as_f64().unwrap() - expected).abs() < 1e-9, "{result}");
    }
}

#[test]
fn faults_lost_is_null_without_kills() {
    let folder = Folder::new();
    folder.write("suite.json", &SUITE.replace("kills", "unknown"));
    assert_eq!(reduced(&folder, "")["figures"].get("rf"), Some(&Value::Null));
}

#[test]
fn a_summary_gives_the_four_figures_and_nothing_is_written() {
    let folder = Folder::new();
    let run = folder.run("reduce suite.json");
    let summary = "\
balanced keeps 2 of 3 tests
  tests dropped (RS)  33.3%
  time saved (RT)     80.0%, from 100 ms to 20 ms of recorded time
  coverage lost (RC)  0% of the covered requirements
  faults lost (RF)    50.0% of those that the full suite finds
";
    assert!(run.out.starts_with(summary), "{}", run.out);
    assert_eq!(run.err, "");
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_preset_of_the_paper_warns_beside_the_json() {
    let run = Folder::new().run("reduce suite.json --strategy cluster --json");
    let result: Value = serde_json::from_str(&run.out).unwrap();
    let warning = result["warnings"][0].as_str().unwrap();
    assert!(run.err.starts_with(&format!("warning: {warning}\n")), "{}", run.err);
}

#[test]
fn out_writes_a_selection_that_bad_input_leaves_as_it_was() {
    let folder = Folder::new();
    folder.succeeds("reduce suite.json --out new/out");
    let selection = folder.read("new/out/selection.json");
    let verdicts: Value = serde_json::from_str(&selection).unwrap();
    assert_eq!(verdicts["tests"][1]["verdict"], "drop");
    let selector = folder.read("new/out/surefire-excludes.txt");
    assert!(selector.contains("slow") && !selector.contains("left"), "{selector}");
    assert!(folder.read("new/out/report.html").contains("p.ATest#slow"));

    folder.write("suite.json", &SUITE[..100]);
    folder.assert_refuses("reduce suite.json --out new/out --json", "suite.json is cut short");
    folder.assert_refuses("reduce gone.json --out new/out", "cannot read gone.json");
    assert_eq!(folder.read("new/out/selection.json"), selection);
}

#[test]
fn out_stores_the_granularity_that_was_asked_for() {
    let folder = Folder::new();
    folder
        .write("suite.json", include_str!("../../../engine/tests/formats/fixtures/version-1.json"));
    let stored = |options: &str| {
        folder.succeeds(&format!("reduce suite.json --out out {options}"));
        serde_json::from_str::<Value>(&folder.read("out/selection.json")).unwrap()["granularity"]
            .clone()
    };
    assert_eq!(stored("--granularity method"), "method");
    assert_eq!(stored(""), Value::Null);
}

#[test]
fn out_warns_of_dropped_tests_that_the_selector_cannot_name() {
    let folder = Folder::new();
    folder.write("suite.json", &SUITE.replace("p.ATest#", ""));
    assert!(folder.run("reduce suite.json --out out").err.contains("lacks 1 dropped test"));
    assert!(!folder.read("out/surefire-excludes.txt").contains("slow"));
}

#[test]
fn explain_gives_the_verdict_of_the_strategy_that_is_asked_for() {
    let folder = Folder::new();
    let dropped = folder.succeeds("explain suite.json p.ATest#slow");
    assert!(dropped.starts_with("p.ATest#slow is dropped: covered by kept tests\n"), "{dropped}");
    assert!(dropped.contains("0.500         50.0%     10 ms  p.BTest#right"), "{dropped}");
    let kept = folder.succeeds("explain suite.json p.ATest#slow --strategy budget:time=100%");
    assert!(kept.starts_with("p.ATest#slow is kept"), "{kept}");
    folder.assert_refuses("explain suite.json p.ATest#slwo", "did you mean p.ATest#slow");
}
