//! What follows from each slot of a trace: its own inputs, and what else its user depends on.
//!
//! Work that is done once is seen in one scope only. An edge leads from everything that may rely
//! on such work to all that the work used, so a test's inputs are what its slots can reach.

use foldhash::HashMap;
use roaring::RoaringBitmap;
use tsr_bytecode::{Class, FieldRef, MethodLinks, STORE, key_of};

use super::caches::Caches;
use super::scratch::{relied_on, written_by};
use super::setters::Setters;
use crate::ids;
use crate::input::{Input, Kind};
use crate::ledger::{Draft, compressed};
use crate::program::{Program, internal};
use crate::trace::{Reader, Slot, Trace};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Node<'a> {
    Slot(u32),
    /// A class that is run, named or inspected.
    Type(&'a str),
    /// A field, by its declaring class, with whatever was put into it.
    Field(&'a str, &'a str),
    /// Whatever extensions put into Jupiter's stores.
    Store,
    /// Whatever changed a path or a system property.
    Written(u32),
    /// All that Spring read, since it caches across its users.
    Spring,
    /// What the framework reads of a test, by its id, even if it then doesn't run it.
    Test(&'a str),
}

#[derive(Default)]
struct Links {
    inputs: Vec<u32>,
    edges: Vec<u32>,
}

pub struct Graph<'a> {
    trace: &'a Trace,
    numbers: HashMap<Node<'a>, u32>,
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
    pub fn of(
        trace: &'a Trace,
        program: &'a Program<'a>,
        caches: &Caches,
        skipped: &Setters,
        draft: &mut Draft,
    ) -> Self {
        let mut graph =
            Graph { trace, numbers: HashMap::default(), nodes: Vec::new(), links: Vec::new() };
        // Slots come first, so that each has its own number.
        let slots = (0..trace.slots.len() as u32).map(Node::Slot);
        for node in slots.chain(trace.tests.iter().map(|test| Node::Test(&test.id))) {
            graph.number(node);
        }
        let rules = Rules::new(trace, program, caches, skipped);
        while let Some(&node) = graph.nodes.get(graph.links.len()) {
            let Follows { inputs, nodes } = rules.follow(node);
            let inputs = inputs.into_iter().map(|input| draft.input(input)).collect();
            let edges = nodes.into_iter().map(|node| graph.number(node)).collect();
            graph.links.push(Links { inputs, edges });
        }
        graph
    }

    pub fn find(&self, node: Node<'a>) -> Option<u32> {
        self.numbers.get(&node).copied()
    }

    /// The inputs of some scopes, and of further nodes.
    pub fn inputs<'s>(
        &self,
        scopes: impl IntoIterator<Item = &'s [u32]>,
        more: Option<u32>,
        visits: &mut Visits,
    ) -> RoaringBitmap {
        visits.marks.resize(self.links.len(), 0);
        visits.search += 1;
        let mut pending: Vec<u32> =
            scopes.into_iter().flat_map(|slots| relied_on(self.trace, slots)).chain(more).collect();
        let mut inputs = Vec::new();
        while let Some(node) = pending.pop() {
            if std::mem::replace(&mut visits.marks[node as usize], visits.search) != visits.search {
                let links = &self.links[node as usize];
                inputs.extend(&links.inputs);
                pending.extend(
                    links.edges.iter().filter(|&&to| visits.marks[to as usize] != visits.search),
                );
            }
        }
        compressed(inputs)
    }

    fn number(&mut self, node: Node<'a>) -> u32 {
        *self.numbers.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            self.nodes.len() as u32 - 1
        })
    }
}

#[derive(Default)]
struct Follows<'a> {
    inputs: Vec<Input>,
    nodes: Vec<Node<'a>>,
}

struct Rules<'a, 'c> {
    trace: &'a Trace,
    program: &'a Program<'a>,
    caches: &'c Caches,
    skipped: &'c Setters<'c>,
    /// The scopes that filled each static field.
    fillers: HashMap<Node<'a>, Vec<&'a [u32]>>,
    /// Those fields, by their class.
    filled: HashMap<&'a str, Vec<Node<'a>>>,
    writers: HashMap<u32, Vec<&'a [u32]>>,
}

