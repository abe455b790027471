//! `tsr explain`.

use std::path::PathBuf;
use std::process::ExitCode;

use tsr_engine::explain;

use crate::{Outcome, choice, output, progress};

#[derive(clap::Args)]
pub struct Args {
    /// The suite file: JSON, gzipped if its name ends in .gz
    suite: PathBuf,

    /// The test's id, such as 'com.example.CartTest#addsTax'; the package may be left out
    test: String,

    #[command(flatten)]
    choice: choice::Args,
}

pub fn run(args: Args) -> Outcome {
    let choice = args.choice.into();
    let text = progress::showing(|stage| explain::run(&args.suite, &args.test, &choice, stage))?;
    output::print(&text)?;
    Ok(ExitCode::SUCCESS)
}
