//! A second witness. The kernel knows what a test JVM opened and reached, whatever the agent saw.
//! This runs a Maven module's tests under `strace`, and reports each path and address that is
//! neither an input in the ledger nor exempt for a reason.

mod calls;
mod explain;
mod jvm;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use tsr_impact::input::Input;
use walkdir::WalkDir;

use explain::Explainer;

#[derive(Parser)]
#[command(bin_name = "cargo xtask witness")]
struct Options {
    /// Where Maven is started: a module, or the root of a build with `-pl MODULE` among the arguments
    module: PathBuf,
    /// For Maven, besides `test`. Needs Linux, strace, and `cargo xtask install`
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    maven_arguments: Vec<String>,
}

fn main() -> Result<ExitCode> {
    let options = Options::parse();
    let root = options.module.canonicalize();
    let root = root.with_context(|| format!("cannot open {}", options.module.display()))?;
    let scratch = tempfile::tempdir()?;
    build(&root, &options.maven_arguments, scratch.path())?;

    let jvms = jvm::all(calls::read(&scratch.path().join("calls"))?);
    ensure!(!jvms.is_empty(), "no test JVM started with tsr's agent; see Maven's output above");
    let inputs = inputs(&scratch.path().join("tsr"));
    ensure!(!inputs.is_empty(), "tsr learned nothing; see its warnings above");
    let mut found: BTreeMap<Option<&str>, BTreeSet<String>> = BTreeMap::new();
    for jvm in &jvms {
        let explainer = Explainer::new(&root, jvm, &jvm.facts()?, &inputs);
        for used in &jvm.uses {
            found.entry(explainer.reason(used)).or_default().insert(used.to_string());
        }
    }
    let unexplained = found.remove(&None).unwrap_or_default();
    for (reason, uses) in &found {
        println!("{:>7}  {}", uses.len(), reason.unwrap_or_default());
    }
    println!("{:>7}  unexplained", unexplained.len());
    unexplained.iter().for_each(|used| println!("         {used}"));
    Ok(if unexplained.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Runs all tests, with a new ledger. Those that fail have inputs too.
fn build(root: &Path, arguments: &[String], scratch: &Path) -> Result<()> {
    std::fs::create_dir(scratch.join("calls"))?;
    let mut strace = Command::new("strace");
    strace.current_dir(root).args(calls::OPTIONS).arg("-o").arg(scratch.join("calls/thread"));
    strace.args(["mvn", "--batch-mode", "test", "-Dtsr.mode=affected"]).args(arguments);
    strace.arg(format!("-Dtsr.dir={}", scratch.join("tsr").display()));
    strace.arg(format!("-Dmaven.ext.class.path={}", plugin()?.display()));
    strace.status().context("cannot start strace: install it, on Linux")?;
    Ok(())
}

fn plugin() -> Result<PathBuf> {
    let options = std::env::var("MAVEN_OPTS").unwrap_or_default();
    let mut given =
        options.split_whitespace().filter_map(|it| it.strip_prefix("-Dmaven.repo.local="));
    let usual = || Some(std::env::home_dir()?.join(".m2/repository"));
    let repository = given.next_back().map(PathBuf::from).or_else(usual).unwrap_or_default();
    let version = env!("CARGO_PKG_VERSION");
    let jar = format!("dev/tsr/tsr-maven-plugin/{version}/tsr-maven-plugin-{version}.jar");
    let jar = repository.join(jar);
    ensure!(jar.exists(), "{} is missing: run `cargo xtask install`", jar.display());
    Ok(jar)
}

/// Those of all the ledgers beneath `folder`.
fn inputs(folder: &Path) -> Vec<Input> {
    let folders = WalkDir::new(folder).into_iter().flatten().filter(|it| it.file_type().is_dir());
    let pages = folders.flat_map(|folder| tsr_store::folder::read(folder.path()).pages);
    pages.flat_map(|page| page.inputs).collect()
}
