//! What catches all that the other rules miss: classes that were loaded, though no test is seen to use them.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use super::graph::Graph;
use super::rules::Node;
use crate::input::{Input, Kind};
use crate::ledger::{Draft, InputSet, SetId};
use crate::program::{Program, family_of};
use crate::trace::Trace;

/// For each number of classes that had been loaded when a test ended, the set of those among them.
pub fn sets<'a>(
    trace: &'a Trace,
    program: &Program,
    graph: &Graph<'a>,
    draft: &mut Draft,
) -> HashMap<usize, SetId> {
    let ends: BTreeSet<usize> = trace.tests.iter().map(|test| test.loaded).collect();
    let mut inputs = classes(trace, program, graph).into_iter().peekable();
    let (mut so_far, mut set, mut sets) = (InputSet::default(), None, HashMap::default());
    for end in ends {
        let count = so_far.count();
        while let Some((_, input)) = inputs.next_if(|(at, _)| *at < end) {
            so_far.add(draft.input(input));
        }
        if so_far.count() > count {
            set = Some(draft.set(so_far.clone()));
        }
        sets.extend(set.map(|set| (end, set)));
    }
    sets
}

/// The inputs of every test that ended after such a class was loaded, each with the class's place
/// in the order of loading.
fn classes<'a>(trace: &'a Trace, program: &Program, graph: &Graph<'a>) -> Vec<(usize, Input)> {
    // The JVM loads these to verify code and to reflect on signatures, which takes only the header.
    let named: HashSet<&str> = (trace.loaded.iter())
        .filter_map(|class| Some((program.class(class)?, program.classes.links(class)?)))
        .flat_map(|(class, links)| {
            let in_code = links.methods.iter().flat_map(|method| &method.types);
            let lists =
                [&class.supertypes, &links.header_types, &links.field_types, &links.method_types];
            in_code.chain(lists.into_iter().flatten()).map(String::as_str)
        })
        .collect();
    let searched: HashSet<&str> = (trace.reflected.iter())
        .filter(|(_, reflection)| reflection.searched)
        .map(|(class, _)| family_of(class))
        .collect();
    let before_tests = trace.tests.iter().map(|test| test.loaded).min().unwrap_or(0);

    let unexplained = |(at, class): (usize, &'a String)| {
        let kind = if trace.unprobed.contains(class) {
            Kind::Unexplained
        } else if graph.has(Node::Type(class))
            || program.is_test_class(class)
                && (at < before_tests || searched.contains(family_of(class)))
        {
            return None;
        } else if named.contains(class.as_str()) || class.ends_with("/package-info") {
            Kind::Header
        } else {
            Kind::Unexplained
        };
        Some((at, program.input(kind, class, "")))
    };
    trace.loaded.iter().enumerate().filter_map(unexplained).collect()
}
