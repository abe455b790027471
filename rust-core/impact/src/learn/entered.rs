//! The methods behind a trace's slots.

use rayon::prelude::*;
use tsr_bytecode::access::{FINAL, STATIC};
use tsr_bytecode::{Class, FieldRef, Keeps, Method, MethodLinks};

use crate::marks::{self, Place};
use crate::program::Program;
use crate::trace::{Holder, Slot, SlotId, Trace};

#[derive(Clone, Copy)]
pub struct Entered<'a> {
    pub class: &'a Class,
    pub method: &'a Method,
    pub links: &'a MethodLinks,
}

/// A trace, read against the classes that it ran on.
pub struct Resolved<'a> {
    pub trace: &'a Trace,
    pub program: &'a Program<'a>,
    /// For each slot. That of a running method stands for all its overloads.
    methods: Vec<Vec<Entered<'a>>>,
}

impl<'a> Entered<'a> {
    pub fn is_constructor(&self) -> bool {
        self.links.member.starts_with("<init>")
    }

    pub fn is_initialiser(&self) -> bool {
        self.links.member.starts_with("<clinit>")
    }

    pub fn is_static(&self) -> bool {
        self.method.access & STATIC != 0
    }

    /// Whether it is a memo that keeps its results in this field.
    pub fn memoises_in(&self, field: &FieldRef) -> bool {
        self.keeps()
            .is_some_and(|it| matches!(it, Keeps::Value(own) | Keeps::Map(own) if own == field))
    }

    pub fn keeps(&self) -> Option<&'a Keeps> {
        self.class
            .memos
            .iter()
            .find(|memo| memo.member == self.links.member)
            .map(|memo| &memo.keeps)
    }

    pub fn name(&self) -> &str {
        self.links.member.split('(').next().unwrap_or_default()
    }
}

impl<'a> Resolved<'a> {
    pub fn of(trace: &'a Trace, program: &'a Program<'a>) -> Resolved<'a> {
        let resolve = |slot: &Slot| match slot {
            Slot::Method { class, member } => {
                Vec::from_iter(methods_of(program, class).find(|it| it.links.member == *member))
            }
            Slot::Running { class, name } => {
                methods_of(program, class).filter(|it| it.name() == name).collect()
            }
            _ => Vec::new(),
        };
        Resolved { trace, program, methods: trace.slots.par_iter().map(resolve).collect() }
    }

    pub fn methods(&self, slot: SlotId) -> &[Entered<'a>] {
        &self.methods[slot.0 as usize]
    }

    pub fn methods_in<'s>(&'s self, slots: &'s [SlotId]) -> impl Iterator<Item = Entered<'a>> + 's {
        slots.iter().flat_map(|&slot| self.methods(slot)).copied()
    }

    /// The place of a field that can hold shared state: a static one that is no constant, or one
    /// of a class whose instances outlived a test.
    pub fn state_in(&self, field: &'a FieldRef) -> Option<Place<'a>> {
        let (class, declared) = self.program.declaring(field)?;
        let is_constant = field.is_value && declared.access & FINAL != 0;
        let outlives = field.is_static || self.trace.held.contains_key(&class.name);
        (outlives && !is_constant).then_some(Place::Field(&class.stable_name, &field.name))
    }

    pub fn place(&self, holder: &'a Holder) -> Place<'a> {
        match holder {
            Holder::Field(class, name) => {
                Place::Field(self.program.class(class).map_or(class, |it| &it.stable_name), name)
            }
            Holder::Property(name) => Place::Property(name),
            Holder::Context => marks::CONTEXT,
            Holder::Named(words) => Place::Named(words),
            Holder::Defaults => marks::DEFAULTS,
        }
    }
}

pub fn methods_of<'a>(
    program: &Program<'a>,
    class: &str,
) -> impl Iterator<Item = Entered<'a>> + use<'a> {
    let links = program.methods(class);
    let of_class = move |class: &'a Class| {
        class.methods.iter().zip(links).map(move |(method, links)| Entered { class, method, links })
    };
    program.class(class).into_iter().flat_map(of_class)
}
