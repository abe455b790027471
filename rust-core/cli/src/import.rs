//! `tsr import`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use tsr_engine::import::{self, Filter, Format};

use crate::{Outcome, output, progress};

#[derive(clap::Args)]
pub struct Args {
    /// The format of INPUT
    ///
    /// fast-r     a -line, -branch or -function file; faults are read from beside it
    /// nemo       cov.info; fault.info and rtime.info are read from beside it
    /// teamscale  testwise coverage, version 1 or 2
    /// jacoco     an .exec file with a session for each test
    /// csv        the columns "test" and "requirement", or a 0/1 matrix with a row for each test
    #[arg(long, value_name = "FORMAT", ignore_case = true, verbatim_doc_comment)]
    #[arg(value_parser = PossibleValuesParser::new(Format::ALL.map(Format::name))
        .try_map(|name| name.parse::<Format>()))]
    from: Format,

    /// The file to read, or for any format but csv its folder
    input: PathBuf,

    /// The suite file to write; gzipped if its name ends in .gz
    #[arg(short, long, value_name = "SUITE")]
    output: PathBuf,

    /// Count only the classes, files or requirements that match, such as 'com.example.*'
    #[arg(long, value_name = "PATTERN")]
    include: Vec<String>,

    /// Leave out the classes, files or requirements that match, such as '*Test*'
    #[arg(long, value_name = "PATTERN")]
    exclude: Vec<String>,
}

pub fn run(args: Args) -> Outcome {
    let filter = Filter::new(&args.include, &args.exclude);
    let imported = progress::showing(|stage| {
        import::run(args.from, &args.input, &filter, &args.output, stage)
    })?;
    output::print(&format!("Wrote {}: {}", args.output.display(), imported.suite.contents()))?;
    output::notes(&imported.notes);
    Ok(ExitCode::SUCCESS)
}
