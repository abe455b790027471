//! Whether a test may be skipped. Every mode asks here.

use foldhash::HashSet;

use crate::ids;
use crate::input::{Input, Kind};
use crate::ledger::{Checked, Ran};

/// Blame is sought among this many changes, since a new platform changes thousands.
const CHANGES_WEIGHED: usize = 256;

/// Why a test must run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reason<'a> {
    /// It has no record.
    New,
    FailedLastTime,
    /// It has both failed and passed on today's inputs.
    Flaky,
    Changed(&'a Input),
    /// A kept test that stood in for it has changed.
    StandIn(&'a Input),
    /// `tsr.keep` lists it.
    Listed,
    /// It cannot be left out of its class, which must be searched for tests.
    Searched,
    /// A test that it cannot be parted from runs.
    Tied,
}

/// One test, and what becomes of it.
#[derive(Debug)]
pub struct Verdict<'a> {
    pub id: std::borrow::Cow<'a, str>,
    /// Its newest run.
    pub last: Option<&'a Ran>,
    /// `None` means that it is skipped.
    pub reason: Option<Reason<'a>>,
}

/// A test may be skipped if it once passed on inputs that all still hold, and never failed on such.
/// Only the changes that `count` are looked at. `history` is newest first.
pub fn decide<'a>(
    history: &[Checked<'a, Ran>],
    counts: impl Fn(&Input) -> bool,
) -> Option<Reason<'a>> {
    // A committed record cannot tell that the JVM's flags have changed, but the ledger's own can.
    let own = || history.iter().filter(|entry| !entry.is_portable());
    let moved =
        |entry: &Checked<Ran>| entry.changes().any(|it| it.kind == Kind::Machine && counts(it));
    let is_outdated =
        |entry: &Checked<Ran>| entry.is_portable() && own().count() > 0 && own().all(moved);
    let passes = || history.iter().filter(|entry| !entry.record.fact.failed && !is_outdated(entry));
    let pass = passes().find(|entry| !entry.changes().any(&counts));
    let excused = |failure: &Ran| {
        failure.partial && pass.is_some_and(|pass| pass.record.fact.needs_neighbours)
    };
    // The outside may well be as it was when the test failed.
    let has_failed = history.iter().any(|entry| {
        entry.record.fact.failed
            && !excused(&entry.record.fact)
            && !entry.changes().any(|input| input.kind != Kind::Outside && counts(input))
    });
    let failed_last = history.first().is_some_and(|entry| entry.record.fact.failed);
    match pass {
        Some(_) if !has_failed => None,
        _ if failed_last => Some(Reason::FailedLastTime),
        Some(_) => Some(Reason::Flaky),
        None => {
            let nearest = nearest_pass(passes());
            let changes =
                nearest.into_iter().flat_map(Checked::changes).filter(|input| counts(input));
            let blamed = changes.take(CHANGES_WEIGHED).min_by_key(|input| input.kind.blame_rank());
            Some(blamed.map_or(Reason::New, Reason::Changed))
        }
    }
}

/// The passing record with the fewest changes, and the first of those.
pub fn nearest_pass<'e, 'a>(
    history: impl IntoIterator<Item = &'e Checked<'a, Ran>>,
) -> Option<&'e Checked<'a, Ran>> {
    let passes = history.into_iter().filter(|entry| !entry.record.fact.failed);
    passes.min_by_key(|entry| entry.change_count())
}

/// Brings back the tests that cannot be parted from those that run.
pub fn keep_together(verdicts: &mut [Verdict]) {
    loop {
        let (mut groups, mut whole, mut entered) =
            <(HashSet<_>, HashSet<_>, HashSet<_>)>::default();
        for verdict in verdicts.iter().filter(|verdict| verdict.reason.is_some()) {
            groups.extend(verdict.last.and_then(|last| last.group.as_deref()));
            entered.insert(verdict.owner().to_owned());
            if verdict.last.is_some_and(|last| last.needs_neighbours) {
                whole.insert(ids::top_level(&verdict.id).to_owned());
            }
        }
        let mut changed = false;
        for verdict in verdicts.iter_mut().filter(|verdict| verdict.reason.is_none()) {
            let tied = verdict.last.is_some_and(|last| {
                last.group.as_deref().is_some_and(|group| groups.contains(group))
                    || last.unaddressable && entered.contains(verdict.owner())
            });
            if tied || whole.contains(ids::top_level(&verdict.id)) {
                (verdict.reason, changed) = (Some(Reason::Tied), true);
            }
        }
        if !changed {
            return;
        }
    }
}

impl Verdict<'_> {
    /// The top-level class whose shard runs it.
    pub fn owner(&self) -> &str {
        ids::top_level(self.last.and_then(|last| last.owner.as_deref()).unwrap_or(&self.id))
    }
}
