//! The settings that only assessing reads.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use tsr_conductor::settings::list;
use tsr_conductor::{Execution, SettingError, Settings};
use tsr_reduce::Strategy;

use super::Error;
use super::adapter_file::Adapter;
use crate::assess::Scoring;

pub struct Options {
    pub scoring: Scoring,
    /// Empty for the default set.
    pub strategies: Vec<Strategy>,
    pub sample: Option<NonZeroUsize>,
    pub seed: u64,
    pub threads: NonZeroUsize,
    /// Patterns of the classes to mutate. Empty for all.
    pub mutate: Vec<String>,
    pub adapters: Vec<Adapter>,
}

impl Options {
    pub fn of(execution: &Execution) -> Result<Options, Error> {
        let entries = |name| list(Settings::text(execution, name).unwrap_or_default());
        let strategy = |it: &str| it.parse().map_err(|error| refused("strategies", it, error));
        let count = |name| number(execution, name, "write a whole number from 1, such as 500");
        Ok(Options {
            scoring: scoring(execution)?,
            strategies: entries("strategies").map(strategy).collect::<Result<_, _>>()?,
            sample: count("sample")?,
            seed: number(execution, "seed", "write a whole number from 0")?.unwrap_or(0),
            threads: count("threads")?.unwrap_or(NonZeroUsize::MIN),
            mutate: entries("mutate").map(str::to_owned).collect(),
            adapters: Adapter::all(entries("adapters").map(|it| (it, existing(execution, it))))?,
        })
    }
}

pub fn scoring(execution: &Execution) -> Result<Scoring, Error> {
    let floor = |name| number(execution, name, "write a percentage without its sign, such as 2.5");
    let scenario = Settings::text(execution, "scenario").map(|typed| {
        existing(execution, typed).map_or(typed.into(), |path| path.display().to_string())
    });
    Ok(Scoring::new(scenario.as_deref(), floor("maxCoverageLoss")?, floor("maxFaultLoss")?)?)
}

/// A daemon's working folder is not the user's, so a path starts at the module or at the root.
fn existing(execution: &Execution, typed: &str) -> Option<PathBuf> {
    let paths = [&execution.module_dir, &execution.root_dir].map(|folder| folder.join(typed));
    paths.into_iter().find(|path| path.is_file())
}

fn number<T: std::str::FromStr>(
    execution: &Execution,
    name: &str,
    remedy: &str,
) -> Result<Option<T>, SettingError> {
    let parse = |text: &str| text.parse().map_err(|_| refused(name, text, remedy));
    Settings::text(execution, name).map(parse).transpose()
}

fn refused(name: &str, value: &str, problem: impl ToString) -> SettingError {
    SettingError { name: name.into(), value: value.into(), problem: problem.to_string() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_value_is_named_with_its_remedy() {
        for (name, value, remedy) in [
            ("tsr.sample", "0", "from 1"),
            ("tsr.sample", "10%", "whole number"),
            ("tsr.threads", "-1", "from 1"),
            ("tsr.maxFaultLoss", "two", "such as 2.5"),
            ("tsr.strategies", "gredy", "greedy"),
            ("tsr.adapters", "randop", "randoop"),
            ("tsr.scenario", "realworlds", "real-world"),
        ] {
            let command_line = [(name.into(), value.into())].into();
            let problem = Options::of(&Execution { command_line, ..Default::default() }).err();
            let message = problem.expect(name).to_string();
            assert!(message.contains(value) && message.contains(remedy), "{message}");
        }
    }
}
