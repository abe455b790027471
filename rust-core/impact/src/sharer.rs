//! Reads the marks in the records of tests.

use foldhash::HashMap;
use rayon::prelude::*;

use crate::input::Input;
use crate::ledger::{InputSet, Page, Ran, Record, SetId};

/// A test's record, as far as it tells of shared state.
pub struct Sharer<'a> {
    pub id: &'a str,
    pub page: &'a Page,
    pub sets: &'a [SetId],
    pub written: u64,
    pub needs_neighbours: bool,
}

impl<'a> Sharer<'a> {
    pub fn of(record: &'a Record<Ran>, page: &'a Page) -> Sharer<'a> {
        let needs_neighbours = record.fact.needs_neighbours;
        Sharer {
            id: &record.name,
            page,
            sets: &record.sets,
            written: record.written,
            needs_neighbours,
        }
    }
}

/// Tells the pages of one ledger apart.
pub fn address(page: &Page) -> usize {
    std::ptr::from_ref(page).addr()
}

/// The `wanted` marks of each test, in the order of the tests.
pub fn marks_of<'a>(
    tests: &[Option<Sharer<'a>>],
    wanted: impl Fn(&Input) -> bool + Sync,
) -> Vec<(usize, &'a Input)> {
    let mut by_page: HashMap<usize, InputSet> = HashMap::default();

    for Sharer { page, .. } in tests.iter().flatten() {
        by_page.entry(address(page)).or_insert_with(|| page.select(&wanted));
    }
    let marks = |(test, sharer): (usize, &Option<Sharer<'a>>)| {
        let &Sharer { page, sets, .. } = sharer.as_ref()?;
        let wanted = Some(&by_page[&address(page)]).filter(|wanted| wanted.count() > 0)?;
        let mut found = InputSet::default();
        sets.iter().for_each(|&set| _ = found.add_all(&page[set].and(wanted)));
        Some(Vec::from_iter(found.ids().map(|mark| (test, &page[mark]))))
    };
    tests.par_iter().enumerate().filter_map(marks).flatten_iter().collect()
}
