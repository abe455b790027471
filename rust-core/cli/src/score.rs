//! `tsr score`.

use std::path::PathBuf;
use std::process::ExitCode;

use tsr_engine::assess::{Scoring, score_table};

use crate::{Outcome, output};

#[derive(clap::Args)]
pub struct Args {
    /// A CSV file with the columns project, tool, size, tests, branch, total, mutation and time
    ///
    /// Each project has one row whose tool is "original", with the full suite's values, and one for
    /// each tool. Units are free, as long as a column keeps its own within a project.
    table: PathBuf,

    #[command(flatten)]
    weights: Weights,

    /// Print one JSON object, with the scores and each tool's total, instead of a summary
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct Weights {
    /// The weights: real-world, dimension, time, mutation, total, or a file [default: real-world]
    ///
    /// A file holds seven pairwise judgements, one on each line, from 1 (equal) to 9 (far more
    /// important). These give the real-world weights:
    ///
    ///   coverage:dimension = 7
    ///   time:dimension = 9
    ///   time:coverage = 3
    ///   tests:size = 5
    ///   total:branch = 7
    ///   mutation:branch = 3
    ///   total:mutation = 5
    #[arg(long, value_name = "NAME", verbatim_doc_comment)]
    pub scenario: Option<String>,
}

pub fn run(args: Args) -> Outcome {
    let scoring = Scoring::new(args.weights.scenario.as_deref(), None, None)?;
    let scores = score_table(&args.table, &scoring)?;
    output::print(&if args.json { serde_json::to_string(&scores)? } else { scores.to_string() })?;
    output::notes(&scores.warnings);
    Ok(ExitCode::SUCCESS)
}
