//! Where JaCoCo puts its probes, and how it names a class. Its file format fixes both.

use crc::{Algorithm, Crc, Table};

use crate::Hash;
use crate::access::SYNTHETIC;
use crate::file::{ClassFile, Member};
use crate::instructions::{ATHROW, Code, GOTO, INVOKEDYNAMIC, IRETURN, RETURN, SWITCH};

static CHECKSUM: Crc<u64, Table<16>> = Crc::<u64, Table<16>>::new(&Algorithm {
    width: 64,
    poly: 0x1b,
    init: 0,
    refin: true,
    refout: true,
    xorout: 0,
    check: 0x46a5_a938_8a5b_effe,
    residue: 0,
});

pub fn class_id(bytes: &[u8]) -> u64 {
    match bytes.split_at_checked(8) {
        // A class of Java 9 goes by the bytes that it would have as one of Java 8.
        Some(([start @ .., 0, 53], rest)) => CHECKSUM.checksum(&[start, &[0, 52], rest].concat()),
        _ => CHECKSUM.checksum(bytes),
    }
}

/// How many probes a method gets, and a hash of their places. Line breaks bear on both.
pub fn probes<'a>(file: &ClassFile<'a>, method: &Member<'a>, code: &Code<'a>) -> (u32, u64) {
    // Its reports leave these classes out, but for the code that Kotlin inlined into them.
    let has_inlined_code = || file.attribute(file.attributes, b"SourceDebugExtension").is_some();
    if file.access & SYNTHETIC != 0 && !has_inlined_code() {
        return (0, 0);
    }
    let whole = code.had_nops.then(|| Code::with_nops(file, method));
    let code = whole.as_ref().unwrap_or(code);
    let (entries, calling) = (entries(code), lines_with_calls(file, code));
    let is_join = |place: u32| entries.get(place as usize).is_some_and(|&count| count > 1);

    let (mut count, mut places, mut is_reached) = (0, Hash(1), false);
    for (at, instruction) in (0u32..).zip(&code.instructions) {
        let mut add = |target: u32| (count, places) = (count + 1, places.word(at).word(target));
        if is_reached && (is_join(at) || calling[at as usize]) {
            add(at);
        }
        targets(code, at as usize).into_iter().filter(|&to| is_join(to)).for_each(&mut add);
        if leaves(instruction.op) {
            add(u32::MAX);
        }
        is_reached = falls_through(instruction.op);
    }
    (count, places.0)
}

fn leaves(op: u8) -> bool {
    matches!(op, IRETURN..=RETURN | ATHROW)
}

fn falls_through(op: u8) -> bool {
    !leaves(op) && op != GOTO && op != SWITCH
}

/// Each place that an instruction jumps to, once, with a switch's default first.
fn targets(code: &Code, at: usize) -> Vec<u32> {
    let instruction = code.instructions[at];
    if instruction.op != SWITCH {
        return Vec::from_iter(instruction.is_jump().then_some(instruction.operand));
    }
    let switch = &code.switches[instruction.operand as usize];
    let mut seen = foldhash::HashSet::default();
    let all = [switch.default].into_iter().chain(switch.cases.iter().map(|case| case.1));
    all.filter(|&target| seen.insert(target)).collect()
}

/// In how many ways each instruction is reached. The start of a `try` block counts as one more.
fn entries(code: &Code) -> Vec<u8> {
    let mut entries = vec![0u8; code.instructions.len() + 1];
    let mut enter =
        |place: u32| entries[place as usize] = entries[place as usize].saturating_add(1);
    enter(0);
    code.handlers.iter().flat_map(|it| [it.start, it.target]).for_each(&mut enter);
    for (at, instruction) in code.instructions.iter().enumerate() {
        targets(code, at).into_iter().for_each(&mut enter);
        if falls_through(instruction.op) {
            enter(at as u32 + 1);
        }
    }
    entries
}

/// Marks the first instruction of each stretch of a line that holds a call.
fn lines_with_calls<'a>(file: &ClassFile<'a>, code: &Code<'a>) -> Vec<bool> {
    let mut marks = vec![false; code.instructions.len() + 1];
    for (_, table) in file.each(code.attributes).filter(|(name, _)| *name == b"LineNumberTable") {
        file.cursor(table).each(|row| {
            let (offset, line) = (row.u16(), row.u16());
            marks[code.index_at(offset.into()) as usize] |= line != 0;
        });
    }
    let mut calls = false;
    for (instruction, starts_line) in code.instructions.iter().zip(&mut marks).rev() {
        calls |= instruction.is_call() || instruction.op == INVOKEDYNAMIC;
        if *starts_line {
            *starts_line = std::mem::take(&mut calls);
        }
    }
    marks
}
