//! The `quick` mode: of the affected tests, only a reduced suite runs. The others stay owed, simply
//! by having no record for today's inputs.

use std::collections::{HashMap, HashSet};

use tsr_impact::decide::{Reason, nearest_pass};

use tsr_impact::input::{Input, Kind};
use tsr_impact::together::Verdict;
use tsr_reduce::{Suite, Test, select};

use crate::fates::{Item, Shared};
use crate::learning::{View, is_own_code};
use crate::{Error, Job, Settings};

/// Covering a change once is cheap, but misses faults that only some of the tests which run it check
/// for. So unless a strategy is named, this one is taken whenever it covers the change.
const AFFORDABLE: &str = "budget:time=50%";

/// Whether a test runs only because another does, and so goes if that is put off.
pub fn is_for_another(reason: Reason) -> bool {
    matches!(reason, Reason::Tied | Reason::WritesFor(_))
}

/// The ids of those of the `affected` tests that are put off.
pub fn put_off(
    job: &mut Job,
    view: &View,
    mut affected: Vec<&Verdict>,
) -> Result<HashSet<String>, Error> {
    affected.retain(|verdict| !verdict.reason.is_some_and(is_for_another));
    affected.sort_by_key(|verdict| &verdict.id);
    let suite = suite(job, view, &affected);
    if suite.tests.iter().all(|test| test.pinned) {
        return Ok(HashSet::new());
    }
    let mut choice = select(&suite, &job.settings.strategy, None)?;
    if Settings::text(job.execution, "strategy").is_none() {
        let fuller = select(&suite, &AFFORDABLE.parse().expect("it is a strategy"), None)?;
        if suite.figures(&fuller.kept).rc == 0.0 {
            choice.kept = fuller.kept;
        }
    }
    choice.notes.iter().filter(|it| it.is_warning()).for_each(|it| job.reply.warn(it.to_string()));
    let kept = choice.kept;
    Ok(suite.tests.into_iter().zip(kept).filter(|(_, kept)| !kept).map(|(it, _)| it.id).collect())
}

/// The requirements are the changed inputs, among which are the probes of the changed methods.
fn suite(job: &Job, view: &View, affected: &[&Verdict]) -> Suite {
    let mut suite = Suite::default();
    let mut requirements: HashMap<&Input, u32> = HashMap::new();
    let mut setups: HashMap<Shared, u32> = HashMap::new();
    let items = Item::all(affected, &view.ledger);
    for (verdict, item) in affected.iter().zip(&items) {
        let pass = nearest_pass(view.ledger.tests.get(&verdict.id));
        let changes = || {
            let all = pass.into_iter().flat_map(|pass| pass.changes());
            all.filter(|input| !job.settings.ignore.covers(input))
        };
        let tags = verdict.last.map_or(&[][..], |last| &last.tags);
        let pinned = !matches!(
            verdict.reason,
            Some(Reason::Changed(_) | Reason::Inherited(_) | Reason::ReadsFrom(_))
        ) || job.settings.keep.matches(&verdict.id, tags)
            || changes().any(|it| it.kind == Kind::Outside || is_own_code(it, &verdict.id, view));
        let covers = changes().map(|input| {
            let next = requirements.len() as u32;
            *requirements.entry(input).or_insert(next)
        });
        let setup = |(work, millis): (_, f32)| {
            *setups.entry(work).or_insert_with(|| {
                suite.setup_millis.push(millis.into());
                suite.setup_millis.len() as u32 - 1
            })
        };
        let own_setups = item.shared_work().map(setup).collect();
        suite.tests.push(Test {
            id: verdict.id.to_string(),
            millis: item.millis.into(),
            covers: covers.collect(),
            pinned,
            setups: own_setups,
            ..Test::default()
        });
    }
    Suite { requirements: requirements.len(), ..suite }
}
