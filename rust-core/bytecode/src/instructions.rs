//! Decodes code, so that one instruction has one form: no NOPs, and no short or wide variants.

use crate::file::{Attributes, ClassFile, Cursor, Member};

pub const BIPUSH: u8 = 16;
pub const LDC: u8 = 18;
pub const LDC2: u8 = 20;
pub const ILOAD: u8 = 21;
pub const ALOAD: u8 = 25;
pub const IALOAD: u8 = 46;
pub const AALOAD: u8 = 50;
pub const ISTORE: u8 = 54;
pub const ASTORE: u8 = 58;
pub const IASTORE: u8 = 79;
pub const SASTORE: u8 = 86;
pub const DUP: u8 = 89;
pub const DUP2: u8 = 92;
pub const DUP2_X2: u8 = 94;
pub const SWAP: u8 = 95;
pub const IINC: u8 = 132;
pub const IFEQ: u8 = 153;
pub const GOTO: u8 = 167;
pub const JSR: u8 = 168;
pub const RET: u8 = 169;
pub const TABLESWITCH: u8 = 170;
/// Either kind of switch.
pub const SWITCH: u8 = 171;
pub const IRETURN: u8 = 172;
pub const ARETURN: u8 = 176;
pub const RETURN: u8 = 177;
pub const GETSTATIC: u8 = 178;
pub const PUTSTATIC: u8 = 179;
pub const GETFIELD: u8 = 180;
pub const PUTFIELD: u8 = 181;
pub const INVOKEVIRTUAL: u8 = 182;
pub const INVOKESTATIC: u8 = 184;
pub const INVOKEINTERFACE: u8 = 185;
pub const INVOKEDYNAMIC: u8 = 186;
pub const NEW: u8 = 187;
pub const NEWARRAY: u8 = 188;
pub const ANEWARRAY: u8 = 189;
pub const ATHROW: u8 = 191;
pub const CHECKCAST: u8 = 192;
pub const INSTANCEOF: u8 = 193;
pub const WIDE: u8 = 196;
pub const MULTIANEWARRAY: u8 = 197;
pub const IFNULL: u8 = 198;
pub const IFNONNULL: u8 = 199;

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
                Some(Instruction { op: 0, .. }) if !nops => code.had_nops = true,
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
            iconst @ 2..=8 => (BIPUSH, u32::from(iconst).wrapping_sub(3)),
            BIPUSH => (BIPUSH, input.u8() as i8 as u32),
            17 => (BIPUSH, input.u16() as i16 as u32),
            19 => (LDC, input.u16().into()),
            op @ (LDC | ILOAD..=ALOAD | ISTORE..=ASTORE | RET | NEWARRAY) => {
                (op, input.u8().into())
            }
            op @ 26..=45 => (ILOAD + (op - 26) / 4, u32::from(op - 26) % 4),
            op @ 59..=78 => (ISTORE + (op - 59) / 4, u32::from(op - 59) % 4),
            IINC => (IINC, u32::from(input.u8()) << 16 | u32::from(input.u8() as i8 as u16)),
            op @ (IFEQ..=JSR | IFNULL | IFNONNULL) => (op, jump(input.u16() as i16 as u32)),
            200 => (GOTO, jump(input.u32())),
            201 => (JSR, jump(input.u32())),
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
            202.. => return None,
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
