use std::fs;

use crate::module::{Module, VERSION_1, usual};

/// After one build, in which the dropped tests got their records.
fn with_selection(text: &str) -> Module {
    let mut module = Module::selected(text);
    module.goal("test", |_| usual()).unwrap();
    module
}

#[test]
fn crlf_and_a_byte_order_mark_change_nothing() {
    assert_eq!(
        with_selection(&format!("\u{FEFF}{}", VERSION_1.replace('\n', "\r\n"))).dropped().len(),
        2
    );
}

#[test]
fn a_doubtful_selection_runs_all_tests_and_says_why() {
    for (text, cause) in [
        (String::new(), "is corrupt"),
        (VERSION_1[..VERSION_1.len() / 2].into(), "is corrupt"),
        (VERSION_1.replace("  \"tests\"", "<<<<<<< HEAD\n  \"tests\""), "merge conflict markers"),
        (VERSION_1.replace("\"version\": 1", "\"version\": 3"), "upgrade tsr"),
        (VERSION_1.replace("#addsMany", "#adds"), "lists p.CartTest#adds twice"),
    ] {
        let mut module = with_selection(&text);
        assert!(module.dropped().is_empty(), "{cause}");
        module.assert_said(cause);
    }
}

#[test]
fn keep_brings_tests_back_without_a_new_selection() {
    let mut module = with_selection(VERSION_1);
    module.set("keep", "tag:nightly");
    assert_eq!(module.dropped(), ["p.CartTest#addsMany"]);
    module.assert_said("1 back for tsr.keep");
}

#[test]
fn a_selection_holds_verdicts_alone_and_with_its_records_trims_without_the_cache() {
    let mut module = Module::reduced();
    let selection = module.selection();
    assert_eq!(selection.version, 2);
    fs::remove_dir_all(module.path("cache")).unwrap();
    module.execution["machine"] = serde_json::json!({"os.name": "Windows 11"});
    assert_eq!(module.dropped().len(), 2);
    module.execution["java"] = 21.into();
    assert_eq!(module.dropped().len(), 0);
    module.assert_said("2 back for a change of the Java version");
}

#[test]
fn dropped_tests_without_records_run_until_they_have_passed() {
    let mut module = Module::reduced();
    fs::remove_dir_all(module.path("cache")).unwrap();
    fs::write(module.path("records.bin"), "<<<<<<< HEAD").unwrap();
    assert_eq!(module.goal("test", |_| usual()), Ok(1));
    module.assert_said("records.bin is damaged");
    module.assert_said("running all 4 tests: 2 back with no record yet");
    assert_eq!(module.dropped().len(), 2);
}

#[test]
fn a_selection_of_version_2_with_records_of_format_1_trims_once_its_tests_have_run() {
    let mut module = Module::selected(include_str!("selection-2.json"));
    // The records were made on an empty class path.
    fs::remove_dir_all(module.path("").with_file_name("main")).unwrap();
    fs::write(module.path("records.bin"), include_bytes!("records-1.bin")).unwrap();
    assert_eq!(module.dropped().len(), 0);
    module.assert_said("2 back for a change of tsr's format");
    module.goal("test", |_| usual()).unwrap();
    assert_eq!(
        module.dropped(),
        ["p.CartTest#addsMany", "p.SlowTest#roundsAll"],
        "{}",
        module.said
    );
}
