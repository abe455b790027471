//! Runs over a method once, from top to bottom, and notes what it does to static values.

use foldhash::HashMap;

use super::frame::{Frame, Value, effect};
use super::{Statics, may_change_argument, rules, stored_field};
use crate::file::{Constant, Member, Reference, field_ref, text};
use crate::instructions::*;
use crate::model::sorted;
use crate::unit::Unit;
use crate::{Fill, STORE, signature};

/// Fields beyond this one share its bit.
const LAST_BIT: usize = 63;

pub fn fill<'a>(
    statics: &Statics<'a>,
    unit: &Unit<'a>,
    method: &Member,
    code: &Code,
) -> Option<Fill> {
    let Run { fields, filled, fill, .. } = Run::over(statics, unit, code);
    (filled != 0).then(|| Fill {
        member: method.name_and_descriptor(),
        fields: sorted(chosen(&fields, filled).map(|field| field_ref(field, true)).collect()),
        stores: sorted(fill.stores),
        always: fill.always,
        calls: sorted(fill.calls),
    })
}

/// What a method gives out of static fields.
pub struct Returned<'a> {
    fields: Vec<Reference<'a>>,
    may_be_lazy: bool,
}

pub fn returned<'a>(statics: &Statics<'a>, unit: &Unit<'a>, code: &Code) -> Option<Returned<'a>> {
    let Run { fields, returned, .. } = Run::over(statics, unit, code);
    returned.is_static().then(|| Returned {
        fields: chosen(&fields, returned.fields).collect(),
        may_be_lazy: returned.may_be_lazy,
    })
}

fn chosen<'a>(fields: &[Reference<'a>], bits: u64) -> impl Iterator<Item = Reference<'a>> {
    let all = fields.iter().enumerate();
    all.filter(move |(at, _)| bits >> at.min(&LAST_BIT) & 1 == 1).map(|(_, &field)| field)
}

struct Run<'f, 'a> {
    statics: &'f Statics<'a>,
    unit: &'f Unit<'a>,
    frame: Frame,
    /// The static fields so far, in the order of their bits.
    fields: Vec<Reference<'a>>,
    filled: u64,
    fill: Fill,
    returned: Value,
}

impl<'f, 'a> Run<'f, 'a> {
    fn over(statics: &'f Statics<'a>, unit: &'f Unit<'a>, code: &Code) -> Self {
        let (frame, fields, filled, fill, returned) = Default::default();
        let mut run = Run { statics, unit, frame, fields, filled, fill, returned };
        run.all(code);
        run
    }

    fn all(&mut self, code: &Code) {
        let mut ahead: HashMap<u32, Frame> = HashMap::default();
        let mut falls_through = true;
        for (at, &instruction) in (0..).zip(&code.instructions) {
            match ahead.remove(&at) {
                Some(frame) if falls_through => self.frame.merge(&frame),
                Some(frame) => self.frame = frame,
                // A handler, or the body of a loop: the locals are best left as they were.
                None if !falls_through => self.frame.stack.clear(),
                None => {}
            }
            self.step(code, at as usize, instruction);
            let mut jump = |target: u32| {
                if target > at {
                    let frame = ahead.entry(target).and_modify(|frame| frame.merge(&self.frame));
                    frame.or_insert_with(|| self.frame.clone());
                }
            };
            if instruction.is_jump() {
                jump(instruction.operand);
            } else if instruction.op == SWITCH {
                let switch = &code.switches[instruction.operand as usize];
                switch.cases.iter().map(|case| case.1).chain([switch.default]).for_each(jump);
            }
            falls_through = !matches!(instruction.op, GOTO | RET..=RETURN | ATHROW);
        }
    }

    fn step(&mut self, code: &Code, at: usize, instruction: Instruction) {
        let (file, index) = (&self.unit.file, instruction.index());
        match instruction.op {
            ARETURN => self.returned.merge(self.frame.pop(1)),
            ALOAD => self.frame.load(index),
            ASTORE => self.frame.store(index),
            CHECKCAST => {
                if let Some(top) = self.frame.stack.last_mut()
                    && rules::is_inert(file.class(index))
                {
                    *top = Value::default();
                }
            }
            op @ DUP..=DUP2_X2 => {
                self.frame.duplicate(usize::from((op - DUP) / 3 + 1), usize::from((op - DUP) % 3))
            }
            SWAP => {
                let swapped = [self.frame.pop(1), self.frame.pop(1)];
                self.frame.stack.extend(swapped);
            }
            AALOAD => {
                let array = self.frame.pop(2);
                self.frame.stack.push(array.element());
            }
            op @ IASTORE..=SASTORE => {
                // lastore and dastore
                let array = self.frame.pop(if matches!(op, 80 | 82) { 4 } else { 3 });
                self.note_always(array);
            }
            GETSTATIC => self.load_static(file.reference(index)),
            PUTSTATIC => {
                self.frame.pop(signature::slots(file.reference(index).descriptor));
                if let Some(field) = stored_field(file, code, at) {
                    let value = self.value_of(field);
                    self.note_store(value, field.name);
                    self.share_with_copy(code, at, field);
                }
            }
            GETFIELD => {
                let holder = self.frame.pop(1);
                self.push_from(holder, file.reference(index).descriptor);
            }
            PUTFIELD => {
                let holder = self.frame.pop(signature::slots(file.reference(index).descriptor) + 1);
                self.note_always(holder);
            }
            INVOKEVIRTUAL..=INVOKEINTERFACE => {
                self.call(file.reference(index), instruction.op != INVOKESTATIC)
            }
            INVOKEDYNAMIC => self.dynamic_call(index),
            MULTIANEWARRAY => {
                self.frame.pop(instruction.dimensions.into());
                self.frame.push_plain(1);
            }
            op => {
                let (popped, pushed) = effect(op);
                self.frame.pop(popped);
                self.frame.push_plain(pushed);
            }
        }
    }

