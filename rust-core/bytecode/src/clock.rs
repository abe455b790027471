//! Tells whether a method's result or effect can depend on today's date.
//!
//! It can if the method asks for the wall clock, unless the answer is only compared with another
//! such answer, as in a stopwatch or a deadline, or only logged, or seeds a random generator.

use foldhash::HashSet;

use crate::file::{ClassFile, Constant, Reference, contains};
use crate::instructions::*;
use crate::stack::{consumer, effect};

const TIME_PACKAGES: [&str; 5] =
    ["java/time/", "org/joda/time/", "org/threeten/", "kotlinx/datetime/", "kotlin/time/Clock"];

pub fn depends_on_date(file: &ClassFile, code: &Code) -> bool {
    let asking = |it: &Instruction| it.is_call() && asks(file.reference(it.index()));
    code.instructions.iter().any(|&it| asks_indirectly(file, it))
        || code.instructions.iter().any(asking) && Flow::default().escapes(file, code)
}

fn asks(Reference { owner, name, descriptor }: Reference) -> bool {
    let takes_no_instant = ![&b"J"[..], b"I", b"Ljava/lang/"]
        .iter()
        .any(|it| descriptor[1.min(descriptor.len())..].starts_with(it));
    match (owner, name) {
        (b"java/lang/System", b"currentTimeMillis") => true,
        (b"java/util/Calendar" | b"java/util/GregorianCalendar", b"getInstance") => true,
        (b"java/util/Date" | b"java/util/GregorianCalendar", b"<init>") => takes_no_instant,
        _ if !TIME_PACKAGES.iter().any(|it| owner.starts_with(it.as_bytes())) => false,
        // Whoever made the clock that it is given has asked.
        (_, b"now" | b"dateNow" | b"todayIn") => !descriptor.starts_with(b"(Ljava/time/Clock;"),
        (_, b"<init>") => {
            owner.starts_with(b"org/joda/") && contains(owner, b"Date") && takes_no_instant
        }
        _ => {
            name == b"currentTimeMillis"
                || (owner.ends_with(b"Clock") || owner.ends_with(b"InstantSource"))
                    && (name.starts_with(b"system") || name.starts_with(b"tick"))
        }
    }
}

/// Through a method reference, or as Groovy calls: by a name that the code need not even hold.
fn asks_indirectly(file: &ClassFile, instruction: Instruction) -> bool {
    let Some(index) =
        instruction.constant().filter(|_| matches!(instruction.op, LDC | INVOKEDYNAMIC))
    else {
        return false;
    };
    match file.constant(index) {
        Constant::Dynamic { bootstrap, .. } => file.bootstrap(bootstrap).any(|part| {
            matches!(file.constant(part), Constant::Handle { member, .. } if asks(file.reference(member)))
        }),
        Constant::Class(class) => {
            let tells_time = class.starts_with(b"java/time/")
                || matches!(class, b"java/util/Date" | b"java/util/Calendar")
                || class == b"java/lang/System" && file.texts().any(|it| it == b"currentTimeMillis");
            tells_time && file.texts().any(|it| it == b"$getStaticMetaClass")
        }
        _ => false,
    }
}

/// Which slots of the stack and which locals hold something that stems from the clock.
#[derive(Default)]
struct Flow {
    stack: Vec<bool>,
    locals: HashSet<u32>,
}

impl Flow {
    /// Whether such a value goes anywhere that isn't known to be harmless.
    fn escapes(&mut self, file: &ClassFile, code: &Code) -> bool {
        for (at, &instruction) in code.instructions.iter().enumerate() {
            let (popped, pushed) = effect(file, instruction);
            let operands = self.stack.split_off(self.stack.len().saturating_sub(popped));
            let (any, all) = (operands.contains(&true), !operands.contains(&false));
            let result = match instruction.op {
                ILOAD..=ALOAD => self.locals.contains(&instruction.operand),
                ISTORE..=ASTORE => {
                    // It stays so after another store, which a branch may have passed over.
                    self.locals.extend(any.then_some(instruction.operand));
                    false
                }
                LSUB | LCMP if all => false,
                DUP | DUP2 | CHECKCAST | LADD | LSUB | LMUL | LDIV | POP | POP2 => any,
                INVOKEDYNAMIC if any && concatenates(file, instruction) => true,
                _ if instruction.is_call() => {
                    let method = file.reference(instruction.index());
                    let is_dropped =
                        || consumer(file, code, at).is_none_or(|it| it.instruction.op == POP);
                    match passing(method) {
                        _ if asks(method) && method.name == b"<init>" => {
                            self.stack.last_mut().into_iter().for_each(|made| *made = true);
                            false
                        }
                        _ if asks(method) => true,
                        _ if !any => false,
                        Passing::Ends => false,
                        Passing::Compares if all => false,
                        Passing::Converts if !is_dropped() => true,
                        _ => return true,
                    }
                }
                _ if any => return true,
                _ => false,
            };
            self.stack.extend(std::iter::repeat_n(result, pushed));
            if instruction.op == GOTO && std::mem::take(&mut self.stack).contains(&true) {
                return true;
            }
        }
        false
    }
}

/// What a call does with a time that it is given.
enum Passing {
    Ends,
    Compares,
    Converts,
    Unknown,
}

fn passing(Reference { owner, name, .. }: Reference) -> Passing {
    let is_time = owner.starts_with(b"java/time/") || owner == b"java/util/Date";
    match name {
        _ if owner.ends_with(b"Logger") || owner.ends_with(b"/Log") => Passing::Ends,
        _ if owner == b"java/io/PrintStream" || owner == b"java/util/Random" => Passing::Ends,
        b"between" if owner == b"java/time/Duration" => Passing::Compares,
        b"isBefore" | b"isAfter" | b"before" | b"after" if is_time => Passing::Compares,
        b"toEpochMilli" | b"getTime" | b"plusMillis" | b"plusSeconds" if is_time => {
            Passing::Converts
        }
        b"toString" | b"valueOf" | b"append" if owner.starts_with(b"java/") => Passing::Converts,
        _ => Passing::Unknown,
    }
}

fn concatenates(file: &ClassFile, call: Instruction) -> bool {
    matches!(
        file.constant(call.index()),
        Constant::Dynamic { name: b"makeConcatWithConstants", .. }
    )
}
