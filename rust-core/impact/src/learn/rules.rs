//! What follows from each slot of a trace: its own inputs, and what else its user depends on.
//!
//! Work that is done once is seen in one scope only. An edge leads from everything that may rely
//! on such work to all that the work used, so a test's inputs are what its slots can reach.

use foldhash::{HashMap, HashSet};
use tsr_bytecode::{Class, FieldRef, Keeps, STORE, Step, Use, key_of};

use super::entered::{Entered, Resolved, methods_of};
use super::finalizers;
use super::library_reads::{LibraryReads, is_read_anew};
use super::own_files::relied_on;
use crate::ids;
use crate::input::{BY_NAME, CONTAINER, Input, Kind};
use crate::marks::{self, Change, Place};
use crate::program::{Program, internal};
use crate::settings;
use crate::trace::{Holder, LibraryId, Read, Reader, Slot, SlotId, Trace};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Node<'a> {
    Slot(SlotId),
    /// A class that is run, named or inspected.
    Type(&'a str),
    /// A field, by its declaring class, with whatever memos put into it.
    Field(&'a str, &'a str),
    /// Whatever extensions put into Jupiter's stores.
    Store,
    /// All that an application's container read, since it caches across its users.
    Container,
    /// All that a library ran and read in this JVM, since it may have kept any of it.
    Library(LibraryId),
    /// What it read of the project's class files, as a check of the architecture does.
    Scans(LibraryId),
    /// The stamps of the build that a container read.
    Stamps,
    /// What the framework reads of a test, by its id, even if it then doesn't run it.
    Test(&'a str),
}

#[derive(Default)]
pub struct Follows<'a> {
    pub inputs: Vec<Input>,
    pub nodes: Vec<Node<'a>>,
}

pub struct Rules<'a> {
    resolved: &'a Resolved<'a>,
    trace: &'a Trace,
    program: &'a Program<'a>,
    reads: &'a LibraryReads<'a>,
    /// The hash of today's date.
    day: u64,
    /// What ran while memos computed, by where they keep their results.
    memoised: HashMap<Node<'a>, Vec<&'a [SlotId]>>,
    /// The fields that hold state, by their class. Reflection may read any.
    stateful: HashMap<&'a str, Vec<&'a str>>,
    /// What the finalizer of a class covered, which counts for all who made one of its objects.
    finalized: HashMap<&'a str, Vec<SlotId>>,
}

impl<'a> Rules<'a> {
    pub fn new(resolved: &'a Resolved<'a>, reads: &'a LibraryReads<'a>, day: u64) -> Self {
        let Resolved { trace, program, .. } = *resolved;
        let (memoised, stateful) = Default::default();
        let finalized = finalizers::probes(trace, program);
        let mut rules =
            Rules { resolved, trace, program, reads, day, memoised, stateful, finalized };
        for ((class, member), slots) in &trace.memos {
            let memos = program.class(class).into_iter().flat_map(|class| &class.memos);
            for memo in memos.filter(|memo| memo.member == *member) {
                let keeper = match &memo.keeps {
                    Keeps::Value(field) | Keeps::Map(field) => rules.field(field),
                    Keeps::Store => Some(Node::Store),
                    Keeps::ClassValue => Some(Node::Type(class)),
                };
                keeper.into_iter().for_each(|it| rules.memoised.entry(it).or_default().push(slots));
            }
        }
        for slot in &trace.slots {
            let Slot::Changed { root, field, .. } = slot else { continue };
            for holder in [root, field] {
                if let Holder::Field(class, name) = holder {
                    rules.stateful.entry(class).or_default().push(name);
                }
            }
        }
        rules
    }

