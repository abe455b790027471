//! Gives the readers of shared state the inputs of its writers, and of those whom they read from.

use crate::input::Kind;
use crate::ledger::{Draft, InputSet, Ran, Record};
use crate::marks;
use crate::sharing::{self, Sharer};

/// `records` are those of one run. Its JVMs are taken as one, since the next run may deal the
/// classes out otherwise.
pub fn inherit(records: &mut [Record<Ran>], draft: &mut Draft) {
    let page = &draft.page;
    let sharers = Vec::from_iter(records.iter().map(|record| Some(Sharer::of(record, page))));
    let exchanges = sharing::exchanges(&sharers);
    if exchanges.is_empty() {
        return;
    }
    // What a writer covers, and how it shares state, is its own.
    let passed_on = page.select(|input| !input.kind.is_mark() && input.kind != Kind::Probe);
    let of_writers = |writers: &[usize]| {
        let mut sets = Vec::from_iter(writers.iter().flat_map(|&it| &records[it].sets).copied());
        sets.sort_unstable();
        sets.dedup();
        page.union(sets).and(&passed_on)
    };
    let mut carried: Vec<InputSet> = exchanges.iter().map(|it| of_writers(&it.writers)).collect();
    let mut read_by: Vec<Vec<usize>> = vec![Vec::new(); records.len()];
    for (at, exchange) in exchanges.iter().enumerate() {
        exchange.readers.iter().for_each(|&reader| read_by[reader].push(at));
    }
    let sources = |writers: &[usize]| {
        let mut sources = Vec::from_iter(writers.iter().flat_map(|&it| &read_by[it]).copied());
        sources.sort_unstable();
        sources.dedup();
        sources
    };
    let sources: Vec<Vec<usize>> = exchanges.iter().map(|it| sources(&it.writers)).collect();
    let mut grew = true;
    while std::mem::take(&mut grew) {
        for (at, sources) in sources.iter().enumerate() {
            let more = InputSet::union(sources.iter().map(|&source| &carried[source]));
            grew |= carried[at].add_all(&more);
        }
    }
    let mark = draft.input(marks::inherited());
    let store = |mut set: InputSet| {
        set.add(mark);
        draft.set(set)
    };
    let sets: Vec<_> = carried.into_iter().map(store).collect();
    for (record, exchanges) in records.iter_mut().zip(read_by) {
        record.sets.extend(exchanges.into_iter().map(|at| sets[at]));
        record.sets.sort_unstable();
        record.sets.dedup();
    }
}
