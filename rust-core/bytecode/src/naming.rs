//! Gives stable names to the classes and methods that compilers number.
//!
//! A name that moves to other code only costs a rerun, since that code hashes differently. So the
//! rules need not be perfect, but no two things may share a name. Each name holds a `;`, which no
//! real one can.

use foldhash::{HashMap, HashSet};

use crate::Hash;
use crate::access::{PRIVATE, STATIC, SYNTHETIC};
use crate::constants::Constants;
use crate::file::{ClassFile, Constant, MAX_DEPTH, Member, Reference, contains};
use crate::instructions::INVOKEDYNAMIC;
use crate::names::Names;
use crate::switches::SwitchMaps;
use crate::unit::Unit;
use crate::{code, signature};

/// `units` are in the order of their numbers.
pub fn names_of<'a>(units: &[&Unit<'a>]) -> Names<'a> {
    let mut namer = Namer::default();
    let mut ordinals = HashMap::default();
    let classes: Vec<_> = units.iter().map(|unit| unit.file.name).collect();
    let mut lambdas = Vec::new();
    for unit in units {
        namer.place_class(&unit.file, &mut ordinals);
        namer.place_lambdas(unit, &mut lambdas);
    }
    classes.into_iter().for_each(|class| namer.name_class(class, 0));
    lambdas.into_iter().for_each(|lambda| namer.name_lambda(lambda, 0));
    units.iter().for_each(|unit| namer.name_constructors(&unit.file));
    units.iter().for_each(|unit| namer.name_accessors(unit));
    namer.names
}

/// Where a class is declared.
enum Place<'a> {
    Member { outer: &'a [u8], simple: &'a [u8] },
    Local { method: Reference<'a>, label: &'a [u8], ordinal: u32 },
}

/// A place is removed when its naming starts, so a cycle in a damaged file ends.
#[derive(Default)]
struct Namer<'a> {
    names: Names<'a>,
    classes: HashMap<&'a [u8], Place<'a>>,
    /// The method that makes each lambda, and its ordinal there.
    lambdas: HashMap<Reference<'a>, (Reference<'a>, u32)>,
    taken: HashSet<(&'a [u8], Vec<u8>)>,
}

impl<'a> Namer<'a> {
    fn place_class(
        &mut self,
        file: &ClassFile<'a>,
        ordinals: &mut HashMap<(Reference<'a>, &'a [u8]), u32>,
    ) {
        if !file.name.contains(&b'$') {
            return;
        }
        let row = file.inner_classes().into_iter().find(|row| row.name == file.name);
        let (outer, simple) = row.map(|row| (row.outer, row.simple)).unwrap_or_default();
        if let Some(method) = file.enclosing_method() {
            let is_helper = file.access & SYNTHETIC != 0 && simple.is_empty();
            let label = if is_helper { b"synthetic" } else { without_number(simple) };
            let ordinal = ordinals.entry((method, label)).or_default();
            *ordinal += 1;
            self.classes.insert(file.name, Place::Local { method, label, ordinal: *ordinal });
        } else if !outer.is_empty() {
            self.classes.insert(file.name, Place::Member { outer, simple });
        }
    }

    fn place_lambdas(&mut self, unit: &Unit<'a>, placed: &mut Vec<Reference<'a>>) {
        let file = &unit.file;
        let lambdas = file.methods.iter().filter(|method| is_lambda(method));
        let mut open: HashSet<_> = lambdas.map(|method| file.reference_to(method)).collect();
        for (maker, code) in unit.methods().filter(|(m, _)| m.name != b"$deserializeLambda$") {
            if open.is_empty() {
                return;
            }
            let mut ordinal = 0;
            let mut place = |lambda| {
                if open.remove(&lambda) {
                    ordinal += 1;
                    self.lambdas.insert(lambda, (file.reference_to(maker), ordinal));
                    placed.push(lambda);
                }
            };
            for instruction in &code.instructions {
                if instruction.is_call() {
                    place(file.reference(instruction.index()));
                } else if instruction.op == INVOKEDYNAMIC
                    && let Constant::Dynamic { bootstrap, .. } = file.constant(instruction.index())
                {
                    for argument in file.bootstrap(bootstrap).skip(1) {
                        if let Constant::Handle { member, .. } = file.constant(argument) {
                            place(file.reference(member));
                        }
                    }
                }
            }
        }
    }

