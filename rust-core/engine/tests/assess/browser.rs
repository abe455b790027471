//! The page in real Chromium. `CHROMIUM` names the program if it is not `chromium` on the path.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use serde_json::{Value, json};
use tsr_engine::assess::{Candidate, Content, Scoring, write_reduce_report};
use tsr_engine::suite::SuiteFile;
use tsr_reduce::Strategy;

use crate::support::*;

const MARKUP: &str = "</script><script>document.title='ran'</script><img src=x>\"'&amp;";

/// Opens `page` in a frame of the given width, and runs `probe.js` on it.
fn probe(page: &str, width: u32, query: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let probe =
        format!("<script>const QUERY = {};{}</script>", json!(query), include_str!("probe.js"));
    fs::write(folder.path().join("report.html"), format!("{page}{probe}")).unwrap();
    // A headless window cannot be as narrow as a phone, but a frame can.
    let frame = format!(
        "<script>onmessage = (event) => document.body.replaceChildren(event.data)</script>\
         <iframe src=report.html width={width} height=800></iframe>"
    );
    fs::write(folder.path().join("frame.html"), frame).unwrap();
    let output = Command::new(env::var_os("CHROMIUM").unwrap_or("chromium".into()))
        // The sandbox cannot start as root, which is how containers run tests.
        .args(["--headless", "--no-sandbox", "--disable-background-networking", "--dump-dom"])
        .args(["--host-resolver-rules=MAP * ~NOTFOUND", "--virtual-time-budget=10000"])
        .arg(format!("--user-data-dir={}", folder.path().join("profile").display()))
        .arg(folder.path().join("frame.html"))
        .output()
        .expect("this test needs Chromium; install it, or name it in CHROMIUM");
    let dom = String::from_utf8_lossy(&output.stdout);
    let found = dom.split_once("<body>").and_then(|(_, rest)| rest.split_once("</body>"));
    let findings = found.and_then(|(json, _)| serde_json::from_str(json).ok());
    findings.unwrap_or_else(|| panic!("{dom}\n{}", String::from_utf8_lossy(&output.stderr)))
}

fn reduce_page(file: &SuiteFile, folder: &Path) -> String {
    let strategy = Strategy::default();
    let suite = file.to_suite(None, &strategy).unwrap();
    let kept: Vec<bool> = (0..file.tests.len()).map(|test| test % 4 == 0).collect();
    let reasons = vec!["by its number".to_string(); kept.len()];
    let path = folder.join("report.html");
    write_reduce_report(&path, file, &suite, &strategy, &kept, &reasons, Some((3000.0, 2000.0)))
        .unwrap();
    fs::read_to_string(path).unwrap()
}

#[test]
fn a_plain_reduction_opens_with_its_answer_and_draws_no_tree() {
    let page = reduce_page(&calc(), tempfile::tempdir().unwrap().path());
    for words in
        ["<h1>1 of 4 tests run</h1>", "a real run took 2.0 s instead of 3.0 s", "p/Calc.java:6"]
    {
        assert!(page.contains(words), "{words}");
    }
    assert!(!page.contains("dendrogram"));
}

#[test]
#[ignore = "needs Chromium"]
fn names_stay_text_and_the_page_works_on_a_narrow_screen() {
    let mut suite = calc();
    suite.name = MARKUP.into();
    suite.tests[1].id = MARKUP.into();
    suite.tests[2].id = "=1+1".into();
    suite.mutation.as_mut().unwrap().mutants[1].description = MARKUP.into();
    let candidates =
        vec![kept(MARKUP, &[ADDS]), Candidate::new("x", Content::Failed(MARKUP.into()))];
    let assessment = assess(suite.checked().unwrap(), &["greedy", "cluster"], candidates);
    let written = Written::of(&assessment, &Scoring::new(None, None, Some(25.0)).unwrap());

    let found = probe(&written.file("report.html"), 360, "SCRIPT> covered");
    assert_eq!(found["title"], format!("{MARKUP} · tsr"));
    assert_eq!((&found["scripts"], &found["images"]), (&json!(2), &json!(0)));
    assert_eq!(found["first"], json!([MARKUP, THROWS, "=1+1", ADDS]));
    assert_eq!(found["searched"], json!([MARKUP]));
    assert_eq!(found["keptStatus"], "3 of 4");
    assert_eq!(found["visibleCharts"], 5);
    assert!(found["lastScenario"].as_str().unwrap().starts_with("Weights: total coverage"));
    assert_eq!(found["scrollsSideways"], false);
}

#[test]
#[ignore = "needs Chromium"]
fn all_of_20_000_tests_are_searched_while_few_are_laid_out() {
    let page = reduce_page(&generated("large", 20_000, 0), tempfile::tempdir().unwrap().path());
    let found = probe(&page, 1200, "#case19999");
    assert_eq!(found["searched"], json!(["p.Test4#case19999"]));
    assert_eq!(found["keptStatus"], "5,000 of 20,000");
    assert_eq!((found["first"].as_array().unwrap().len(), &found["afterMore"]), (25, &json!(225)));
}
