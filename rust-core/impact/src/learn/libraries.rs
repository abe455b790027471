//! Gives each record the inputs of the libraries that it entered.
//!
//! A library has thousands of inputs, which all its users share. So until the records are complete,
//! one input stands for it, and then each of those records gets the library's one set.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::graph::Graph;
use super::rules::{Node, polling};
use crate::input::{Input, Kind};
use crate::ledger::{Draft, InputId, InputSet, Record, SetId};
use crate::marks;
use crate::trace::{Libraries, Trace};

/// Those that count for every test: agents, and any whose classes were loaded for no known user.
pub fn of_all_tests<'a>(trace: &'a Trace, graph: &'a Graph) -> impl Iterator<Item = Node<'static>> {
    let is_unexplained = |&id: &_| !graph.is_led_to(id) && !trace.libraries[id].stands_by;
    let unexplained = trace.loaded_libraries.iter().copied().filter(is_unexplained);
    let agents = trace.libraries.iter().filter(|(_, it)| it.reaches_all).map(|(id, _)| id);
    agents.chain(unexplained).map(Node::Library)
}

pub struct LibrarySets {
    /// By the input that stands for a library. Several may have one name.
    of_library: HashMap<InputId, Vec<SetId>>,
    entering: InputSet,
    /// For a set of a record, the sets of the libraries that it enters.
    known: HashMap<SetId, Vec<SetId>>,
    /// For a library's set, the one for tests that have it only from those whose state they read.
    inherited: HashMap<SetId, SetId>,
}

impl LibrarySets {
    pub fn of(libraries: &Libraries, draft: &mut Draft) -> LibrarySets {
        let mut of_library: HashMap<InputId, Vec<SetId>> = HashMap::default();
        for library in libraries.each.iter().filter(|it| !it.inputs.is_empty()) {
            let set = draft.set_of(library.inputs.iter().cloned());
            of_library.entry(draft.input(library.entering())).or_default().push(set);
            for (scheme, &is_answered) in libraries.polls.iter().filter(|_| library.stands_by) {
                // Where no driver gave a connection, any of them may have tried and failed.
                let mark = Input::new(Kind::StandsBy, &library.id, 0).with_member(scheme);
                let inputs = library.inputs.iter().cloned().chain(is_answered.then_some(mark));
                let set = draft.set_of(inputs);
                of_library.entry(draft.input(polling(scheme))).or_default().push(set);
            }
        }
        LibrarySets {
            entering: of_library.keys().copied().collect(),
            of_library,
            known: HashMap::default(),
            inherited: HashMap::default(),
        }
    }

    pub fn add_to<T>(&mut self, records: &mut [Record<T>], draft: &mut Draft) {
        if self.of_library.is_empty() {
            return;
        }
        let mark = draft.input(marks::inherited());
        for record in records {
            let (mut own, mut of_others) = (BTreeSet::new(), BTreeSet::new());
            for &set in &record.sets {
                let entered = || {
                    let inputs = draft.page[set].and(&self.entering);
                    inputs.ids().flat_map(|it| &self.of_library[&it]).copied().collect()
                };
                let libraries =
                    if draft.page[set].contains(mark) { &mut of_others } else { &mut own };
                libraries.extend(self.known.entry(set).or_insert_with(entered).iter().copied());
            }
            for &set in of_others.difference(&own) {
                record.sets.push(*self.inherited.entry(set).or_insert_with(|| {
                    let mut marked = draft.page[set].clone();
                    marked.add(mark);
                    draft.set(marked)
                }));
            }
            record.sets.extend(own);
            record.sets.sort_unstable();
            record.sets.dedup();
        }
    }
}
