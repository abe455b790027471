//! Sorts the parts of a class file into the hashes of a [`Class`].

use crate::access::{ABSTRACT, ANNOTATION, FINAL, INTERFACE, STATIC, SYNTHETIC};
use crate::attributes::{self, Annotation, VISIBLE};
use crate::constants::Constants;
use crate::family::Family;
use crate::file::{Member, is_value, text};
use crate::instructions::{Code, INVOKESTATIC};
use crate::model::sorted;
use crate::state::{memos, reach};
use crate::unit::Unit;
use crate::{
    Class, Field, Hash, Method, Route, code, containers, frameworks, jacoco, key_of, naming,
    served, signature,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Project,
    /// Spares the search for shared state and for JaCoCo's probes.
    Library,
}

pub fn class<'a>(family: &Family<'a>, unit: &Unit<'a>, purpose: Purpose) -> Class {
    let file = &unit.file;
    let mut digest = Digest {
        family,
        constants: Constants::new(file, &family.names),
        class: Class {
            name: text(file.name).into(),
            stable_name: text(&family.names.class(file.name)).into(),
            supertypes: file.supertypes.iter().map(|name| text(name).into()).collect(),
            is_concrete: file.access & (ABSTRACT | INTERFACE) == 0,
            has_instance_fields: file.fields.iter().any(|field| !field.is(STATIC)),
            methods: Vec::with_capacity(file.methods.len()),
            fields: Vec::with_capacity(file.fields.len()),
            memos: if purpose == Purpose::Project { memos::of(unit) } else { Vec::new() },
            static_owners: if purpose == Purpose::Project {
                static_owners(unit)
            } else {
                Vec::new()
            },
            has_static_state: file
                .fields
                .iter()
                .any(|it| it.is(STATIC) && !(it.is(FINAL) && is_value(it.descriptor))),
            ..Class::default()
        },
        header: Hash(1),
        fixture: Hash(2),
        fields: Hash(3),
        methods: Hash(4),
        rest: Hash(5),
        unreflected: Hash(6),
    };
    digest.add_header();
    digest.add_fields();
    digest.class.beside_methods = digest.methods.0;
    digest.class.container_methods = digest.methods.0;
    digest.add_methods(unit, purpose);
    digest.class.scanned = digest.scanned();
    digest.class.is_unmarked = containers::is_unmarked(file, family);
    let Digest { class, header, fixture, fields, methods, rest, unreflected, .. } = digest;
    Class {
        header: header.0,
        fixture: fixture.0,
        fields_hash: fields.0,
        methods_hash: methods.0,
        unreflected: unreflected.0,
        whole: rest.word(header).word(fields).0,
        ..class
    }
}

fn static_owners(unit: &Unit) -> Vec<String> {
    let owners = unit.methods().flat_map(|(_, code)| reach::static_owners(&unit.file, code));
    sorted(owners.collect()).into_iter().map(|owner| text(owner).into()).collect()
}

struct Digest<'f, 'a> {
    family: &'f Family<'a>,
    constants: Constants<'f, 'a>,
    class: Class,
    header: Hash,
    fixture: Hash,
    fields: Hash,
    methods: Hash,
    /// What `whole` holds besides the header and the fields.
    rest: Hash,
    unreflected: Hash,
}

/// The attributes of a member.
#[derive(Default)]
struct Declared {
    visible: Hash,
    /// The visible ones that count as its behaviour: annotations, or a constant value.
    behaviour: Hash,
    invisible: Hash,
}

