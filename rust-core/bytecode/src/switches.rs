//! Reads the tables through which javac and Kotlin switch over an enum.
//!
//! A table numbers the constants in the order in which the whole source file mentions them, so a
//! new switch renumbers the others.

use foldhash::HashMap;

use crate::Hash;
use crate::access::SYNTHETIC;
use crate::file::{ClassFile, Reference};
use crate::instructions::{
    ATHROW, BIPUSH, Code, GETSTATIC, IALOAD, IASTORE, INVOKEDYNAMIC, INVOKEINTERFACE,
    INVOKEVIRTUAL, Instruction, NEW, PUTSTATIC, SWITCH,
};
use crate::unit::Unit;

const KOTLIN_MAP: &[u8] = b"$EnumSwitchMapping$";

pub fn is_map(field: &[u8]) -> bool {
    field.starts_with(b"$SwitchMap$") || field.starts_with(KOTLIN_MAP)
}

#[derive(Default)]
pub struct SwitchMap<'a> {
    pub enum_name: &'a [u8],
    /// The constant that each number stands for.
    pub constants: Vec<(u32, &'a [u8])>,
}

impl SwitchMap<'_> {
    pub fn case(&self, number: u32) -> Hash {
        match self.constants.iter().find(|constant| constant.0 == number) {
            Some((_, name)) => Hash(1).bytes(name),
            None => Hash(2).word(number),
        }
    }

    pub fn hash(&self) -> Hash {
        self.constants.iter().fold(Hash(3), |hash, &(number, name)| hash.word(number).bytes(name))
    }
}

#[derive(Default)]
pub struct SwitchMaps<'a> {
    maps: HashMap<Reference<'a>, SwitchMap<'a>>,
    /// The classes that only set up maps whose every use is in this family.
    private_holders: Vec<&'a [u8]>,
}

impl<'a> SwitchMaps<'a> {
    pub fn of(units: &[&Unit<'a>]) -> Self {
        let mut all = SwitchMaps::default();
        for unit in units.iter().filter(|unit| unit.file.access & SYNTHETIC != 0) {
            let file = &unit.file;
            let only_maps = file.fields.iter().all(|field| is_map(field.name));
            let initialiser = unit.methods().find(|(method, _)| method.name == b"<clinit>");
            let Some((_, code)) = initialiser.filter(|_| only_maps) else { continue };
            let Some(maps) = read(file, code).filter(|maps| maps.len() == file.fields.len()) else {
                continue;
            };
            // An inline function takes the numbers of its cases into other families.
            let is_kotlin = file.fields.iter().any(|field| field.name.starts_with(KOTLIN_MAP));
            if !(is_kotlin && units.iter().any(|unit| declares_inline_function(&unit.file))) {
                all.private_holders.push(file.name);
            }
            all.maps.extend(maps);
        }
        all
    }

    /// Whether the hashes of the switches say all that this class's initialiser does.
    pub fn cover(&self, class: &[u8]) -> bool {
        self.private_holders.contains(&class)
    }

    pub fn loaded_by(&self, file: &ClassFile<'a>, load: Instruction) -> Option<&SwitchMap<'a>> {
        if load.op != GETSTATIC || self.maps.is_empty() {
            return None;
        }
        self.maps.get(&file.reference(load.index()))
    }

    /// The map of each switch, by its index. None if the code uses a map in any other way.
    pub fn by_switch(
        &self,
        file: &ClassFile<'a>,
        code: &Code,
    ) -> Option<HashMap<u32, &SwitchMap<'a>>> {
        let (mut open, mut found) = (Vec::new(), HashMap::default());
        if self.maps.is_empty() {
            return Some(found);
        }
        for (at, &instruction) in code.instructions.iter().enumerate() {
            open.extend(self.loaded_by(file, instruction));
            if let [.., ordinal, load, switch] = code.instructions[..=at]
                && (load.op, switch.op) == (IALOAD, SWITCH)
                && is_ordinal(file, ordinal)
            {
                let enum_name = file.reference(ordinal.index()).owner;
                found.insert(switch.operand, open.pop().filter(|map| map.enum_name == enum_name)?);
            }
        }
        open.is_empty().then_some(found)
    }
}

fn is_ordinal(file: &ClassFile, call: Instruction) -> bool {
    call.op == INVOKEVIRTUAL && file.reference(call.index()).name == b"ordinal"
}

/// None if the code does anything but stores of the form `map[E.X.ordinal()] = n`.
fn read<'a>(file: &ClassFile<'a>, code: &Code) -> Option<HashMap<Reference<'a>, SwitchMap<'a>>> {
    let mut maps: HashMap<_, SwitchMap> = HashMap::default();
    // Kotlin fills a local array, and then stores it.
    let mut local = SwitchMap::default();
    for (at, instruction) in code.instructions.iter().enumerate() {
        if is_foreign(file, *instruction) {
            return None;
        } else if instruction.op == PUTSTATIC {
            maps.insert(file.reference(instruction.index()), std::mem::take(&mut local));
        } else if instruction.op == IASTORE {
            let [.., array, constant, ordinal, number] = code.instructions[..at] else {
                return None;
            };
            if (constant.op, number.op) != (GETSTATIC, BIPUSH) || !is_ordinal(file, ordinal) {
                return None;
            }
            let map = match array.op {
                GETSTATIC => maps.get_mut(&file.reference(array.index()))?,
                _ => &mut local,
            };
            let constant = file.reference(constant.index());
            map.enum_name = constant.owner;
            map.constants.push((number.operand, constant.name));
        }
    }
    local.constants.is_empty().then_some(maps)
}

fn is_foreign(file: &ClassFile, instruction: Instruction) -> bool {
    match instruction.op {
        INVOKEVIRTUAL..=INVOKEINTERFACE => {
            !matches!(file.reference(instruction.index()).name, b"values" | b"ordinal")
        }
        op => matches!(op, INVOKEDYNAMIC | NEW | ATHROW),
    }
}

/// Kotlin marks the body of an inline function with a local variable that is named after it.
fn declares_inline_function(file: &ClassFile) -> bool {
    let mut inlined = file.texts().filter_map(|text| text.strip_prefix(b"$i$f$"));
    inlined.any(|name| file.methods.iter().any(|method| method.name.starts_with(name)))
}