    pub fn follow(&self, node: Node<'a>) -> Follows<'a> {
        let mut follows = Follows::default();
        match node {
            Node::Slot(slot) => self.slot(slot, &mut follows),
            Node::Type(name) => self.class(name, &mut follows),
            Node::Field(class, name) => {
                follows.inputs.push(self.program.input(Kind::Field, class, name))
            }
            Node::Store => follows.inputs.push(marks::STORE.shares()),
            Node::Container => {
                follows.nodes.extend(self.reads.container.iter().copied().map(Node::Slot))
            }
            Node::Library(library) => self.library(library, &mut follows),
            Node::Scans(id) => follows.inputs.extend(self.read_by_library(id, true)),
            Node::Stamps => {
                follows.inputs.extend(self.trace.slots.iter().filter_map(|slot| match slot {
                    Slot::Read(read) => read.stamp.clone(),
                    _ => None,
                }))
            }
            Node::Test(id) => self.test(id, &mut follows),
        }
        self.scopes(self.memoised.get(&node).into_iter().flatten().copied(), &mut follows);
        follows
    }

    fn slot(&self, slot: SlotId, follows: &mut Follows<'a>) {
        let named = self.reads.named_by.get(&slot).into_iter().flatten();
        follows.nodes.extend(named.copied().map(Node::Slot));
        match &self.trace[slot] {
            Slot::Method { class, member: name } | Slot::Running { class, name } => {
                follows.nodes.push(Node::Type(class));
                let methods = self.resolved.methods(slot);
                for method in methods {
                    follows.inputs.push(self.program.input(
                        Kind::Method,
                        class,
                        &method.links.stable,
                    ));
                    self.named_in(*method, follows);
                }
                if methods.iter().any(Entered::is_constructor) {
                    let probes = self.finalized.get(class.as_str()).into_iter().flatten();
                    follows.nodes.extend(probes.copied().map(Node::Slot));
                }
                // A declaration may put a proxy around the bean.
                if methods.iter().any(|it| !it.is_constructor() && !it.is_static()) {
                    self.served_by(class, follows);
                }
                // What JaCoCo adds runs none of the class's code, but another agent may have moved
                // any code to a method of its own.
                if methods.is_empty()
                    && !name.starts_with("$jacoco")
                    && !name.starts_with("<clinit>")
                {
                    self.whole(class, follows);
                }
            }
            Slot::Probe(class, number) => follows.inputs.extend(self.program.probe(class, *number)),
            Slot::Library(library) => follows.nodes.extend(self.in_use(library)),
            Slot::Drivers(scheme) => follows.inputs.push(polling(scheme)),
            Slot::Type(name) => follows.nodes.push(Node::Type(name)),
            Slot::Context(name) => {
                follows.nodes.push(Node::Container);
                follows.inputs.extend([marks::CONTEXT.reads(Change::ANY), marks::CONTEXT.shares()]);
                let start = self.trace.contexts.get(name).map(Vec::as_slice);
                self.scopes(start, follows);
                follows.inputs.extend(self.rows_read_by_start(start.unwrap_or_default()));
            }
            Slot::Rows(rows) => {
                let own = rows.reads.iter().filter(|_| !rows.is_of_start);
                follows.inputs.extend(own.map(|table| Place::Named(table).reads(Change::ANY)));
                follows.inputs.push(Place::Named(&rows.database).shares());
            }
            Slot::Service { group, .. } => {
                let place = Place::Named(group);
                follows.inputs.extend([place.reads(Change::ANY), place.shares()]);
                self.scopes(self.trace.services.get(group).map(Vec::as_slice), follows);
            }
            Slot::Uses(words) => {
                follows.inputs.push(Place::Named(words).reads(Change::ANY));
                // Any context may have filled that database as it started.
                let fillers = self.trace.contexts.values().filter(|slots| slots.contains(&slot));
                let reads = fillers.flatten().filter(
                    |&&it| matches!(&self.trace[it], Slot::Read(read) if is_read_anew(read)),
                );
                follows.nodes.extend(reads.copied().map(Node::Slot));
            }
            Slot::Read(read) => self.read(read, follows),
            Slot::Bundle(name) => self.bundle_classes(name, follows),
            Slot::Write(_) | Slot::Changed { .. } | Slot::Restored(_) | Slot::Leaves { .. } => {}
        }
    }

    /// No test's rows reach a context through a table that it makes anew.
    fn rows_read_by_start(&self, start: &[SlotId]) -> Vec<Input> {
        let statements = || self.trace.rows_in(start);
        let emptied: HashSet<&String> = statements().flat_map(|it| &it.empties).collect();
        let read = statements().flat_map(|it| &it.reads).filter(|it| !emptied.contains(it));
        read.map(|table| Place::Named(table).reads(Change::ANY)).collect()
    }

    fn library(&self, id: LibraryId, follows: &mut Follows<'a>) {
        let library = &self.trace.libraries[id];
        follows
            .inputs
            .extend(library.is_watched.then(|| Place::Library(&library.id).reads(Change::ANY)));
        follows.inputs.push(library.entering());
        follows.nodes.push(Node::Scans(id));
        follows.nodes.extend(library.calls.iter().filter_map(|it| self.in_use(it)));
        follows.inputs.extend(self.read_by_library(id, false));
    }

    /// A driver that stood by counts only for those who [poll it](polling).
    fn in_use(&self, &id: &LibraryId) -> Option<Node<'a>> {
        (!self.trace.libraries[id].stands_by).then_some(Node::Library(id))
    }