impl<'a> Digest<'_, 'a> {
    fn add_header(&mut self) {
        let (constants, file) = (&self.constants, self.constants.file);
        self.header = constants.class(file.name).word(file.version).word(file.access);
        file.supertypes.iter().for_each(|name| self.header.push(constants.class(name)));
        if let Some(method) = file.enclosing_method() {
            self.header.push(constants.method(method));
        }
        for row in file.inner_classes() {
            if row.name == file.name {
                let outer = constants.class(row.outer);
                self.header.push(outer.word(row.access).bytes(naming::without_number(row.simple)));
            } else if row.outer == file.name {
                self.methods.push(constants.class(row.name).word(row.access));
            }
        }
        let mut members = Hash::default();
        attributes::kotlin_metadata(file, &mut |part| constants.add(&mut members, part));
        for (name, content) in file.each(file.attributes) {
            match name {
                b"SourceFile" | b"SourceDebugExtension" | b"BootstrapMethods" => {}
                // These say no more than the headers of this class and its family.
                b"InnerClasses" | b"EnclosingMethod" | b"NestMembers" => {}
                b"Record" => members.push(constants.attribute(name, content)),
                _ if attributes::is_visible(name) => {
                    self.header.plus(constants.attribute(name, content))
                }
                _ => {
                    let attribute = constants.attribute(name, content);
                    self.rest.plus(attribute);
                    self.unreflected.plus(attribute);
                }
            }
        }
        self.fields.push(members);
        self.methods.push(members);
        self.rest.push(self.methods);
    }

    fn add_unreflected(&mut self, key: u64, declared: &Declared) {
        if declared.invisible.0 != 0 {
            self.unreflected.plus(Hash(key).word(declared.invisible));
        }
    }

    /// A scanner picks a class by its header. It loads what it picks, so the members of a plain class
    /// count where they are reflected on.
    fn scanned(&self) -> u64 {
        let file = self.constants.file;
        let annotations = attributes::annotations(file, file.attributes);
        let has_tests =
            self.class.methods.iter().any(|it| it.test.as_ref().is_some_and(|it| !it.junit3));
        let is_dependent = file.enclosing_method().is_some() || file.access & SYNTHETIC != 0;
        if (has_tests || is_dependent) && annotations.iter().all(containers::is_of_tests) {
            return 0;
        }
        let header = self.header.word(self.unreflected).word(has_tests);
        let is_plain = annotations.is_empty() && file.access & INTERFACE == 0;
        if is_plain {
            header.0
        } else {
            header.word(self.fields).word(self.class.container_methods).0
        }
    }

    fn declared(&self, member: &Member<'a>) -> Declared {
        let mut declared = Declared::default();
        for (name, content) in self.constants.file.each(member.attributes) {
            if name == b"Code" {
                continue;
            }
            let hash = self.constants.attribute(name, content);
            match attributes::is_visible(name) {
                true => declared.visible.plus(hash),
                false => declared.invisible.plus(hash),
            }
            let is_behaviour = match member.descriptor {
                [b'(', ..] => matches!(name, VISIBLE | b"RuntimeVisibleParameterAnnotations"),
                _ => name == b"ConstantValue",
            };
            if is_behaviour {
                declared.behaviour.plus(hash);
            }
        }
        declared
    }

    fn add_fields(&mut self) {
        let file = self.constants.file;
        for field in &file.fields {
            let key = key_of(&text(field.name));
            let declared = self.declared(field);
            let shape = Hash(key).word(field.access);
            let shape = shape.bytes(&self.family.names.signature(field.descriptor));
            let declaration = shape.word(declared.visible);
            self.fields.push(declaration);
            self.rest.push(declared.invisible);
            self.add_unreflected(key, &declared);
            if !attributes::annotations(file, field.attributes).is_empty() {
                self.fixture.push(declaration);
                self.class.may_hold_tests = true;
            }
            let hash = shape.word(declared.behaviour).0;
            self.class.fields.push(Field { key, access: field.access, hash });
        }
    }

    fn add_methods(&mut self, unit: &Unit<'a>, purpose: Purpose) {
        let file = self.constants.file;
        let on_class = attributes::annotations(file, file.attributes);
        self.class.may_hold_tests |= !on_class.is_empty();
        self.class.is_suite = on_class.iter().any(|found| frameworks::marks_suite(file, found));
        if on_class.iter().any(frameworks::is_suite_wide) {
            self.class.suite_wide = self.header.0;
        }
        // Nothing tells the users of a library's bean apart.
        let server = served::Server::of(file, &on_class).filter(|_| purpose == Purpose::Project);
        self.class.served = server.is_some().into();
        let call_sites = self.groovy_call_sites(unit);
        // The order of what a compiler adds follows its numbering.
        let (mut added, mut added_whole) = (Hash::default(), Hash::default());
        let mut stable = Vec::new();
        for (method, code) in unit.methods() {
            let (name, descriptor) = self.family.names.method(file.reference_to(method));
            stable.clear();
            stable.extend_from_slice(name);
            stable.extend_from_slice(&descriptor);
            let key = key_of(&text(&stable));
            let declared = self.declared(method);
            let declaration = Hash(key).word(method.access).word(declared.visible);
            let body = self.body(method, code, call_sites);
            let seen = declaration.word(self.parameter_names(method, code));
            let whole = declaration.word(body).word(declared.invisible);
            self.add_unreflected(key, &declared);
            if method.is(SYNTHETIC) || name != method.name {
                added.plus(declaration);
                added_whole.plus(whole);
            } else {
                self.methods.push(seen);
                self.rest.push(whole);
            }
            if file.access & ANNOTATION != 0 && method.is(ABSTRACT) {
                self.header.push(declaration);
            }
            let on_method = attributes::annotations(file, method.attributes);
            let role = frameworks::role(file, &on_class, method, &on_method);
            let is_test = role.test.as_ref().is_some_and(|it| !it.junit3);

            let is_seen = !containers::passes_over(method, &on_method, is_test);
            if is_seen && server.is_some_and(|it| it.serves(method, &on_method)) {
                self.add_served(seen, &on_class, &on_method);
            } else if is_seen {
                self.class.container_methods = Hash(self.class.container_methods).word(seen).0;
            }
            if role.is_fixture {
                self.fixture.push(declaration);
            }
            if on_method.iter().any(frameworks::is_suite_wide) {
                self.class.suite_wide = declaration.word(self.class.suite_wide).word(self.header).0;
            }
            self.class.is_suite |= role.runs_classes;
            self.class.may_hold_tests |=
                !on_method.is_empty() || role.runs_classes || method.name.starts_with(b"test");
            let (probes, probe_places) = if purpose == Purpose::Project {
                jacoco::probes(file, method, code)
            } else {
                (0, 0)
            };
            self.class.methods.push(Method {
                key,
                name: key_of(&text(name)),
                access: method.access,
                hash: body.word(method.access).word(declared.behaviour).0,
                declaration: seen.0,
                test: role.test,
                probes,
                probe_places,
            });
        }
        self.methods.push(added);
        self.rest.push(added_whole);
    }

    fn add_served(
        &mut self,
        declaration: Hash,
        on_class: &[Annotation<'a>],
        on_method: &[Annotation<'a>],
    ) {
        let file = self.constants.file;
        let hash = declaration.bytes(file.name).0;
        self.class.served = self.class.served.wrapping_add(hash);
        let class_words = match &served::routes(file, on_class)[..] {
            [only] => only.clone(),
            _ => Vec::new(),
        };
        let route = |words| Route { words, class_words: class_words.clone(), hash };
        self.class.routes.extend(served::routes(file, on_method).into_iter().map(route));
    }

    fn body(&self, method: &Member, code: &Code, call_sites: Option<Hash>) -> Hash {
        let (file, maps) = (self.constants.file, &self.family.switch_maps);
        if method.name == b"<clinit>" && maps.cover(file.name) {
            return Hash::default();
        }
        let body = code::hash(code, &self.constants, maps);
        let uses_call_sites = || {
            let mut calls = code.instructions.iter().filter(|call| call.op == INVOKESTATIC);
            calls.any(|call| file.reference(call.index()).name == b"$getCallSiteArray")
        };
        call_sites.filter(|_| uses_call_sites()).map_or(body, |names| body.word(names))
    }

    /// Without `invokedynamic`, Groovy calls by number, and lists the names in methods that run
    /// once. They are thus part of each caller.
    fn groovy_call_sites(&self, unit: &Unit<'a>) -> Option<Hash> {
        let lists = unit.methods().filter(|(m, _)| m.name.starts_with(b"$createCallSiteArray"));
        let maps = &self.family.switch_maps;
        lists.map(|(_, code)| code::hash(code, &self.constants, maps)).reduce(Hash::word)
    }

    /// From the debug table, where Spring and others read them.
    fn parameter_names(&self, method: &Member, code: &Code<'a>) -> Hash {
        let file = self.constants.file;
        let mut names = Hash::default();
        let Some(mut table) = file.attribute(code.attributes, b"LocalVariableTable") else {
            return names;
        };
        let first = usize::from(!method.is(STATIC));
        let count: usize = signature::parameters(method.descriptor).map(signature::slots).sum();
        table.each(|row| {
            let [start, _, name, _, slot] = [(); 5].map(|()| row.u16());
            if start == 0 && (first..first + count).contains(&slot.into()) {
                names.plus(Hash(slot.into()).bytes(file.utf8(name)));
            }
        });
        names
    }
}
