//! Studies over several projects.

use std::sync::LazyLock;

use tsr_assess::stats::{kruskal_wallis, pearson};
use tsr_engine::assess::{Assessment, Host, Subject};
use tsr_engine::suite::SuiteFile;
use tsr_reduce::select;

use crate::support::*;

fn suites() -> Vec<SuiteFile> {
    (0..4).map(|seed| generated(&format!("project{seed}"), 30 + 10 * seed, seed)).collect()
}

fn study(suites: Vec<SuiteFile>, strategies: &[&str]) -> Written {
    let subjects: Vec<_> =
        suites.into_iter().map(|suite| Subject { suite, candidates: vec![] }).collect();
    let strategies: Vec<_> = strategies.iter().map(|text| text.parse().unwrap()).collect();
    Written::of(&Assessment::new(&subjects, &strategies, None).unwrap(), &defaults())
}

/// A static is never dropped, so it holds the rows and not the folder.
static FILES: LazyLock<[Vec<Row>; 4]> = LazyLock::new(|| {
    let written = study(suites(), &[]);
    ["study-values", "study-tests", "study-correlations", "scores"]
        .map(|it| written.rows(&format!("{it}.csv"), &[]))
});

fn column(rows: &[&Row], name: &str) -> Vec<f64> {
    rows.iter().map(|row| row[name].parse().unwrap()).collect()
}

fn panel(title: &str) -> Vec<&'static Row> {
    FILES[0].iter().filter(|row| row["panel"] == title).collect()
}

fn faults_lost(strategy: &str) -> Vec<f64> {
    let strategy = strategy.parse().unwrap();
    let lost = |file: &SuiteFile| {
        let suite = file.to_suite(None, &strategy).unwrap();
        suite.figures(&select(&suite, &strategy, None).unwrap().kept).rf.unwrap()
    };
    suites().iter().map(lost).collect()
}

#[test]
fn the_experimental_cut_is_the_lowest_at_which_no_project_loses_a_fault() {
    for rows in panel("Experimental cut").chunks(4).take(6) {
        let (measure, cut) = rows[0]["method"].trim_end_matches('%').split_once(" at ").unwrap();
        let at = |cut: f64| faults_lost(&format!("cluster:measure={measure}:cut={cut}"));
        let cut: f64 = cut.parse().unwrap();
        assert_eq!((column(rows, "rf"), at(cut)), (vec![0.0; 4], vec![0.0; 4]), "{measure}");
        assert_ne!(at(cut - 0.1), [0.0; 4], "{measure}");
    }
}

#[test]
fn each_criterion_compares_six_measures_and_eight_covers_as_the_strategies_cut() {
    for (title, cut) in [("Preset cut", "preset"), ("Best cut", "best"), ("Cut at 5% loss", "loss")]
    {
        let rows = panel(title);
        assert_eq!(rows.len(), (6 + 8) * 4);
        assert_eq!(
            column(&rows[4..8], "rf"),
            faults_lost(&format!("cluster:measure=jaccard:cut={cut}"))
        );
    }
}

#[test]
fn the_tests_are_made_on_the_values_that_the_study_lists() {
    let tests = |panel: &str, variable: &str, scope: &str| -> Vec<&Row> {
        let is_asked = |row: &&Row| {
            [&row["panel"], &row["variable"], &row["scope"]] == [panel, variable, scope]
        };
        FILES[1].iter().filter(is_asked).collect()
    };
    let dropped = column(&panel("Preset cut"), "rs");
    let samples: Vec<&[f64]> = dropped.chunks(4).collect();
    for (scope, methods, pairs) in [("among the measures", 6, 15), ("measures and covers", 14, 48)]
    {
        let rows = tests("Preset cut", "RS", scope);
        assert_eq!(column(&rows[..1], "p"), [kruskal_wallis(&samples[..methods]).unwrap().p]);
        assert_eq!(column(&rows[1..], "alpha"), vec![0.05 / pairs as f64; pairs]);
    }
    assert_eq!(tests("Best cut", "RF", "among the measures")[0]["p"], "");
}

#[test]
fn scores_are_correlated_with_the_sizes_that_are_known() {
    let scores: Vec<&Row> = FILES[3].iter().collect();
    let classes = |row: &&Row| 5.0 + row["project"]["project".len()..].parse::<f64>().unwrap();
    let expected =
        pearson(&scores.iter().map(classes).collect::<Vec<_>>(), &column(&scores, "score_time"));
    let row = FILES[2].iter().find(|row| row["scenario"] == "time").unwrap();
    assert!((column(&[row], "test_classes")[0] - expected.unwrap()).abs() < 1e-12);
    assert_eq!(row["lines_of_code"], "");
}

#[test]
fn a_study_says_so_when_even_identical_tests_kill_different_mutants() {
    let mut twins = calc();
    twins.tests[1].covers = twins.tests[0].covers.clone();
    let written = study(vec![calc(), twins], &["cluster"]);
    assert!(written.file("report.html").contains("No common level keeps every fault"));
    assert_eq!(
        written.numbers("study-values.csv", &["Experimental cut", "calc (2)"], ["rf"]),
        [25.0]
    );
}

#[test]
fn a_project_without_kills_leaves_fault_loss_out_of_the_study() {
    let mut unmutated = generated("unmutated", 20, 0);
    unmutated.mutants = None;
    unmutated.tests.iter_mut().for_each(|test| test.kills = Default::default());
    let written = study(vec![calc(), unmutated], &["cluster", "greedy"]);
    written.assert_says("unmutated: No mutants were run");
    assert_eq!(written.rows("study-summary.csv", &["RF"]), []);
    assert_eq!(written.rows("study-summary.csv", &["Best cut"]), []);
    assert_eq!(written.rows("study-summary.csv", &["Preset cut", "RS"]).len(), 2);
}

#[test]
fn a_single_project_leaves_no_table_of_an_earlier_study() {
    let earlier = study(suites(), &["greedy"]);
    let (folder, table) = (earlier.folder.path(), earlier.folder.path().join("study-values.csv"));
    assert!(table.exists());
    tsr_engine::assess::report(
        &assess(calc(), &["greedy"], vec![]),
        &defaults(),
        &Host::Maven,
        folder,
    )
    .unwrap();
    assert!(!table.exists());
}