impl<'a, 'c> Rules<'a, 'c> {
    fn new(
        trace: &'a Trace,
        program: &'a Program<'a>,
        caches: &'c Caches,
        skipped: &'c Setters<'c>,
    ) -> Self {
        let (fillers, filled, writers) = Default::default();
        let mut rules = Rules { trace, program, caches, skipped, fillers, filled, writers };
        for ((class, member), slots) in &trace.fills {
            let fills = program.class(class).into_iter().flat_map(|class| &class.fills);
            for field in fills.filter(|fill| fill.member == *member).flat_map(|fill| &fill.fields) {
                for field in rules.filled(field) {
                    if let Node::Field(class, _) = field {
                        rules.filled.entry(class).or_default().push(field);
                    }
                    rules.fillers.entry(field).or_default().push(slots);
                }
            }
        }
        for slots in trace.scopes() {
            written_by(trace, slots)
                .for_each(|path| rules.writers.entry(path).or_default().push(slots));
        }
        rules
    }

    fn follow(&self, node: Node<'a>) -> Follows<'a> {
        let mut follows = Follows::default();
        match node {
            Node::Slot(slot) => self.slot(slot, &mut follows),
            Node::Type(name) => self.class(name, &mut follows),
            Node::Field(class, name) => {
                follows.inputs.push(self.program.input(Kind::Field, class, name));
                self.scopes(self.fillers.get(&node).into_iter().flatten().copied(), &mut follows);
            }
            Node::Store => {
                self.scopes(self.fillers.get(&node).into_iter().flatten().copied(), &mut follows);
            }
            Node::Written(path) => {
                self.scopes(self.writers.get(&path).into_iter().flatten().copied(), &mut follows);
            }
            Node::Spring => {
                follows.nodes.extend(self.caches.spring.iter().copied().map(Node::Slot))
            }
            Node::Test(id) => self.test(id, &mut follows),
        }
        follows
    }

    fn slot(&self, slot: u32, follows: &mut Follows<'a>) {
        let named = self.caches.named_by.get(&slot).into_iter().flatten();
        follows.nodes.extend(named.copied().map(Node::Slot));
        match &self.trace.slots[slot as usize] {
            Slot::Method { class, member } => self.method(class, member, follows),
            Slot::Probe(class, number) => follows.inputs.extend(self.program.probe(class, *number)),
            Slot::Type(name) => follows.nodes.push(Node::Type(name)),
            Slot::Context(name) => {
                follows.nodes.push(Node::Spring);
                self.scopes(self.trace.contexts.get(name).map(Vec::as_slice), follows);
            }
            Slot::Read(read) => {
                follows.inputs.extend(read.inputs.iter().cloned());
                let own = read.inputs.iter().filter(|_| read.reader == Reader::Project);
                let properties = own.filter(|input| input.kind == Kind::Property);
                let lent = properties.filter_map(|it| self.skipped.get(it.name.as_str())).flatten();
                follows.inputs.extend(lent.map(|&input| input.clone()));
                follows.nodes.extend(read.written.map(Node::Written));
                follows.nodes.extend((read.reader == Reader::Spring).then_some(Node::Spring));
            }
            Slot::Bundle(name) => self.bundle_classes(name, follows),
            Slot::Write(_) => {}
        }
    }

    /// The JDK builds a bundle's class once, and gives it to all who ask for the bundle.
    fn bundle_classes(&self, base_name: &str, follows: &mut Follows<'a>) {
        let base = internal(base_name);
        let is_of_bundle = |class: &&String| {
            class.strip_prefix(&base).is_some_and(|rest| rest.is_empty() || rest.starts_with('_'))
        };
        self.trace.loaded.iter().filter(is_of_bundle).for_each(|class| self.whole(class, follows));
    }

    fn method(&self, class: &'a str, member: &str, follows: &mut Follows<'a>) {
        follows.nodes.push(Node::Type(class));
        match self.methods(class).iter().find(|method| method.member == member) {
            Some(method) => {
                follows.inputs.push(self.program.input(Kind::Method, class, &method.stable));
                self.named_in(method, follows);
            }
            // What JaCoCo adds runs none of the class's code.
            None if member.starts_with("$jacoco") || member.starts_with("<clinit>") => {}
            // Another agent may have moved any code there.
            None => self.whole(class, follows),
        }
    }

    fn class(&self, name: &'a str, follows: &mut Follows<'a>) {
        let (Some(class), Some(links)) =
            (self.program.class(name), self.program.classes.links(name))
        else {
            return;
        };
        let mut reflection = self.trace.reflected.get(name).copied().unwrap_or_default();
        if reflection.searched && !self.is_test_support(class) {
            (reflection.fields, reflection.methods) = (true, true);
        }
        let seen = [
            (Kind::Header, true, &links.header_types),
            (Kind::Dispatch, true, &class.supertypes),
            (Kind::Fixture, reflection.searched, &Vec::new()),
            (Kind::Fields, reflection.fields, &links.field_types),
            (Kind::Methods, reflection.methods, &links.method_types),
        ];
        for (kind, _, named) in seen.into_iter().filter(|(_, is_seen, _)| *is_seen) {
            follows.inputs.push(self.program.input(kind, name, ""));
            self.types(named, follows);
        }
        if let Some((package, _)) = name.rsplit_once('/') {
            follows.inputs.push(self.program.input(
                Kind::Header,
                &format!("{package}/package-info"),
                "",
            ));
        }
        if reflection.fields {
            follows.nodes.extend(self.filled.get(name).into_iter().flatten());
        }
        self.scopes(self.trace.initialisers.get(name).map(Vec::as_slice), follows);
        if self.trace.unprobed.contains(name) {
            self.whole(name, follows);
        }
    }

    fn test(&self, id: &str, follows: &mut Follows<'a>) {
        let (class, name) = (internal(ids::class_of(id)), ids::method_of(id));
        follows.inputs.push(self.program.input(Kind::Test, &class, name));
        let key = key_of(name);
        for class in ids::with_enclosing(&class).flat_map(|class| self.program.lineage_at(class)) {
            follows.inputs.push(self.program.input(Kind::Fixture, &class.name, ""));
            follows.nodes.push(Node::Type(&class.name));
            let methods = class.methods.iter().zip(self.methods(&class.name));
            methods
                .filter(|(method, _)| method.name == key)
                .for_each(|(_, it)| self.types(&it.types, follows));
        }
    }

    fn whole(&self, class: &str, follows: &mut Follows<'a>) {
        follows.inputs.push(self.program.input(Kind::Class, class, ""));
        self.methods(class).iter().for_each(|method| self.named_in(method, follows));
    }

    fn named_in(&self, method: &'a MethodLinks, follows: &mut Follows<'a>) {
        self.types(&method.types, follows);
        follows.nodes.extend(method.types.iter().any(|name| name == STORE).then_some(Node::Store));
        follows.nodes.extend(method.fields.iter().filter_map(|field| self.field(field)));
    }

    fn types(&self, names: &[String], follows: &mut Follows<'a>) {
        let classes = names.iter().filter_map(|name| self.program.class(name));
        follows.nodes.extend(classes.map(|class| Node::Type(&class.name)));
    }

    fn scopes(&self, scopes: impl IntoIterator<Item = &'a [u32]>, follows: &mut Follows<'a>) {
        let slots = scopes.into_iter().flat_map(|slots| relied_on(self.trace, slots));
        follows.nodes.extend(slots.map(Node::Slot));
    }

    /// What a fill names: a field, or a getter of some.
    fn filled(&self, named: &'a FieldRef) -> Vec<Node<'a>> {
        if named.owner == STORE {
            return vec![Node::Store];
        }
        let is_getter = |method: &&MethodLinks| {
            method.member.strip_prefix(&named.name).is_some_and(|rest| rest.starts_with("()"))
        };
        let getters = self.methods(&named.owner).iter().filter(is_getter);
        let given = getters.flat_map(|getter| &getter.fields).filter(|field| field.is_static);
        given.chain([named]).filter_map(|field| self.field(field)).collect()
    }

    fn field(&self, field: &'a FieldRef) -> Option<Node<'a>> {
        let (lineage, key) = (self.program.lineage(&field.owner), key_of(&field.name));
        let declaring = lineage.into_iter().find(|class| class.field(key).is_some())?;
        Some(Node::Field(&declaring.name, &field.name))
    }

    fn methods(&self, class: &str) -> &'a [MethodLinks] {
        self.program.classes.links(class).map_or(&[], |links| &links.methods)
    }

    /// In such a class a framework looks for tests and fixtures. In others, it may be for anything.
    fn is_test_support(&self, class: &Class) -> bool {
        self.program.is_test_class(&class.name) || class.methods.iter().any(|it| it.test.is_some())
    }
}
