//! `tsr assess`.

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

use tsr_engine::assess::{Assessment, Host, List, Role, Scoring, read_subjects};
use tsr_engine::reduce::{Progress, Strategy};
use tsr_engine::suite::Granularity;

use crate::{Outcome, output, progress, score};

const FLOOR_BROKEN: u8 = 1;

#[derive(clap::Args)]
#[command(after_help = "Exits with 1 if the suite in use breaks a floor, or every suite does.")]
pub struct Args {
    /// Suite files. Several make a study, with statistics over the projects
    #[arg(value_name = "SUITE", required_unless_present = "stored")]
    suites: Vec<PathBuf>,

    /// The folder for report.html, the CSV files and assessment.json
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// A strategy to compare, as in `tsr reduce`; repeat it for more [default: a set of 38]
    #[arg(long, value_name = "S")]
    strategy: Vec<Strategy>,

    /// A reduced suite from elsewhere: a file with the id of a kept test on each line
    #[arg(long, value_name = "NAME=LIST", value_parser = named)]
    candidate: Vec<(String, PathBuf)>,

    /// As --candidate, for the suite that your builds run: it must stay within the floors
    #[arg(long, value_name = "NAME=LIST", value_parser = named)]
    in_use: Option<(String, PathBuf)>,

    /// An ordering from elsewhere, the most important test first; 10% to 30% are cut from its end
    #[arg(long, value_name = "NAME=LIST", value_parser = named)]
    ordering: Vec<(String, PathBuf)>,

    /// What the strategies take as one requirement: probe, line or method
    #[arg(long, value_name = "G")]
    granularity: Option<Granularity>,

    #[command(flatten)]
    weights: score::Weights,

    /// The most coverage that a recommended suite may lose [default: 1]
    #[arg(long, value_name = "PERCENT")]
    max_coverage_loss: Option<f64>,

    /// The most faults that a recommended suite may lose [default: 2]
    #[arg(long, value_name = "PERCENT")]
    max_fault_loss: Option<f64>,

    /// Score and draw an earlier assessment.json again, instead of measuring suites
    #[arg(
        long,
        value_name = "FILE",
        conflicts_with_all = ["suites", "strategy", "candidate", "in_use", "ordering", "granularity"]
    )]
    stored: Option<PathBuf>,
}

fn named(text: &str) -> Result<(String, PathBuf), &'static str> {
    match text.split_once('=') {
        Some((name, path)) if !name.is_empty() && !path.is_empty() => {
            Ok((name.into(), path.into()))
        }
        _ => Err("give a name and a file, such as nightly=kept.txt"),
    }
}

pub fn run(args: Args) -> Outcome {
    let scenario = args.weights.scenario.as_deref();
    let scoring = Scoring::new(scenario, args.max_coverage_loss, args.max_fault_loss)?;
    let outcome = progress::showing(|stage| -> Result<_, Box<dyn Error>> {
        let assessment = match &args.stored {
            Some(path) => Assessment::read(path)?,
            None => measure(&args, stage)?,
        };
        stage("writing the report");
        Ok(tsr_engine::assess::report(&assessment, &scoring, &Host::cli(&args.suites), &args.out)?)
    })?;
    output::print(&outcome.text)?;
    Ok(if outcome.floor_broken { FLOOR_BROKEN.into() } else { ExitCode::SUCCESS })
}

fn measure(args: &Args, stage: Progress) -> Result<Assessment, Box<dyn Error>> {
    let roles = [
        (Role::Candidate, &args.candidate[..]),
        (Role::InUse, args.in_use.as_slice()),
        (Role::Ordering, &args.ordering[..]),
    ];
    let lists = roles.into_iter().flat_map(|(role, named)| {
        named.iter().cloned().map(move |(name, path)| List { name, path, role })
    });
    let subjects = read_subjects(&args.suites, &lists.collect::<Vec<_>>(), stage)?;
    stage("running the strategies");
    let assessment = Assessment::new(&subjects, &args.strategy, args.granularity)?;
    assessment.write(&args.out.join("assessment.json"))?;
    Ok(assessment)
}
