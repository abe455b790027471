//! Reduces a copy of `sample/`, then edits it, and times its tests at each step.

use crate::workspace::Workspace;
use crate::{install, tools};
use anyhow::{Result, ensure};
use std::path::PathBuf;
use std::time::Instant;
use xshell::Cmd;

#[derive(clap::Args)]
pub struct Options {
    /// Shows the Gradle plugin, not the Maven one
    #[arg(long)]
    gradle: bool,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<()> {
    install::run(workspace, &install::Options { debug: false, no_gradle: !options.gradle })?;
    let tool =
        if options.gradle { Tool::Gradle(tools::any_gradle(workspace)?) } else { Tool::Maven };
    let sample = Sample::copy(workspace, workspace.root.join("target/demo"), tool, Vec::new())?;
    sample.reduce_and_compare()?;
    println!("\nEach test's verdict is in {}", sample.dir.join(".tsr/selection.json").display());
    sample.edit_and_compare()
}

pub enum Tool {
    Maven,
    /// With its launcher.
    Gradle(PathBuf),
}

pub struct Sample<'a> {
    pub dir: PathBuf,
    workspace: &'a Workspace,
    tool: Tool,
    /// Added to every build.
    options: Vec<String>,
}

struct TestRun {
    /// Test methods, by the build tool's own reports.
    cases: usize,
    seconds: f64,
}

fn compare(runs: [(&str, TestRun); 2]) {
    println!("\n{:10}{:>12}{:>14}", "", "test cases", "whole build");
    for (name, run) in runs {
        println!("{name:10}{:>12}{:>12.1} s", run.cases, run.seconds);
    }
}

impl<'a> Sample<'a> {
    pub fn copy(
        workspace: &'a Workspace,
        dir: PathBuf,
        tool: Tool,
        options: Vec<String>,
    ) -> Result<Self> {
        workspace.sh.remove_path(&dir)?;
        for file in ["pom.xml", "settings.gradle", "build.gradle"] {
            workspace.sh.copy_file(format!("sample/{file}"), workspace.sh.create_dir(&dir)?)?;
        }
        copy_dir::copy_dir(workspace.root.join("sample/src"), dir.join("src"))?;
        Ok(Self { dir, workspace, tool, options })
    }

    pub fn edit(&self, file: &str, from: &str, to: &str) -> Result<()> {
        let (sh, file) = (&self.workspace.sh, self.dir.join(file));
        Ok(sh.write_file(&file, sh.read_file(&file)?.replace(from, to))?)
    }

    /// Reducing comes first, so that neither timed run pays for downloads or compiling.
    pub fn reduce_and_compare(&self) -> Result<()> {
        let (reduce, all, trimmed): (_, &[_], &[_]) = match self.tool {
            Tool::Maven => ("tsr:reduce", &["test", "-Dtsr.mode=full"], &["test"]),
            Tool::Gradle(_) => ("tsrReduce", &["test", "-Ptsr.mode=full"], &["test"]),
        };
        self.show("Run the tests once, choose, and check the choice", &[reduce])?;
        let before = self.time("Before: every test", all)?;
        let after = self.time("After: an ordinary build", trimmed)?;
        ensure!(0 < after.cases && after.cases < before.cases, "the last build was not trimmed");
        compare([("before", before), ("after", after)]);
        Ok(())
    }

    /// The builds before it have fed the ledger.
    fn edit_and_compare(&self) -> Result<()> {
        let affected: &[_] = match self.tool {
            Tool::Maven => &["test", "-Dtsr.mode=affected"],
            Tool::Gradle(_) => &["test", "-Ptsr.mode=affected"],
        };
        let same = self.time("Only the affected tests, with nothing changed", affected)?;
        let (from, to) = (
            "(parcel.chargeableGrams() - 1) / 1000",
            "Math.floorDiv(parcel.chargeableGrams() - 1, 1000)",
        );
        self.edit("src/main/java/parcels/Tariff.java", from, to)?;
        let edited = self.time(&format!("The same, once Tariff.price has {to}"), affected)?;
        ensure!(same.cases == 0 && edited.cases > 0, "the edit did not decide which tests ran");
        compare([("unchanged", same), ("edited", edited)]);
        Ok(())
    }

    fn time(&self, title: &str, arguments: &[&str]) -> Result<TestRun> {
        let sh = &self.workspace.sh;
        let reports = self.dir.join(match self.tool {
            Tool::Maven => "target/surefire-reports",
            Tool::Gradle(_) => "build/test-results/test",
        });
        sh.remove_path(&reports)?;
        let start = Instant::now();
        self.show(title, arguments)?;
        let seconds = start.elapsed().as_secs_f64();
        let mut cases = 0;
        for report in sh.read_dir(sh.create_dir(reports)?)? {
            if report.extension().is_some_and(|extension| extension == "xml") {
                cases += sh.read_file(report)?.matches("<testcase ").count();
            }
        }
        Ok(TestRun { cases, seconds })
    }

    /// Runs a build, and prints what tsr said in it, or all of the output if it fails.
    fn show(&self, title: &str, arguments: &[&str]) -> Result<()> {
        let _in_sample = self.workspace.sh.push_dir(&self.dir);
        let (name, build) = self.build()?;
        println!("\n{title}\n$ {name} {}", arguments.join(" "));
        let output = build.args(&self.options).args(arguments).ignore_status().output()?;
        let text = [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
            .concat();
        ensure!(output.status.success(), "the build failed:\n{text}");
        for line in text.lines().filter(|line| line.contains("tsr: ")) {
            println!("{}", line.trim_start_matches("[INFO] "));
        }
        Ok(())
    }

    fn build(&self) -> Result<(&str, Cmd<'_>)> {
        Ok(match &self.tool {
            Tool::Maven => ("mvn", self.workspace.maven()?),
            Tool::Gradle(launcher) => ("gradle", self.workspace.gradle(launcher)),
        })
    }
}
