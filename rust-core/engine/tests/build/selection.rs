use std::fs;

use crate::module::Module;

const VERSION_1: &str = include_str!("selection-1.json");

fn with_selection(text: &str) -> Module {
    let mut module = Module::new();
    fs::create_dir_all(module.path("")).unwrap();
    fs::write(module.path("selection.json"), text).unwrap();
    module.dropped();
    module
}

#[test]
fn a_selection_of_version_1_still_trims_and_is_written_back_unchanged() {
    let mut module = with_selection(VERSION_1);
    assert_eq!(module.dropped(), ["p.CartTest#addsMany", "p.SlowTest#roundsAll"]);
    module.selection().write(&module.path("again.json")).unwrap();
    assert_eq!(fs::read_to_string(module.path("again.json")).unwrap(), VERSION_1);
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
        (VERSION_1.replace("\"version\": 1", "\"version\": 2"), "upgrade tsr"),
        (VERSION_1.replace("#addsMany", "#adds"), "lists p.CartTest#adds twice"),
        (
            VERSION_1.replace("\"dependsOn\":[", "\"dependsOn\":[99,"),
            "a class that it does not list",
        ),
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
