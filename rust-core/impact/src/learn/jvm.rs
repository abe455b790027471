//! Gives each test of one JVM its inputs and its outcome.

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::borrowed::Borrowed;
use super::contexts::Context;
use super::entered::Resolved;
use super::graph::{Graph, Visits};
use super::library_reads::LibraryReads;
use super::resets::Resets;
use super::restored::restored_by;
use super::rules::{Node, Rules};
use super::writes::Writes;
use super::{libraries, unexplained};
use crate::ids;
use crate::input::Kind;
use crate::ledger::{Draft, InputSet, SetId};
use crate::marks::{self, Change};
use crate::program::Program;
use crate::trace::{ClassRun, SlotId, Trace, TracedTest};

pub struct Jvm<'a> {
    pub trace: &'a Trace,
    /// What every test in it depends on.
    pub common: SetId,
    pub tests: Vec<Ended<'a>>,
    /// By top-level class: what its search ran.
    pub searches: HashMap<&'a str, Vec<SetId>>,
    /// By top-level class: the runs in which no test followed the set-up, with its set.
    pub runs_without_tests: HashMap<&'a str, Vec<(&'a ClassRun, SetId)>>,
}

pub struct Ended<'a> {
    pub test: &'a TracedTest,
    pub sets: Vec<SetId>,
    /// Whether it or anything around it failed.
    pub failed: bool,
    /// Whether all the classes around it finished.
    pub finished: bool,
    pub setup_millis: f64,
    pub contexts: Vec<(String, f32)>,
}

/// The run of a class or suite, with its inputs and its marks.
#[derive(Clone, Copy)]
struct Surrounding<'a> {
    run: &'a ClassRun,
    set: SetId,
    marks: SetId,
}

impl<'a> Jvm<'a> {
    pub fn of(trace: &'a Trace, program: &Program, day: u64, draft: &mut Draft) -> Jvm<'a> {
        let (resolved, reads) = (Resolved::of(trace, program), LibraryReads::of(trace, program));
        let graph = Graph::of(trace, &Rules::new(&resolved, &reads, day), draft);
        let (writes, resets) = (Writes::of(&resolved, draft), Resets::of(&resolved));
        let mut visits = Visits::default();
        let for_all: Vec<Node> = libraries::of_all_tests(trace, &graph).collect();
        let mut common = graph.inputs_outside_tests(&for_all);
        let mut inputs_of = |slots: &[SlotId]| graph.inputs(slots, &[], &mut visits);
        let for_all = [
            program.input(Kind::SuiteWide, "", ""),
            marks::DEFAULTS.reads(Change::ANY),
            marks::JVM.reads(Change::ANY),
            marks::STATIC_MOCKS.reads(Change::ANY),
        ];
        for input in trace
            .common
            .iter()
            .chain(&trace.libraries.unprobed)
            .chain(&reads.common)
            .cloned()
            .chain(for_all)
        {
            common.add(draft.input(input));
        }
        let common = draft.set(common);
        let discoveries: HashMap<&str, SetId> = trace
            .discoveries
            .iter()
            .map(|(class, slots)| (class.as_str(), draft.set(inputs_of(slots))))
            .collect();
        let restored: HashMap<u32, Vec<_>> =
            trace.runs.keys().map(|&number| (number, restored_by(number, &resolved))).collect();
        let surrounding = |(&number, run): (&u32, &'a ClassRun)| {
            let marks = writes
                .marks(&run.slots, Change::IN_CLASS_SET_UP, &restored[&number], draft)
                .into_iter()
                .collect();
            (
                number,
                Surrounding { run, set: draft.set(inputs_of(&run.slots)), marks: draft.set(marks) },
            )
        };
        let runs: HashMap<u32, Surrounding> = trace.runs.iter().map(surrounding).collect();
        let with_tests: HashSet<&u32> = trace.tests.iter().flat_map(|test| &test.within).collect();
        let mut without_tests: HashMap<&str, Vec<Surrounding>> = HashMap::default();
        for (_, &alone) in runs.iter().filter(|(number, _)| !with_tests.contains(number)) {
            without_tests.entry(&alone.run.name).or_default().push(alone);
        }
        let around = |test: &'a TracedTest| -> Vec<Surrounding> {
            // TestNG's set-up of a class is a run of its own.
            let by_name =
                ids::with_enclosing(ids::class_of(&test.id)).filter_map(|it| without_tests.get(it));
            test.within
                .iter()
                .filter_map(|it| runs.get(it))
                .chain(by_name.flatten())
                .copied()
                .collect()
        };
        let unexplained = unexplained::sets(trace, program, &graph, draft);
        let own: Vec<(InputSet, _)> = (trace.tests.par_iter())
            .map_init(Visits::default, |visits, test| {
                let around = Vec::from_iter(around(test).iter().map(|it| &it.run.slots[..]));
                let inputs = graph.inputs(&test.slots, &[Node::Test(&test.id)], visits);
                (inputs, resets.marks(&test.id, &test.slots, &around))
            })
            .collect();

        let contexts = Context::all(trace, program, &graph, draft);
        let mut borrowed = Borrowed::of(&resolved, draft);
        let end = |(test, (own, resets)): (&'a TracedTest, (InputSet, Vec<_>))| {
            let (around, own) = (around(test), draft.set(own));
            let mut sets = vec![common, own];
            sets.extend(around.iter().flat_map(|it| [it.set, it.marks]));
            let searched = around.iter().map(|it| it.run.name.as_str());
            let searched = searched.chain(ids::with_enclosing(ids::class_of(&test.id)));
            sets.extend(searched.filter_map(|class| discoveries.get(class)));
            sets.extend(unexplained.get(&test.loaded));

            let scopes =
                Vec::from_iter(around.iter().map(|it| &it.run.slots[..]).chain([&test.slots[..]]));
            let contexts = Vec::from_iter(contexts.iter().filter(|it| it.is_used_in(&scopes)));
            sets.extend(contexts.iter().map(|it| it.served(!test.incomplete)));
            let (of_makers, uses) = borrowed.by(&scopes, &sets, draft);
            around.iter().for_each(|it| borrowed.note(&it.run.slots, it.set));
            borrowed.note(&test.slots, own);
            sets.extend((of_makers.count() > 0).then(|| draft.set(of_makers)));

            let restored = test.within.iter().filter_map(|it| restored.get(it)).flatten();
            let mut marks = writes.marks(
                &test.slots,
                Change::empty(),
                &Vec::from_iter(restored.copied()),
                draft,
            );
            marks.extend(uses.into_iter().chain(resets).map(|mark| draft.input(mark)));
            sets.push(draft.set(marks.into_iter().collect()));
            let is_closed =
                !test.within.is_empty() && test.within.iter().all(|it| runs.contains_key(it));
            Ended {
                test,
                sets,
                failed: test.failed
                    || trace.failed_outside
                    || around.iter().any(|it| it.run.failed),
                finished: trace.ended || is_closed,
                contexts: contexts.iter().map(|it| (it.name.into(), it.millis as f32)).collect(),
                setup_millis: around.iter().map(|it| it.run.millis).sum(),
            }
        };
        let tests = trace.tests.iter().zip(own).map(end).collect();

        let (searches, runs_without_tests) = Default::default();
        let mut jvm = Jvm { trace, common, tests, searches, runs_without_tests };
        for (class, &set) in &discoveries {
            jvm.searches.entry(ids::top_level(class)).or_default().push(set);
        }
        for &Surrounding { run, set, .. } in without_tests.values().flatten() {
            jvm.runs_without_tests.entry(ids::top_level(&run.name)).or_default().push((run, set));
        }
        jvm
    }
}
