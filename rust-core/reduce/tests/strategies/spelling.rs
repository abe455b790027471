use proptest::prelude::*;
use tsr_reduce::{Strategy, nearest_names};

use crate::suites::{seeded, suite};

fn parse(text: &str) -> Strategy {
    text.parse().unwrap()
}

#[test]
fn a_strategy_is_spelled_in_its_shortest_form() {
    for (typed, spelled) in [
        (" Balanced : EXTRA = 5% :", "balanced"),
        ("balanced:seed=3:extra=2.50", "balanced:extra=2.5:seed=3"),
        ("budget:time=25 %", "budget"),
        ("budget:time=300s", "budget:time=5m"),
        ("budget:time=1.5 M", "budget:time=90s"),
        ("budget:time=250ms", "budget:time=250ms"),
        (
            "cluster:ties=random:cut=80%:measure=Jaccard",
            "cluster:measure=jaccard:cut=80:ties=random",
        ),
        ("cluster:cut=loss:loss=5", "cluster:cut=loss"),
        ("cluster:loss=2", "cluster:cut=loss:loss=2"),
        ("cluster:measure=cosine:cut=preset:ties=stable:seed=0", "cluster"),
        ("greedy:cost=count:coverage=100", "greedy"),
        ("hgs:coverage=95:cost=time", "hgs:cost=time:coverage=95"),
        ("optimal:cost=time", "optimal"),
        ("optimal:cost=count", "optimal:cost=count"),
        ("prioritize:drop=10:order=random-search", "prioritize:order=random-search:drop=10"),
    ] {
        assert_eq!(parse(typed).to_string(), spelled);
        assert_eq!(parse(typed), parse(spelled));
    }
    assert_eq!(Strategy::default(), parse("balanced"));
}

#[test]
fn a_mistake_is_named_with_its_remedy() {
    for (typed, message) in [
        ("", "the strategy has no name; use balanced, budget, cluster, greedy,"),
        ("balnced", "unknown strategy `balnced`; did you mean balanced? Use balanced, budget,"),
        ("prioritise", "did you mean prioritize?"),
        ("zzz", "unknown strategy `zzz`; use balanced,"),
        ("budget:25%", "`25%` is not a setting; write budget:key=value, where key is time or seed"),
        ("budget:time=90", "`90` is not a value of time; use a share of the suite's time"),
        ("budget:time=-1s", "`-1s` is not a value of time"),
        ("budget:time=120%", "up to 100%"),
        (
            "greedy:cots=time",
            "greedy has no setting `cots`; did you mean cost? Use cost, coverage or seed",
        ),
        ("greedy:cost=time,coverage=95", "write `greedy:cost=time:coverage=95` for"),
        ("budget time=90s", "write `budget:time=90s` for"),
        ("greedy:cost=time:cost=count", "sets `cost` twice"),
        ("cluster:measure=jacard", "`jacard` is not a value of measure; did you mean jaccard?"),
        ("cluster:cut=nan", "use preset, loss, best or a percentage from 0 to 100"),
        ("cluster:cut=best:loss=3", "`loss` has no effect with that cut"),
        ("balanced:extra=2,5", "a percentage from 0 to 100, such as 12.5"),
        ("balanced:seed=1.5", "a whole number"),
    ] {
        let error = typed.parse::<Strategy>().unwrap_err().to_string();
        assert!(error.contains(message), "{typed}: {error}");
    }
}

#[test]
fn a_strategy_tells_what_kind_it_is() {
    let lossy = ["budget", "cluster", "greedy:coverage=99.9", "prioritize"];
    assert!(lossy.into_iter().all(|name| parse(name).may_lose_coverage()));
    assert!(
        ["balanced", "hgs", "optimal"].into_iter().all(|name| !parse(name).may_lose_coverage())
    );
    assert!(parse("cluster:cut=best").is_cluster() && !parse("balanced").is_cluster());

    let suite = suite(&[(30.0, &[0]), (10.0, &[1])]);
    let budgets =
        ["budget", "budget:time=2s", "balanced"].map(|name| parse(name).budget_millis(&suite));
    assert_eq!(budgets, [Some(10.0), Some(2000.0), None]);
}

#[test]
fn a_slip_or_a_part_of_a_name_finds_it() {
    let ids = ["org.shop.CartTest#addsItem", "org.shop.CartTest#removesItem", "q.Other#x"];
    assert_eq!(nearest_names("org.shop.CartTest#addItem", ids)[0], ids[0]);
    assert_eq!(nearest_names("REMOVESITEM", ids), [ids[1]]);
    assert!(nearest_names("unrelated", ids).is_empty());
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn any_text_is_refused_or_reads_back_from_its_spelling(
        name in "balanced|budget|cluster|hgs|optimal|prioritize|\\PC{0,3}",
        settings in "(:(extra|time|cut|loss|coverage|drop|seed|é)=([0-9.e-]{1,4}(%|ms|s|m|h|İ)?|loss)){0,2}",
    ) {
        match format!("{name}{settings}").parse::<Strategy>() {
            Ok(strategy) => prop_assert_eq!(parse(&strategy.to_string()), strategy),
            Err(error) => prop_assert!(error.to_string().contains(';')),
        }
    }
}
