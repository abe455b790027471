//! Lists the classes, fields and strings that a class names.

use foldhash::HashSet;

use crate::attributes::{self, Part};
use crate::family::Family;
use crate::file::{Attributes, ClassFile, Constant, Member, field_ref, text};
use crate::instructions::{Code, GETSTATIC, PUTSTATIC};
use crate::model::sorted;
use crate::state::{reach, steps};
use crate::unit::Unit;
use crate::{FieldRef, Links, MethodLinks, clock, frameworks, signature};

pub fn class<'a>(family: &Family<'a>, unit: &Unit<'a>) -> Links {
    let file = &unit.file;
    let mut header = Named::new(file);
    file.supertypes.iter().for_each(|name| header.class(name));
    header.attributes(file.attributes);
    file.enclosing_method().inspect(|method| header.class(method.owner));
    let (mut fields, mut methods) = (Named::new(file), Named::new(file));
    for row in file.inner_classes() {
        if row.name == file.name {
            header.class(row.outer);
        } else if row.outer == file.name {
            methods.class(row.name);
        }
    }
    file.fields.iter().for_each(|field| fields.declaration(field));
    file.methods.iter().for_each(|method| methods.declaration(method));
    if let Some(record) = file.attribute(file.attributes, b"Record") {
        for named in [&mut fields, &mut methods] {
            attributes::walk(file, b"Record", record.rest, &mut |part| named.part(part));
        }
    }
    Links {
        header_types: sorted(header.types),
        field_types: sorted(fields.types),
        method_types: sorted(methods.types),
        asks_for_stamp: crate::stamps::is_asked_for(file),
        methods: unit.methods().map(|(member, code)| method(family, file, member, code)).collect(),
    }
}

fn method<'a>(
    family: &Family<'a>,
    file: &ClassFile<'a>,
    method: &Member<'a>,
    code: &Code,
) -> MethodLinks {
    let mut named = Named::new(file);
    named.declaration(method);
    for instruction in &code.instructions {
        if let Some(index) = instruction.constant() {
            named.constant(index, matches!(instruction.op, GETSTATIC | PUTSTATIC));
        }
    }
    code.handlers.iter().for_each(|handler| named.constant(handler.class, false));
    let (name, descriptor) = family.names.method(file.reference_to(method));
    let types = sorted(named.types);
    MethodLinks {
        steps: steps::of(file, code, &types),
        member: method.name_and_descriptor(),
        stable: text(&[name, &descriptor].concat()).into(),
        types,
        fields: sorted(named.fields),
        strings: named.strings,
        reaches: reach::of(file, code),
        depends_on_date: clock::depends_on_date(file, code),
        set_up: frameworks::set_up(method, &attributes::annotations(file, method.attributes)),
    }
}

struct Named<'f, 'a> {
    file: &'f ClassFile<'a>,
    seen: HashSet<u16>,
    types: Vec<String>,
    fields: Vec<FieldRef>,
    strings: String,
}

impl<'f, 'a> Named<'f, 'a> {
    fn new(file: &'f ClassFile<'a>) -> Self {
        Named {
            file,
            seen: HashSet::default(),
            types: vec![],
            fields: vec![],
            strings: String::new(),
        }
    }

    fn class(&mut self, name: &[u8]) {
        if name.starts_with(b"[") {
            self.signature(name);
        } else if !name.is_empty() && !name.starts_with(b"java/") {
            self.types.push(text(name).into());
        }
    }

    fn signature(&mut self, signature: &[u8]) {
        let has_inner = signature.contains(&b'.');
        let mut last_by_depth: Vec<Vec<u8>> = Vec::new();
        signature::each_class(signature, |mention| {
            let mut name = &signature[mention.range];
            if has_inner {
                last_by_depth.resize(mention.depth + 1, Vec::new());
                let last = &mut last_by_depth[mention.depth];
                if mention.continues {
                    last.push(b'$')
                } else {
                    last.clear()
                }
                last.extend_from_slice(name);
                name = last;
            }
            if !name.starts_with(b"[") {
                self.class(name);
            }
        });
    }

    fn part(&mut self, part: Part) {
        match part {
            Part::Type(signature) => self.signature(signature),
            Part::Constant(index) => self.constant(index, false),
            Part::Number(_) | Part::Text(_) => {}
        }
    }

    fn attributes(&mut self, table: Attributes<'a>) {
        let file = self.file;
        for (name, content) in file.each(table).filter(|found| attributes::is_visible(found.0)) {
            attributes::walk(file, name, content, &mut |part| self.part(part));
        }
    }

    fn declaration(&mut self, member: &Member<'a>) {
        self.signature(member.descriptor);
        self.attributes(member.attributes);
    }

    fn constant(&mut self, index: u16, is_static: bool) {
        let mut open = Vec::new();
        let mut next = Some((index, is_static));
        while let Some((index, is_static)) = next {
            if self.seen.insert(index) {
                self.unseen_constant(index, is_static, &mut open);
            }
            next = open.pop();
        }
    }

    fn unseen_constant(&mut self, index: u16, is_static: bool, open: &mut Vec<(u16, bool)>) {
        match self.file.constant(index) {
            Constant::Class(name) => self.class(name),
            Constant::String(string) => self.strings.extend([&text(string), "\0"]),
            Constant::MethodType(descriptor) => self.signature(descriptor),
            Constant::Field(field) => {
                self.class(field.owner);
                self.signature(field.descriptor);
                if !field.owner.starts_with(b"java/") {
                    self.fields.push(field_ref(field, is_static));
                }
            }
            Constant::Method(method) => {
                self.class(method.owner);
                self.signature(method.descriptor);
            }
            Constant::Handle { kind, member } => open.push((member, matches!(kind, 2 | 4))),
            Constant::Dynamic { bootstrap, descriptor, .. } => {
                self.signature(descriptor);
                open.extend(self.file.bootstrap(bootstrap).map(|part| (part, false)));
            }
            Constant::Text(_) | Constant::Number(_) | Constant::Name(_) | Constant::None => {}
        }
    }
}
