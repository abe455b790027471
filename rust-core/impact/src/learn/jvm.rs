//! Gives each test of one JVM its inputs and its outcome.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use roaring::RoaringBitmap;

use super::caches::Caches;
use super::graph::{Graph, Node, Visits};
use super::loans::Loans;
use super::net;
use super::setters::{self, Setters};
use crate::ids;
use crate::input::Input;
use crate::ledger::Draft;
use crate::program::Program;
use crate::trace::{ClassRun, Trace, TracedTest};

/// Sets are positions in the draft.
pub struct Jvm<'a> {
    pub trace: &'a Trace,
    /// What every test in it depends on.
    pub common: u32,
    pub tests: Vec<Ended<'a>>,
    /// By top-level class: what its search ran.
    pub searches: HashMap<&'a str, Vec<u32>>,
    /// By top-level class: the runs in which no test followed the set-up, with its set.
    pub barren: HashMap<&'a str, Vec<(&'a ClassRun, u32)>>,
}

pub struct Ended<'a> {
    pub test: &'a TracedTest,
    pub sets: Vec<u32>,
    /// Whether it or anything around it failed.
    pub failed: bool,
    /// Whether all the classes around it finished.
    pub finished: bool,
    pub setup_millis: f64,
}

impl<'a> Jvm<'a> {
    pub fn of(
        trace: &'a Trace,
        program: &'a Program<'a>,
        skipped: &Setters,
        draft: &mut Draft,
    ) -> Jvm<'a> {
        let caches = Caches::of(trace, program);
        let graph = Graph::of(trace, program, &caches, skipped, draft);
        let mut visits = Visits::default();
        let mut set_of =
            |slots: &[u32], draft: &mut Draft| draft.set(graph.inputs([slots], None, &mut visits));

        let outside = set_of(&trace.outside, draft);
        let mut common = draft.page.sets[outside as usize].clone();
        common.extend(
            trace.common.iter().cloned().chain(caches.common).map(|input| draft.input(input)),
        );
        let common = draft.set(common);

        let discoveries: HashMap<&str, u32> = trace
            .discoveries
            .iter()
            .map(|(class, slots)| (class.as_str(), set_of(slots, draft)))
            .collect();
        let runs: HashMap<u32, u32> =
            trace.runs.iter().map(|(&number, run)| (number, set_of(&run.slots, draft))).collect();
        let with_tests: HashSet<u32> =
            trace.tests.iter().flat_map(|test| test.within.iter().copied()).collect();
        let mut barren: HashMap<&str, Vec<u32>> = HashMap::default();
        for (&number, run) in trace.runs.iter().filter(|(number, _)| !with_tests.contains(number)) {
            barren.entry(&run.name).or_default().push(number);
        }

        let strays = strays(trace, net::strays(trace, program, &graph), draft);
        let own: Vec<RoaringBitmap> = (trace.tests.par_iter())
            .map_init(Visits::default, |visits, test| {
                graph.inputs([&test.slots[..]], graph.find(Node::Test(&test.id)), visits)
            })
            .collect();
        let own: Vec<u32> = own.into_iter().map(|set| draft.set(set)).collect();
        let scopes = trace.tests.iter().zip(&own).flat_map(|(test, &own)| {
            let around = test.within.iter().filter_map(|it| Some((trace.runs.get(it)?, runs[it])));
            around.map(|(run, set)| (&run.slots[..], set)).chain([(&test.slots[..], own)])
        });
        let mut listed = HashSet::default();
        let loans = Loans::of(trace, program, scopes.filter(|it| listed.insert(it.1)), draft);
        let end = |(test, own): (&'a TracedTest, u32)| {
            let classes = || ids::with_enclosing(ids::class_of(&test.id));
            // TestNG's set-up of a class is a run of its own.
            let by_name = classes().filter_map(|class| barren.get(class)).flatten();
            let numbers: Vec<&u32> = test.within.iter().chain(by_name).collect();
            let around = || numbers.iter().filter_map(|number| trace.runs.get(number));
            let mut sets = vec![common, own];
            sets.extend(numbers.iter().filter_map(|number| runs.get(number)));
            let searched = around().map(|run| run.name.as_str()).chain(classes());
            sets.extend(searched.filter_map(|class| discoveries.get(class)));
            sets.extend(strays.get(&test.loaded));
            let slots = around().flat_map(|run| &run.slots).chain(&test.slots);
            sets.extend(loans.lenders(slots, &sets, draft));
            let scopes = around().map(|run| &run.slots).chain([&test.slots]);
            let scopes = scopes.filter(|_| !trace.properties_set.is_empty());
            let marks: Vec<Input> = scopes.flat_map(|slots| setters::marks(trace, slots)).collect();
            sets.extend((!marks.is_empty()).then(|| draft.set_of(marks)));
            let closed =
                !test.within.is_empty() && test.within.iter().all(|it| runs.contains_key(it));
            Ended {
                test,
                sets,
                failed: test.failed || trace.failed_outside || around().any(|run| run.failed),
                finished: trace.ended || closed,
                setup_millis: around().map(|run| run.millis).sum(),
            }
        };
        let tests = trace.tests.iter().zip(own).map(end).collect();

        let mut searches: HashMap<&str, Vec<u32>> = HashMap::default();
        for (class, &set) in &discoveries {
            searches.entry(ids::top_level(class)).or_default().push(set);
        }
        let mut by_class: HashMap<&str, Vec<_>> = HashMap::default();
        for number in barren.values().flatten() {
            let run = &trace.runs[number];
            by_class.entry(ids::top_level(&run.name)).or_default().push((run, runs[number]));
        }
        Jvm { trace, common, tests, searches, barren: by_class }
    }
}

/// For each number of classes that had been loaded when a test ended, the strays among them.
fn strays(trace: &Trace, inputs: Vec<(usize, Input)>, draft: &mut Draft) -> HashMap<usize, u32> {
    let ends: BTreeSet<usize> = trace.tests.iter().map(|test| test.loaded).collect();
    let (mut inputs, mut so_far, mut set) =
        (inputs.into_iter().peekable(), RoaringBitmap::new(), None);
    let mut sets = HashMap::default();
    for end in ends {
        let count = so_far.len();
        while let Some((_, input)) = inputs.next_if(|(at, _)| *at < end) {
            so_far.insert(draft.input(input));
        }
        if so_far.len() > count {
            so_far.optimize();
            set = Some(draft.set(so_far.clone()));
        }
        sets.extend(set.map(|set| (end, set)));
    }
    sets
}
