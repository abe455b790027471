//! `tsr assess` and `tsr score`, as a shell runs them.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

const SUITE: &str = r#"{"requirements": 2, "mutants": 2, "tests": [
    {"id": "A#fast", "millis": 1, "covers": [0, 1], "kills": [0]},
    {"id": "A#slow", "millis": 9, "covers": [0], "kills": [0]},
    {"id": "B#sharp", "millis": 10, "covers": [1], "kills": [1]}]}"#;

fn project() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("my shop.json", SUITE),
        ("other.json", &SUITE.replace('#', "Other#")),
        ("good.txt", "\u{feff}# kept\r\nA#fast\r\n\r\n B#sharp \r\nAOther#fast\r\nBOther#sharp"),
        ("bad.txt", "A#fast\n"),
        ("foreign.txt", "fast(A)\n"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

/// Runs `tsr` with the arguments between the bars, and gives all that it printed.
#[track_caller]
fn tsr(folder: &TempDir, arguments: &str, code: i32) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tsr"));
    let output = command.args(arguments.split('|')).current_dir(folder).output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(code), "{printed}");
    printed
}

#[test]
fn only_the_suite_in_use_or_all_suites_breaking_a_floor_exit_with_1() {
    let folder = project();
    let assess = |more: &str, code| {
        tsr(&folder, &format!("assess|my shop.json|--out|out|--strategy|greedy{more}"), code)
    };
    assert!(assess("", 1).contains("No suite can be recommended"));
    assert!(
        assess("|--candidate|good=good.txt|--candidate|bad=bad.txt", 0)
            .contains("Recommended: good")
    );
    assert!(
        assess("|--candidate|good=good.txt|--in-use|bad=bad.txt", 1)
            .contains("bad, breaks a floor")
    );
    assert!(
        assess("|--max-fault-loss|50", 0).contains("tsr reduce 'my shop.json' --strategy greedy")
    );
}

#[test]
fn one_list_serves_every_suite_of_a_study_which_is_scored_again_without_them() {
    let folder = project();
    let study =
        "assess|my shop.json|other.json|--strategy|greedy|--candidate|good=good.txt|--out|out";
    let printed = tsr(&folder, study, 0);
    assert!(
        printed.contains("Best for my shop: good") && !printed.contains("ignored"),
        "{printed}"
    );

    fs::remove_file(folder.path().join("other.json")).unwrap();
    let again =
        "assess|--stored|out/assessment.json|--scenario|time|--max-fault-loss|50|--out|again";
    assert!(tsr(&folder, again, 0).contains("Recommended: greedy"));
    assert!(folder.path().join("again/study-summary.csv").exists());

    let scored = tsr(&folder, "score|out/metrics.csv|--scenario|mutation|--json", 0);
    let json: serde_json::Value = serde_json::from_str(scored.lines().next().unwrap()).unwrap();
    assert_eq!((&json["version"], json["scores"].as_array().unwrap().len()), (&1.into(), 4));
    assert_eq!(json["totals"][0]["tool"], "good");
}

#[test]
fn a_name_that_was_protected_from_spreadsheets_is_scored_as_it_was_given() {
    let folder = project();
    tsr(&folder, "assess|my shop.json|--strategy|greedy|--candidate|@good=good.txt|--out|out", 0);
    let table = fs::read_to_string(folder.path().join("out/metrics.csv")).unwrap();
    let scored = tsr(&folder, "score|out/metrics.csv|--json", 0);
    assert!(table.contains("'@good") && scored.contains(r#""tool":"@good""#), "{table}{scored}");
}

#[test]
fn the_line_to_adopt_a_suite_holds_no_absolute_path() {
    let folder = project();
    let root = folder.path().canonicalize().unwrap();
    let [suite, list] = ["my shop.json", "good.txt"].map(|it| root.join(it).display().to_string());
    for (more, line) in [
        (format!("--candidate|good={list}"), "run only the tests in good.txt"),
        ("--max-fault-loss|100".into(), "tsr reduce 'my shop.json' --strategy"),
    ] {
        let printed =
            tsr(&folder, &format!("assess|{suite}|--strategy|greedy|--out|out|{more}"), 0);
        assert!(printed.contains(&format!("To adopt it: {line}")), "{printed}");
    }
}

#[test]
fn bad_input_exits_with_2_and_writes_nothing() {
    let folder = project();
    for (arguments, message) in [
        ("--candidate|x=foreign.txt", "foreign.txt names no test of the suite"),
        ("--candidate|good.txt", "give a name and a file"),
        ("--scenario|quick", "neither a scenario nor a file"),
        ("--scenario|bad.txt", "bad.txt: line 1"),
    ] {
        let printed = tsr(&folder, &format!("assess|my shop.json|--out|out|{arguments}"), 2);
        assert!(printed.contains(message), "{printed}");
    }
    assert!(!folder.path().join("out").exists());
}
