//! Whole processes: starting, reading the suite, choosing and printing.

use std::env::{self, consts::EXE_SUFFIX};
use std::fmt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

use crate::timing::{self, Seconds};

pub fn cluster(suite: &Path, measures: &[String], peer: &[String]) -> Result<()> {
    println!("\ncluster on {}", suite.display());
    for measure in measures {
        let ours = reduce(suite, &format!("cluster:measure={measure}"))?;
        println!("  {measure:<12}{ours}");
        if let Some((program, arguments)) = peer.split_first() {
            let fill = |word: &String| {
                word.replace("{measure}", measure).replace("{suite}", &suite.to_string_lossy())
            };
            let theirs = Usage::of(Command::new(program).args(arguments.iter().map(fill)))?;
            println!("  {:<12}{theirs}{}", "  the peer", theirs.times(&ours));
        }
    }
    Ok(())
}

pub fn balanced(suites: &[PathBuf]) -> Result<()> {
    let mut first = None;
    for suite in suites {
        println!("\nbalanced on {}", suite.display());
        let usage = reduce(suite, "balanced")?;
        println!(
            "  {:<12}{usage}{}",
            "",
            first.map(|first| usage.times(&first)).unwrap_or_default()
        );
        first.get_or_insert(usage);
    }
    Ok(())
}

fn reduce(suite: &Path, strategy: &str) -> Result<Usage> {
    let mut command = Command::new(env::current_exe()?.with_file_name(format!("tsr{EXE_SUFFIX}")));
    Usage::of(command.arg("reduce").arg(suite).args(["--json", "--strategy", strategy]))
}

#[derive(Clone, Copy)]
pub struct Usage {
    seconds: Seconds,
    mebibytes: f64,
}

impl Usage {
    pub fn of(command: &mut Command) -> Result<Usage> {
        timing::fastest(|| Usage::once(command), |usage| usage.seconds.wall)
    }

    pub fn once(command: &mut Command) -> Result<Usage> {
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        let start = Instant::now();
        let mut child = command.spawn().with_context(|| format!("cannot start {command:?}"))?;
        let ended = child.wait4()?;
        ensure!(ended.status.success(), "{command:?} failed ({}); run it to see why", ended.status);
        let wall = start.elapsed().as_secs_f64();
        let cpu = (ended.rusage.utime + ended.rusage.stime).as_secs_f64();
        let mebibytes = ended.rusage.maxrss as f64 / f64::from(1 << 20);
        Ok(Usage { seconds: Seconds { wall, cpu }, mebibytes })
    }

    pub fn times(&self, base: &Usage) -> String {
        let (wall, cpu) =
            (self.seconds.wall / base.seconds.wall, self.seconds.cpu / base.seconds.cpu);
        let memory = self.mebibytes / base.mebibytes;
        format!("   {wall:.1} times the time, {cpu:.1} the CPU, {memory:.1} the memory")
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {:6.0} MiB", self.seconds, self.mebibytes)
    }
}
