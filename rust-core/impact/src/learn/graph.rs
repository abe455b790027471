//! Finds the inputs of a scope: all that its slots lead to, by the [rules](super::rules).

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::own_files::relied_on;
use super::rules::{Follows, Node, Rules};
use crate::ledger::{Draft, InputId, InputSet};
use crate::trace::{LibraryId, SlotId, Trace};

/// Enough to keep all threads busy, and few enough for their inputs to stay in the cache.
const NODES_AT_ONCE: usize = 4096;

/// A position in [`Graph::links`].
#[derive(Clone, Copy)]
struct NodeId(u32);

struct Links {
    inputs: Vec<InputId>,
    edges: Vec<NodeId>,
}

pub struct Graph<'a> {
    trace: &'a Trace,
    numbers: HashMap<Node<'a>, NodeId>,
    nodes: Vec<Node<'a>>,
    links: Vec<Links>,
    /// The libraries that the slots and tests lead to.
    used_libraries: HashSet<LibraryId>,
}

/// Marks the nodes that a search has reached. One serves many searches.
#[derive(Default)]
pub struct Visits {
    marks: Vec<u32>,
    search: u32,
}

impl<'a> Graph<'a> {
    pub fn of(trace: &'a Trace, rules: &Rules<'a>, draft: &mut Draft) -> Self {
        let mut graph = Graph {
            trace,
            numbers: HashMap::default(),
            nodes: Vec::new(),
            links: Vec::new(),
            used_libraries: HashSet::default(),
        };
        // Slots come first, so that each has its own number.
        let slots = trace.each_slot().map(|(slot, _)| Node::Slot(slot));
        for node in slots.chain(trace.tests.iter().map(|test| Node::Test(&test.id))) {
            graph.number(node);
        }
        graph.follow_all(rules, draft);
        let libraries = || trace.libraries.iter().map(|(id, _)| id);
        graph.used_libraries = libraries().filter(|&id| graph.has(Node::Library(id))).collect();
        libraries().for_each(|id| _ = graph.number(Node::Library(id)));
        graph.follow_all(rules, draft);
        graph
    }

    fn follow_all(&mut self, rules: &Rules<'a>, draft: &mut Draft) {
        while self.links.len() < self.nodes.len() {
            let next = self.nodes[self.links.len()..].par_iter().take(NODES_AT_ONCE);
            for Follows { inputs, nodes } in next.map(|&it| rules.follow(it)).collect::<Vec<_>>() {
                let inputs = inputs.into_iter().map(|input| draft.input(input)).collect();
                let edges = nodes.into_iter().map(|node| self.number(node)).collect();
                self.links.push(Links { inputs, edges });
            }
        }
    }

    pub fn is_led_to(&self, library: LibraryId) -> bool {
        self.used_libraries.contains(&library)
    }

    pub fn has(&self, node: Node<'a>) -> bool {
        self.numbers.contains_key(&node)
    }

    /// The inputs of a scope, and of further nodes.
    pub fn inputs(&self, slots: &[SlotId], more: &[Node<'a>], visits: &mut Visits) -> InputSet {
        visits.marks.resize(self.links.len(), 0);
        visits.search += 1;
        self.search(slots, more, visits)
    }

    /// The same for the work outside the tests. A test engine starts there, but that work doesn't
    /// rely on the classes that the engine's tests go on to scan.
    pub fn inputs_outside_tests(&self, more: &[Node<'a>]) -> InputSet {
        let marks = self.nodes.iter().map(|node| matches!(node, Node::Scans(_)).into()).collect();
        self.search(&self.trace.outside, more, &mut Visits { marks, search: 1 })
    }

    fn search(&self, slots: &[SlotId], more: &[Node<'a>], visits: &mut Visits) -> InputSet {
        let more = more.iter().filter_map(|node| self.numbers.get(node).copied());
        let mut pending: Vec<NodeId> =
            relied_on(self.trace, slots).map(|slot| NodeId(slot.0)).chain(more).collect();
        let mut inputs = Vec::new();
        while let Some(NodeId(node)) = pending.pop() {
            if std::mem::replace(&mut visits.marks[node as usize], visits.search) != visits.search {
                let links = &self.links[node as usize];
                inputs.extend(&links.inputs);
                pending.extend(
                    links.edges.iter().filter(|to| visits.marks[to.0 as usize] != visits.search),
                );
            }
        }
        inputs.into_iter().collect()
    }

    fn number(&mut self, node: Node<'a>) -> NodeId {
        *self.numbers.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            NodeId(self.nodes.len() as u32 - 1)
        })
    }
}
