//! What becomes of each test in an ordinary build, as plain data.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::time::{Duration, UNIX_EPOCH};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use tsr_base::words::duration;
use tsr_impact::decide::{Verdict, nearest_pass};
use tsr_impact::ids;
use tsr_impact::ledger::{Ledger, Ran, Record};

use crate::account::causes::Cause;
use crate::account::reasons;

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Item {
    pub id: String,
    pub fate: Fate,
    /// What singles it out to run, in words that follow a number of tests.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<Cause>,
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

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    Runs,
    Skipped,
    /// It is affected, but `quick` put it off.
    Owed,
}

/// The tests that run for one reason.
pub struct Group<'a> {
    pub reason: &'a str,
    pub tests: Vec<&'a Item>,
}

impl Item {
    pub fn of(verdict: &Verdict, ledger: &Ledger) -> Item {
        let date = |millis| humantime::format_rfc3339_seconds(UNIX_EPOCH + millis).to_string();
        let pass = nearest_pass(ledger.tests.get(&verdict.id));
        Item {
            id: verdict.id.to_string(),
            fate: match verdict.reason {
                None => Fate::Skipped,
                Some(_) => Fate::Runs,
            },
            reason: verdict.reason.map(|reason| reasons::words(reason, false)),
            cause: verdict.reason.map(reasons::cause),
            passed: pass.map(|pass| date(Duration::from_millis(pass.record.written))),
            owner: verdict.last.and_then(|last| last.owner.clone()),
            invocations: verdict.last.map_or(1, |last| last.invocations),
            millis: verdict.last.map_or(0.0, |last| last.millis),
            setup_millis: verdict.last.map_or(0.0, |last| last.setup_millis),
        }
    }

    pub fn ran(record: &Record<Ran>) -> Item {
        let Ran { invocations, millis, setup_millis, .. } = record.fact;
        let (id, (reason, cause, passed, owner)) = (record.name.clone(), Default::default());
        Item {
            id,
            fate: Fate::Runs,
            reason,
            cause,
            passed,
            owner,
            invocations,
            millis,
            setup_millis,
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
    let mut groups =
        Vec::from_iter(by_reason.into_iter().map(|(reason, tests)| Group { reason, tests }));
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
        let taking = |millis| Item {
            id: "p.ATest#a".into(),
            fate: Fate::Runs,
            reason: None,
            cause: None,
            passed: None,
            owner: None,
            invocations: 1,
            millis,
            setup_millis: 0.0,
        };
        let said =
            |times: &[f32]| estimate(Vec::from_iter(times.iter().map(|&it| taking(it))).iter());
        assert_eq!(said(&[20.0, 10.0]).unwrap(), "about 30 ms");
        assert_eq!(said(&[20.0, 0.0]).unwrap(), "over 20 ms");
        assert_eq!(said(&[0.0]), None);
    }
}
