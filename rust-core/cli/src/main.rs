//! The `tsr` command. It only translates: arguments to requests, and results to output and an
//! exit code.

mod assess;
mod choice;
mod explain;
mod import;
mod merge;
mod output;
mod progress;
mod reduce;
mod score;

use std::error::Error;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// The exit code for bad usage or input, which clap uses too.
const BAD_INPUT: u8 = 2;

type Outcome = Result<ExitCode, Box<dyn Error>>;

/// Test suite reduction: picks the tests worth running, and says what that saves and loses.
///
/// These commands work on suite files. The Maven and Gradle plugins record one as
/// .tsr/cache/suite.json.gz, and `tsr import` makes one from other tools' coverage.
#[derive(Parser)]
#[command(version, after_help = "Exit codes: 0 done, 1 a floor is broken, 2 bad usage or input.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Choose which tests of a suite to keep
    Reduce(reduce::Args),
    /// Say why a test is kept or dropped, and which tests stand in for it
    Explain(explain::Args),
    /// Compare strategies on one suite or several, recommend one, and write a report
    Assess(assess::Args),
    /// Score reducers from a table of measurements
    Score(score::Args),
    /// Make a suite file from another tool's per-test coverage
    Import(import::Args),
    /// Join the recordings of shards into one suite file
    Merge(merge::Args),
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Reduce(args) => reduce::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Assess(args) => assess::run(args),
        Command::Score(args) => score::run(args),
        Command::Import(args) => import::run(args),
        Command::Merge(args) => merge::run(args),
    };
    outcome.unwrap_or_else(|error| {
        output::remark("error", &error.to_string());
        ExitCode::from(BAD_INPUT)
    })
}
