//! Finds the inputs of a scope: all that its slots lead to, by the [rules](super::rules).

use foldhash::HashMap;

use super::own_files::relied_on;
use super::rules::{Follows, Node, Rules};
use crate::ledger::{Draft, InputId, InputSet};
use crate::trace::{SlotId, Trace};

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
}

/// Marks the nodes that a search has reached. One serves many searches.
#[derive(Default)]
pub struct Visits {
    marks: Vec<u32>,
    search: u32,
}

impl<'a> Graph<'a> {
    pub fn of(trace: &'a Trace, rules: &Rules<'a>, draft: &mut Draft) -> Self {
        let mut graph =
            Graph { trace, numbers: HashMap::default(), nodes: Vec::new(), links: Vec::new() };
        // Slots come first, so that each has its own number.
        let slots = trace.each_slot().map(|(slot, _)| Node::Slot(slot));
        for node in slots.chain(trace.tests.iter().map(|test| Node::Test(&test.id))) {
            graph.number(node);
        }
        while let Some(&node) = graph.nodes.get(graph.links.len()) {
            let Follows { inputs, nodes } = rules.follow(node);
            let inputs = inputs.into_iter().map(|input| draft.input(input)).collect();
            let edges = nodes.into_iter().map(|node| graph.number(node)).collect();
            graph.links.push(Links { inputs, edges });
        }
        graph
    }

    pub fn has(&self, node: Node<'a>) -> bool {
        self.numbers.contains_key(&node)
    }

    /// The inputs of a scope, and of a further node.
    pub fn inputs(
        &self,
        slots: &[SlotId],
        more: Option<Node<'a>>,
        visits: &mut Visits,
    ) -> InputSet {
        visits.marks.resize(self.links.len(), 0);
        visits.search += 1;
        let more = more.and_then(|node| self.numbers.get(&node).copied());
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
