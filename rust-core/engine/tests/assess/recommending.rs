//! Which suite is recommended, and when an assessment fails.

use tsr_engine::assess::{Assessment, Candidate, Host, ORIGINAL, Scoring, Subject};
use tsr_engine::suite::Granularity;

use crate::support::*;

fn lenient() -> Scoring {
    Scoring::new(None, None, Some(25.0)).unwrap()
}

#[test]
fn the_default_set_has_every_family_and_thirty_random_draws() {
    let written = Written::of(&assess(generated("sixty", 60, 0), &[], vec![]), &defaults());
    let rows = written.rows("scores.csv", &[]);
    let named = |start: &str| rows.iter().filter(|row| row["tool"].starts_with(start)).count();
    assert_eq!((rows.len(), named("cluster"), named("prioritize")), (38, 6, 20));
    assert_eq!(written.rows("scores.csv", &["failed"]), []);
    let random = &written.rows("scores.csv", &["prioritize:order=random:drop=30"])[0];
    assert_eq!(random["runs"], "30");
    assert!(random["score_sd"].parse::<f64>().unwrap() > 0.0);
    written.assert_says("left out of the score: source size, branch coverage.");
}

#[test]
fn the_best_score_within_the_floors_is_recommended_over_a_better_one_outside() {
    let assessment = assess(
        calc(),
        &["greedy"],
        vec![kept("nothing", &[]), kept("all", &[ADDS, ADDS_AGAIN, DIVIDES, THROWS])],
    );
    let strict = Written::of(&assessment, &defaults());
    let score = |tool| strict.numbers("scores.csv", &[tool], ["score_real_world"]);
    assert!(score("nothing") > score("all"));
    strict.assert_says("Recommended: all saves no time, and loses no coverage and no faults.");
    assert!(!strict.outcome.floor_broken);

    Written::of(&assessment, &lenient())
        .assert_says("Recommended: greedy saves 60.0% of the recorded time, and loses no coverage and 25.0% of the faults.");
}

