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
    let mut used: HashMap<usize, (&Page, Vec<bool>)> = HashMap::default();
    for &Sharer { page, sets, .. } in tests.iter().flatten() {
        let of_page =
            used.entry(address(page)).or_insert_with(|| (page, vec![false; page.sets.len()]));
        sets.iter().for_each(|set| of_page.1[set.position()] = true);
    }
    // Most sets belong to many tests, and are searched once for all.
    let in_each_set = |(address, (page, is_used)): (usize, (&Page, Vec<bool>))| {
        let wanted = Some(page.select(&wanted)).filter(|wanted| wanted.count() > 0)?;
        let found = page
            .sets
            .par_iter()
            .zip(is_used)
            .map(|(set, is_used)| if is_used { set.and(&wanted) } else { InputSet::default() });
        Some((address, found.collect()))
    };
    let by_page: HashMap<usize, Vec<InputSet>> = used.into_iter().filter_map(in_each_set).collect();
    let marks = |(test, sharer): (usize, &Option<Sharer<'a>>)| {
        let &Sharer { page, sets, .. } = sharer.as_ref()?;
        let (by_set, mut found) = (by_page.get(&address(page))?, InputSet::default());
        sets.iter().for_each(|set| _ = found.add_all(&by_set[set.position()]));
        Some(Vec::from_iter(found.ids().map(|mark| (test, &page[mark]))))
    };
    tests.par_iter().enumerate().filter_map(marks).flatten_iter().collect()
}
