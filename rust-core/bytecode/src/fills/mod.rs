//! Finds the methods that may fill static state after their class's initialiser has run: lazy
//! singletons and memos.
//!
//! One pass over the code follows the values that come from static fields. It goes by names, so it
//! guesses: a site too many costs time, and a site too few hides the inputs of a cached value.

mod frame;
mod rules;
mod run;

use foldhash::{HashMap, HashSet};

use crate::file::{ClassFile, ENUM, Reference, STATIC};
use crate::instructions::{
    BIPUSH, Code, DUP, DUP2, GETSTATIC, INVOKEINTERFACE, INVOKESTATIC, Instruction, PUTSTATIC,
};
use crate::unit::Unit;
use crate::{Fill, STORE};

/// The most instructions that a setter has.
const SETTER_LENGTH: usize = 8;

/// What a family's code must know of its other methods and fields.
#[derive(Default)]
pub struct Statics<'a> {
    /// Methods that return a static field, or something that it holds.
    getters: HashMap<Reference<'a>, run::Returned<'a>>,
    /// Static methods that only store a static field, so their callers do the work.
    setters: HashMap<Reference<'a>, Reference<'a>>,
    /// Each class, and whether it is an enum.
    classes: HashMap<&'a [u8], bool>,
}

impl<'a> Statics<'a> {
    pub fn of(units: &[&Unit<'a>]) -> Self {
        let mut statics = Statics::default();
        for unit in units {
            let file = &unit.file;
            statics.classes.insert(file.name, file.access & ENUM != 0);
            for (method, code) in unit.methods().filter(|(method, _)| method.is(STATIC)) {
                let length = code.instructions.len();
                if length <= SETTER_LENGTH
                    && !method.descriptor.starts_with(b"()")
                    && let Some(field) = (0..length).find_map(|at| stored_field(file, code, at))
                {
                    statics.setters.insert(file.reference_to(method), field);
                }
            }
        }
        for unit in units {
            let file = &unit.file;
            for (method, code) in unit.methods() {
                if code.instructions.iter().any(|&load| loads_state(file, load))
                    && rules::is_mutable(crate::signature::result(method.descriptor))
                    && let Some(returned) = run::returned(&statics, unit, code)
                {
                    statics.getters.insert(file.reference_to(method), returned);
                }
            }
        }
        statics
    }

    /// Whether a field holds an enum's constant. Of another family's, only the look is known.
    fn is_enum_constant(&self, field: Reference) -> bool {
        let Some(class) = crate::signature::class(field.descriptor) else { return false };
        let by_look = || class == field.owner && rules::is_constant_name(field.name);
        self.classes.get(class).copied().unwrap_or_else(by_look)
    }
}

pub fn find<'a>(statics: &Statics<'a>, unit: &Unit<'a>) -> Vec<Fill> {
    let file = &unit.file;
    let has_accessors = !(statics.getters.is_empty() && statics.setters.is_empty());
    let touches_statics = |code: &Code| {
        code.instructions.iter().any(|instruction| match instruction.op {
            PUTSTATIC => true,
            GETSTATIC => loads_state(file, *instruction),
            INVOKESTATIC if rules::may_give_table(file.reference(instruction.index())) => true,
            INVOKEINTERFACE if file.reference(instruction.index()).owner == STORE.as_bytes() => {
                true
            }
            _ if has_accessors && instruction.is_call() => {
                let callee = file.reference(instruction.index());
                statics.getters.contains_key(&callee) || statics.setters.contains_key(&callee)
            }
            _ => false,
        })
    };
    unit.methods()
        .filter(|(method, code)| method.name != b"<clinit>" && touches_statics(code))
        .filter_map(|(method, code)| run::fill(statics, unit, method, code))
        .collect()
}

fn loads_state(file: &ClassFile, load: Instruction) -> bool {
    load.op == GETSTATIC && rules::may_hold_state(file.reference(load.index()))
}

/// The field that the instruction at `at` stores, unless it is a counter or a compiler's own.
fn stored_field<'a>(file: &ClassFile<'a>, code: &Code, at: usize) -> Option<Reference<'a>> {
    let store = Some(code.instructions[at]).filter(|store| store.op == PUTSTATIC)?;
    let field = file.reference(store.index());
    let mut before = code.instructions[..at].iter().rev().filter(|i| !matches!(i.op, DUP | DUP2));
    let is_counter = matches!(
        (before.next(), before.next(), before.next()),
        (Some(sum), Some(step), Some(load))
            // iadd, ladd, isub or lsub, of an int or of the long 1.
            if matches!(sum.op, 96 | 97 | 100 | 101) && matches!(step.op, BIPUSH | 10)
                && (load.op, load.operand) == (GETSTATIC, store.operand)
    );
    (!is_counter && !rules::is_plumbing(field)).then_some(field)
}

/// Whether a method of this class may change a collection that it is given. One that isn't
/// declared here may.
fn may_change_argument<'a>(unit: &Unit<'a>, callee: Reference<'a>) -> bool {
    let (mut seen, mut open) = (HashSet::default(), vec![callee]);
    while let Some(callee) = open.pop() {
        let found = unit.methods().find(|(method, _)| unit.file.reference_to(method) == callee);
        let Some((_, code)) = found.filter(|(_, code)| !code.instructions.is_empty()) else {
            return true;
        };
        for call in code.instructions.iter().filter(|call| call.is_call()) {
            let inner = unit.file.reference(call.index());
            if rules::stores(inner) || rules::computes(inner.name) {
                return true;
            }
            let mut parameters = crate::signature::parameters(inner.descriptor);
            if rules::may_fill_argument(inner)
                && parameters.any(rules::is_collection)
                && seen.insert(inner)
            {
                open.push(inner);
            }
        }
    }
    false
}
