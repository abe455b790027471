//! The records that are committed beside a selection, so that a fresh checkout trims at once.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;

use crate::ids;
use crate::input::{Input, Kind};
use crate::ledger::{Copier, Draft, Page, Record};
use crate::program::{family_of, internal};

/// The passing records of the dropped tests, each of which `dropped` lists with its stand-ins. They
/// leave out what differs between machines, and probes, which would make them large.
pub fn portable(recorded: &[Page], dropped: &BTreeMap<&str, Vec<&str>>) -> Page {
    let mut draft = Draft::default();
    let mut own_code: HashMap<&str, Vec<u32>> = HashMap::default();
    let stand_ins: BTreeSet<&str> = dropped.values().flatten().copied().collect();
    for page in recorded {
        let mut copier =
            Copier::new(page, |input: &Input| !matches!(input.kind, Kind::Machine | Kind::Probe));
        for record in &page.tests {
            if dropped.contains_key(record.name.as_str()) && !record.fact.failed {
                let copy = copier.copy(record, &mut draft);
                draft.page.tests.push(copy);
            } else if stand_ins.contains(record.name.as_str()) {
                let code = test_code(page, record).map(|input| draft.input(input.clone()));
                own_code.entry(&record.name).or_default().extend(code);
            }
        }
    }
    let written = draft.page.tests.iter().map(|record| record.written).max().unwrap_or(0);
    for (&id, stand_ins) in dropped {
        let code =
            stand_ins.iter().filter_map(|stand_in| own_code.get(stand_in)).flatten().collect();
        let record = Record { name: id.into(), sets: vec![draft.set(code)], written, fact: () };
        draft.page.stand_ins.push(record);
    }
    draft.page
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