    fn value_of(&mut self, field: Reference<'a>) -> Value {
        let at = self.fields.iter().position(|known| *known == field).unwrap_or_else(|| {
            self.fields.push(field);
            self.fields.len() - 1
        });
        Value {
            fields: 1 << at.min(LAST_BIT),
            may_be_lazy: !self.statics.is_enum_constant(field),
            is_collection: rules::is_collection(field.descriptor),
            is_function: signature::class(field.descriptor).is_some_and(rules::is_function),
        }
    }

    fn load_static(&mut self, field: Reference<'a>) {
        if rules::may_hold_state(field) {
            let value = self.value_of(field);
            self.frame.stack.push(value);
        } else {
            self.frame.push_plain(signature::slots(field.descriptor));
        }
    }

    /// After `local = FIELD = new X()`, the copy on the stack is the field's value.
    fn share_with_copy(&mut self, code: &Code, at: usize, field: Reference<'a>) {
        if matches!(code.instructions[..at], [.., Instruction { op: DUP, .. }]) {
            self.frame.pop(1);
            self.load_static(field);
        }
    }

    /// Pushes something of this type that `source` holds.
    fn push_from(&mut self, source: Value, descriptor: &[u8]) {
        if source.is_static() && rules::is_mutable(descriptor) {
            let is_collection = rules::is_collection(descriptor);
            self.frame.stack.push(Value { is_collection, ..source });
        } else {
            self.frame.push_plain(signature::slots(descriptor));
        }
    }

    fn call(&mut self, method: Reference<'a>, has_receiver: bool) {
        let slots: usize = signature::parameters(method.descriptor).map(signature::slots).sum();
        let first = self.frame.stack.len().saturating_sub(slots);
        for place in 0..self.frame.stack.len() - first {
            let argument = self.frame.stack[first + place];
            if argument.is_static() {
                self.pass(argument, place, method);
            }
        }
        self.frame.pop(slots);
        let mut source = Value::default();
        if has_receiver {
            let mut receiver = self.frame.pop(1);
            if method.owner == STORE.as_bytes() {
                receiver = self.value_of(Reference { name: b"", descriptor: b"", ..method });
            }
            source = self.call_on(receiver, method);
        } else if let Some(&field) = self.statics.setters.get(&method) {
            let value = self.value_of(field);
            self.note_store(value, method.name);
        }
        if let Some(returned) = self.statics.getters.get(&method) {
            source.may_be_lazy |= returned.may_be_lazy;
            returned.fields.iter().for_each(|&field| source.fields |= self.value_of(field).fields);
        } else if !has_receiver
            && rules::may_give_table(method)
            && !self.statics.classes.contains_key(method.owner)
        {
            source.fields |= self.value_of(method).fields;
        }
        self.push_from(source, signature::result(method.descriptor));
    }

    fn pass(&mut self, argument: Value, place: usize, method: Reference<'a>) {
        if rules::filled_parameter(method) == Some(place) {
            self.note_store(argument, method.name);
        } else if rules::is_groovy_dispatch(method.owner) {
            if argument.is_collection || argument.is_function {
                self.note_always(argument);
            }
        } else if argument.is_collection
            && rules::may_fill_argument(method)
            && may_change_argument(self.unit, method)
        {
            self.note_call(argument, method.name);
            if rules::stores(method) {
                self.note_store(argument, method.name);
            }
        }
    }

    /// Gives what the result comes from.
    fn call_on(&mut self, receiver: Value, method: Reference) -> Value {
        let Reference { owner, name, .. } = method;
        if !receiver.is_static() || rules::is_inert(owner) {
            return Value::default();
        }
        let (looks_up, computes) = (rules::looks_up(name), rules::computes(name));
        let stores = rules::stores(method);
        if stores {
            self.note_store(receiver, name);
        }
        let is_lazy_object =
            receiver.may_be_lazy && !rules::is_jdk(owner) && !rules::is_table(owner);
        if computes
            || rules::is_cache(owner)
            || receiver.may_be_lazy && rules::is_function(owner)
            || looks_up && (is_lazy_object || rules::is_lazy_holder(owner))
        {
            self.note_call(receiver, name);
        }
        if looks_up && rules::is_holder(owner) {
            receiver
        } else if looks_up || computes || stores {
            receiver.element()
        } else {
            Value::default()
        }
    }

    fn dynamic_call(&mut self, index: u16) {
        let file = &self.unit.file;
        let Constant::Dynamic { bootstrap, name, descriptor } = file.constant(index) else {
            return;
        };
        let owner = match file.bootstrap(bootstrap).next().map(|handle| file.constant(handle)) {
            Some(Constant::Handle { member, .. }) => file.reference(member).owner,
            _ => return,
        };
        if !rules::is_groovy_dispatch(owner) {
            self.frame.pop(signature::parameters(descriptor).map(signature::slots).sum());
            self.frame.push_plain(signature::slots(signature::result(descriptor)));
        } else if name == b"cast" {
            let value =
                self.frame.pop(signature::parameters(descriptor).map(signature::slots).sum());
            self.push_from(value, signature::result(descriptor));
        } else {
            self.call(Reference { owner, name, descriptor }, false);
        }
    }

    fn note_store(&mut self, value: Value, name: &[u8]) {
        self.filled |= value.fields;
        self.fill.stores.push(text(name).into());
    }

    fn note_call(&mut self, value: Value, name: &[u8]) {
        self.filled |= value.fields;
        self.fill.calls.push(text(name).into());
    }

    fn note_always(&mut self, value: Value) {
        self.filled |= value.fields;
        self.fill.always |= value.is_static();
    }
}
