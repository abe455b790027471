//! Measures the speed and memory of tsr, each figure beside another from the same run.
//!
//! It is a crate of its own since it must be optimised, and the other tasks must build quickly.

mod classes;
mod deciding;
mod distances;
mod generate;
mod linkage;
mod processes;
mod timing;

use std::env;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, ValueEnum};
use tsr_reduce::Strategy;

use generate::Shape;

#[derive(Parser)]
#[command(bin_name = "cargo xtask bench", about = "Measures the speed and memory of tsr")]
struct Args {
    /// What to measure [default: all]
    parts: Vec<Part>,
    /// A suite file to measure in place of the generated ones; may be repeated
    #[arg(long = "suite", value_name = "FILE")]
    suites: Vec<PathBuf>,
    /// The size of the generated suites; `balanced` takes half and five times as many
    #[arg(long, default_value_t = 20_000, value_parser = clap::value_parser!(u32).range(4..=200_000))]
    tests: u32,
    /// The measures that `cluster` runs
    #[arg(long, value_delimiter = ',', default_value = "cosine,jaccard,euclidean,hamming,kernel")]
    measures: Vec<String>,
    /// Measure only the reading of this class path: folders of classes, and jars
    #[arg(long, value_name = "PATH", num_args = 1.., conflicts_with = "parts")]
    class_path: Vec<PathBuf>,
    /// The size of the smaller module that `affected` generates
    #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(100..=100_000))]
    classes: u32,
    /// One request of `affected`, which has each answered in a process of its own
    #[arg(long, hide = true)]
    answer: Option<PathBuf>,
    /// A command to compare `cluster` with, in which {suite} and {measure} are filled in
    #[arg(last = true)]
    peer: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// Deciding and writing the ledger, in a large module against a small one
    Affected,
    /// `tsr reduce` with each measure, against the peer
    Cluster,
    /// `tsr reduce` with the default strategy, a large suite against a small one
    Balanced,
    /// Linkage alone, against the kodama crate on the same distances
    Linkage,
    /// Bit counting and distances on each instruction set, against scalar code
    Bits,
    /// The whole tree on two threads, against one
    Threads,
}

impl Args {
    fn wants(&self, part: Part) -> bool {
        self.parts.is_empty() || self.parts.contains(&part)
    }

    /// Suites to compare with each other: those given, or one series for each generated shape.
    fn series(&self, sizes: &[u32]) -> Result<Vec<Vec<PathBuf>>> {
        if !self.suites.is_empty() {
            return Ok(vec![self.suites.clone()]);
        }
        let folder = env::current_exe()?.with_file_name("bench-suites");
        let series =
            |shape| sizes.iter().map(|&tests| generate::file(&folder, shape, tests)).collect();
        [Shape::Sparse, Shape::Dense].into_iter().map(series).collect()
    }
}

fn main() -> Result<()> {
    let args = Args::parse();
    if !args.class_path.is_empty() {
        return classes::measure(&args.class_path);
    }
    if let Some(request) = &args.answer {
        return deciding::answer(request);
    }
    if args.wants(Part::Affected) {
        deciding::measure(args.classes as usize)?;
    }
    if args.parts == [Part::Affected] {
        return Ok(());
    }
    let suites = args.series(&[args.tests])?.concat();
    // Processes go first: on Linux, a child's peak memory starts from that of its parent.
    if args.wants(Part::Cluster) {
        for suite in &suites {
            processes::cluster(suite, &args.measures, &args.peer)?;
        }
    }
    if args.wants(Part::Balanced) {
        for series in args.series(&[args.tests / 2, args.tests * 5])? {
            processes::balanced(&series)?;
        }
    }
    if ![Part::Linkage, Part::Bits, Part::Threads].into_iter().any(|part| args.wants(part)) {
        return Ok(());
    }
    if args.wants(Part::Bits) {
        distances::kernel()?;
    }
    for path in &suites {
        let suite =
            tsr_engine::suite::read(path)?.to_suite(None, &"cluster".parse::<Strategy>()?)?;
        println!("\n{}", path.display());
        if args.wants(Part::Bits) {
            distances::instruction_sets(&suite)?;
        }
        if args.wants(Part::Threads) {
            distances::threads(&suite)?;
        }
        if args.wants(Part::Linkage) {
            linkage::against_kodama(&suite)?;
        }
    }
    Ok(())
}
