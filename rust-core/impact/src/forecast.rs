//! Which tests a module has today, and which of them must run, before any JVM starts.

use std::borrow::Cow;
use std::ops::Range;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use crate::decide::Reason;
use crate::input::{Input, Kind};
use crate::ledger::{Ledger, Ran};
use crate::program::{Program, binary, family_of, internal};
use crate::together::{Company, Verdict};
use crate::{drivers, ids, starts};

/// The name of the roster of the tests that are in no test class of the module.
pub const ELSEWHERE: &str = "";

pub struct Forecast<'a> {
    pub classes: Vec<ClassForecast>,
    pub company: Company<'a>,
}

pub struct ClassForecast {
    /// A top-level binary name, or [`ELSEWHERE`].
    pub name: String,
    /// Whether the framework must look at it, since it may have other tests than these.
    pub unsettled: bool,
    /// Whether a new test in it may run more than once.
    pub repeats: bool,
    /// Among the verdicts.
    tests: Range<usize>,
}

/// What a forecast needs to be told of the build and the user's settings.
pub trait Judge<'a>: Sync {
    /// Why a test must run for its own sake.
    fn reason(&self, id: &str) -> Option<Reason<'a>>;
    /// Whether a change can bear on a test at all.
    fn matters(&self, id: &str, change: &Input) -> bool;

    /// Whether a change leaves a class's list of tests as it is.
    fn waives(&self, change: &Input) -> bool;
    /// A guess at whether the build looks in a new class.
    fn searches(&self, class: &str) -> bool;
    /// Whether a class is in this node's shard.
    fn runs_here(&self, class: &str) -> bool;
}

impl<'a> Forecast<'a> {
    /// `known` are tests that a class may have although no roster lists them.
    pub fn of(
        ledger: &Ledger<'a>,
        program: &Program,
        judge: &impl Judge<'a>,
        known: &[&'a str],
    ) -> Forecast<'a> {
        let mut families: Vec<&str> = program.test_families().chain([ELSEWHERE]).collect();
        families.sort_unstable();
        let mut known_by_class: HashMap<&str, Vec<&'a str>> = HashMap::default();
        for id in known {
            let class = ids::top_level(id);
            let is_here = families.binary_search(&internal(class).as_str()).is_ok();
            known_by_class.entry(if is_here { class } else { ELSEWHERE }).or_default().push(id);
        }
        let class = |family: &&str| {
            let name = binary(family);
            let current = ledger.rosters.current_but_for(&name, |change| judge.waives(change));
            let (mut tests, repeats): (Vec<Cow<str>>, bool) = match current {
                Some(roster) => (roster.fact.tests.iter().map(|id| id.into()).collect(), false),
                None => expected(ledger, program, family, |class| judge.searches(class)),
            };
            if let Some(known) = known_by_class.get(name.as_str()).filter(|_| current.is_none()) {
                tests.extend(known.iter().map(|&id| Cow::from(id)));
                tests.sort_unstable();
                tests.dedup();
            }
            let verdict = |id: Cow<'a, str>| {
                let is_searched = || {
                    current.is_none() && ledger.tests.newest(&id).is_some_and(|it| it.unaddressable)
                };
                let reason =
                    judge.reason(&id).or_else(|| is_searched().then_some(Reason::Searched));
                Verdict::new(id, reason, ledger)
            };
            (name, current.is_none(), repeats, Vec::from_iter(tests.into_iter().map(verdict)))
        };
        let (mut classes, mut verdicts) = (Vec::new(), Vec::new());
        for (name, unsettled, repeats, own) in families.par_iter().map(class).collect::<Vec<_>>() {
            let tests = verdicts.len()..verdicts.len() + own.len();
            classes.push(ClassForecast { name, unsettled, repeats, tests });
            verdicts.extend(own);
        }
        let mut company = Company::of(verdicts, ledger);
        let runs_here = |verdict: &Verdict| judge.runs_here(verdict.owner());
        company.bring_back_unmet(runs_here);
        company.bring_back_for_defaults(runs_here);
        company.bring_back_readers();
        if ledger.has_changed(Kind::Starts) {
            let matters = |id: &str, change: &Input| judge.matters(id, change);
            starts::bring_back_provers(&mut company, ledger, runs_here, matters);
        }
        drivers::bring_back_provers(&mut company, ledger, runs_here);
        company.keep_together();
        Forecast { classes, company }
    }

    /// Lets a mode change verdicts, and then brings back the tests that those which run need.
    pub fn revise(&mut self, change: impl FnMut(&mut Verdict<'a>)) {
        self.company.verdicts.iter_mut().for_each(change);
        self.company.keep_together();
    }

    pub fn verdicts(&self) -> &[Verdict<'a>] {
        &self.company.verdicts
    }

    pub fn verdicts_of(&self, class: &ClassForecast) -> &[Verdict<'a>] {
        &self.verdicts()[class.tests.clone()]
    }

    /// Whether a class has tests, all of them its own, and none of them runs.
    pub fn skips(&self, class: &ClassForecast) -> bool {
        let is_skipped = |it: &Verdict| it.reason.is_none() && ids::top_level(&it.id) == class.name;
        !class.unsettled
            && !class.tests.is_empty()
            && self.verdicts_of(class).iter().all(is_skipped)
    }
}

/// Whether a suite may run a test that is listed under another class. One that a method puts
/// together has been watched at that, so its roster names each class that it could have taken.
pub fn may_run_others(suite: &str, ledger: &Ledger, program: &Program) -> bool {
    let is_other = |input: &Input| {
        let family = family_of(&input.name);
        input.kind.is_code() && family != suite && program.holds_tests(family)
    };
    let roster = ledger.rosters.get(&binary(suite)).iter().find(|it| it.change_count() == 0);
    !program.has_suite_method(suite) || roster.is_none_or(|it| it.inputs().any(is_other))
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
    let last = ledger.rosters.newest(&binary(family));
    let by_method = |id: &str| {
        let unaddressable = |ran: &Ran| ran.unaddressable && !ran.failed();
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
