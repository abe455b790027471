//! Brings tests back for the sake of others: those that share state, and those that can't be parted.

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use crate::decide::{Link, Reason};
use crate::input::{Input, Kind};
use crate::ledger::{Ledger, Outcome, Ran};
use crate::marks::DEFAULTS;
use crate::sharer::{Sharer, marks_of};
use crate::sharing::{self, Exchange};
use crate::unmet::Unmet;
use crate::{defaults, ids};

/// One test, and what becomes of it.
#[derive(Debug)]
pub struct Verdict<'a> {
    pub id: Cow<'a, str>,
    /// Its newest run.
    pub last: Option<&'a Ran>,
    /// `None` means that it is skipped.
    pub reason: Option<Reason<'a>>,
}

/// The verdicts of a module's tests, with what passes between them.
pub struct Company<'a> {
    pub verdicts: Vec<Verdict<'a>>,
    sharers: Vec<Option<Sharer<'a>>>,
    exchanges: Vec<Exchange<'a>>,
}

impl<'a> Verdict<'a> {
    pub fn new(id: Cow<'a, str>, reason: Option<Reason<'a>>, ledger: &Ledger<'a>) -> Verdict<'a> {
        Verdict { last: ledger.tests.newest(&id), id, reason }
    }

    /// The class whose shard runs it.
    pub fn owner(&self) -> &str {
        ids::class_of(self.last.and_then(|last| last.owner.as_deref()).unwrap_or(&self.id))
    }

    /// Whether it must end as it would in a full run.
    pub fn is_needed(&self) -> bool {
        self.reason.is_some_and(|reason| reason != Reason::Unfiltered) && !self.only_proves()
    }

    /// Whether it runs only to offer a URL to [a driver](crate::drivers), and so without the tests
    /// that leave state for it.
    pub fn only_proves(&self) -> bool {
        matches!(self.reason, Some(Reason::ProvesBystander(_))) && !self.is_tied()
    }

    fn is_tied(&self) -> bool {
        self.last.is_some_and(|it| it.group.is_some() || it.unaddressable)
    }
}

impl<'a> Company<'a> {
    pub fn of(verdicts: Vec<Verdict<'a>>, ledger: &Ledger<'a>) -> Company<'a> {
        let sharer = |verdict: &Verdict| {
            let runs = ledger.tests.get(&verdict.id).iter();
            let whole = runs.filter(|run| run.record.fact.outcome != Outcome::Unconfirmed);
            let nearest = whole.min_by_key(|run| run.change_count())?;
            let needs_neighbours = verdict.last.is_some_and(|last| last.needs_neighbours);
            Some(Sharer { needs_neighbours, ..Sharer::of(nearest.record, nearest.page()) })
        };
        let sharers: Vec<_> = verdicts.par_iter().map(sharer).collect();
        Company { exchanges: sharing::exchanges(&sharers), sharers, verdicts }
    }

    /// Brings back the readers that passed without one of today's writers, of those that `runs_here` accepts.
    pub fn bring_back_unmet(&mut self, runs_here: impl Fn(&Verdict) -> bool) {
        let mut unmet = Unmet::default();
        for exchange in self.exchanges.iter().filter(|it| !it.is_by_value) {
            let writers = Vec::from_iter(
                exchange.writers.iter().copied().filter(|&it| runs_here(&self.verdicts[it])),
            );
            let is_skipped =
                |&it: &usize| self.verdicts[it].reason.is_none() && runs_here(&self.verdicts[it]);
            let readers = exchange.readers.iter().copied().filter(is_skipped);
            for (reader, writer) in unmet.of(exchange, &self.sharers, readers, &writers) {
                self.verdicts[reader].reason =
                    Some(Reason::ReadsFrom(link(&self.sharers, writer, exchange)));
            }
        }
    }

    /// The same for the tests that passed beside other [defaults](crate::defaults) than are left today.
    pub fn bring_back_for_defaults(&mut self, runs_here: impl Fn(&Verdict) -> bool) {
        let is_here = |test: usize| runs_here(&self.verdicts[test]);
        let today = defaults::left_by(&self.sharers, is_here);
        let marks = marks_of(&self.sharers, |mark| mark.kind == Kind::Finds);
        let found = HashMap::from_iter(marks);
        if today.is_none() && found.is_empty() {
            return;
        }
        let place = DEFAULTS.label();
        let writers = (self.exchanges.iter().filter(|it| it.place == place))
            .flat_map(|exchange| exchange.writers.iter().map(move |&writer| (writer, exchange)));
        let newest = writers
            .filter(|&(writer, _)| is_here(writer))
            .max_by_key(|&(writer, _)| self.sharers[writer].as_ref().map(|it| it.written));
        let from_writer =
            newest.map(|(writer, it)| Reason::ReadsFrom(link(&self.sharers, writer, it)));
        for (test, verdict) in self.verdicts.iter_mut().enumerate() {
            let found = found.get(&test).copied();
            if verdict.reason.is_none() && found.map(|it| it.hash) != today && runs_here(verdict) {
                verdict.reason = from_writer.or(found.map(Reason::Changed)).or(Some(Reason::Tied));
            }
        }
    }

