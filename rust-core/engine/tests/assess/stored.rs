//! Scoring again from a stored assessment.

use std::fs;
use std::path::Path;

use tsr_engine::assess::{AssessError, Assessment, Host, Scoring};

use crate::support::*;

/// Written by the first release from `calc.json`. It must stay readable, so it is never renewed.
const VERSION_1: &str = include_str!("assessment-1.json");

fn read(text: &str) -> Result<Assessment, AssessError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    Assessment::read(file.path())
}

#[test]
fn a_stored_assessment_ranks_as_the_fresh_one_does() {
    let fresh = assess(generated("forty", 40, 1), &[], vec![]);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("assessment.json");
    fresh.write(&path).unwrap();
    let text = |it: &Assessment| {
        tsr_engine::assess::report(it, &defaults(), &Host::Gradle, folder.path()).unwrap().text
    };
    let stored = Assessment::read(&path).unwrap();
    assert_eq!(text(&stored), text(&fresh));
    assert_eq!(stored.leaders(&defaults()), fresh.leaders(&defaults()));
}

#[test]
fn version_1_is_scored_under_another_scenario_and_other_floors() {
    let assessment = read(VERSION_1).unwrap();
    let under = |name| {
        Written::of(&assessment, &Scoring::new(Some(name), Some(100.0), Some(100.0)).unwrap())
    };
    under("TIME").assert_says("Recommended: cluster:cut=0 saves 90.0% of the recorded time");
    under("mutation").assert_says("Recommended: greedy saves 60.0% of the recorded time");
    assert!(under("total").file("report.html").contains("The cosine dendrogram"));
}

#[test]
fn judgements_from_a_file_rank_the_suites_and_a_contradiction_is_told() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ours.txt");
    let judgements = "\u{feff}coverage:time 9\r\ncoverage:dimension 9\r\ntime:dimension 9\r\ntests:size 1\r\n\
                      mutation:total 9\r\nmutation:branch 9\r\ntotal:branch 1\r\n";
    fs::write(&path, judgements).unwrap();
    let scoring = Scoring::new(path.to_str(), Some(100.0), Some(100.0)).unwrap();
    let written = Written::of(&read(VERSION_1).unwrap(), &scoring);
    written.assert_says("scored under your weights");
    written.assert_says("Recommended: greedy");
    written.assert_says("The judgements of dimension, coverage and time contradict each other");
}

#[test]
fn a_newer_cut_or_altered_file_is_refused_with_its_remedy() {
    let error = |text: &str| read(text).unwrap_err().to_string();
    assert!(
        error(r#"{"version":2}"#).contains("has version 2, but this release reads up to version 1")
    );
    assert!(error(&VERSION_1[..500]).ends_with("assess again"));
    assert!(
        error(&VERSION_1.replace("\"lost\":[1]", "\"lost\":[99]")).contains("do not fit together")
    );
    assert!(
        Assessment::read(Path::new("no-such.json"))
            .unwrap_err()
            .to_string()
            .contains("no-such.json")
    );
}
