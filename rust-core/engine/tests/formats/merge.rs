use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tsr_engine::suite::{self, Shard, SuiteFile, SuiteTest};

use crate::{assert_refused, calc, outline, parse};

/// A recording as a plugin makes it.
fn recorded() -> SuiteFile {
    SuiteFile { labels: vec![], mutant_labels: vec![], shard: None, ..calc() }
}

/// What each node would record: its own tests, and only the classes that they ran.
fn split(whole: &SuiteFile, node_of_test: &[u32], count: u32) -> Vec<SuiteFile> {
    let probes: Vec<(usize, usize)> = (whole.classes.iter().enumerate())
        .flat_map(|(index, class)| (0..class.probes.len()).map(move |probe| (index, probe)))
        .collect();
    let shard = |index| {
        let own = || whole.tests.iter().zip(node_of_test).filter(|(_, node)| **node == index);
        let hit = own().flat_map(|(test, _)| test.covers.iter());
        let ran: BTreeSet<usize> = hit.map(|probe| probes[probe as usize].0).collect();
        let listed: Vec<_> = probes.iter().filter(|(class, _)| ran.contains(class)).collect();
        let number = |old: u32| listed.binary_search(&&probes[old as usize]).unwrap() as u32;
        let renumbered = |(test, _): (&SuiteTest, _)| SuiteTest {
            covers: test.covers.iter().map(number).collect(),
            ..test.clone()
        };
        let mut shard = SuiteFile {
            shard: Some(Shard { index, count }),
            requirements: listed.len() as u64,
            classes: ran.iter().map(|&class| whole.classes[class].clone()).collect(),
            tests: own().map(renumbered).collect(),
            ..whole.clone()
        };
        shard.recording.as_mut().unwrap().wall_millis /= f64::from(count);
        shard.checked().unwrap()
    };
    (1..=count).map(shard).collect()
}

fn four_shards() -> Vec<SuiteFile> {
    split(&recorded(), &[1, 1, 1, 2, 2, 2, 4], 4)
}

fn merge(suites: impl IntoIterator<Item = SuiteFile>) -> Result<SuiteFile, suite::Error> {
    suite::merge(('a'..).map(|letter| format!("{letter}.json")).zip(suites).collect())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..Default::default() })]

    #[test]
    fn shards_in_any_order_join_to_the_single_run(
        nodes in prop::array::uniform7(1..=4u32),
        order in Just([0, 1, 2, 3]).prop_shuffle(),
    ) {
        let shards = split(&recorded(), &nodes, 4);
        prop_assert_eq!(merge(order.map(|index| shards[index].clone())).unwrap(), recorded());
    }
}

#[test]
fn a_missing_repeated_or_foreign_shard_is_refused_by_name() {
    let [one, two, three, four] = four_shards().try_into().unwrap();
    let merged = |shards: &[&SuiteFile]| merge(shards.iter().copied().cloned());
    assert_refused(merged(&[&one, &two, &four]), &["shard 3/4 is missing"]);
    assert_refused(merged(&[&two]), &["shards 1/4, 3/4, 4/4 are missing"]);
    assert_refused(merged(&[&one, &two, &two, &four]), &["2/4 is repeated, in b.json and c.json"]);
    let stale = SuiteFile { shard: Some(Shard { index: 3, count: 3 }), ..three };
    assert_refused(merged(&[&one, &two, &stale, &four]), &["shard 3/3 (c.json)", "one split"]);
    assert_refused(merged(&[&one, &recorded()]), &["b.json (a whole suite)"]);
    let lonely = SuiteFile { shard: Some(Shard { index: 1, count: u32::MAX }), ..one };
    assert_refused(merged(&[&lonely]), &["2/4294967295", "more are missing"]);
}

