//! Decodes code, so that one instruction has one form: no NOPs, and no short or wide variants.

use crate::file::{Attributes, ClassFile, Cursor, Member};
pub use crate::opcodes::*;

#[derive(Clone, Copy)]
pub struct Instruction {
    offset: u16,
    pub op: u8,
    /// The dimensions of a new array.
    pub dimensions: u8,
    /// A constant's index, a local, a number, the index of a jump's target or that of a switch.
    pub operand: u32,
}

impl Instruction {
    pub fn constant(self) -> Option<u16> {
        let has_one = matches!(
            self.op,
            LDC | LDC2 | GETSTATIC..=NEW | ANEWARRAY | CHECKCAST | INSTANCEOF | MULTIANEWARRAY
        );
        has_one.then_some(self.index())
    }

    pub fn index(self) -> u16 {
        self.operand as u16
    }

    pub fn is_jump(self) -> bool {
        matches!(self.op, IFEQ..=JSR | IFNULL | IFNONNULL)
    }

    pub fn is_call(self) -> bool {
        matches!(self.op, INVOKEVIRTUAL..=INVOKEINTERFACE)
    }
}

pub struct Switch {
    pub default: u32,
    /// Values and targets, but for those that go to the default.
    pub cases: Vec<(u32, u32)>,
}

pub struct Handler {
    pub start: u32,
    pub end: u32,
    pub target: u32,
    pub class: u16,
}

/// Empty for a method without code. All places are indexes of instructions.
#[derive(Default)]
pub struct Code<'a> {
    pub instructions: Vec<Instruction>,
    pub switches: Vec<Switch>,
    pub handlers: Vec<Handler>,
    pub attributes: Attributes<'a>,
    pub had_nops: bool,
}

impl<'a> Code<'a> {
    pub fn of(file: &ClassFile<'a>, method: &Member<'a>) -> Self {
        Code::read(file, method, false)
    }

    pub fn with_nops(file: &ClassFile<'a>, method: &Member<'a>) -> Self {
        Code::read(file, method, true)
    }

    /// The index of the first instruction that starts at this offset or later.
    pub fn index_at(&self, offset: u32) -> u32 {
        index(&self.instructions, offset)
    }

    fn read(file: &ClassFile<'a>, method: &Member<'a>, nops: bool) -> Self {
        let mut code = Code::default();
        let Some(mut input) = file.attribute(method.attributes, b"Code") else { return code };
        input.take(4);
        let Ok(length) = u16::try_from(input.u32()) else { return file.fail() };
        let mut bytes = file.cursor(input.take(length.into()));
        code.instructions.reserve(bytes.rest.len() * 2 / 3 + 1);
        while !bytes.rest.is_empty() {
            let offset = length - bytes.rest.len() as u16;
            match code.decode(&mut bytes, offset) {
                Some(Instruction { op: NOP, .. }) if !nops => code.had_nops = true,
                Some(instruction) => code.instructions.push(instruction),
                None => return file.fail(),
            }
        }
        input.each(|row| {
            let [start, end, target] = [row.u16(), row.u16(), row.u16()].map(u32::from);
            code.handlers.push(Handler { start, end, target, class: row.u16() });
        });
        code.attributes = input.attributes();
        code.turn_offsets_into_indexes();
        code
    }

    fn decode(&mut self, input: &mut Cursor, offset: u16) -> Option<Instruction> {
        let jump = |by: u32| u32::from(offset).wrapping_add(by);
        let mut dimensions = 0;
        let (op, operand) = match input.u8() {
            iconst @ ICONST_M1..=ICONST_5 => (BIPUSH, u32::from(iconst).wrapping_sub(3)),
            BIPUSH => (BIPUSH, input.u8() as i8 as u32),
            SIPUSH => (BIPUSH, input.u16() as i16 as u32),
            LDC_W => (LDC, input.u16().into()),
            op @ (LDC | ILOAD..=ALOAD | ISTORE..=ASTORE | RET | NEWARRAY) => {
                (op, input.u8().into())
            }
            op @ ILOAD_0..=ALOAD_3 => (ILOAD + (op - ILOAD_0) / 4, u32::from(op - ILOAD_0) % 4),
            op @ ISTORE_0..=ASTORE_3 => {
                (ISTORE + (op - ISTORE_0) / 4, u32::from(op - ISTORE_0) % 4)
            }
            IINC => (IINC, u32::from(input.u8()) << 16 | u32::from(input.u8() as i8 as u16)),
            op @ (IFEQ..=JSR | IFNULL | IFNONNULL) => (op, jump(input.u16() as i16 as u32)),
            GOTO_W => (GOTO, jump(input.u32())),
            JSR_W => (JSR, jump(input.u32())),
            op @ (TABLESWITCH | SWITCH) => {
                input.take(usize::from(3 - offset % 4));
                let default = jump(input.u32());
                let (first, is_table) = (input.u32(), op == TABLESWITCH);
                let count =
                    if is_table { input.u32().wrapping_sub(first).wrapping_add(1) } else { first };
                if count as usize > input.rest.len() / 4 {
                    return None;
                }
                let cases = (0..count).map(|case| {
                    let value = if is_table { first.wrapping_add(case) } else { input.u32() };
                    (value, jump(input.u32()))
                });
                let cases = cases.filter(|case| case.1 != default).collect();
                self.switches.push(Switch { default, cases });
                (SWITCH, self.switches.len() as u32 - 1)
            }
            op @ (LDC2 | GETSTATIC..=INVOKESTATIC | NEW | ANEWARRAY | CHECKCAST | INSTANCEOF) => {
                (op, input.u16().into())
            }
            op @ (INVOKEINTERFACE | INVOKEDYNAMIC) => (op, input.u32() >> 16),
            MULTIANEWARRAY => {
                let class = input.u16();
                dimensions = input.u8();
                (MULTIANEWARRAY, class.into())
            }
            WIDE => match input.u8() {
                IINC => (IINC, input.u32()),
                op @ (ILOAD..=ALOAD | ISTORE..=ASTORE | RET) => (op, input.u16().into()),
                _ => return None,
            },
            op if op > JSR_W => return None,
            op => (op, 0),
        };
        Some(Instruction { offset, op, dimensions, operand })
    }

    fn turn_offsets_into_indexes(&mut self) {
        let all = &mut self.instructions;
        for at in 0..all.len() {
            if all[at].is_jump() {
                all[at].operand = index(all, all[at].operand);
            }
        }
        for Switch { default, cases } in &mut self.switches {
            for place in cases.iter_mut().map(|case| &mut case.1).chain([default]) {
                *place = index(all, *place);
            }
        }
        for Handler { start, end, target, .. } in &mut self.handlers {
            for place in [start, end, target] {
                *place = index(all, *place);
            }
        }
    }
}

fn index(all: &[Instruction], offset: u32) -> u32 {
    all.partition_point(|instruction| u32::from(instruction.offset) < offset) as u32
}
