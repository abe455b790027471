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
    /// The contexts that it uses, each with the time of its start.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub contexts: Vec<(String, f32)>,
    /// Whether it runs without the tests that leave state for it, and so may cover less.
    #[serde(skip)]
    pub only_proves: bool,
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

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shared<'a> {
    SetUp(&'a str),
    Context(&'a str),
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
            contexts: verdict.last.map_or(Vec::new(), |last| last.contexts.clone()),
            only_proves: verdict.only_proves(),
            ..Item::default()
        };
        verdict.reason.into_iter().for_each(|reason| item.explain(reason));
        item
    }

    pub fn ran(record: &Record<Ran>) -> Item {
        let Ran { invocations, millis, setup_millis, .. } = record.fact;
        let (id, failed) = (record.name.clone(), record.fact.failed());
        let contexts = record.fact.contexts.clone();
        Item { id, failed, invocations, millis, setup_millis, contexts, ..Item::default() }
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

    /// The work that it shares with other tests, each with its time: the set-up of its class, and
    /// the start of its contexts.
    pub fn shared_work(&self) -> impl Iterator<Item = (Shared<'_>, f32)> {
        let contexts = self.contexts.iter().map(|(name, millis)| (Shared::Context(name), *millis));
        contexts.chain([(Shared::SetUp(ids::top_level(&self.id)), self.setup_millis)])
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

/// With each piece of shared work, once.
pub fn time<'a>(tests: impl IntoIterator<Item = &'a Item>) -> f64 {
    let mut setups: HashMap<Shared, f32> = HashMap::new();
    let mut millis = 0.0;
    for test in tests {
        for (work, millis) in test.shared_work() {
            let setup = setups.entry(work).or_default();
            *setup = setup.max(millis);
        }
        millis += f64::from(test.millis);
    }
    millis + setups.into_values().map(f64::from).sum::<f64>()
}

/// The time of those that run. The first context of a JVM loads the classes for all, so whichever
/// starts first is taken to be as slow as the slowest.
pub fn time_of_running(tests: &[Item]) -> f64 {
    let running = || tests.iter().filter(|test| test.runs());
    let slowest = |tests: &mut dyn Iterator<Item = &Item>| {
        tests.flat_map(|test| &test.contexts).map(|it| it.1).reduce(f32::max)
    };
    let warm_up =
        slowest(&mut tests.iter()).zip(slowest(&mut running())).map(|(all, own)| all - own);
    time(running()) + f64::from(warm_up.unwrap_or_default())
}

/// For each test, its part of the shared work. That is divided among those who run, or among all
/// if none does.
pub fn shares(tests: &[Item]) -> Vec<f64> {
    let mut users: HashMap<Shared, Vec<(usize, f32)>> = HashMap::new();
    for (index, test) in tests.iter().enumerate() {
        test.shared_work()
            .for_each(|(work, millis)| users.entry(work).or_default().push((index, millis)));
    }
    let mut shares = vec![0.0; tests.len()];
    for mut payers in users.into_values() {
        if payers.iter().any(|it| tests[it.0].runs()) {
            payers.retain(|it| tests[it.0].runs());
        }
        let millis = f64::from(payers.iter().map(|it| it.1).fold(0.0, f32::max));
        payers.iter().for_each(|it| shares[it.0] += millis / payers.len() as f64);
    }
    shares
}

/// Such as `about 3 s`, or `over 3 s` if some never ran and so have no time yet.
pub fn estimate(tests: &[Item]) -> Option<String> {
    let is_untimed = |test: &Item| test.runs() && test.millis == 0.0 && test.passed.is_none();
    let bound = if tests.iter().any(is_untimed) { "over" } else { "about" };
    let millis = time_of_running(tests);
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
        let said = |times: &[f32]| estimate(&Vec::from_iter(times.iter().map(|&it| taking(it))));
        assert_eq!(said(&[20.0, 10.0]).unwrap(), "about 30 ms");
        assert_eq!(said(&[20.0, 0.0]).unwrap(), "over 20 ms");
        assert_eq!(said(&[0.0]), None);
    }

    #[test]
    fn a_context_starts_once_for_whichever_of_its_tests_run() {
        let test = |id: &str, fate| Item {
            id: id.into(),
            fate,
            millis: 1.0,
            contexts: vec![("p.ATest".into(), 900.0)],
            ..Item::default()
        };
        let tests = [test("p.ATest#a", Fate::Skipped), test("p.BTest#b", Fate::Runs)];
        assert_eq!((time(&tests), time(&tests[1..])), (902.0, 901.0));
        assert_eq!(shares(&tests), [0.0, 900.0]);

        let later =
            Item { contexts: vec![("p.CTest".into(), 50.0)], ..test("p.CTest#c", Fate::Runs) };
        assert_eq!(time_of_running(&[tests[0].clone(), later]), 901.0);
    }
}
