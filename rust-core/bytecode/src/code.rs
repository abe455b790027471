//! Hashes the code of a method.

use xxhash_rust::xxh3::xxh3_64;

use crate::Hash;
use crate::constants::Constants;
use crate::instructions::{Code, SWITCH};
use crate::switches::SwitchMaps;

pub fn hash<'a>(code: &Code, constants: &Constants<'_, 'a>, maps: &SwitchMaps<'a>) -> Hash {
    let by_switch = maps.by_switch(constants.file, code);
    let mut bytes = Vec::with_capacity(code.instructions.len() * 10);
    for &instruction in &code.instructions {
        let operand = if let Some(map) = maps.loaded_by(constants.file, instruction) {
            // Where cases go by number, what the numbers stand for is part of the code.
            let numbers = if by_switch.is_some() { Hash(0) } else { map.hash() };
            numbers.bytes(map.enum_name).0
        } else if let Some(index) = instruction.constant() {
            constants.hash(index)
        } else if instruction.op == SWITCH {
            let switch = &code.switches[instruction.operand as usize];
            let map = by_switch.as_ref().and_then(|maps| maps.get(&instruction.operand));
            let mut cases = Hash(0).word(switch.default);
            for &(value, target) in &switch.cases {
                cases.plus(map.map_or(Hash(0).word(value), |map| map.case(value)).word(target));
            }
            cases.0
        } else {
            instruction.operand.into()
        };
        bytes.extend([instruction.op, instruction.dimensions]);
        bytes.extend(operand.to_le_bytes());
    }
    code.handlers.iter().fold(Hash(xxh3_64(&bytes)), |hash, handler| {
        let places = hash.word(handler.start).word(handler.end).word(handler.target);
        places.word(constants.hash(handler.class))
    })
}
