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

    /// Write selection.json, surefire-excludes.txt and report.html into this folder
    ///
    /// Without it, nothing is written.
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Print one JSON object, with the kept tests and the figures, instead of a summary
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Outcome {
    let (choice, out) = (args.choice.into(), args.out.as_deref());
    let reduction = progress::showing(|stage| reduce::run(&args.suite, &choice, out, stage))?;
    if args.json {
        output::print(&reduction.json())?;
    } else {
        output::print(&reduction.summary())?;
        reduction.notes().iter().try_for_each(|note| output::print(&format!("note: {note}")))?;
        output::print(&match out {
            Some(folder) => format!("The selection and its report are in {}", folder.display()),
            None => "To list the kept tests, add --json; to write files, add --out DIR.".into(),
        })?;
    }
    let of_files = out.and_then(|_| reduction.selector_warning());
    for warning in reduction.warnings().into_iter().chain(of_files) {
        output::remark("warning", &warning);
    }
    Ok(ExitCode::SUCCESS)
}
