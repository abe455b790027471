//! The options that say how tests are chosen.

use tsr_engine::reduce::{Choice, Strategy};
use tsr_engine::suite::Granularity;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// How to choose, as name:key=value:key=value [default: balanced]
    ///
    /// balanced         the fastest suite that loses no coverage, then cheap second checks
    ///                    extra=5
    /// budget           the best suite within a time
    ///                    time=25%|90s|5m
    /// cluster          one test for each cluster of similar tests; loses coverage
    ///                    measure=cosine|jaccard|euclidean|hamming|levenshtein|kernel
    ///                    cut=preset|PERCENT|loss|best  loss=5  ties=stable|random
    /// optimal          a cheapest cover, with a proof or a lower bound
    ///                    cost=time|count  coverage=100
    /// greedy, hgs, delayed-greedy, two-optimal
    ///                  the classic covers
    ///                    cost=count|time  coverage=100
    /// prioritize       the head of an ordering; loses coverage
    ///                    order=additional|total|random|random-search  drop=25
    ///
    /// The first value of each key is its default. Every strategy takes seed=0.
    #[arg(long, value_name = "S", verbatim_doc_comment)]
    strategy: Option<Strategy>,

    /// What one requirement is: probe, line or method [default: probe; line for cluster]
    ///
    /// Line and method need a suite that a plugin recorded. Other suites are used with the
    /// requirements that they have.
    #[arg(long, value_name = "G")]
    granularity: Option<Granularity>,
}

impl From<Args> for Choice {
    fn from(args: Args) -> Choice {
        Choice { strategy: args.strategy.unwrap_or_default(), granularity: args.granularity }
    }
}
