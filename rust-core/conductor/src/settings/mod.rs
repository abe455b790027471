//! The `tsr.*` settings: their defaults, their precedence and their checks.

pub(crate) mod filters;
pub(crate) mod layout;
pub(crate) mod patterns;
pub(crate) mod publishing;
pub(crate) mod shards;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;

use tsr_impact::ignore::Ignore;
use tsr_reduce::Strategy;
use tsr_suite::suite::{Granularity, Shard};
use wildmatch::WildMatch;

use crate::Execution;
use crate::settings::patterns::Keep;

use crate::settings::shards::Plan;

/// Builds write a time or a commit into these.
const ALWAYS_IGNORED: [&str; 2] = ["**/build-info.properties", "**/git.properties"];
const DECLARED: &str = include_str!("settings.txt");

#[derive(Debug, thiserror::Error)]
#[error("tsr.{name} is `{value}`: {problem}")]
pub struct SettingError {
    pub name: String,
    pub value: String,
    pub problem: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Trim,
    Full,
    Record,
    Rest,
    Affected,
    Quick,
}

#[derive(Debug)]
pub struct Settings {
    pub strategy: Strategy,
    /// 0 if a strategy is named, which stays exact.
    pub(crate) min_saving_millis: f64,
    pub granularity: Option<Granularity>,
    pub executions: Vec<String>,
    pub mode: Mode,
    pub mode_on_command_line: bool,
    pub shadow: bool,
    pub report_skipped: bool,
    pub keep: Keep,
    pub guard: bool,
    pub ignore: Ignore,
    pub inputs: Vec<String>,
    pub hermetic: Keep,
    /// `None` means never.
    pub(crate) max_age_millis: Option<u64>,
    pub read_only: bool,
    pub skip_verify: bool,
    pub dir: Option<PathBuf>,
    pub shard: Option<Shard>,
    /// Empty unless there is a shard.
    pub(crate) plan: Plan,
}

impl Settings {
    pub fn of(execution: &Execution) -> Result<Settings, SettingError> {
        let text = |name| Settings::text(execution, name);
        let shard = text("shard").map(|value| read("shard", value, shard)).transpose()?;
        let plan = |(typed, shard): (&str, Shard)| {
            let (tool, path) = (execution.tool, execution.root_dir.join(typed));
            let count = tool.flag(&format!("shards={}", shard.count));
            read("plan", typed, |_| {
                Plan::read(&path, shard, &format!("{} {count}", tool.command("plan")))
            })
        };
        let mut plan = text("plan").zip(shard).map(plan).transpose()?.unwrap_or_default();
        shard.into_iter().for_each(|shard| plan.complete(execution, shard));
        let min_saving = read("minSaving", text("minSaving").unwrap_or("1s"), millis)?;
        Ok(Settings {
            strategy: Settings::parse(execution, "strategy")?.unwrap_or_default(),
            min_saving_millis: if text("strategy").is_none() { min_saving } else { 0.0 },
            granularity: Settings::parse(execution, "granularity")?,
            executions: list(text("executions").unwrap_or_default()).map(str::to_owned).collect(),
            mode: Settings::parse(execution, "mode")?.unwrap_or_default(),
            mode_on_command_line: among(&execution.command_line, "mode")
                .is_some_and(|mode| publishing::is_typed(execution, mode)),
            shadow: Settings::switch(execution, "shadow")?.unwrap_or(false)
                || text("mode").is_some_and(|mode| mode.eq_ignore_ascii_case("shadow")),
            report_skipped: Settings::switch(execution, "reportSkipped")?.unwrap_or(false),
            keep: Keep::new(list(text("keep").unwrap_or_default())),
            guard: Settings::switch(execution, "guard")?.unwrap_or(true),
            ignore: read("ignore", text("ignore").unwrap_or_default(), |value| {
                Ignore::new(list(value).chain(ALWAYS_IGNORED))
            })?,
            inputs: read("inputs", text("inputs").unwrap_or_default(), declared_inputs)?,
            hermetic: Keep::new(list(text("hermetic").unwrap_or_default())),
            max_age_millis: read("maxAge", text("maxAge").unwrap_or("7d"), age)?,
            read_only: Settings::switch(execution, "readOnly")?.unwrap_or(false),
            skip_verify: Settings::switch(execution, "skipVerify")?.unwrap_or(false),
            dir: text("dir").map(PathBuf::from),
            shard,
            plan,
        })
    }

