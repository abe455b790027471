//! The records that are committed beside a selection, so that a fresh checkout trims at once.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;

use crate::ids;
use crate::input::{Input, Kind, UNKNOWN};
use crate::ledger::{Copier, Draft, InputId, Page, Record};
use crate::program::{family_of, internal};
use crate::sharer::Sharer;
use crate::sharing;

/// The passing records of the dropped tests, each of which `dropped` lists with its stand-ins, and
/// of the tests that share state, so that a fresh checkout can tell whether those have changed.
pub fn portable(recorded: &[Page], dropped: &BTreeMap<&str, Vec<&str>>) -> Page {
    let mut draft = Draft::default();
    let mut own_code: HashMap<&str, Vec<InputId>> = HashMap::default();
    let stand_ins: BTreeSet<&str> = dropped.values().flatten().copied().collect();
    for page in recorded {
        let sharers =
            Vec::from_iter(page.tests.iter().map(|record| Some(Sharer::of(record, page))));
        let exchanges = sharing::exchanges(&sharers).into_iter();
        let sharing: BTreeSet<usize> =
            exchanges.flat_map(|it| it.writers.into_iter().chain(it.readers)).collect();
        let mut copier = Copier::new(page, committed);
        for (at, record) in page.tests.iter().enumerate() {
            if record.fact.passed()
                && (dropped.contains_key(record.name.as_str()) || sharing.contains(&at))
            {
                let copy = copier.copy(record, &mut draft);
                draft.page.tests.push(copy);
            }
            if stand_ins.contains(record.name.as_str()) {
                let code = test_code(page, record).map(|input| draft.input(input.clone()));
                own_code.entry(&record.name).or_default().extend(code);
            }
        }
    }
    let written = draft.page.tests.iter().map(|record| record.written).max().unwrap_or(0);
    for (&id, stand_ins) in dropped {
        let code = stand_ins
            .iter()
            .filter_map(|stand_in| own_code.get(stand_in))
            .flatten()
            .copied()
            .collect();
        let record = Record { name: id.into(), sets: vec![draft.set(code)], written, fact: () };
        draft.page.stand_ins.push(record);
    }
    draft.page
}

/// Properties that describe the machine or the build tool, as the JVM's flags do.
const OF_THE_MACHINE: [&str; 5] = ["user.", "file.", "java.io.", "sun.", "org.gradle."];

/// A committed record leaves out what differs between machines, and probes, which would make it
/// large. Of what may be secret it has only the name, so such a test runs once in each checkout.
fn committed(input: &Input) -> Option<Input> {
    let is_of_machine = || OF_THE_MACHINE.iter().any(|prefix| input.name.starts_with(prefix));
    match input.kind {
        Kind::Machine | Kind::Probe => None,
        _ if input.seal.is_none() => Some(input.clone()),
        Kind::Property if is_of_machine() => None,
        _ => Some(Input { hash: UNKNOWN, seal: None, ..input.clone() }),
    }
}

/// What a test entered of its own class, and of those that it inherits fixtures from.
fn test_code<'a, T>(page: &'a Page, test: &'a Record<T>) -> impl Iterator<Item = &'a Input> {
    let class = internal(ids::class_of(&test.name));
    let fixtures = page.inputs_of(test).filter(|input| input.kind == Kind::Fixture);
    let families: BTreeSet<&str> = fixtures.map(|input| family_of(&input.name)).collect();
    page.inputs_of(test).filter(move |input| match input.kind {
        Kind::Test => input.name == class,
        Kind::Method => families.contains(family_of(&input.name)),
        _ => false,
    })
}
