//! The criteria of suites that were made elsewhere.

use tsr_engine::assess::{Assessment, Candidate, Content, Subject};
use tsr_engine::suite::{MutantStatus, SuiteFile, SuiteTest};

use crate::support::*;

const CRITERIA: [&str; 6] = ["size", "tests", "branch", "total", "mutation", "time"];
const FIGURES: [&str; 4] = ["rs", "rt", "rc", "rf"];

fn beside_greedy(candidates: Vec<Candidate>) -> Written {
    Written::of(&assess(calc(), &["greedy"], candidates), &defaults())
}

#[test]
fn the_six_criteria_follow_jacocos_counters_and_the_kept_source() {
    let written = beside_greedy(vec![kept("two", &[ADDS, DIVIDES])]);
    // Of 2 branches, 5 lines and 4 methods, the original covers 9, and these two tests 7.
    assert_eq!(
        written.numbers("metrics.csv", &["original"], CRITERIA),
        [1500.0, 4.0, 100.0, 81.82, 66.67, 100.0]
    );
    assert_eq!(
        written.numbers("metrics.csv", &["two"], CRITERIA),
        [800.0, 2.0, 50.0, 63.64, 33.33, 20.0]
    );
    assert_eq!(written.numbers("scores.csv", &["two"], FIGURES), [50.0, 80.0, 25.0, 50.0]);
}

#[test]
fn each_class_stands_beside_its_original() {
    let written = beside_greedy(vec![kept("two", &[ADDS, DIVIDES])]);
    assert!(written.file("classes.csv").contains("calc,two,p.Calc,2,2,1,4,4,3,2,2,2,5,4,2\n"));
    assert!(
        written.file("test-classes.csv").contains(
            "calc,two,p.CalcTest,3,2,80,20,1000,800\ncalc,two,p.ZeroTest,1,0,20,0,500,0\n"
        )
    );
    assert!(
        written
            .file("lost-mutants.csv")
            .contains("calc,two,3,p/Calc.java,8,returns,p.ZeroTest#throws\n")
    );
}

#[test]
fn an_ordering_is_cut_five_times_and_keeps_what_it_omits() {
    let suite = generated("twenty-one", 21, 0);
    let order: Vec<String> = suite.tests[..20].iter().map(|test| test.id.clone()).collect();
    let last_two: f64 = suite.tests[18..20].iter().filter_map(|test| test.millis).sum();
    let candidates = vec![Candidate::new("tool", Content::Ordering(order))];
    let written = Written::of(&assess(suite, &["greedy"], candidates), &defaults());
    let of = |tool: &str, column| written.numbers("metrics.csv", &[tool], [column])[0];
    assert_eq!(
        [10, 15, 20, 25, 30].map(|it| of(&format!("tool:drop={it}"), "tests")),
        [19.0, 18.0, 17.0, 16.0, 15.0]
    );
    assert_eq!(of("original", "time") - of("tool:drop=10", "time"), last_two);
}

/// One test that covers `p.Calc` alone, in a file that lists the classes in another order.
fn rewritten() -> SuiteFile {
    let mut own = calc();
    own.classes.reverse();
    own.tests = vec![SuiteTest {
        id: "p.Merged#all".into(),
        millis: Some(25.0),
        covers: (2..5).collect(),
        kills: [0, 1, 4, 5].into_iter().collect(),
        source_bytes: Some(300),
        ..SuiteTest::default()
    }];
    own.project = None;
    own.mutation.as_mut().unwrap().mutants[2].status = MutantStatus::TimedOut;
    own
}

#[test]
fn a_rewritten_suite_is_measured_on_its_own_tests_class_by_class() {
    let written = beside_greedy(vec![Candidate::new("merged", Content::Suite(rewritten().into()))]);
    // It misses mutant 3, times out on 2, newly kills 5, and gets nothing for the original's time-out.
    assert_eq!(
        written.numbers("metrics.csv", &["merged"], CRITERIA),
        [300.0, 1.0, 100.0, 72.73, 66.67, 25.0]
    );
    assert_eq!(written.numbers("scores.csv", &["merged"], FIGURES), [75.0, 75.0, 25.0, 25.0]);
}

#[test]
fn a_test_that_a_tool_disables_is_dropped_unless_the_original_skips_it_too() {
    let disabled = |id: &str| SuiteTest {
        id: id.into(),
        millis: Some(0.0),
        pinned: Some(tsr_engine::suite::Pin::Skipped),
        ..SuiteTest::default()
    };
    let (mut original, mut own) = (calc(), rewritten());
    original.tests.push(disabled("p.Old#off"));
    own.tests.extend([ADDS, DIVIDES, "p.Old#off"].map(disabled));
    let merged = Candidate::new("merged", Content::Suite(own.checked().unwrap().into()));
    let assessment = assess(original.checked().unwrap(), &["greedy"], vec![merged]);
    let written = Written::of(&assessment, &defaults());
    assert_eq!(written.numbers("metrics.csv", &["merged"], ["tests"]), [2.0]);
    assert_eq!(written.numbers("scores.csv", &["merged"], ["rs"]), [60.0]);
}

#[test]
fn a_tool_that_fails_is_reported_and_the_others_are_ranked() {
    let other_mutants = SuiteFile { mutants: Some(9), ..rewritten() };
    let written = beside_greedy(vec![
        Candidate::new("slow", Content::Failed("out of time".into())),
        Candidate::new("stale", Content::Suite(other_mutants.into())),
        kept("foreign", &["adds(p.CalcTest)"]),
        kept("partly", &[ADDS, ADDS_AGAIN, DIVIDES, THROWS, "p.Gone#test"]),
    ]);
    written.assert_says("slow failed: out of time");
    written.assert_says("stale failed: its tests were not run on the same mutants");
    written.assert_says("foreign failed: it names no test of the suite");
    written.assert_says("1 of the ids that partly lists, such as \"p.Gone#test\"");
    written.assert_says("Recommended: partly");
    assert_eq!(written.rows("scores.csv", &["failed"]).len(), 3);
}

#[test]
fn a_candidate_cannot_take_the_name_of_another_suite() {
    for name in ["Original", "greedy"] {
        let subject = Subject { suite: calc(), candidates: vec![kept(name, &[ADDS])] };
        let error = Assessment::new(&[subject], &["greedy".parse().unwrap()], None).unwrap_err();
        assert!(error.to_string().starts_with(&format!("the name \"{name}\" is taken")), "{error}");
    }
}

#[test]
fn names_that_look_like_formulas_stay_text_in_every_csv_file() {
    let mut suite = calc();
    suite.name = "@SUM(A1)".into();
    suite.tests[3].id = "=1+1".into();
    let candidates =
        vec![kept("+cmd", &[ADDS]), Candidate::new("x", Content::Failed("-2+3".into()))];
    let written =
        Written::of(&assess(suite.checked().unwrap(), &["greedy"], candidates), &defaults());
    for file in ["metrics", "scores", "totals", "classes", "test-classes", "lost-mutants"] {
        let rows = written.rows(&format!("{file}.csv"), &[]);
        assert!(rows.iter().any(|row| row["tool"] == "'+cmd"), "{file}");
        let runs = |cell: &&String| cell.starts_with(['=', '+', '-', '@']);
        assert_eq!(rows.iter().flat_map(Row::values).find(runs), None, "{file}");
    }
    assert_eq!(written.rows("lost-mutants.csv", &["'=1+1"]).len(), 1);
}