    /// A setting as it was typed: the command line beats the properties of the build's JVM, then
    /// the environment, then the block.
    pub fn text<'a>(execution: &'a Execution, name: &str) -> Option<&'a str> {
        let in_environment = execution.environment.iter().find(|(variable, _)| {
            variable
                .strip_prefix("TSR_")
                .is_some_and(|rest| rest.replace('_', "").eq_ignore_ascii_case(name))
        });
        among(&execution.command_line, name)
            .or_else(|| among(&execution.jvm_properties, name))
            .or_else(|| filled(in_environment?.1))
            .or_else(|| filled(execution.block.get(name)?))
    }

    pub fn parse<T: FromStr<Err: Display>>(
        execution: &Execution,
        name: &str,
    ) -> Result<Option<T>, SettingError> {
        Settings::text(execution, name).map(|value| read(name, value, str::parse)).transpose()
    }

    pub fn switch(execution: &Execution, name: &str) -> Result<Option<bool>, SettingError> {
        // Gradle passes `-Ptsr.skip` as an empty value.
        let given = [&execution.command_line, &execution.jvm_properties];
        if given.iter().find_map(|it| it.get(&format!("tsr.{name}"))).is_some_and(String::is_empty)
        {
            return Ok(Some(true));
        }
        let parse = |value: &str| value.to_lowercase().parse().map_err(|_| "write true or false");
        Settings::text(execution, name).map(|value| read(name, value, parse)).transpose()
    }

    /// Whether a test class is in this node's shard.
    pub(crate) fn runs_here(&self, class: &str) -> bool {
        self.shard.is_none_or(|shard| self.plan.gives(class, shard))
    }

    /// Whether tsr chooses this execution's tests. The modes that need no selection take all, unless
    /// `tsr.executions` names some.
    pub fn include(&self, execution: &Execution) -> bool {
        execution.is_default
            || self.executions.is_empty() && self.mode.learns()
            || self.executions.iter().any(|name| names(name, &execution.name, execution.failsafe))
    }
}

/// Whether `tsr.skip` is on. If not, a bad setting fails here, before anything is built.
pub fn switched_off(execution: &Execution) -> Result<bool, SettingError> {
    if Settings::switch(execution, "skip")? == Some(true) {
        Ok(true)
    } else {
        Settings::of(execution).map(|_| false)
    }
}

/// Whether an entry of `tsr.executions` means the execution called `name`.
pub(crate) fn names(pattern: &str, name: &str, failsafe: bool) -> bool {
    WildMatch::new_case_insensitive(pattern).matches(name)
        || failsafe && pattern.eq_ignore_ascii_case("failsafe")
}

/// Warnings for properties that are nearly a setting's name.
pub fn misspellings(execution: &Execution) -> impl Iterator<Item = String> {
    let properties = execution.command_line.keys().chain(execution.jvm_properties.keys());
    BTreeSet::from_iter(properties).into_iter().filter_map(|property| {
        let typed = property.strip_prefix("tsr.")?.to_lowercase();
        let distance = |name: &&str| strsim::damerau_levenshtein(&typed, &name.to_lowercase());
        let names = DECLARED.lines().skip(1).filter_map(|line| line.split(' ').next());
        let nearest = names.min_by_key(distance)?;
        (1..=2)
            .contains(&distance(&nearest))
            .then(|| format!("{property} is not a setting. Did you mean tsr.{nearest}?"))
    })
}

fn among<'a>(properties: &'a BTreeMap<String, String>, name: &str) -> Option<&'a str> {
    let property = format!("tsr.{name}");
    filled(properties.iter().find(|(typed, _)| typed.eq_ignore_ascii_case(&property))?.1)
}

fn filled(value: &str) -> Option<&str> {
    Some(value.trim()).filter(|value| !value.is_empty())
}

pub fn list(value: &str) -> impl Iterator<Item = &str> {
    value.split([',', '\n']).filter_map(filled)
}

