//! Measures the suites that were made elsewhere. One that cannot be measured has failed.

use std::collections::{HashMap, HashSet};

use tsr_assess::Criterion;
use tsr_base::format::count;
use tsr_base::words::shortened;
use tsr_reduce::Row;
use tsr_suite::suite::{MutantStatus, SuiteFile, SuiteTest};

use super::meter::{Meter, Reach, has_sizes};
use super::{Attempt, CUT_OFFS};
use crate::model::{Entry, Kind, Reduced};
use crate::{Candidate, Content};

pub fn measure(candidate: &Candidate, meter: &Meter, notes: &mut Vec<String>) -> Vec<Attempt> {
    let Candidate { name, content, in_use, adoption } = candidate;
    let suites = match content {
        Content::Kept(ids) => positions(name, ids, meter.file, notes).map(|listed| {
            let mut kept = vec![false; meter.file.tests.len()];
            listed.into_iter().for_each(|test| kept[test] = true);
            vec![(name.clone(), explained(meter, &kept, ["not on its list", "on its list"]))]
        }),
        Content::Ordering(ids) if ids.is_empty() => Err("its ordering is empty".into()),
        Content::Ordering(ids) => positions(name, ids, meter.file, notes).map(|order| {
            let cut = |drop| (format!("{name}:drop={drop}"), head(&order, drop, meter));
            CUT_OFFS.map(cut).into()
        }),
        Content::Suite(own) => rewritten(own, meter).map(|suite| vec![(name.clone(), suite)]),
        Content::Failed(message) => Err(message.clone()),
    };
    let entry = |(name, suite)| {
        let (kind, in_use, adoption) = (Kind::Candidate, *in_use, adoption.clone());
        Ok(Entry { name, kind, in_use, adoption, suite, repeats: Vec::new() })
    };
    match suites {
        Ok(suites) => suites.into_iter().map(entry).collect(),
        Err(cause) => vec![Err((name.clone(), cause))],
    }
}

/// The tests that `ids` name, once each and in their order.
fn positions(
    name: &str,
    ids: &[String],
    file: &SuiteFile,
    notes: &mut Vec<String>,
) -> Result<Vec<usize>, String> {
    let unknown: Vec<&String> = ids.iter().filter(|id| file.position(id).is_none()).collect();
    if let Some(first) = unknown.first().map(|id| shortened(id)) {
        if unknown.len() == ids.len() {
            let known = shortened(&file.tests[0].id);
            return Err(format!(
                "it names no test of the suite: \"{first}\" is not like \"{known}\""
            ));
        }
        notes.push(format!(
            "Not in the suite, so ignored: {} of the ids that {name} lists, such as \"{first}\".",
            count(unknown.len())
        ));
    }
    let mut seen = HashSet::new();
    Ok(ids.iter().filter_map(|id| file.position(id)).filter(|&test| seen.insert(test)).collect())
}

fn head(order: &[usize], drop: usize, meter: &Meter) -> Reduced {
    let mut kept = vec![true; meter.file.tests.len()];
    order.iter().rev().take(order.len() * drop / 100).for_each(|&test| kept[test] = false);
    explained(meter, &kept, ["late in its order", "not late in its order"])
}

/// `reasons` are those of a dropped and of a kept test.
fn explained(meter: &Meter, kept: &[bool], reasons: [&str; 2]) -> Reduced {
    meter.explained(kept, |test| reasons[usize::from(kept[test])].into())
}

fn rewritten(own: &SuiteFile, meter: &Meter) -> Result<Reduced, String> {
    let original = meter.file;
    if original.mutants.is_some() && own.mutants != original.mutants {
        return Err("its tests were not run on the same mutants as the original".into());
    }
    let own_meter = Meter::new(own).map_err(|error| error.to_string())?;
    let kept: Vec<bool> = own.tests.iter().map(|test| !is_switched_off(test, original)).collect();
    let reach = own_meter.reach(&kept);
    let hit = renumbered(&reach.hit, own, original)
        .ok_or("its tests were not run on the same classes as the original")?;
    let mut suite =
        meter.measure(Reach { hit, killed: kills(&reach.killed, own, original), ..reach });
    if !has_sizes(own) {
        suite.run.metrics.0[Criterion::Size as usize] = None;
    }
    Ok(suite)
}

/// A tool may drop a test by disabling it. One that the original skips too counts for both.
fn is_switched_off(test: &SuiteTest, original: &SuiteFile) -> bool {
    let skipped_before = original.position(&test.id).is_some_and(|it| original.tests[it].skipped());
    test.skipped() && test.covers.is_empty() && !skipped_before
}

/// The same probes under the original's numbers. `None` if a class differs.
fn renumbered(hit: &Row, own: &SuiteFile, original: &SuiteFile) -> Option<Row> {
    if own.classes.is_empty() || original.classes.is_empty() {
        return (own.requirements == original.requirements).then(|| hit.clone());
    }
    let mut ranges = HashMap::new();
    let mut start = 0;
    for class in &original.classes {
        let end = start + class.probes.len() as u32;
        ranges.insert(&class.name, std::mem::replace(&mut start, end)..end);
    }
    let mut numbers = Vec::new();
    for class in &own.classes {
        match ranges.get(&class.name) {
            Some(range) if range.len() != class.probes.len() => return None,
            Some(range) => numbers.extend(range.clone().map(Some)),
            None => numbers.extend(class.probes.iter().map(|_| None)),
        }
    }
    Some(hit.iter().filter_map(|probe| *numbers.get(probe as usize)?).collect())
}

/// Mutants that the original counts apart count for neither suite. Of the others, a time-out or an
/// unattributed kill still shows that the new tests notice the fault.
fn kills(killed: &Row, own: &SuiteFile, original: &SuiteFile) -> Row {
    let apart = |file: &SuiteFile| -> Row {
        let statuses = file.mutation.iter().flat_map(|it| &it.mutants).map(|it| it.status);
        let is_apart =
            |status| matches!(status, MutantStatus::TimedOut | MutantStatus::Unattributed);
        (0..).zip(statuses).filter(|&(_, status)| is_apart(status)).map(|it| it.0).collect()
    };
    let uncounted = apart(original);
    killed.iter().chain(apart(own).iter()).filter(|&mutant| !uncounted.contains(mutant)).collect()
}
