//! What becomes of each test in an ordinary build, as plain data.

pub mod causes;
pub mod inputs;
pub mod reasons;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::time::{Duration, UNIX_EPOCH};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use tsr_base::words::duration;
use tsr_impact::decide::{Reason, nearest_pass};
use tsr_impact::ids;
use tsr_impact::ledger::{Ledger, Ran, Record};
use tsr_impact::together::Verdict;

use causes::Cause;
use reasons::Wording;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Item {
    pub id: String,
    pub fate: Fate,
    /// What singles it out to run, in words that follow a number of tests.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<Cause>,
    /// The reason as a heading, and as it follows a verb.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heading: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after_verb: Option<String>,
    #[serde(default)]
    pub failed: bool,
    /// When it passed on the inputs that are nearest to today's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub passed: Option<String>,
    /// The class whose shard runs it, if that is not its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner: Option<String>,
    pub invocations: u32,
    pub millis: f32,
    pub setup_millis: f32,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    #[default]
    Runs,
    Skipped,
    /// It is affected, but `quick` put it off.
    Owed,
}

/// The tests that run for one reason.
pub struct Group<'a> {
    pub reason: &'a str,
    pub heading: &'a str,
    pub tests: Vec<&'a Item>,
}

impl Item {
    pub fn of(verdict: &Verdict, ledger: &Ledger) -> Item {
        let date = |millis| humantime::format_rfc3339_seconds(UNIX_EPOCH + millis).to_string();
        let pass = nearest_pass(ledger.tests.get(&verdict.id));
        let mut item = Item {
            id: verdict.id.to_string(),
            fate: match verdict.reason {
                None => Fate::Skipped,
                Some(_) => Fate::Runs,
            },

            passed: pass.map(|pass| date(Duration::from_millis(pass.record.written))),
            owner: verdict.last.and_then(|last| last.owner.clone()),
            invocations: verdict.last.map_or(1, |last| last.invocations),
            millis: verdict.last.map_or(0.0, |last| last.millis),
            setup_millis: verdict.last.map_or(0.0, |last| last.setup_millis),
            ..Item::default()
        };
        verdict.reason.into_iter().for_each(|reason| item.explain(reason));
        item
    }

    pub fn ran(record: &Record<Ran>) -> Item {
        let Ran { invocations, millis, setup_millis, .. } = record.fact;
        let (id, failed) = (record.name.clone(), record.fact.failed());
        Item { id, failed, invocations, millis, setup_millis, ..Item::default() }
    }

    pub fn explain(&mut self, reason: Reason) {
        let Wording { cause, counted, after_verb, heading } = Wording::of(reason);
        (self.cause, self.reason) = (Some(cause), Some(counted));
        (self.after_verb, self.heading) = (Some(after_verb), Some(heading));
    }

    /// The same test, running for no reason of its own.
    pub fn running(self) -> Item {
        Item {
            fate: Fate::Runs,
            reason: None,
            cause: None,
            heading: None,
            after_verb: None,
            ..self
        }
    }

    pub fn all(verdicts: &[&Verdict], ledger: &Ledger) -> Vec<Item> {
        verdicts.par_iter().map(|verdict| Item::of(verdict, ledger)).collect()
    }

    pub fn runs(&self) -> bool {
        self.fate == Fate::Runs
    }

    /// The top-level class whose shard runs it.
    pub fn owner(&self) -> &str {
        ids::top_level(self.owner.as_ref().unwrap_or(&self.id))
    }
}

/// Build tools count each invocation as a test.
pub fn count<'a>(tests: impl IntoIterator<Item = &'a Item>) -> usize {
    tests.into_iter().map(|test| test.invocations as usize).sum()
}

/// With the set-up of each class, once.
pub fn time<'a>(tests: impl IntoIterator<Item = &'a Item>) -> f64 {
    let mut setups: HashMap<&str, f32> = HashMap::new();
    let mut millis = 0.0;
    for test in tests {
        let setup = setups.entry(ids::top_level(&test.id)).or_default();
        *setup = setup.max(test.setup_millis);
        millis += f64::from(test.millis);
    }
    millis + setups.into_values().map(f64::from).sum::<f64>()
}

/// Such as `about 3 s`, or `over 3 s` if some never ran and so have no time yet.
pub fn estimate<'a>(tests: impl Iterator<Item = &'a Item> + Clone) -> Option<String> {
    let is_untimed = |test: &Item| test.millis == 0.0 && test.passed.is_none();
    let bound = if tests.clone().any(is_untimed) { "over" } else { "about" };
    let millis = time(tests);
    (millis > 0.0).then(|| format!("{bound} {}", duration(millis)))
}

/// Those that bring back the most tests come first.
pub fn by_reason<'a>(tests: impl IntoIterator<Item = &'a Item>) -> Vec<Group<'a>> {
    let mut by_reason: BTreeMap<&str, Vec<&Item>> = BTreeMap::new();
    for test in tests.into_iter().filter(|test| test.runs()) {
        test.reason.iter().for_each(|reason| by_reason.entry(reason).or_default().push(test));
    }
    let group = |(reason, tests): (&'a str, Vec<&'a Item>)| Group {
        reason,
        heading: tests[0].heading.as_deref().unwrap_or(reason),
        tests,
    };
    let mut groups = Vec::from_iter(by_reason.into_iter().map(group));
    groups.sort_by_cached_key(|group| Reverse(count(group.tests.iter().copied())));
    groups
}

/// Such as `37 for Parser.parseBody, 3 new, 1 failed last time`.
pub fn why(tests: &[Item]) -> String {
    let running = tests.iter().filter(|test| test.runs());
    reasons::tally(running.filter_map(|it| Some((it.reason.clone()?, it.invocations as usize))), "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_estimate_is_only_a_floor_while_some_tests_have_no_time() {
        let taking = |millis| Item { invocations: 1, millis, ..Item::default() };
        let said =
            |times: &[f32]| estimate(Vec::from_iter(times.iter().map(|&it| taking(it))).iter());
        assert_eq!(said(&[20.0, 10.0]).unwrap(), "about 30 ms");
        assert_eq!(said(&[20.0, 0.0]).unwrap(), "over 20 ms");
        assert_eq!(said(&[0.0]), None);
    }
}
