//! Whether a test may be skipped for its own sake. Every mode asks here.

use std::collections::BTreeSet;

use crate::ids;
use crate::input::{Input, Kind, hash_of};
use crate::ledger::{Checked, Outcome, Ran};

/// Blame is sought among this many changes, since a new platform changes thousands.
const CHANGES_WEIGHED: usize = 256;

/// Why a test must run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reason<'a> {
    /// It has no record.
    New,
    FailedLastTime,
    /// Its last build failed, and no test's failure said why.
    Unconfirmed,
    /// It has both failed and passed on today's inputs.
    Flaky,
    Changed(&'a Input),
    /// An input has changed that it has from a test whose state it read.
    Inherited(&'a Input),
    /// Its pass is older than `tsr.maxAge` allows.
    Expired,
    /// A page that may have held a later failure is lost.
    Distrusted,
    /// A kept test that stood in for it has changed.
    StandIn(&'a Input),
    /// It shows that its context still starts with the methods that this class now serves.
    ProvesStart(&'a Input),
    /// It shows that the driver of this mark still only stands by.
    ProvesBystander(&'a Input),
    /// `tsr.keep` lists it.
    Listed,
    /// It cannot be left out of its class, which must be searched for tests.
    Searched,
    /// A test that it cannot be parted from runs.
    Tied,
    /// It reads what an affected test leaves.
    ReadsFrom(Link<'a>),
    /// It leaves what a running test reads.
    WritesFor(Link<'a>),
    /// Nothing calls for it, but the mode runs it.
    Unfiltered,
}

/// Another test, and the [place](crate::marks::Place) that it shares with this one. Tests that
/// have no record yet go by an empty name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Link<'a> {
    pub test: &'a str,
    pub place: &'a str,
}

/// What the user's settings and the ledger's state say of one test's records.
pub struct Terms<'t> {
    /// Whether a change matters at all.
    pub matters: &'t dyn Fn(&Input) -> bool,
    /// Whether such a change brings a test back that has passed.
    pub brings_back: &'t dyn Fn(&Input) -> bool,
    /// No pass before this time counts.
    pub trusted_since: u64,
    /// No pass before this time counts either, unless it is committed.
    pub fresh_since: u64,
}

/// A test may be skipped if it once passed on inputs that all still hold, never failed on such, and
/// has passed since it last failed on any. `history` is newest first.
pub fn decide<'a>(history: &[Checked<'a, Ran>], terms: &Terms) -> Option<Reason<'a>> {
    match history.first().map(|last| last.record.fact.outcome) {
        None => return Some(Reason::New),
        Some(Outcome::Failed) => return Some(Reason::FailedLastTime),
        Some(Outcome::Unconfirmed) => return Some(Reason::Unconfirmed),
        Some(Outcome::Passed) => {}
    }
    let counts = |input: &Input| (terms.matters)(input) && (terms.brings_back)(input);
    // A committed record cannot tell that the JVM's flags have changed, but the ledger's own can.
    let own = || {
        history
            .iter()
            .filter(|it| !it.is_committed() && it.record.fact.outcome != Outcome::Unconfirmed)
    };
    let has_moved =
        |it: &Checked<Ran>| it.changes().any(|it| it.kind == Kind::Machine && counts(it));
    let is_outdated =
        |it: &Checked<Ran>| it.is_committed() && own().count() > 0 && own().all(has_moved);
    let passes = || history.iter().filter(|it| it.record.fact.passed() && !is_outdated(it));
    let holding = || passes().filter(|pass| !pass.firm_changes().any(counts));
    let trusted = || holding().filter(|pass| pass.record.written >= terms.trusted_since);

    if let Some(pass) =
        trusted().find(|pass| pass.is_committed() || pass.record.written >= terms.fresh_since)
    {
        // It may have failed for want of a test that leaves it something, and that is back.
        let tests_in = |run: &Checked<Ran>| {
            BTreeSet::from_iter(
                run.inputs()
                    .filter(|it| it.kind == Kind::Test)
                    .map(|it| (it.name.clone(), it.member.clone())),
            )
        };
        let found =
            |run: &Checked<Ran>| run.inputs().find(|it| it.kind == Kind::Finds).map(|it| it.hash);
        let is_comparable = |failure: &Checked<Ran>| {
            tests_in(failure).is_superset(&tests_in(pass)) && found(failure) == found(pass)
        };
        ended_so_today(history, Outcome::Failed, terms.matters)
            .any(is_comparable)
            .then_some(Reason::Flaky)
    } else if trusted().next().is_some() {
        Some(Reason::Expired)
    } else if holding().next().is_some() {
        Some(Reason::Distrusted)
    } else {
        let blame = |changes: &mut dyn Iterator<Item = &'a Input>| {
            let weighed = changes.filter(|input| counts(input)).take(CHANGES_WEIGHED);
            weighed.min_by_key(|input| input.kind.blame_rank())
        };
        let changed = |pass: &Checked<'a, Ran>| {
            let inherited = || blame(&mut pass.firm_changes()).map(Reason::Inherited);
            blame(&mut pass.own_changes()).map(Reason::Changed).or_else(inherited)
        };
        // What has changed since it last ran, though an earlier run may be nearer.
        passes().next().and_then(changed).or(Some(Reason::New))
    }
}

/// The runs with this outcome on today's inputs. The outside may well be as it was then.
pub fn ended_so_today<'h, 'a>(
    history: &'h [Checked<'a, Ran>],
    outcome: Outcome,
    matters: &'h dyn Fn(&Input) -> bool,
) -> impl Iterator<Item = &'h Checked<'a, Ran>> {
    let runs = history.iter().filter(move |run| run.record.fact.outcome == outcome);
    runs.filter(|run| !run.changes().any(|input| input.kind != Kind::Outside && matters(input)))
}

/// The passing record with the fewest changes, and the first of those.
pub fn nearest_pass<'e, 'a>(
    history: impl IntoIterator<Item = &'e Checked<'a, Ran>>,
) -> Option<&'e Checked<'a, Ran>> {
    history.into_iter().filter(|it| it.record.fact.passed()).min_by_key(|it| it.change_count())
}

/// When a test's pass must have been written to be fresh. Each class has its own span, from half of
/// `max_age` to all of it, so that no build pays for the expiry of all.
pub fn fresh_since(id: &str, now: u64, max_age: u64) -> u64 {
    let spread = hash_of([ids::top_level(id)]) % (max_age / 2 + 1);
    now.saturating_sub(max_age - spread)
}

impl Reason<'_> {
    /// Whether the test may now leave other state behind than it did.
    pub fn may_act_anew(self) -> bool {
        use Reason::*;
        matches!(
            self,
            New | FailedLastTime | Unconfirmed | Changed(_) | Inherited(_) | ReadsFrom(_)
        )
    }
}
