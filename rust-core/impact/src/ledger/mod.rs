//! The ledger: what each test used, in its last few runs.

mod compact;
mod draft;
mod page;

use std::cmp::Reverse;

use foldhash::HashMap;
use rayon::prelude::*;
use roaring::{MultiOps, RoaringBitmap};

pub use compact::compact;
pub use draft::{Copier, Draft, compressed};
pub use page::{Page, Ran, Record, Roster};

use crate::input::{Input, Kind};

/// A page, compared with today's inputs.
pub struct Compared {
    pub page: Page,
    /// For each set, its inputs that no longer hold.
    changed: Vec<RoaringBitmap>,
    /// The inputs that mark a setter of a property.
    marks: RoaringBitmap,
    /// Whether it says nothing of the machine.
    is_portable: bool,
}

/// The records of some compared pages, by name and newest first.
#[derive(Default)]
pub struct Ledger<'a> {
    pub tests: Histories<'a, Ran>,
    pub rosters: Histories<'a, Roster>,
    pub stand_ins: Histories<'a, ()>,
}

pub struct Histories<'a, T>(HashMap<&'a str, Vec<Checked<'a, T>>>);

#[derive(Clone)]
pub struct Checked<'a, T> {
    pub record: &'a Record<T>,
    on: &'a Compared,
}

impl Compared {
    pub fn new(page: Page, holds: impl Fn(&Input) -> bool + Sync) -> Compared {
        let changed = page.inputs.par_iter().enumerate().filter(|(_, input)| !holds(input));
        let changed = compressed(changed.map(|(at, _)| at as u32).collect());
        let changed = page.sets.par_iter().map(|set| set & &changed).collect();
        let is_portable = page.inputs.iter().all(|input| input.kind != Kind::Machine);
        let marks = (0..).zip(&page.inputs).filter(|(_, input)| input.kind == Kind::Sets);
        let marks = marks.map(|(at, _)| at).collect();
        Compared { changed, marks, is_portable, page }
    }
}

impl<'a> Ledger<'a> {
    pub fn of(pages: &'a [Compared]) -> Ledger<'a> {
        Ledger {
            tests: Histories::of(pages, |page| &page.tests),
            rosters: Histories::of(pages, |page| &page.rosters),
            stand_ins: Histories::of(pages, |page| &page.stand_ins),
        }
    }
}

impl<T> Default for Histories<'_, T> {
    fn default() -> Self {
        Histories(HashMap::default())
    }
}

impl<'a, T> Histories<'a, T> {
    fn of(pages: &'a [Compared], records: fn(&Page) -> &Vec<Record<T>>) -> Self {
        let mut histories: HashMap<&str, Vec<Checked<T>>> = HashMap::default();
        for on in pages {
            for record in records(&on.page) {
                histories.entry(&record.name).or_default().push(Checked { record, on });
            }
        }
        for history in histories.values_mut() {
            history.sort_by_key(|entry| Reverse(entry.record.written));
        }
        Histories(histories)
    }

    pub fn get(&self, name: &str) -> &[Checked<'a, T>] {
        self.0.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.0.keys().copied()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The newest record whose inputs all hold.
    pub fn current(&self, name: &str) -> Option<&'a Record<T>> {
        self.current_but_for(name, |_| false)
    }

    pub fn current_but_for(
        &self,
        name: &str,
        waived: impl Fn(&Input) -> bool,
    ) -> Option<&'a Record<T>> {
        self.get(name).iter().find(|entry| entry.changes().all(&waived)).map(|entry| entry.record)
    }
}

/// The inputs of many records, each once for each page that has it.
pub fn inputs_of_all<'e, 'a: 'e, T: 'a>(
    entries: impl Iterator<Item = &'e Checked<'a, T>>,
) -> Vec<&'a Input> {
    let mut pages: HashMap<*const Page, (&Page, RoaringBitmap)> = HashMap::default();
    for Checked { record, on } in entries {
        let (_, sets) = pages.entry(&on.page).or_insert((&on.page, RoaringBitmap::new()));
        sets.extend(&record.sets);
    }
    let inputs = |(page, sets): (&'a Page, RoaringBitmap)| {
        let positions = sets.iter().map(|set| &page.sets[set as usize]).union();
        positions.into_iter().map(|input| &page.inputs[input as usize])
    };
    pages.into_values().flat_map(inputs).collect()
}

impl<'a, T> Checked<'a, T> {
    pub fn inputs(&self) -> impl Iterator<Item = &'a Input> + use<'a, T> {
        self.on.page.inputs_of(self.record)
    }

    /// The inputs that no longer hold.
    pub fn changes(&self) -> impl Iterator<Item = &'a Input> + use<'a, T> {
        let on = self.on;
        let positions = self.record.sets.iter().flat_map(move |&set| &on.changed[set as usize]);
        positions.map(move |input| &on.page.inputs[input as usize])
    }

    pub fn properties_set(&self) -> impl Iterator<Item = &'a str> + use<'a, T> {
        let (on, sets) = (self.on, self.record.sets.iter());
        let marks = sets.flat_map(move |&set| &on.page.sets[set as usize] & &on.marks);
        marks.map(move |mark| on.page.inputs[mark as usize].name.as_str())
    }

    /// Whether it was made to be committed, and so holds on any machine.
    pub fn is_portable(&self) -> bool {
        self.on.is_portable
    }

    pub fn change_count(&self) -> u64 {
        self.record.sets.iter().map(|&set| self.on.changed[set as usize].len()).sum()
    }
}
