//! A selection of version 1, which has no records beside it.

use crate::module::{Module, VERSION_1, usual};

const DROPPED: [&str; 2] = ["p.CartTest#addsMany", "p.SlowTest#roundsAll"];

#[test]
fn it_opens_whole() {
    let selection = Module::selected(VERSION_1).selection();
    assert!(selection.trims() && selection.dropped_ids().eq(DROPPED));
    assert_eq!((selection.tests.len(), selection.measured.unwrap().full_millis), (4, 3902.0));
    assert_eq!(selection.find(DROPPED[1]).unwrap().tags, ["nightly"]);
}

#[test]
fn its_dropped_tests_run_once_and_then_its_verdicts_stand() {
    let mut module = Module::selected(VERSION_1);
    let all_run = |asked: &crate::module::Asked| {
        assert!(asked.dropped.is_empty());
        usual()
    };
    assert_eq!(module.goal("test", all_run), Ok(1));
    assert_eq!(module.dropped(), DROPPED);
    module.execution["java"] = 21.into();
    assert!(module.dropped().is_empty());
}