    /// Without marks: who shares a file is told by the tests in which it was opened.
    fn read_by_library(&self, id: LibraryId, scans: bool) -> impl Iterator<Item = Input> {
        let is_scan = |read: &Read| {
            let lists_classes =
                read.inputs.iter().any(|it| it.kind == Kind::Listing && !it.member.is_empty());
            lists_classes || read.file_name.as_ref().is_some_and(|name| name.ends_with(".class"))
        };
        let reads = self.reads.by_library.get(&id).into_iter().flatten();
        reads.filter(move |read| is_scan(read) == scans).flat_map(|read| &read.inputs).cloned()
    }

    fn read(&self, read: &'a Read, follows: &mut Follows<'a>) {
        follows.inputs.extend(read.inputs.iter().cloned());
        follows.nodes.extend(read.reader.is_container().then_some(Node::Container));
        let place = |input: &'a Input| match input.kind {
            Kind::Property => Some(Place::Property(&input.name)),
            Kind::File if read.reader == Reader::Project => Some(Place::File(&input.name)),
            _ => None,
        };
        let written =
            read.written.map(|path| Place::File(&self.trace.written[path.0 as usize].name));
        let places = read.inputs.iter().filter_map(place).chain(written);
        follows.inputs.extend(places.map(|place| place.reads(Change::ANY)));
        let beginnings = read.inputs.iter().filter_map(settings::beginning_of);
        follows.inputs.extend(beginnings.map(|it| Place::Properties(&it).reads(Change::ANY)));
    }

    /// The JDK builds a bundle's class once, and gives it to all who ask for the bundle.
    fn bundle_classes(&self, base_name: &str, follows: &mut Follows<'a>) {
        let base = internal(base_name);
        let is_of_bundle = |class: &&String| {
            class.strip_prefix(&base).is_some_and(|rest| rest.is_empty() || rest.starts_with('_'))
        };
        self.trace.loaded.iter().filter(is_of_bundle).for_each(|class| self.whole(class, follows));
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
        let looked_up = self.trace.looked_up.get(name).into_iter().flatten();
        let parts = (looked_up.map(|method| format!("{method}{BY_NAME}")))
            .chain(reflection.by_container.then(|| CONTAINER.into()));
        let parts = Vec::from_iter(parts.filter(|_| !reflection.methods));
        if !parts.is_empty() {
            let input = |part: &String| self.program.input(Kind::Methods, name, part);
            follows.inputs.extend(parts.iter().map(input));
            self.types(&links.method_types, follows);
        }
        if let Some((package, _)) = name.rsplit_once('/') {
            follows.inputs.push(self.program.input(
                Kind::Header,
                &format!("{package}/package-info"),
                "",
            ));
        }
        // A container looks at the fields of every bean, but only to inject them.
        if reflection.fields && !self.is_bean(name) {
            for &field in self.stateful.get(name).into_iter().flatten() {
                follows.nodes.push(Node::Field(name, field));
                follows.inputs.push(Place::Field(&class.stable_name, field).reads(Change::ANY));
            }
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
            // A proxy may no longer fit a field that the bean is injected into.
            let injected =
                self.program.classes.links(&class.name).into_iter().flat_map(|it| &it.field_types);
            injected.for_each(|bean| self.served_by(bean, follows));
            let named = methods_of(self.program, &class.name).filter(|it| it.method.name == key);
            named.for_each(|it| self.types(&it.links.types, follows));
        }
    }

    fn served_by(&self, class: &str, follows: &mut Follows<'a>) {
        let serving = self.program.lineage(class).into_iter().filter(|it| it.served != 0);
        follows.inputs.extend(serving.map(|it| self.program.input(Kind::Served, &it.name, "")));
    }

    fn whole(&self, class: &str, follows: &mut Follows<'a>) {
        follows.inputs.push(self.program.input(Kind::Class, class, ""));
        methods_of(self.program, class).for_each(|method| self.named_in(method, follows));
    }

    fn named_in(&self, method: Entered<'a>, follows: &mut Follows<'a>) {
        let links = method.links;
        self.types(&links.types, follows);
        follows.nodes.extend(links.types.iter().any(|name| name == STORE).then_some(Node::Store));
        follows.nodes.extend(links.fields.iter().filter_map(|field| self.field(field)));
        // A proxy has fields of its own, which stay empty.
        for field in links.fields.iter().filter(|it| !it.is_static && it.owner != method.class.name)
        {
            self.served_by(&field.owner, follows);
        }
        follows.nodes.extend(self.may_use_stamp(method).then_some(Node::Stamps));
        follows.inputs.extend(links.depends_on_date.then(|| Input::new(Kind::Day, "", self.day)));
        follows.inputs.extend(links.steps.iter().filter_map(|step| self.read_by(method, step)));
        // Whoever has an enum's constant may have got it by its name.
        if !method.is_static() && method.class.supertypes.iter().any(|it| it == "java/lang/Enum") {
            let roots = self.trace.held.get(&method.class.name).into_iter().flatten();
            let own = roots
                .filter(|it| matches!(it, Holder::Field(class, _) if *class == method.class.name));
            let is_in_use = !method.is_constructor();
            follows.inputs.extend(
                own.filter(|_| is_in_use).map(|it| self.resolved.place(it).reads(Change::ANY)),
            );
        }
    }

    /// A bean that is given a stamp does nothing with it while it only stores it.
    fn may_use_stamp(&self, method: Entered<'a>) -> bool {
        let asks =
            |class: &str| self.program.classes.links(class).is_some_and(|it| it.asks_for_stamp);
        let stores = |step: &Step| matches!(step, Step::Field { field, how: Use::Assigns, .. } if !field.is_static);
        let only_stores = || method.is_constructor() && method.links.steps.iter().all(stores);
        (asks(&method.class.name) || method.links.fields.iter().any(|field| asks(&field.owner)))
            && !only_stores()
    }

    /// The mark for a step that can notice a change of shared state.
    fn read_by(&self, method: Entered<'a>, step: &'a Step) -> Option<Input> {
        let Step::Field { field, how, .. } = step else { return None };
        // No test can have changed the fields of a class or an object that is being made.
        let is_being_made = method.is_initialiser() || method.is_constructor() && !field.is_static;
        if is_being_made && field.owner == method.class.name {
            return None;
        }
        let notices = match how {
            Use::Assigns | Use::Counts => return None,
            _ if method.memoises_in(field) => Change::ANY - Change::MEMOISED,
            Use::Updates | Use::Empties => Change::ASSIGNED | Change::INITIALISED,
            Use::Reads => Change::ANY,
        };
        Some(self.resolved.state_in(field)?.reads(notices))
    }

    fn types(&self, names: &[String], follows: &mut Follows<'a>) {
        // Code may use a library's constant or annotation, and enter none of its methods.
        let node = |name: &String| match self.program.class(name) {
            Some(class) => Some(Node::Type(&class.name)),
            None => self.trace.libraries.of_class(name).map(Node::Library),
        };
        follows.nodes.extend(names.iter().filter_map(node));
    }

    fn scopes(&self, scopes: impl IntoIterator<Item = &'a [SlotId]>, follows: &mut Follows<'a>) {
        let slots = scopes.into_iter().flat_map(|slots| relied_on(self.trace, slots));
        follows.nodes.extend(slots.map(Node::Slot));
    }

    fn field(&self, field: &'a FieldRef) -> Option<Node<'a>> {
        Some(Node::Field(&self.program.declaring(field)?.0.name, &field.name))
    }

    fn is_bean(&self, class: &str) -> bool {
        self.trace.held.get(class).is_some_and(|roots| roots.contains(&Holder::Context))
    }

    /// In such a class a framework looks for tests and fixtures. In others, it may be for anything.
    fn is_test_support(&self, class: &Class) -> bool {
        self.program.is_test_class(&class.name) || class.methods.iter().any(|it| it.test.is_some())
    }
}

/// The input that stands for the drivers that declined a URL.
pub fn polling(scheme: &str) -> Input {
    Input::new(Kind::Enters, "", 0).with_member(scheme)
}
