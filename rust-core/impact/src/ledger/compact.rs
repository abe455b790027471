//! Joins pages into one, and forgets what is old.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};

use super::{Copier, Draft, Page, Ran, Record, SetId};

/// What has not been written for this long before the newest record may be forgotten.
const STALE_MILLIS: u64 = 30 * 24 * 60 * 60 * 1000;

/// One page with the newest `depth` records of each name. A record that repeats a newer one is left
/// out, as is a stale one whose test or class is `gone`.
pub fn compact(pages: &[&Page], depth: usize, gone: impl Fn(&str) -> bool) -> Page {
    let newest = pages.iter().flat_map(|page| &page.tests).map(|record| record.written).max();
    let stale = newest.unwrap_or(0).saturating_sub(STALE_MILLIS);
    let mut joining = Joining {
        pages,
        depth,
        forgotten: &|name, written| written < stale && gone(name),
        copiers: pages.iter().map(|page| Copier::new(page, |it| Some(it.clone()))).collect(),
        draft: Draft::default(),
    };
    let tests = joining.newest(|page| &page.tests, |ran: &Ran| ran.outcome);
    let rosters = joining.newest(|page| &page.rosters, |_| ());
    let stand_ins = joining.newest(|page| &page.stand_ins, |_| ());
    let mut losses: Vec<_> = pages.iter().flat_map(|page| &page.losses).cloned().collect();
    losses.sort();
    losses.dedup_by(|later, first| later.file == first.file);
    Page { tests, rosters, stand_ins, losses, ..joining.draft.page }
}

struct Joining<'a> {
    pages: &'a [&'a Page],
    depth: usize,
    forgotten: &'a dyn Fn(&str, u64) -> bool,
    copiers: Vec<Copier<'a>>,
    draft: Draft,
}

impl Joining<'_> {
    /// Two records on the same inputs repeat each other if they have the same `gist`.
    fn newest<T: Clone, G: Eq + std::hash::Hash>(
        &mut self,
        records: fn(&Page) -> &Vec<Record<T>>,
        gist: fn(&T) -> G,
    ) -> Vec<Record<T>> {
        let mut all: Vec<(usize, &Record<T>)> = (self.pages.iter().enumerate())
            .flat_map(|(at, page)| records(page).iter().map(move |record| (at, record)))
            .filter(|(_, record)| !(self.forgotten)(&record.name, record.written))
            .collect();
        all.sort_by_key(|(_, record)| (Reverse(record.written), &record.name));
        let mut seen: HashMap<&str, HashSet<(Vec<SetId>, G)>> = HashMap::default();
        let mut kept = Vec::new();
        for (page, record) in all {
            let seen = seen.entry(&record.name).or_default();
            if seen.len() < self.depth {
                let copy = self.copiers[page].copy(record, &mut self.draft);
                if seen.insert((copy.sets.clone(), gist(&copy.fact))) {
                    kept.push(copy);
                }
            }
        }
        kept
    }
}