#[test]
fn the_shard_that_was_recorded_on_other_code_is_named_with_what_differs() {
    let refusal = |change: fn(&mut suite::Code), said: &str| {
        let mut shards = four_shards();
        change(&mut shards[0].recording.as_mut().unwrap().code);
        assert_refused(merge(shards), &["shard 1/4 (a.json) was recorded on other code", said]);
    };
    refusal(|code| code.java = 21, "Java 21, not 17");
    refusal(
        |code| code.classes.get_mut("p.Calc").unwrap().fingerprint = "x".into(),
        "class p.Calc",
    );
    refusal(|code| code.dependencies.clear(), "dependency org.example:text");
    refusal(|code| code.filters.clear(), "filter groups");
    refusal(|code| code.resource_paths.extend(["new.txt".into()]), "resource new.txt");
    refusal(|code| code.sealed_resources = "1".into(), "the content of a resource");

    let mut shards = four_shards();
    shards[1].classes[0].id = "ff".into();
    assert_refused(merge(shards), &["shard 2/4 (b.json) was recorded on other code", "p.Calc"]);
}

#[test]
fn what_nodes_saw_adds_up_and_what_they_all_paid_counts_once() {
    let mut shards = four_shards();
    shards[1].setups.insert(0, suite::Setup { name: "z.Context".into(), millis: 7.0 });
    shards[1].setups[1].millis = 12.0;
    shards[1].tests[0].setups = vec![0, 1];
    shards[1].shared_millis = Some(30.0);
    let recording = shards[1].recording.as_mut().unwrap();
    recording.touched = [("p.CalcTest".into(), ["p.Rules".into()].into())].into();
    recording.code.resource_paths.insert("out.log".into());
    recording.code.sealed_resources = "with what a test wrote".into();

    let merged = merge(shards).unwrap();
    let setups: Vec<_> = merged.setups.iter().map(|setup| (&*setup.name, setup.millis)).collect();
    assert_eq!(setups, [("p.CalcTest", 12.0), ("z.Context", 7.0)]);
    assert_eq!(merged.tests[3].setups, [1, 0]);
    assert_eq!(merged.shared_millis, Some(30.0));
    assert!(merged.recording.unwrap().touched["p.CalcTest"].iter().eq(["p.Calc", "p.Rules"]));
}

#[test]
fn only_a_pinned_test_may_have_run_on_several_nodes() {
    let mut shards = four_shards();
    let everywhere = shards[3].tests[0].clone();
    shards[0].tests.push(SuiteTest { covers: [1].into_iter().collect(), ..everywhere });
    assert!(merge(shards.clone()).unwrap().tests[6].covers.iter().eq([1]));
    shards[3].tests[0].pinned = None;
    assert_refused(merge(shards), &["\"p.SlowTest#waits\" is in both shard 1/4", "shard 4/4"]);
}

#[test]
fn plain_suites_are_joined_only_where_their_numbers_can_agree() {
    let plain = |id: &str, fields: &str| {
        parse(format!(r#"{{{fields}, "tests": [{{"id": "{id}", "covers": [1], "kills": [0]}}]}}"#))
            .unwrap()
    };
    let (two, three) = (r#""requirements": 2"#, r#""requirements": 3"#);
    let joined = merge([plain("b", two), plain("a", two)]).unwrap();
    assert_eq!((joined.requirements, joined.mutants, &*joined.tests[0].id), (2, Some(1), "a"));
    assert_refused(
        merge([plain("a", two), plain("a", two)]),
        &["\"a\" is in both a.json and b.json"],
    );
    assert_refused(
        merge([plain("a", two), plain("b", three)]),
        &["which requirements", "numbers 3"],
    );
    let more_mutants = plain("b", r#""requirements": 2, "mutants": 5"#);
    assert_refused(merge([plain("a", two), more_mutants]), &["which mutants", "numbers 5"]);
    let unmutated = parse(r#"{"requirements": 2, "tests": [{"id": "b", "covers": [0]}]}"#).unwrap();
    assert_refused(merge([plain("a", two), unmutated]), &["which mutants", "the second has none"]);

    let left = plain("a", r#""requirements": 2, "labels": ["x", "R10"], "mutantLabels": ["F2"]"#);
    let right = plain("b", r#""requirements": 2, "labels": ["x", "R9"], "mutantLabels": ["F1"]"#);
    let joined = merge([left.clone(), right]).unwrap();
    assert_eq!(joined.labels, ["R9", "R10", "x"]);
    assert_eq!(outline(&joined), ["a - [R10] [F2]", "b - [R9] [F1]"]);
    assert_refused(merge([left, plain("b", two)]), &["the first has labels"]);
}
