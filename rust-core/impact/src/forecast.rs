//! Which tests a module has today, and which of them are affected, before any JVM starts.

use std::borrow::Cow;

use foldhash::HashSet;
use rayon::prelude::*;

use crate::decide::{Reason, Verdict, keep_together};
use crate::ids;
use crate::input::Input;
use crate::ledger::{Ledger, Ran};
use crate::program::{Program, binary};

/// The name of the roster of the tests that are in no test class of the module.
pub const ELSEWHERE: &str = "";

pub struct Forecast<'a> {
    pub classes: Vec<ClassForecast<'a>>,
}

pub struct ClassForecast<'a> {
    /// A top-level binary name, or [`ELSEWHERE`].
    pub name: String,
    /// Whether the framework must look at it, since it may have other tests than these.
    pub unsettled: bool,
    /// Whether a new test in it may run more than once.
    pub repeats: bool,
    pub verdicts: Vec<Verdict<'a>>,
}

impl<'a> Forecast<'a> {
    /// `judge` decides for one test, and no `waived` change unsettles a class. `searched`
    /// guesses whether the build looks in a new class.
    pub fn of(
        ledger: &Ledger<'a>,
        program: &Program,
        judge: impl Fn(&str) -> Option<Reason<'a>> + Sync,
        waived: impl Fn(&Input) -> bool + Sync,
        searched: impl Fn(&str) -> bool + Sync,
    ) -> Forecast<'a> {
        let mut families: Vec<&str> = program.test_families().chain([ELSEWHERE]).collect();
        families.sort_unstable();
        let verdict = |id: Cow<'a, str>| Verdict {
            last: ledger.tests.get(&id).first().map(|entry| &entry.record.fact),
            reason: judge(&id),
            id,
        };
        let class = |family: &&str| {
            let name = binary(family);
            let current = ledger.rosters.current_but_for(&name, &waived);
            let (tests, repeats) = match current {
                Some(roster) => (roster.fact.tests.iter().map(|id| id.into()).collect(), false),
                None => expected(ledger, program, family, &searched),
            };
            let mut verdicts: Vec<Verdict> = tests.into_iter().map(verdict).collect();
            for verdict in verdicts.iter_mut().filter(|_| current.is_none()) {
                let must_run = verdict.last.is_some_and(|last| last.unaddressable);
                verdict.reason = verdict.reason.or(must_run.then_some(Reason::Searched));
            }
            ClassForecast { name, unsettled: current.is_none(), repeats, verdicts }
        };
        let mut forecast = Forecast { classes: families.par_iter().map(class).collect() };
        forecast.revise(|_| ());
        forecast
    }

    /// Changes verdicts, and then brings back the tests that cannot be parted from those that run.
    pub fn revise(&mut self, change: impl FnMut(&mut Verdict<'a>)) {
        let sizes: Vec<usize> = self.classes.iter().map(|class| class.verdicts.len()).collect();
        let mut all: Vec<_> =
            self.classes.iter_mut().flat_map(|it| it.verdicts.drain(..)).collect();
        all.iter_mut().for_each(change);
        keep_together(&mut all);
        let mut all = all.into_iter();
        for (class, size) in self.classes.iter_mut().zip(sizes) {
            class.verdicts.extend(all.by_ref().take(size));
        }
    }

    pub fn verdicts(&self) -> impl Iterator<Item = &Verdict<'a>> + Clone {
        self.classes.iter().flat_map(|class| &class.verdicts)
    }
}

impl ClassForecast<'_> {
    /// Whether it has tests, all of them its own, and none of them runs.
    pub fn is_skipped(&self) -> bool {
        let skipped = |it: &Verdict| it.reason.is_none() && ids::top_level(&it.id) == self.name;
        !self.unsettled && !self.verdicts.is_empty() && self.verdicts.iter().all(skipped)
    }
}

/// A guess at the tests of an unsettled class. It decides only what is announced: a test that it
/// lacks is not skipped.
fn expected<'a>(
    ledger: &Ledger<'a>,
    program: &Program,
    family: &str,
    searched: impl Fn(&str) -> bool,
) -> (Vec<Cow<'a, str>>, bool) {
    let mut declared = program.declared(family);
    let last = ledger.rosters.get(&binary(family)).first().map(|entry| &entry.record.fact);
    let by_method = |id: &str| {
        let unaddressable = |ran: &Ran| ran.unaddressable && !ran.failed;
        !declared.is_empty()
            && !ledger.tests.get(id).iter().any(|it| unaddressable(&it.record.fact))
    };
    let known = last.into_iter().flat_map(|roster| &roster.tests).map(String::as_str);
    let known: Vec<&str> = known.filter(|id| !by_method(id) || program.has_method_of(id)).collect();

    let runs_tests = match last {
        Some(roster) if !roster.tests.is_empty() => true,
        Some(roster) if !roster.passed_over.is_empty() => false,
        _ => searched(&binary(family)),
    };
    let passed_over = last.into_iter().flat_map(|roster| &roster.passed_over).map(String::as_str);
    let old: HashSet<&str> = passed_over.chain(known.iter().copied()).collect();
    declared.retain(|id, _| runs_tests && !old.contains(id.as_str()));
    let repeats = declared.values().any(|&repeats| repeats);
    (known.into_iter().map(Cow::from).chain(declared.into_keys().map(Cow::from)).collect(), repeats)
}