#[test]
fn each_host_gets_its_own_line_to_adopt_the_strategy() {
    let assessment = assess(calc(), &["greedy:cost=time"], vec![]);
    for (host, line) in [
        (Host::Maven, "mvn tsr:reduce -Dtsr.strategy=greedy:cost=time"),
        (Host::Gradle, "gradle tsrReduce -Ptsr.strategy=greedy:cost=time"),
        (Host::cli(&["a.json"]), "tsr reduce a.json --strategy greedy:cost=time"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let text =
            tsr_engine::assess::report(&assessment, &lenient(), &host, folder.path()).unwrap().text;
        assert!(text.contains(&format!("To adopt it: {line}")), "{text}");
    }
}

#[test]
fn the_line_to_adopt_a_strategy_has_the_granularity_that_it_chose_by() {
    let subjects = [Subject { suite: calc(), candidates: vec![] }];
    let strategies = ["greedy".parse().unwrap()];
    let assessment = Assessment::new(&subjects, &strategies, Some(Granularity::Line)).unwrap();
    let any_loss = Scoring::new(None, Some(100.0), Some(100.0)).unwrap();
    Written::of(&assessment, &any_loss).assert_says("-Dtsr.strategy=greedy -Dtsr.granularity=line");
}

#[test]
fn where_no_test_kills_a_mutant_the_fault_loss_is_unknown_and_not_zero() {
    let mut suite = generated("weak", 10, 0);
    suite.tests.iter_mut().for_each(|test| test.kills = Default::default());
    let plain = suite.to_suite(None, &Default::default()).unwrap();
    assert_eq!(plain.figures(&[false; 10]).rf, None);
    let written = Written::of(&assess(suite, &["greedy"], vec![]), &defaults());
    assert_eq!(written.rows("scores.csv", &["greedy"])[0]["rf"], "");
    written.assert_says("The full suite kills no mutant");
}

#[test]
fn a_suite_in_use_that_breaks_a_floor_fails_the_assessment_and_shows_its_lost_mutants() {
    let in_use = Candidate { in_use: true, ..kept("selection", &[ADDS, DIVIDES]) };
    let written = Written::of(&assess(calc(), &["greedy"], vec![in_use]), &lenient());
    assert!(written.outcome.floor_broken);
    written.assert_says("Recommended: greedy");
    written.assert_says("selection, breaks a floor: 50.00% of faults lost, where 25% is allowed");
    assert!(written.file("report.html").contains("p/Calc.java:8"));
}

#[test]
fn an_assessment_fails_if_every_suite_breaks_a_floor() {
    let written = Written::of(&assess(calc(), &["greedy"], vec![]), &defaults());
    assert!(written.outcome.floor_broken);
    written.assert_says("No suite can be recommended");
}

#[test]
fn a_cut_that_reads_the_kills_is_ranked_but_never_recommended() {
    let written = Written::of(&assess(calc(), &["cluster:cut=best"], vec![]), &defaults());
    written.assert_says("cluster:cut=best (reads the kills)");
    written.assert_says("No suite can be recommended");
    assert!(!written.outcome.floor_broken);
}

#[test]
fn leaders_are_distinct_and_their_real_times_are_told() {
    let in_use = Candidate { in_use: true, ..kept("selection", &[ADDS]) };
    let mut assessment = assess(calc(), &["greedy", "hgs"], vec![in_use, kept("nothing", &[])]);
    let leaders: Vec<_> =
        assessment.leaders(&lenient()).into_iter().map(|it| (it.name, it.kept.unwrap())).collect();
    assert_eq!(
        leaders,
        [("greedy".into(), ids(&[ADDS, DIVIDES, THROWS])), ("selection".into(), ids(&[ADDS]))]
    );

    assessment.set_wall_millis(0, ORIGINAL, 2000.0);
    assessment.set_wall_millis(0, "greedy", 1500.0);
    Written::of(&assessment, &lenient()).assert_says("a real run took 1.5 s instead of 2.0 s");
    assessment.set_wall_millis(0, "greedy", 2100.0);
    let refuted = Written::of(&assessment, &lenient());
    refuted.assert_says("greedy saved no time in a real run");
    // It keeps the same tests, so the same run refutes it.
    refuted.assert_says("hgs (no faster in a real run)");
    refuted.assert_says("No suite can be recommended");
}

#[test]
fn sampled_mutants_give_an_interval_and_time_outs_are_counted_apart() {
    let mut suite = calc();
    suite.mutation.as_mut().unwrap().sampled_from = Some(6_000_000);
    let lax = Scoring::new(None, None, Some(70.0)).unwrap();
    let written = Written::of(&assess(suite, &["greedy"], vec![]), &lax);
    // Wilson's interval for 1 of 4.
    written.assert_says("25.0% of the faults (95% interval 4.6% to 69.9%)");
    written.assert_says("1 timed out, 0 killed by no single test");
}

#[test]
fn a_sample_too_small_to_hold_the_floor_recommends_nothing_and_names_one_that_would_do() {
    let mut suite = calc();
    suite.mutation.as_mut().unwrap().sampled_from = Some(6_000_000);
    let all = kept("all", &[ADDS, ADDS_AGAIN, DIVIDES, THROWS]);
    let written = Written::of(&assess(suite, &["greedy"], vec![all]), &defaults());
    written.assert_says("No suite can be recommended");
    written.assert_says("all may lose up to 49.0% of the faults");
    // With none lost, Wilson's bound is under 2% from 189 kills on, and 4 of 6 mutants are killed.
    written.assert_says("-Dtsr.sample=284");
}

#[test]
fn a_better_suite_that_just_breaks_a_floor_is_named_with_the_setting_that_allows_it() {
    let all = kept("all", &[ADDS, ADDS_AGAIN, DIVIDES, THROWS]);
    let strict = Scoring::new(None, None, Some(24.5)).unwrap();
    Written::of(&assess(calc(), &["greedy"], vec![all]), &strict).assert_says(
        "Near miss: greedy saves 60.0% of the recorded time, but breaks a floor: 25.00% of faults \
         lost, where 24.5% is allowed. To allow it: -Dtsr.maxFaultLoss=25",
    );
}

#[test]
fn a_bad_scenario_or_floor_is_refused_with_the_choices() {
    let error = |scenario, floor| Scoring::new(scenario, floor, None).unwrap_err().to_string();
    assert!(error(Some("speed"), None).contains("real-world, dimension, time, mutation, total"));
    assert!(error(None, Some(f64::NAN)).contains("from 0 to 100"));
    assert!(error(None, Some(-1.0)).contains("coverage loss is -1"));
}
