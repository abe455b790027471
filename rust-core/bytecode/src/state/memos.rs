//! Recognises the methods that keep a result for their later callers.
//!
//! A caller of a memo gets the same value whether or not another test came first. So it depends on
//! the code that computed the value, but not on that test. A memo that isn't recognised only costs
//! time: the test that fills it then counts as a writer like any other.

use super::jdk::is_any;
use super::steps::uses_of_load;
use crate::access::STATIC;
use crate::file::{ClassFile, Member, Reference, field_ref, text};
use crate::instructions::*;
use crate::stack::{always_run, consumer};
use crate::unit::Unit;
use crate::{FieldRef, Keeps, Memo, STORE, Use, signature};

const MAP_CALLS: &str = "get containsKey put putIfAbsent computeIfAbsent";
const STORE_CALLS: &str = "put getOrComputeIfAbsent computeIfAbsent";

pub fn of(unit: &Unit) -> Vec<Memo> {
    let file = &unit.file;
    let memo = |(method, code): (&Member, &Code)| {
        let (keeps, stores) = kept_by(&Body { file, method, code })?;
        let is_own = |field: &FieldRef| !field.is_static && field.owner.as_bytes() == file.name;
        let per_instance =
            !method.is(STATIC) && matches!(&keeps, Keeps::Value(it) | Keeps::Map(it) if is_own(it));
        Some(Memo { member: method.name_and_descriptor(), keeps, stores, per_instance })
    };
    unit.methods().filter_map(memo).collect()
}

struct Body<'f, 'a> {
    file: &'f ClassFile<'a>,
    method: &'f Member<'a>,
    code: &'f Code<'a>,
}

fn kept_by(body: &Body) -> Option<(Keeps, Vec<String>)> {
    let Body { file, method, .. } = body;
    let names = |names: &str| names.split(' ').map(str::to_owned).collect();
    let uses_store = |(_, call): (usize, Reference)| {
        call.owner == STORE.as_bytes() && is_any(call.name, STORE_CALLS)
    };
    if body.members(|op| op == INVOKEINTERFACE).any(uses_store) {
        return Some((Keeps::Store, names(STORE_CALLS)));
    }
    if method.name == b"computeValue"
        && file.supertypes.first() == Some(&&b"java/lang/ClassValue"[..])
    {
        return Some((Keeps::ClassValue, Vec::new()));
    }
    if signature::result(method.descriptor) == b"V" {
        return None;
    }
    body.members(|op| matches!(op, GETSTATIC | GETFIELD)).find_map(|(at, field)| {
        let named = || field_ref(field, body.code.instructions[at].op == GETSTATIC);
        if body.is_lazy(field) {
            Some((Keeps::Value(named()), vec![text(field.name).into()]))
        } else {
            body.is_keyed(field)
                .then(|| (Keeps::Map(named()), names("put putIfAbsent computeIfAbsent")))
        }
    })
}

impl<'a> Body<'_, 'a> {
    /// The members that instructions of some kinds name, with the place of each.
    fn members(&self, is_wanted: fn(u8) -> bool) -> impl Iterator<Item = (usize, Reference<'a>)> {
        let wanted =
            self.code.instructions.iter().enumerate().filter(move |(_, it)| is_wanted(it.op));
        wanted.map(|(at, instruction)| (at, self.file.reference(instruction.index())))
    }

    fn places(&self, field: Reference<'a>, is_wanted: fn(u8) -> bool) -> Vec<usize> {
        self.members(is_wanted).filter(|(_, it)| *it == field).map(|(at, _)| at).collect()
    }

    fn loads(&self, field: Reference<'a>) -> Vec<usize> {
        self.places(field, |op| matches!(op, GETSTATIC | GETFIELD))
    }

    /// `if (field == null) field = compute(); return field;`
    fn is_lazy(&self, field: Reference<'a>) -> bool {
        let Some(result) = self.method.descriptor.strip_prefix(b"()") else { return false };
        let [store] = self.places(field, |op| matches!(op, PUTSTATIC | PUTFIELD))[..] else {
            return false;
        };
        let is_plain =
            |&load: &usize| uses_of_load(self.file, self.code, load, field) == [Use::Reads];
        let loads = self.loads(field);
        (result == field.descriptor || result.len() > 1 && field.descriptor.len() > 1)
            && result != b"Z"
            && loads[0] < store
            && loads.iter().all(is_plain)
            && !always_run(self.code)[store]
    }

    /// It looks a key up in a map, and puts a value in only if there was none.
    fn is_keyed(&self, field: Reference<'a>) -> bool {
        if !(field.descriptor.starts_with(b"Ljava/util/") && field.descriptor.ends_with(b"Map;")) {
            return false;
        }
        let locks = |at: usize| {
            let next = self.code.instructions[at + 1..].iter().take(3).map(|next| next.op);
            next.eq([DUP, ASTORE, MONITORENTER])
        };
        let call = |load| {
            let taker = consumer(self.file, self.code, load)?;
            let is_receiver = taker.is_first && taker.instruction.is_call();
            let name = is_receiver.then(|| self.file.reference(taker.instruction.index()).name)?;
            is_any(name, MAP_CALLS).then_some((taker.at, name))
        };
        let calls = self.loads(field).into_iter().filter(|&at| !locks(at)).map(call);
        let Some(calls) = calls.collect::<Option<Vec<_>>>() else { return false };
        let Some(&(lookup, first)) = calls.first() else { return false };
        let is_sure = always_run(self.code);
        let mut puts = calls.iter().filter(|(_, name)| name.starts_with(b"put"));
        let has = |wanted: &str| calls.iter().any(|(_, name)| is_any(name, wanted));
        (has("computeIfAbsent") || has("get") && has("put putIfAbsent"))
            && !first.starts_with(b"put")
            && puts
                .all(|&(at, _)| !is_sure[at] && !self.is_parameter(self.code.instructions[at - 1]))
            && self.parameters().all(|local| self.is_in_key(local, lookup))
    }

    /// The local of each parameter.
    fn parameters(&self) -> impl Iterator<Item = u32> {
        let first = u32::from(!self.method.is(STATIC));
        signature::parameters(self.method.descriptor).scan(first, |next, parameter| {
            Some(std::mem::replace(next, *next + signature::slots(parameter) as u32))
        })
    }

    fn is_parameter(&self, load: Instruction) -> bool {
        load.op == ALOAD && self.parameters().any(|local| local == load.operand)
    }

    /// A parameter that only goes into the value would let the first caller decide for all.
    fn is_in_key(&self, local: u32, lookup: usize) -> bool {
        let is_computing =
            self.file.reference(self.code.instructions[lookup].index()).name == b"computeIfAbsent";
        let is_for_function = |at: usize| {
            let taker = consumer(self.file, self.code, at);
            is_computing && (at + 1 == lookup || taker.is_some_and(|taker| taker.at + 1 == lookup))
        };
        let mut before = self.code.instructions[..lookup].iter().enumerate();
        before.any(|(at, load)| {
            matches!(load.op, ILOAD..=ALOAD) && load.operand == local && !is_for_function(at)
        })
    }
}
