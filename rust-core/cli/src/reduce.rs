//! `tsr reduce`.

use std::path::PathBuf;
use std::process::ExitCode;

use tsr_engine::reduce;

use crate::{Outcome, choice, output, progress};

#[derive(clap::Args)]
pub struct Args {
    /// The suite file: JSON, gzipped if its name ends in .gz
    suite: PathBuf,

    #[command(flatten)]
    choice: choice::Args,

    /// Print one JSON object, with the kept tests and the figures, instead of a summary
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Outcome {
    let choice = args.choice.into();
    let reduction = progress::showing(|stage| reduce::run(&args.suite, &choice, stage))?;
    if args.json {
        output::print(&reduction.json())?;
    } else {
        output::print(&reduction.summary())?;
    }
    output::notes(&reduction.notes());
    Ok(ExitCode::SUCCESS)
}
