//! What instructions do to the operand stack, in slots: a long or a double takes two.

use crate::file::{ClassFile, Constant};
use crate::instructions::*;
use crate::signature;

/// The slots that an instruction pops, and those that it then pushes.
pub fn effect(file: &ClassFile, instruction: Instruction) -> (usize, usize) {
    let op = instruction.op;
    // Where the types take turns, long and double have the odd places.
    let width = |first: u8| 1 + usize::from((op - first) % 2);
    let field = || signature::slots(file.reference(instruction.index()).descriptor);
    let call = |descriptor, receiver: bool| {
        let arguments: usize = signature::parameters(descriptor).map(signature::slots).sum();
        (arguments + usize::from(receiver), signature::slots(signature::result(descriptor)))
    };
    match op {
        LCONST_0 | LCONST_1 | DCONST_0 | DCONST_1 | LDC2 | LLOAD | DLOAD => (0, 2),
        ACONST_NULL | FCONST_0..=FCONST_2 | BIPUSH | LDC | ILOAD..=ALOAD | JSR | NEW => (0, 1),
        LALOAD | DALOAD | L2D | D2L | SWAP => (2, 2),
        IALOAD..=SALOAD | L2I | L2F | D2I | D2F | FCMPL | FCMPG => (2, 1),
        LSTORE | DSTORE | POP2 | IF_ICMPEQ..=IF_ACMPNE | LRETURN | DRETURN => (2, 0),
        ISTORE..=ASTORE | POP | IFEQ..=IFLE | SWITCH | IRETURN..=ARETURN => (1, 0),
        ATHROW | MONITORENTER | MONITOREXIT | IFNULL | IFNONNULL => (1, 0),
        LASTORE | DASTORE => (4, 0),
        IASTORE..=SASTORE => (3, 0),
        DUP..=DUP2_X2 => {
            let (copied, skipped) = (usize::from((op - DUP) / 3 + 1), usize::from((op - DUP) % 3));
            (copied + skipped, 2 * copied + skipped)
        }
        IADD..=DREM | IAND..=LXOR => (2 * width(IADD), width(IADD)),
        INEG..=DNEG => (width(INEG), width(INEG)),
        ISHL..=LUSHR => (width(ISHL) + 1, width(ISHL)),
        I2L | I2D | F2L | F2D => (1, 2),
        I2F | F2I | I2B..=I2S | NEWARRAY..=ARRAYLENGTH | CHECKCAST | INSTANCEOF => (1, 1),
        LCMP | DCMPL | DCMPG => (4, 1),
        GETSTATIC => (0, field()),
        PUTSTATIC => (field(), 0),
        GETFIELD => (1, field()),
        PUTFIELD => (1 + field(), 0),
        INVOKEVIRTUAL..=INVOKEINTERFACE => {
            call(file.reference(instruction.index()).descriptor, op != INVOKESTATIC)
        }
        INVOKEDYNAMIC => match file.constant(instruction.index()) {
            Constant::Dynamic { descriptor, .. } => call(descriptor, false),
            _ => (0, 0),
        },
        MULTIANEWARRAY => (instruction.dimensions.into(), 1),
        _ => (0, 0),
    }
}

/// The instruction that takes a value off the stack.
#[derive(Clone, Copy)]
pub struct Consumer {
    pub at: usize,
    pub instruction: Instruction,
    /// Whether the value is its first operand, such as a call's receiver.
    pub is_first: bool,
}

/// Who takes what the instruction at `at` pushes. `None` if the code branches before that.
pub fn consumer(file: &ClassFile, code: &Code, at: usize) -> Option<Consumer> {
    let (width, mut above) = (effect(file, code.instructions[at]).1, 0);
    for (at, &instruction) in code.instructions.iter().enumerate().skip(at + 1) {
        let (popped, pushed) = effect(file, instruction);
        if instruction.op == CHECKCAST {
            continue;
        } else if popped > above {
            return Some(Consumer { at, instruction, is_first: popped == above + width });
        } else if instruction.is_jump() || matches!(instruction.op, RET..=RETURN | ATHROW) {
            break;
        }
        above = above - popped + pushed;
    }
    None
}

/// For each instruction, whether every call of the method that returns has run it.
pub fn always_run(code: &Code) -> Vec<bool> {
    let is_handler = |at: u32| code.handlers.iter().any(|handler| handler.target == at);
    let mut skipped_until = 0;
    let judge = |(at, instruction): (u32, &Instruction)| {
        let is_run = at >= skipped_until && !is_handler(at);
        skipped_until = skipped_until.max(match instruction.op {
            IRETURN..=RETURN => u32::MAX,
            SWITCH => {
                let switch = &code.switches[instruction.operand as usize];
                switch.cases.iter().map(|case| case.1).fold(switch.default, u32::max)
            }
            _ if instruction.is_jump() => instruction.operand,
            _ => 0,
        });
        is_run
    };
    (0..).zip(&code.instructions).map(judge).collect()
}
