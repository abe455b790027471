//! Scoring a table of measurements.

use serde_json::{Value, json};
use tsr_engine::assess::score_table;

use crate::support::*;

const TABLE: &str = "project,tool,size,tests,branch,total,mutation,time\n\
                     a,original,100,100,100,100,100,2.5\n\
                     a,x,50,50,90,90,90,2\n\
                     a,y,200,75,45,90,90,1.5\n\
                     b,original,10,10,50,50,50,10\n\
                     b,x,5,5,50,50,50,5\n";

fn score(text: &str) -> Result<Value, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    score_table(file.path(), &defaults())
        .map(|scores| json!(scores))
        .map_err(|error| error.to_string())
}

fn rounded(list: &Value) -> Vec<String> {
    let line = |it: &Value| {
        format!("{} {:.4}", it["tool"].as_str().unwrap(), it["score"].as_f64().unwrap())
    };
    list.as_array().unwrap().iter().map(line).collect()
}

#[test]
fn a_tool_is_scored_per_project_and_totalled_by_its_mean() {
    let scores = score(TABLE).unwrap();
    assert_eq!(rounded(&scores["scores"]), ["x 0.6757", "y 0.9546", "x 1.0000"]);
    assert_eq!(rounded(&scores["totals"])[0], "y 0.9546");
    assert!((scores["totals"][1]["score"].as_f64().unwrap() - 0.83785).abs() < 1e-9);
}

#[test]
fn a_table_as_a_spreadsheet_saves_it_gives_the_same_scores() {
    let saved = TABLE
        .replace(',', ";")
        .replace('.', ",")
        .replace("original", "Original")
        .replace("tool", "Tool");
    let saved = format!("\u{feff}Reducers;;;;;;;\n;;;;;;;\n{}", saved.replace(";90;", ";90%;"))
        .replace('\n', "\r\n");
    assert_eq!(score(&saved), score(TABLE));
    assert_eq!(score(&TABLE.replace("b,x", "B,X")), score(TABLE));
}

#[test]
fn a_fault_in_a_table_is_named() {
    for (from, to, message) in [
        (",mutation,", ",mutants,", "the column \"mutation\" is missing"),
        ("b,original", "b,z", "the project \"b\" has no row whose tool is \"original\""),
        ("a,y", "a,x", "line 3 has this project and tool too"),
        ("a,x,50", "a,x,", "line 3: \"size\" is empty"),
        ("a,x,50", "a,x,-50", "is negative"),
        ("a,x,", ",x,", "the project or the tool is empty"),
        (&TABLE[TABLE.find("a,x").unwrap()..], "", "has nothing to score"),
    ] {
        let error = score(&TABLE.replace(from, to)).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn the_metrics_that_an_assessment_writes_give_its_scores() {
    let written = Written::of(&assess(generated("forty", 40, 2), &[], vec![]), &defaults());
    let scores = score(&written.file("metrics.csv")).unwrap();
    let rows = written.rows("scores.csv", &[]);
    assert_eq!(scores["scores"].as_array().unwrap().len(), rows.len());
    for score in scores["scores"].as_array().unwrap() {
        let row = rows.iter().find(|row| score["tool"] == row["tool"]).unwrap();
        let ours: f64 = row["score_real_world"].parse().unwrap();
        assert!((score["score"].as_f64().unwrap() - ours).abs() < 1e-9, "{score}");
    }
}