fn read<T, E: Display>(
    name: &str,
    value: &str,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Result<T, SettingError> {
    parse(value).map_err(|problem| SettingError {
        name: name.into(),
        value: value.into(),
        problem: problem.to_string(),
    })
}

fn declared_inputs(value: &str) -> Result<Vec<String>, globset::Error> {
    let checked =
        |entry: &str| globset::Glob::new(&entry.replace('\\', "/")).map(|_| entry.to_owned());
    let entries: BTreeSet<String> = list(value).map(checked).collect::<Result<_, _>>()?;
    Ok(entries.into_iter().collect())
}

fn millis(value: &str) -> Result<f64, &'static str> {
    (value.parse() == Ok(0.0))
        .then_some(0.0)
        .or_else(|| tsr_reduce::millis_in(&value.to_lowercase()))
        .ok_or("write a time with its unit, such as 500ms or 2s")
}

fn age(value: &str) -> Result<Option<u64>, &'static str> {
    match value.to_lowercase().as_str() {
        "never" => Ok(None),
        time => match humantime::parse_duration(time) {
            Ok(age) => Ok(Some(u64::try_from(age.as_millis()).unwrap_or(u64::MAX))),
            Err(_) => Err("write a time with its unit, such as 12h or 7d, or never"),
        },
    }
}

fn shard(value: &str) -> Result<Shard, &'static str> {
    let numbers = || {
        let (index, count) = value.split_once('/')?;
        Some(Shard { index: index.trim().parse().ok()?, count: count.trim().parse().ok()? })
    };
    numbers()
        .filter(|shard| (1..=shard.count).contains(&shard.index))
        .ok_or("write this node's number, from 1, and the number of nodes, such as 2/4")
}

impl FromStr for Mode {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Mode, Self::Err> {
        match name.to_lowercase().as_str() {
            "trim" | "shadow" => Ok(Mode::Trim),
            "full" => Ok(Mode::Full),
            "record" => Ok(Mode::Record),
            "rest" => Ok(Mode::Rest),
            "affected" => Ok(Mode::Affected),
            "quick" => Ok(Mode::Quick),
            _ => Err("write trim, full, record, shadow, rest, affected or quick"),
        }
    }
}

impl Display for Mode {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl Mode {
    /// Whether it goes by the ledger alone, and makes one if there is none.
    pub fn learns(self) -> bool {
        matches!(self, Mode::Affected | Mode::Quick)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(name: &str, value: &str) -> Execution {
        Execution { command_line: [(name.into(), value.into())].into(), ..Default::default() }
    }

    #[test]
    fn the_command_line_beats_the_environment_which_beats_the_block() {
        let mut execution = typed("tsr.mode", " Rest ");
        execution.environment.insert("TSR_MODE".into(), "FULL".into());
        execution.block.insert("mode".into(), "shadow".into());
        assert_eq!(Settings::of(&execution).unwrap().mode, Mode::Rest);
        execution.command_line.clear();
        assert_eq!(Settings::of(&execution).unwrap().mode, Mode::Full);
        execution.environment.insert("TSR_MODE".into(), String::new());
        let settings = Settings::of(&execution).unwrap();
        assert_eq!((settings.mode, settings.shadow), (Mode::Trim, true));
    }

    #[test]
    fn a_variable_spells_words_with_underscores() {
        let execution = Execution {
            environment: [("TSR_SKIP_VERIFY".into(), "True".into())].into(),
            ..Default::default()
        };
        assert!(Settings::of(&execution).unwrap().skip_verify);
    }

    #[test]
    fn a_bad_value_is_named_with_its_remedy() {
        for (name, value, remedy) in [
            ("tsr.shard", "0/4", "such as 2/4"),
            ("tsr.shard", "5/4", "such as 2/4"),
            ("tsr.mode", "all", "trim, full"),
            ("tsr.minSaving", "2", "with its unit"),
            ("tsr.maxAge", "7", "or never"),
            ("tsr.guard", "maybe", "true or false"),
        ] {
            let message = Settings::of(&typed(name, value)).unwrap_err().to_string();
            assert!(
                message.contains(name) && message.contains(value) && message.contains(remedy),
                "{message}"
            );
        }
    }

    #[test]
    fn a_nearly_right_property_gets_the_right_name() {
        let warnings: Vec<_> = misspellings(&typed("tsr.stratgy", "greedy")).collect();
        assert_eq!(warnings, ["tsr.stratgy is not a setting. Did you mean tsr.strategy?"]);
        assert_eq!(misspellings(&typed("tsr.test", "p.ATest#adds")).count(), 0);
    }
}
