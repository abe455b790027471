use tsr_engine::suite::Granularity::{self, Line, Method, Probe};
use tsr_engine::suite::SuiteFile;
use tsr_reduce::{Strategy, Suite};

use crate::{assert_refused, calc, parse};

fn suite(file: &SuiteFile, granularity: Option<Granularity>, strategy: &str) -> Suite {
    file.to_suite(granularity, &strategy.parse().unwrap()).unwrap()
}

fn rows(suite: &Suite) -> Vec<Vec<u32>> {
    suite.tests.iter().map(|test| test.covers.iter().collect()).collect()
}

#[test]
fn lines_are_in_program_order_and_nested_classes_share_them() {
    // Calc.java 3, 5, 9, 12, 20 and 21, then the probe without a line, then Util.java 3.
    let lines = suite(&calc(), Some(Line), "balanced");
    assert_eq!(lines.requirements, 8);
    assert_eq!(
        rows(&lines),
        [&[0, 4, 5][..], &[0, 2, 3, 4, 5], &[0, 2], &[1, 5], &[0, 6], &[7], &[]]
    );
}

#[test]
fn a_method_is_covered_by_any_of_its_probes() {
    let methods = suite(&calc(), Some(Method), "balanced");
    assert_eq!(methods.requirements, 6);
    assert_eq!(rows(&methods), [&[0, 1][..], &[0, 1, 2], &[0, 2], &[3], &[0, 4], &[5], &[]]);
}

#[test]
fn the_default_is_lines_for_clustering_and_probes_otherwise() {
    assert_eq!(suite(&calc(), None, "cluster"), suite(&calc(), Some(Line), "cluster"));
    assert_eq!(suite(&calc(), None, "greedy"), suite(&calc(), Some(Probe), "cluster"));
    assert_eq!(rows(&suite(&calc(), None, "greedy"))[2], [0, 2, 4]);
}

#[test]
fn a_suite_without_classes_has_only_its_own_requirements() {
    let plain = parse(r#"{"requirements": 3, "tests": [{"id": "a", "covers": [2]}]}"#).unwrap();
    assert_eq!(rows(&suite(&plain, None, "cluster")), [[2]]);
    assert_eq!(suite(&plain, Some(Probe), "cluster").tests[0].millis, 1.0);
    for coarser in [Line, Method] {
        let refusal = plain.to_suite(Some(coarser), &Strategy::default());
        assert_refused(refusal, &[&coarser.to_string(), "leave the granularity unset"]);
    }
}

#[test]
fn a_group_becomes_a_ring_and_pins_needs_and_set_ups_carry_over() {
    let suite = suite(&calc(), None, "balanced");
    let needs: Vec<&[u32]> = suite.tests.iter().map(|test| &*test.needs).collect();
    assert_eq!(needs, [&[][..], &[], &[], &[4], &[5], &[3], &[3]]);
    assert_eq!(suite.tests.iter().position(|test| test.pinned), Some(6));
    assert_eq!(suite.millis(&[true, true, false, false, false, false, false]), 25.0 + 10.0 + 3.5);
}

#[test]
fn granularities_are_spelled_in_any_case() {
    assert_eq!(
        ["PROBE", "Line", " method"].map(|text| text.parse().ok()),
        [Probe, Line, Method].map(Some)
    );
    assert_refused("branch".parse::<Granularity>(), &["\"branch\"", "probe, line or method"]);
}
