//! `tsr merge`.

use std::path::PathBuf;
use std::process::ExitCode;

use tsr_engine::{reduce, suite};

use crate::{Outcome, output, progress};

#[derive(clap::Args)]
pub struct Args {
    /// Every shard's suite file, or other suites of the same code that share no test
    #[arg(required = true, value_name = "SUITE")]
    suites: Vec<PathBuf>,

    /// The suite file to write; gzipped if its name ends in .gz
    #[arg(short, long, value_name = "SUITE")]
    output: PathBuf,
}

pub fn run(args: Args) -> Outcome {
    let merged = progress::showing(|stage| {
        let named = |path: &PathBuf| Ok((path.display().to_string(), reduce::read(path, stage)?));
        let parts = args.suites.iter().map(named).collect::<Result<_, suite::Error>>()?;
        stage("merging");
        let merged = suite::merge(parts)?;
        stage(&format!("writing {}", args.output.display()));
        suite::write(&args.output, &merged).map(|()| merged)
    })?;
    output::print(&format!("Wrote {}: {}", args.output.display(), merged.contents()))?;
    Ok(ExitCode::SUCCESS)
}
