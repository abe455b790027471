use tsr_engine::explain::{self, Error};
use tsr_engine::suite::SuiteFile;
use tsr_reduce::Strategy;

use crate::{assert_refused, calc, parse};

fn explain(file: &SuiteFile, dropped: &[usize], test: &str) -> Result<String, Error> {
    let suite = file.to_suite(None, &Strategy::default()).unwrap();
    let kept: Vec<bool> = (0..file.tests.len()).map(|index| !dropped.contains(&index)).collect();
    explain::explain(file, &suite, &kept, |index| format!("reason {index}"), test)
}

#[test]
fn a_dropped_test_shows_its_stand_ins_with_similarity_and_time() {
    assert_eq!(
        explain(&calc(), &[0], "p.CalcTest#adds").unwrap(),
        "\
p.CalcTest#adds is dropped: reason 0
It covers 3 lines, kills 1 mutant and takes 1.5 ms, after 10 ms of set-up that it may share.

These kept tests stand in for it (similarity is the cosine, from 0 to 1):
  similarity  covers of it      time  test
       0.707          100%    2.0 ms  p.CalcTest#addsAndDivides

The kept tests cover all that it covers.
It kills 1 mutant that no kept test kills."
    );
}

#[test]
fn a_dropped_test_shows_the_lines_that_are_lost_with_it() {
    let text = explain(&calc(), &[0, 1], "p.CalcTest#addsAndDivides").unwrap();
    assert!(text.ends_with("No kept test covers 2 lines:\n  p/Calc.java: 12, 20"), "{text}");
}

#[test]
fn a_kept_test_shows_the_lines_that_only_it_covers() {
    assert_eq!(
        explain(&calc(), &[0], "p.CalcTest#addsAndDivides").unwrap(),
        "\
p.CalcTest#addsAndDivides is kept: reason 1
It covers 5 lines and takes 2.0 ms, after 10 ms of set-up that it may share.

No other test covers 1 line:
  p/Calc.java: 12

No other kept test covers 2 lines:
  p/Calc.java: 12, 20"
    );
}

#[test]
fn a_test_that_is_kept_for_a_branch_a_lineless_probe_or_another_test_says_so() {
    for (test, said) in [
        ("p.CalcTest#dividesByZero", "covers 1 probe:\n  p/Calc.java: a path through 9"),
        ("p.FlowTest#second", "covers 1 probe:\n  p.Calc$1.access$0()V"),
        ("p.FlowTest#first", "It must run with p.FlowTest#third, p.SlowTest#waits."),
        ("p.SlowTest#waits", "is pinned, so always kept: reason 6\nIt covers nothing"),
    ] {
        let text = explain(&calc(), &[], test).unwrap();
        assert!(text.contains(said), "{text}");
    }
}

#[test]
fn without_classes_requirements_go_by_their_labels_or_numbers() {
    let tests = r#""requirements": 4, "tests": [{"id": "a", "covers": [0, 1, 3]}]"#;
    let numbered = explain(&parse(format!("{{{tests}}}")).unwrap(), &[], "a").unwrap();
    assert!(numbered.ends_with("3 requirements:\n  0-1, 3"), "{numbered}");
    let labels = r#""labels": ["A.java:9", "A.java:10", "A.java:11", "R1"]"#;
    let named = explain(&parse(format!("{{{tests}, {labels}}}")).unwrap(), &[], "a").unwrap();
    assert!(named.ends_with("3 requirements:\n  A.java: 9-10\n  R1"), "{named}");
}

#[test]
fn a_package_may_be_left_out_and_a_mistyped_id_gets_the_nearest_names() {
    assert!(explain(&calc(), &[], "CalcTest#adds").unwrap().starts_with("p.CalcTest#adds is kept"));
    assert_refused(explain(&calc(), &[], "p.FlowTest#frist"), &["did you mean p.FlowTest#first"]);
    assert_refused(explain(&calc(), &[], "zz"), &["no test \"zz\"", "like p.CalcTest#adds"]);
}