    /// A test that may act anew brings back those who read what it leaves, and so on.
    pub fn bring_back_readers(&mut self) {
        let mut open = Vec::from_iter(self.exchanges.iter().filter(|it| !it.is_by_value));
        loop {
            let before = open.len();
            open.retain(|exchange| {
                let acts_anew =
                    |&&test: &&usize| self.verdicts[test].reason.is_some_and(Reason::may_act_anew);
                // A test that only follows another is the worse one to name.
                let follows = |&&test: &&usize| {
                    matches!(self.verdicts[test].reason, Some(Reason::Inherited(_)))
                };
                let Some(&writer) = exchange.writers.iter().filter(acts_anew).min_by_key(follows)
                else {
                    return true;
                };
                let link = link(&self.sharers, writer, exchange);
                for &reader in exchange.readers.iter().filter(|&&reader| reader != writer) {
                    let reason = &mut self.verdicts[reader].reason;
                    if matches!(reason, None | Some(Reason::Inherited(_) | Reason::Unfiltered)) {
                        *reason = Some(Reason::ReadsFrom(link));
                    }
                }
                false
            });
            if open.len() == before {
                return;
            }
        }
    }

    /// Brings back the cheapest of these tests for its reason, unless one of them runs already.
    pub fn bring_back_one(&mut self, tests: &[(usize, Reason<'a>)]) {
        if tests.iter().any(|&(test, _)| self.verdicts[test].reason.is_some()) {
            return;
        }
        let millis = |test: usize| {
            let last = self.verdicts[test].last.filter(|_| !self.verdicts[test].is_needed());
            let starts = |it: &Ran| it.contexts.iter().map(|it| it.1).sum::<f32>();
            last.map_or(0, |it| (it.millis + it.setup_millis + starts(it)) as u64)
        };
        let mut costs = Vec::from_iter((0..self.verdicts.len()).map(millis));
        let needs_writers = tests.iter().any(|it| !matches!(it.1, Reason::ProvesBystander(_)));
        for Exchange { readers, writers, .. } in self.exchanges.iter().filter(|_| needs_writers) {
            let of_writers: u64 = writers.iter().copied().map(millis).sum();
            readers.iter().for_each(|&reader| costs[reader] += of_writers);
        }
        let cost = |&&(test, _): &&(usize, _)| (self.verdicts[test].is_tied(), costs[test]);
        if let Some(&(test, reason)) = tests.iter().min_by_key(cost) {
            self.verdicts[test].reason = Some(reason);
        }
    }

    /// Brings back whatever shares anything at all with these tests, whose outcomes are in doubt.
    pub fn bring_back_neighbours(&mut self, doubted: &[usize]) {
        self.exchanges.extend(sharing::neighbours(&self.sharers, doubted));
    }

    /// Brings back the writers of what running tests read, and the tests that can't be parted from
    /// those that run.
    pub fn keep_together(&mut self) {
        while self.bring_back_writers() | self.bring_back_tied() {}
    }

    /// The `wanted` marks of each test.
    pub fn marks(&self, wanted: impl Fn(&Input) -> bool + Sync) -> Vec<(usize, &'a Input)> {
        marks_of(&self.sharers, wanted)
    }

    /// Whether the order of the running tests can bear on their outcomes.
    pub fn passes_state(&self) -> bool {
        let is_needed = |&test: &usize| self.verdicts[test].is_needed();
        self.exchanges.iter().any(|exchange| exchange.readers.iter().any(is_needed))
    }

    fn bring_back_writers(&mut self) -> bool {
        let mut grew = false;
        // Every test reads the defaults, so a new one needs no first run to show that.
        let has_new = self
            .verdicts
            .iter()
            .zip(&self.sharers)
            .any(|(it, sharer)| sharer.is_none() && it.is_needed());
        for exchange in &self.exchanges {
            let reader = exchange.readers.iter().find(|&&test| self.verdicts[test].is_needed());
            let is_for_new = has_new && exchange.is_by_value;
            let for_new = is_for_new.then_some(Link { test: "", place: exchange.place });
            let Some(link) =
                reader.map(|&reader| link(&self.sharers, reader, exchange)).or(for_new)
            else {
                continue;
            };
            for &writer in &exchange.writers {
                if !self.verdicts[writer].is_needed() {
                    (self.verdicts[writer].reason, grew) = (Some(Reason::WritesFor(link)), true);
                }
            }
        }
        grew
    }

    fn bring_back_tied(&mut self) -> bool {
        let needed = || self.verdicts.iter().filter(|verdict| verdict.is_needed());
        let groups: HashSet<&str> = needed().filter_map(|it| it.last?.group.as_deref()).collect();
        let entered: HashSet<&str> = needed().map(|it| ids::top_level(it.owner())).collect();
        let is_tied = |verdict: &Verdict| {
            verdict.reason.is_none()
                && verdict.last.is_some_and(|last| {
                    last.group.as_deref().is_some_and(|group| groups.contains(group))
                        || last.unaddressable && entered.contains(ids::top_level(verdict.owner()))
                })
        };
        let tied: Vec<usize> =
            (0..self.verdicts.len()).filter(|&at| is_tied(&self.verdicts[at])).collect();
        tied.iter().for_each(|&test| self.verdicts[test].reason = Some(Reason::Tied));
        !tied.is_empty()
    }
}

fn link<'a>(sharers: &[Option<Sharer<'a>>], test: usize, exchange: &Exchange<'a>) -> Link<'a> {
    let sharer = sharers[test].as_ref().expect("only a test with a record shares anything");
    Link { test: sharer.id, place: exchange.place }
}
