//! Gives the requirements and mutants of all parts one numbering.
//!
//! Classes and labels say what a number means. Bare numbers can be joined only as they stand, and
//! only if every part has the same count of them.

use std::collections::BTreeMap;

use rayon::prelude::*;
use tsr_reduce::Row;

use super::{MergeError, Part};
use crate::suite::labels::Labels;
use crate::suite::{CoveredClass, SuiteFile, SuiteTest};

type RowOf = fn(&mut SuiteTest) -> &mut Row;

pub fn join_requirements(parts: &mut [Part], joined: &mut SuiteFile) -> Result<(), MergeError> {
    let described = |suite: &SuiteFile| match suite.requirements {
        0 => None,
        _ if !suite.classes.is_empty() => Some("lists its classes".into()),
        _ if !suite.labels.is_empty() => Some("has labels".into()),
        count => Some(format!("numbers {count} without saying what they are")),
    };
    check_alike(parts, "requirements", described)?;
    if parts.iter().any(|part| !part.suite.classes.is_empty() && part.suite.requirements > 0) {
        joined.classes = join_classes(parts)?;
        joined.requirements = joined.classes.iter().map(|class| class.probes.len() as u64).sum();
    } else {
        joined.labels = join_labels(parts, |suite| &suite.labels, |test| &mut test.covers);
        let counts = parts.iter().map(|part| part.suite.requirements);
        joined.requirements = counts.fold(joined.labels.len() as u64, u64::max);
    }
    Ok(())
}

pub fn join_mutants(parts: &mut [Part], joined: &mut SuiteFile) -> Result<(), MergeError> {
    let described = |suite: &SuiteFile| match (suite.mutants, &suite.mutation) {
        // Its tests would seem to kill nothing, and so to be safe to drop.
        (None, _) if !suite.tests.is_empty() => Some("has none".into()),
        (None | Some(0), _) => None,
        _ if !suite.mutant_labels.is_empty() => Some("has labels".into()),
        (Some(count), Some(_)) => Some(format!("describes {count}")),
        (Some(count), None) => Some(format!("numbers {count} without saying what they are")),
    };
    check_alike(parts, "mutants", described)?;
    let mut mutations = parts.iter().filter_map(|part| Some((part, part.suite.mutation.as_ref()?)));
    if let Some((first, mutation)) = mutations.next() {
        if let Some((second, _)) = mutations.find(|(_, other)| *other != mutation) {
            return Err(ambiguous("mutants", first, second, "their \"mutation\" differs".into()));
        }
        joined.mutation = Some(mutation.clone());
    }
    joined.mutant_labels = join_labels(parts, |suite| &suite.mutant_labels, |test| &mut test.kills);
    let most = parts.iter().filter_map(|part| part.suite.mutants).max();
    joined.mutants = most.map(|most| most.max(joined.mutant_labels.len() as u64));
    Ok(())
}

/// Parts that `described` has no words for have nothing to number, and go with any.
fn check_alike(
    parts: &[Part],
    what: &'static str,
    described: impl Fn(&SuiteFile) -> Option<String>,
) -> Result<(), MergeError> {
    let mut descriptions = parts.iter().filter_map(|part| Some((part, described(&part.suite)?)));
    let Some((first, one)) = descriptions.next() else { return Ok(()) };
    match descriptions.find(|(_, other)| *other != one) {
        Some((second, other)) => {
            Err(ambiguous(what, first, second, format!("the first {one}, the second {other}")))
        }
        None => Ok(()),
    }
}

fn ambiguous(what: &'static str, first: &Part, second: &Part, why: String) -> MergeError {
    MergeError::Ambiguous { what, first: first.name.clone(), second: second.name.clone(), why }
}

fn join_classes(parts: &mut [Part]) -> Result<Vec<CoveredClass>, MergeError> {
    let shared = &parts[0].suite.classes;
    if parts.iter().all(|part| part.suite.classes == *shared) {
        return Ok(shared.clone());
    }
    let mut by_name: BTreeMap<&str, (&Part, &CoveredClass)> = BTreeMap::new();
    for part in &*parts {
        for class in &part.suite.classes {
            let (first, known) = *by_name.entry(&class.name).or_insert((part, class));
            if known.id != class.id || known.probes.len() != class.probes.len() {
                let (first, second) = (first.name.clone(), part.name.clone());
                let difference = format!("the class {} differs", class.name);
                return Err(MergeError::OtherCode { first, second, difference });
            }
        }
    }
    let classes: Vec<CoveredClass> =
        by_name.into_values().map(|(_, class)| class.clone()).collect();
    let mut next = 0;
    let mut probes = BTreeMap::new();
    for class in &classes {
        let start = next;
        next += class.probes.len() as u32;
        probes.insert(&class.name, start..next);
    }
    for Part { suite, .. } in parts {
        let numbers: Vec<u32> =
            suite.classes.iter().flat_map(|c| probes[&c.name].clone()).collect();
        renumber(&mut suite.tests, |test| &mut test.covers, &numbers);
    }
    Ok(classes)
}

fn join_labels(parts: &mut [Part], of: fn(&SuiteFile) -> &Vec<String>, row: RowOf) -> Vec<String> {
    let mut labels = Labels::default();
    let provisional: Vec<Vec<u32>> = parts
        .iter()
        .map(|part| of(&part.suite).iter().map(|label| labels.number(label)).collect())
        .collect();
    let (labels, places) = labels.sorted();
    for (part, own) in parts.iter_mut().zip(provisional).filter(|(_, own)| !own.is_empty()) {
        let numbers: Vec<u32> = own.into_iter().map(|number| places[number as usize]).collect();
        renumber(&mut part.suite.tests, row, &numbers);
    }
    labels
}

fn renumber(tests: &mut [SuiteTest], row: RowOf, numbers: &[u32]) {
    tests.par_iter_mut().map(row).for_each(|row| {
        *row = row.iter().map(|old| numbers[old as usize]).collect();
    });
}
