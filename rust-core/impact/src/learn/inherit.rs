//! Gives the readers of shared state the inputs of its writers, and of those whom they read from.

use foldhash::HashSet;
use petgraph::graph::{DiGraph, NodeIndex};

use crate::input::Kind;
use crate::ledger::{Draft, Ran, Record, SetId};
use crate::sharer::Sharer;
use crate::sharing;
use crate::{defaults, marks};

/// `records` are those of one run. Its JVMs are taken as one, since the next run may deal the
/// classes out otherwise.
pub fn inherit(records: &mut [Record<Ran>], draft: &mut Draft) {
    let sharers =
        Vec::from_iter(records.iter().map(|record| Some(Sharer::of(record, &draft.page))));
    let (mut exchanges, left) =
        (sharing::exchanges(&sharers), defaults::left_by(&sharers, |_| true));
    exchanges.retain(|it| !it.is_by_value);
    let exchanges = Vec::from_iter(exchanges.into_iter().map(|it| (it.writers, it.readers)));
    if let Some(left) = left {
        let found = draft.set_of([defaults::finds(left)]);
        records.iter_mut().for_each(|record| record.sets.push(found));
    }
    if exchanges.is_empty() {
        return;
    }
    // The tests are its first nodes, and the exchanges follow. An edge leads to a source of state.
    let mut graph = DiGraph::<(), ()>::new();
    (0..records.len() + exchanges.len()).for_each(|_| _ = graph.add_node(()));
    for (node, (writers, readers)) in (records.len()..).map(NodeIndex::new).zip(&exchanges) {
        readers.iter().for_each(|&it| _ = graph.add_edge(NodeIndex::new(it), node, ()));
        writers.iter().for_each(|&it| _ = graph.add_edge(node, NodeIndex::new(it), ()));
    }
    let mark = draft.input(marks::inherited());
    // What a writer covers, which contexts it starts, and how it shares state, is its own.
    let passed_on = draft
        .page
        .select(|input| !input.kind.is_mark() && !matches!(input.kind, Kind::Probe | Kind::Starts));
    // For each node, the sets that hold all that it passes on.
    let mut carried: Vec<Vec<SetId>> = vec![Vec::new(); graph.node_count()];
    // All in a ring pass on the same, and each ring comes after its sources.
    for ring in petgraph::algo::kosaraju_scc(&graph) {
        let sources: HashSet<NodeIndex> = ring.iter().flat_map(|&it| graph.neighbors(it)).collect();
        let own = ring.iter().filter_map(|it| records.get(it.index())).flat_map(|it| &it.sets);
        let mut sets = sorted(sources.iter().flat_map(|it| &carried[it.index()]).chain(own));
        if ring.iter().any(|it| it.index() >= records.len()) {
            let mut all = draft.page.union(sets).and(&passed_on);
            all.add(mark);
            sets = vec![draft.set(all)];
        }
        ring.iter().for_each(|it| carried[it.index()].clone_from(&sets));
    }
    for (test, record) in records.iter_mut().enumerate() {
        let read = graph.neighbors(NodeIndex::new(test)).flat_map(|it| &carried[it.index()]);
        record.sets = sorted(read.chain(&record.sets));
    }
}

fn sorted<'a>(sets: impl Iterator<Item = &'a SetId>) -> Vec<SetId> {
    let mut sets = Vec::from_iter(sets.copied());
    sets.sort_unstable();
    sets.dedup();
    sets
}
