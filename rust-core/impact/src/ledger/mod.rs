//! The ledger: what each test used, in its last few runs.

mod compact;
mod draft;
mod page;
mod sets;

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

pub use compact::compact;
pub use draft::{Copier, Draft};
pub use page::{Loss, Outcome, Page, Ran, Record, Roster};
pub use sets::{InputId, InputSet, SetId};

use crate::input::{Input, Kind};

/// A page, compared with today's inputs.
pub struct Compared {
    pub page: Page,
    /// For each set, its inputs that no longer hold.
    changed: Vec<InputSet>,
    changed_kinds: HashSet<Kind>,
    /// The marks that tell a set of another test's inputs.
    inherited: InputSet,
    /// Those that tell the set of a driver that stood by.
    bystanders: InputSet,
    /// Whether it is the file beside a selection, which says nothing of the machine and has no age.
    is_committed: bool,
}

/// The records of some compared pages, by name and newest first.
#[derive(Default)]
pub struct Ledger<'a> {
    pub tests: Histories<'a, Ran>,
    pub rosters: Histories<'a, Roster>,
    pub stand_ins: Histories<'a, ()>,
    changed_kinds: HashSet<Kind>,
}

pub struct Histories<'a, T> {
    /// Each name's place in `starts`.
    numbers: HashMap<&'a str, usize>,
    /// Where each history begins among the records, and where the last one ends.
    starts: Vec<usize>,
    records: Vec<Checked<'a, T>>,
}

/// A record whose inputs have been compared with today's.
#[derive(Clone)]
pub struct Checked<'a, T> {
    pub record: &'a Record<T>,
    on: &'a Compared,
}

impl Compared {
    pub fn new(page: Page, holds: impl Fn(&Input) -> bool + Sync) -> Compared {
        let changed = page.select(|input| !holds(input));
        let mut changed_kinds: HashSet<_> = changed.ids().map(|input| page[input].kind).collect();
        let changed: Vec<_> = page.sets.par_iter().map(|set| set.and(&changed)).collect();
        let inherited = page.select(crate::marks::marks_inherited);
        let bystanders = page.select(|input| input.kind == Kind::StandsBy);
        let mut stale = page.sets.iter().zip(&changed).filter(|(_, it)| it.count() > 0);
        if stale.any(|(set, _)| !bystanders.is_disjoint(set)) {
            changed_kinds.insert(Kind::StandsBy);
        }
        Compared { changed, changed_kinds, inherited, bystanders, is_committed: false, page }
    }

    pub fn committed(self) -> Compared {
        Compared { is_committed: true, ..self }
    }
}

impl<'a> Ledger<'a> {
    pub fn of(pages: impl IntoIterator<Item = &'a Compared> + Clone) -> Ledger<'a> {
        Ledger {
            tests: Histories::of(pages.clone(), |page| &page.tests),
            rosters: Histories::of(pages.clone(), |page| &page.rosters),
            stand_ins: Histories::of(pages.clone(), |page| &page.stand_ins),
            changed_kinds: pages.into_iter().flat_map(|it| &it.changed_kinds).copied().collect(),
        }
    }

    /// Whether any input of a kind no longer holds. For [`Kind::StandsBy`], that is any of its set.
    pub fn has_changed(&self, kind: Kind) -> bool {
        self.changed_kinds.contains(&kind)
    }
}

impl<T> Default for Histories<'_, T> {
    fn default() -> Self {
        Histories { numbers: HashMap::default(), starts: Vec::new(), records: Vec::new() }
    }
}

impl<'a, T> Histories<'a, T> {
    fn of(
        pages: impl IntoIterator<Item = &'a Compared>,
        records: fn(&Page) -> &Vec<Record<T>>,
    ) -> Self {
        let (mut numbers, mut all) = (HashMap::<&str, usize>::default(), Vec::new());
        for on in pages {
            numbers.reserve(records(&on.page).len().saturating_sub(numbers.len()));
            for record in records(&on.page) {
                let next = numbers.len();
                all.push((*numbers.entry(&record.name).or_insert(next), Checked { record, on }));
            }
        }
        all.sort_by_key(|(number, checked)| (*number, Reverse(checked.record.written)));
        let mut starts = vec![0];
        all.chunk_by(|a, b| a.0 == b.0)
            .for_each(|it| starts.push(starts[starts.len() - 1] + it.len()));
        Histories { numbers, starts, records: all.into_iter().map(|it| it.1).collect() }
    }

