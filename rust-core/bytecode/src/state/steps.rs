//! Lists a method's uses of fields, and its calls, in the order of its code.

use super::jdk::{self, Effect};
use crate::file::{ClassFile, Constant, Reference, field_ref, text};
use crate::instructions::*;
use crate::stack::{always_run, consumer};
use crate::{Step, Use, key_of, signature};

/// `types` are those that the method names.
pub fn of(file: &ClassFile, code: &Code, types: &[String]) -> Vec<Step> {
    let (is_sure, mut steps) = (always_run(code), Vec::new());
    for (at, &instruction) in code.instructions.iter().enumerate() {
        let (op, is_sure) = (instruction.op, is_sure[at]);
        if !matches!(op, GETSTATIC..=INVOKEINTERFACE) {
            steps.extend(handled_field(file, instruction));
            continue;
        }
        let member = file.reference(instruction.index());
        if member.owner.starts_with(b"java/") {
            continue;
        }
        if instruction.is_call() {
            let key = key_of(&text(&[member.name, member.descriptor].concat()));
            let owner = types.binary_search_by(|it| it.as_str().cmp(&text(member.owner)));
            steps.extend(owner.map(|owner| Step::Call { owner, key, is_sure }));
            continue;
        }
        let field = field_ref(member, matches!(op, GETSTATIC | PUTSTATIC));
        let uses = match op {
            PUTSTATIC | PUTFIELD => &[Use::Assigns],
            _ => uses_of_load(file, code, at, member),
        };
        steps.extend(uses.iter().map(|&how| Step::Field { field: field.clone(), how, is_sure }));
    }
    steps
}

/// What becomes of the field's value that the instruction at `at` loads.
pub fn uses_of_load(file: &ClassFile, code: &Code, at: usize, field: Reference) -> &'static [Use] {
    let Some(taker) = consumer(file, code, at).filter(|taker| taker.is_first) else {
        return &[Use::Reads];
    };
    let next = consumer(file, code, taker.at).map(|next| next.instruction);
    match taker.instruction.op {
        IADD..=DSUB => match next {
            Some(store @ Instruction { op: PUTSTATIC | PUTFIELD, .. })
                if file.reference(store.index()) == field =>
            {
                &[Use::Counts]
            }
            _ => &[Use::Reads],
        },
        IASTORE..=SASTORE => &[Use::Updates],
        INVOKEVIRTUAL | INVOKEINTERFACE => {
            let method = file.reference(taker.instruction.index());
            let is_ignored = signature::result(method.descriptor) == b"V"
                || next.is_some_and(|next| matches!(next.op, POP | POP2));
            match jdk::effect(method) {
                Some(Effect::Empties) => &[Use::Empties],
                Some(Effect::Updates) if is_ignored => &[Use::Updates],
                Some(Effect::Updates) => &[Use::Reads, Use::Updates],
                None => &[Use::Reads],
            }
        }
        _ => &[Use::Reads],
    }
}

/// A record's `equals`, `hashCode` and `toString` read its fields through handles.
fn handled_field(file: &ClassFile, instruction: Instruction) -> Vec<Step> {
    let constant = (instruction.op == INVOKEDYNAMIC).then(|| file.constant(instruction.index()));
    let Some(Constant::Dynamic { bootstrap, .. }) = constant else { return Vec::new() };
    let read = |part| match file.constant(part) {
        Constant::Handle { member, .. } => match file.constant(member) {
            Constant::Field(field) => Some(Step::Field {
                field: field_ref(field, false),
                how: Use::Reads,
                is_sure: false,
            }),
            _ => None,
        },
        _ => None,
    };
    file.bootstrap(bootstrap).filter_map(read).collect()
}
