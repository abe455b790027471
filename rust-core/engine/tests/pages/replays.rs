//! Replays whose builds end as a test spells out. `ReplayTest` has real ones.

use std::collections::{BTreeMap, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tsr_engine::files::write;

use crate::browser::*;
use crate::module::Module;

/// Its words are tests that pass (`core/a`) or fail (`core/a!`), probes of the one class (`7`), and
/// `crash`. A commit's builds are: with tsr, without, without again, and with tsr again.
type Build = &'static str;

struct Replayed {
    said: String,
    failure: Option<String>,
    page: String,
}

fn replay(mode: &str, commits: &[(&str, &[Build])]) -> Replayed {
    let mut module = Module::new();
    module.set("mode", mode);
    let id = tempfile::tempdir().unwrap();
    module.execution["buildId"] = json!(id.path().file_name().unwrap().to_str());
    let titles = commits.iter().rev().map(|commit| commit.0).chain(["Open"]);
    let paths = |title| if title == "Open" { "README.md" } else { "pom.xml" };
    let log: String = titles.map(|title| format!("\0c1 {title}\n\n{}\n", paths(title))).collect();
    let mut builds: VecDeque<Build> =
        ["a"].iter().chain(commits.iter().flat_map(|commit| commit.1)).copied().collect();
    let mut request = json!({"request": "step", "goal": "replay", "launcher": {"command": ["mvn"], "plugin": ""}});
    let last = loop {
        let step = module.ask(request.clone()).unwrap();
        let Some(command) = step["command"].as_object() else { break step };
        let path = |name: &str| PathBuf::from(command[name].as_str().unwrap());
        let arguments: Vec<String> = serde_json::from_value(command["arguments"].clone()).unwrap();
        let has = |argument: &str| arguments.iter().any(|it| it == argument);
        write(&path("log"), if has("log") { &log } else { "/repository" }).unwrap();
        request["answer"] = json!({});
        if has("clean") {
            fs::remove_dir_all(path("folder")).ok();
            write(&path("folder").join("target/classes/p/Price.class"), "").unwrap();
        } else if has("test") {
            let ledger = arguments.iter().find_map(|it| it.strip_prefix("-Dtsr.dir="));
            request["answer"] =
                build(builds.pop_front().expect("no further build"), &path("folder"), ledger);
        }
    };
    assert_eq!(builds, [""; 0], "these builds were not asked for");
    let page = module.said.split("what cost most: ").nth(1).unwrap().lines().next().unwrap();
    let text = fs::read_to_string(page).unwrap();
    fs::remove_file(page).unwrap();
    fs::remove_dir_all(Path::new(page).with_extension("")).ok();
    Replayed { failure: last["failure"].as_str().map(String::from), page: text, said: module.said }
}

/// With tsr it takes 2 s, and without 5 s. Each test takes half a second, and is counted in a ledger.
fn build(words: Build, project: &Path, ledger: Option<&str>) -> Value {
    let mut probes = vec![false; 10];
    for word in words.split(' ').filter(|word| !["", "crash"].contains(word)) {
        if let Ok(probe) = word.parse::<usize>() {
            probes[probe] = true;
        } else if let Some(builds) = word.strip_prefix("after-") {
            let learnt = fs::read_dir(ledger.unwrap()).unwrap().count();
            assert_eq!(learnt.to_string(), builds, "builds that the ledger has learnt from");
        } else {
            let (module, name) = word
                .trim_end_matches('!')
                .split_once('/')
                .unwrap_or(("", word.trim_end_matches('!')));
            let failure = if word.ends_with('!') { "<failure/>" } else { "" };
            let case = format!(r#"<testcase classname="T" name="{name}">{failure}</testcase>"#);
            let report =
                project.join(module).join(format!("target/surefire-reports/TEST-{name}.xml"));
            write(&report, format!(r#"<testsuite time="0.5">{case}</testsuite>"#)).unwrap();
        }
    }
    if probes.contains(&true) {
        let library = (("org/junit/Assert", 1), vec![ledger.is_some()]);
        let data = tsr_jacoco::encode(&BTreeMap::from([(("p/Price", 1), probes), library]));
        let file = project.join("target/jacoco.exec");
        write(&file, [fs::read(&file).unwrap_or_default(), data].concat()).unwrap();
    }
    if let Some(ledger) = ledger.map(Path::new) {
        let number = fs::read_dir(ledger).map_or(0, Iterator::count);
        write(&ledger.join(number.to_string()), "").unwrap();
        let test = json!({"id": "T#a", "fate": "runs", "reason": "for Price.gross", "heading": "Price.gross", "invocations": 1, "millis": 1, "setupMillis": 0});
        let account = json!({"module": "", "execution": "", "mode": "", "shadow": false, "messages": [], "tests": [test]});
        let run = json!({"version": 1, "executions": [account]});
        write(&project.join("target/tsr/run.json"), run.to_string()).unwrap();
    }
    let fails = words.contains('!') || words.contains("crash");
    json!({"exit": i32::from(fails), "millis": if ledger.is_some() { 2000 } else { 5000 }})
}

const SAME: &[Build] = &["a 1 2", "a b 1 2"];
const MISS: &[Build] = &["a", "a b!", "a b!", "a"];
const FALSE_FAILURE: &[Build] = &["a!", "a b", "a b", "a!"];

/// What is said of a commit with these builds, after its times, and whether the goal fails.
fn judged(builds: &[Build]) -> (String, bool) {
    let Replayed { said, failure, .. } = replay("affected", &[("Edit", builds)]);
    let line = said.lines().find(|line| line.contains("Edit: ")).unwrap();
    (line.split_once("; ").map_or("", |it| it.1).into(), failure.is_some())
}

#[test]
fn a_difference_that_repeats_is_held_against_tsr_and_fails_the_goal() {
    let passes = "the build passes with tsr, but fails without it";
    let fails = "the build fails with tsr, but passes without it";
    for (builds, words) in [
        (MISS, format!("missed 1 failure: T#b; {passes}")),
        (&["a b", "a b!", "a b!", "a b"], format!("missed 1 failure: T#b; {passes}")),
        (FALSE_FAILURE, format!("1 test failed only under tsr: T#a; {fails}")),
        (&["a", "a crash", "a crash", "a"], passes.into()),
        (&["crash", "a", "a", "crash"], fails.into()),
        // The full build never reaches `app`, so the failure there is not tsr's.
        (
            &["app/b!", "core/a!", "core/a!", "app/b!"],
            "missed 1 failure: T#a; the build fails with and without tsr".into(),
        ),
        (
            &["app/a!", "app/a! core/a!", "app/a! core/a!", "app/a!"],
            "missed 1 failure: T#a; the build fails with and without tsr".into(),
        ),
    ] {
        assert_eq!(judged(builds), (words, true), "{builds:?}");
    }
}

#[test]
fn what_differs_between_two_builds_of_one_kind_is_chance() {
    let flaky = "the build fails only now and then; flaky, as a repeat showed: T#b";
    for (builds, words) in [
        (&["a", "a b!", "a b"][..], flaky),
        (&["b!", "a b", "a b!"], flaky),
        (&["b!", "a b", "a b", "b"], flaky),
        (&["a", "a crash", "a"], "the build fails only now and then"),
        (&["a 1", "a 1 2", "a 1"], ""),
        (&["b!", "a b!"], "missed none of 1 failure; the build fails with and without tsr"),
    ] {
        assert_eq!(judged(builds), (words.into(), false), "{builds:?}");
    }
}

#[test]
fn coverage_that_is_lost_or_gained_is_named_though_the_goal_passes() {
    for builds in [&["a 1", "a 1 2", "a 1 2"], &["a 1 2", "a 1", "a 1"], &["a", "a 1", "a 1"]] {
        assert_eq!(judged(builds), ("coverage differs in 1 class: p.Price".into(), false));
    }
    let said = replay("affected", &[("Same", SAME), ("Less", &["a 1", "a 1 2", "a 1 2"])]).said;
    assert!(said.contains("coverage differed in 1 of the 2 commits compared"), "{said}");
    assert!(
        said.contains("verdict: tsr saves 60% of the time, but changes the coverage of 1 of 2")
    );
}

#[test]
fn the_same_difference_in_coverage_costs_one_repeat_and_is_named_each_time() {
    let commits: [(&str, &[Build]); 3] = [
        ("First", &["a 1 2", "a 1", "a 1"]),
        ("Again", &["a 1 2", "a 1"]),
        ("Other", &["a 1 2", "a 1 3", "a 1 3"]),
    ];
    let said = replay("affected", &commits).said;
    assert!(said.contains("coverage differed in 3 of the 3 commits compared"), "{said}");
}

#[test]
fn a_repeat_starts_from_the_same_ledger_and_leaves_nothing_in_it() {
    let repeated = ["after-1 a", "b!", "b!", "after-1 a"];
    let replayed = replay("quick", &[("Miss", &repeated), ("Next", &["after-2 a", "a"])]);
    assert!(replayed.said.contains("changed the result of 1 of 2 builds. The quick mode puts"));
    assert_eq!(replayed.failure, None);
}

#[test]
#[ignore = "needs Chromium"]
fn a_replay_opens_with_its_verdict_and_splits_each_commit_s_time() {
    let page = replay("affected", &[("Add", SAME), (MARKUP, &["a 1", "a b c d e f g h 1"])]).page;
    let found = see(&page, PHONE, OUTLINE);
    let verdict = "tsr saves 60% of the time, and changes no result";
    assert_eq!((&found[0], &found[2]), (&json!(verdict), &json!(false)));
    for words in [
        "c1 </script>",
        "2.0 s of 5.0 s",
        "Tests 500 ms, start-up 1.0 s, tsr 500 ms",
        "Price.gross (1)",
    ] {
        assert_has(&found[1][1], words);
    }
    let found =
        see(&page, DESK, "[texts('.adopt'), texts('.alert, .bad'), texts('.tile.good span')]");
    assert_has(&found[0], "tsr.shadow=true");
    assert_eq!(
        (&found[1], &found[2]),
        (&json!([]), &json!(["Results changed", "Coverage changed"]))
    );
}

#[test]
#[ignore = "needs Chromium"]
fn a_miss_and_a_false_failure_stand_at_the_top_and_at_their_commits() {
    let commits = [("Add", SAME), ("Round", MISS), ("Tax", FALSE_FAILURE), ("Cut", &["crash"; 2])];
    let script = "[texts('h1, .adopt'), texts('.alert'), texts('.tile.bad span'),
                   shown('.amount').map((it) => it.innerText), scrollsSideways()]";
    let found = see(&replay("affected", &commits).page, PHONE, script);
    assert_eq!(found[0][0], "tsr changed the result of 2 of 3 builds");
    assert_has(&found[0][1], "Don't rely on the affected mode");
    assert_has(&found[1][0], "Round: missed 1 failure: T#b");
    assert_has(&found[1][1], "Tax: 1 test failed only under tsr: T#a");
    assert_eq!(found[2], json!(["Failures missed", "Results changed"]));
    assert_has(&found[3][1], "The build passes with tsr, but fails without it.");
    assert_has(&found[3][3], "It does not build");
    assert_eq!(found[4], false);
}