    pub fn get(&self, name: &str) -> &[Checked<'a, T>] {
        self.numbers
            .get(name)
            .map_or(&[], |&at| &self.records[self.starts[at]..self.starts[at + 1]])
    }

    pub fn newest(&self, name: &str) -> Option<&'a T> {
        self.get(name).first().map(|checked| &checked.record.fact)
    }

    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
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
        let mut history = self.get(name).iter();
        history.find(|checked| checked.changes().all(&waived)).map(|checked| checked.record)
    }
}

/// The inputs of many records, each once for each page that has it.
pub fn inputs_of_all<'e, 'a: 'e, T: 'a>(
    records: impl Iterator<Item = &'e Checked<'a, T>>,
) -> Vec<&'a Input> {
    let mut pages: HashMap<*const Page, (&Page, Vec<SetId>)> = HashMap::default();
    for Checked { record, on } in records {
        pages.entry(&on.page).or_insert((&on.page, Vec::new())).1.extend(&record.sets);
    }
    let mut inputs = Vec::new();
    for (page, mut sets) in pages.into_values() {
        sets.sort_unstable();
        sets.dedup();
        inputs.extend(page.union(sets).ids().map(|input| &page[input]));
    }
    inputs
}

impl<'a, T> Checked<'a, T> {
    pub fn page(&self) -> &'a Page {
        &self.on.page
    }

    pub fn inputs(&self) -> impl Iterator<Item = &'a Input> + use<'a, T> {
        self.on.page.inputs_of(self.record)
    }

    /// The inputs that no longer hold.
    pub fn changes(&self) -> impl Iterator<Item = &'a Input> + use<'a, T> {
        self.on.changes(self.record.sets.iter().copied())
    }

    /// The same, without those that another test can prove harmless: for the [start of a
    /// context](crate::starts), or in [a driver that stood by](crate::drivers).
    pub fn firm_changes(&self) -> impl Iterator<Item = &'a Input> + use<'a, T> {
        self.on.firm_changes(self.record.sets.iter().copied())
    }

    /// Of the firm ones, those that it has not only from the tests whose state it read.
    pub fn own_changes(&self) -> impl Iterator<Item = &'a Input> + use<'a, T> {
        let on = self.on;
        let is_own = move |set: &SetId| on.page[*set].is_disjoint(&on.inherited);
        on.firm_changes(self.record.sets.iter().copied().filter(is_own))
    }

    /// The mark of each driver that stood by, with the first of its inputs that no longer holds.
    pub fn bystanders(&self) -> impl Iterator<Item = (&'a Input, Option<&'a Input>)> + use<'a, T> {
        let on = self.on;
        let sets = self.record.sets.iter().filter(|&&set| on.is_of_bystander(set));
        sets.filter_map(|&set| {
            let mark = on.page[set].and(&on.bystanders).ids().next()?;
            Some((&on.page[mark], on.changes([set].into_iter()).next()))
        })
    }

    pub fn is_committed(&self) -> bool {
        self.on.is_committed
    }

    pub fn change_count(&self) -> u64 {
        self.record.sets.iter().map(|set| self.on.changed[set.position()].count()).sum()
    }
}

impl Compared {
    fn is_of_bystander(&self, set: SetId) -> bool {
        !self.bystanders.is_disjoint(&self.page[set])
    }

    fn firm_changes(&self, sets: impl Iterator<Item = SetId>) -> impl Iterator<Item = &Input> {
        let is_firm =
            |set: &SetId| self.changed[set.position()].count() > 0 && !self.is_of_bystander(*set);
        self.changes(sets.filter(is_firm)).filter(|input| input.kind != Kind::Starts)
    }

    fn changes(&self, sets: impl Iterator<Item = SetId>) -> impl Iterator<Item = &Input> {
        sets.flat_map(|set| self.changed[set.position()].ids()).map(|input| &self.page[input])
    }
}
