//! The net under all other rules: classes that were loaded, though no test is seen to use them.

use foldhash::HashSet;

use super::graph::{Graph, Node};
use crate::input::{Input, Kind};
use crate::program::{Program, family_of};
use crate::trace::Trace;

/// The inputs of every test that ended after such a class was loaded, each with the class's place
/// in the order of loading.
pub fn strays<'a>(trace: &'a Trace, program: &Program, graph: &Graph<'a>) -> Vec<(usize, Input)> {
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

    let stray = |(at, class): (usize, &'a String)| {
        let kind = if trace.unprobed.contains(class) {
            Kind::Unexplained
        } else if graph.find(Node::Type(class)).is_some()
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
    trace.loaded.iter().enumerate().filter_map(stray).collect()
}