    fn name_class(&mut self, class: &'a [u8], depth: u32) {
        let Some(place) = self.classes.remove(class).filter(|_| depth < MAX_DEPTH) else { return };
        let name = match place {
            Place::Member { outer, simple } => {
                self.name_class(outer, depth + 1);
                let Some(outer) = self.names.classes.get(outer) else { return };
                [outer, &b"$"[..], simple].concat()
            }
            Place::Local { method, label, ordinal } => {
                self.name_class(method.owner, depth + 1);
                let site = self.site(method, depth + 1);
                let (outer, ordinal) = (self.names.class(method.owner), format!(";{ordinal}"));
                [&outer, &b"$;"[..], &site, b";", label, ordinal.as_bytes()].concat()
            }
        };
        let name = self.unique(b"", name);
        self.names.classes.insert(class, name);
    }

    fn name_lambda(&mut self, lambda: Reference<'a>, depth: u32) {
        if let Some((maker, ordinal)) = self.lambdas.remove(&lambda).filter(|_| depth < MAX_DEPTH) {
            let (site, ordinal) = (self.site(maker, depth + 1), format!(";{ordinal}"));
            let name = [&b"lambda;"[..], &site, ordinal.as_bytes()].concat();
            let name = self.unique(lambda.owner, name);
            self.names.methods.insert(lambda, name);
        }
    }

    /// A short stable name for a method that holds a class or a lambda.
    fn site(&mut self, method: Reference<'a>, depth: u32) -> Vec<u8> {
        self.name_lambda(method, depth);
        if let Some(name) = self.names.methods.get(&method) {
            return name.clone();
        }
        signature::each_class(method.descriptor, |mention| {
            self.name_class(&method.descriptor[mention.range], depth)
        });
        let overload = Hash::default().bytes(&self.names.signature(method.descriptor)).0 as u32;
        [method.name, format!(";{overload:08x}").as_bytes()].concat()
    }

    /// Before Java 11, a private constructor is reached through one with a further parameter,
    /// whose type is whichever anonymous class came first.
    fn name_constructors(&mut self, file: &ClassFile<'a>) {
        for method in file.methods.iter().filter(|m| m.is(SYNTHETIC) && m.name == b"<init>") {
            let Some(last) = signature::parameters(method.descriptor).last() else { continue };
            if signature::class(last).is_some_and(|tag| self.names.classes.contains_key(tag))
                && let Some(rest) = method.descriptor.strip_suffix(b")V")
                && let Some(others) = rest.strip_suffix(last)
            {
                let descriptor = [&self.names.signature(others), &b";)V"[..]].concat();
                let descriptor = self.unique(file.name, descriptor);
                self.names.constructors.insert(file.reference_to(method), descriptor);
            }
        }
    }

    fn name_accessors(&mut self, unit: &Unit<'a>) {
        let mut accessors = unit.methods().filter(|(method, _)| is_accessor(method)).peekable();
        if accessors.peek().is_none() {
            return;
        }
        let constants = Constants::new(&unit.file, &self.names);
        let named: Vec<_> = accessors
            .map(|(method, body)| {
                let body = code::hash(body, &constants, &SwitchMaps::default());
                let hash = body.bytes(&self.names.signature(method.descriptor)).0;
                (unit.file.reference_to(method), format!("access;{hash:016x}"))
            })
            .collect();
        for (accessor, name) in named {
            let name = self.unique(accessor.owner, name.into());
            self.names.methods.insert(accessor, name);
        }
    }

    fn unique(&mut self, scope: &'a [u8], mut name: Vec<u8>) -> Vec<u8> {
        while !self.taken.insert((scope, name.clone())) {
            name.push(b';');
        }
        name
    }
}

/// A local class's simple name, but for the number of a Groovy closure or an anonymous class.
pub fn without_number(simple: &[u8]) -> &[u8] {
    let digits = simple.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    let stem = &simple[..simple.len() - digits];
    if stem.is_empty() || stem.ends_with(b"_closure") { stem } else { simple }
}

fn is_lambda(method: &Member) -> bool {
    let name = method.name;
    let is_kotlin_bridge = || name.starts_with(b"accessor$") && contains(name, b"$lambda");
    method.is(SYNTHETIC)
        && (name.starts_with(b"lambda$") || name.starts_with(b"$anonfun$") || is_kotlin_bridge())
        || method.is(PRIVATE) && (contains(name, b"$lambda$") || contains(name, b"$lambda-"))
}

fn is_accessor(method: &Member) -> bool {
    let number = method.name.strip_prefix(b"access$");
    method.is(STATIC | SYNTHETIC) && number.is_some_and(|n| n.iter().all(u8::is_ascii_digit))
}
