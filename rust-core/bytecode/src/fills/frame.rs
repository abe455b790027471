//! The operand stack and the locals, as far as they hold values from static fields.

/// One slot; a long or double takes two.
#[derive(Clone, Copy, Default)]
pub struct Value {
    /// A bit for each static field that it may come from.
    pub fields: u64,
    /// Its getters may compute and keep something. Those of an enum's constant, or of an element
    /// of a table, are taken to be plain.
    pub may_be_lazy: bool,
    pub is_collection: bool,
    pub is_function: bool,
}

impl Value {
    pub fn is_static(self) -> bool {
        self.fields != 0
    }

    pub fn element(self) -> Value {
        Value { fields: self.fields, ..Value::default() }
    }

    pub fn merge(&mut self, other: Value) {
        self.fields |= other.fields;
        self.may_be_lazy |= other.may_be_lazy;
        self.is_collection |= other.is_collection;
        self.is_function |= other.is_function;
    }
}

/// Popping more than was pushed gives values that come from no field.
#[derive(Clone, Default)]
pub struct Frame {
    pub stack: Vec<Value>,
    locals: Vec<(u16, Value)>,
}

impl Frame {
    /// Pops `slots`, and gives the lowest of them.
    pub fn pop(&mut self, slots: usize) -> Value {
        (0..slots).fold(Value::default(), |_, _| self.stack.pop().unwrap_or_default())
    }

    pub fn push_plain(&mut self, slots: usize) {
        self.stack.extend((0..slots).map(|_| Value::default()));
    }

    /// Copies the top `slots` to beneath the `skipped` ones under them.
    pub fn duplicate(&mut self, slots: usize, skipped: usize) {
        let Some(beneath) = self.stack.len().checked_sub(slots + skipped) else {
            return self.push_plain(slots);
        };
        self.stack.extend_from_within(beneath + skipped..);
        self.stack[beneath..].rotate_right(slots);
    }

    pub fn load(&mut self, local: u16) {
        let found = self.locals.iter().find(|found| found.0 == local);
        self.stack.push(found.map(|found| found.1).unwrap_or_default());
    }

    pub fn store(&mut self, local: u16) {
        let value = self.pop(1);
        self.locals.retain(|found| found.0 != local);
        if value.is_static() {
            self.locals.push((local, value));
        }
    }

    pub fn merge(&mut self, other: &Frame) {
        let pairs = self.stack.iter_mut().rev().zip(other.stack.iter().rev());
        pairs.for_each(|(mine, theirs)| mine.merge(*theirs));
        for &(local, value) in &other.locals {
            match self.locals.iter_mut().find(|found| found.0 == local) {
                Some(found) => found.1.merge(value),
                None => self.locals.push((local, value)),
            }
        }
    }
}

/// The slots that an instruction pops and pushes, for those that only compute or jump.
pub fn effect(op: u8) -> (usize, usize) {
    // Where the types take turns, long and double have the odd places.
    let width = |first: u8| 1 + usize::from((op - first) % 2);
    match op {
        9 | 10 | 14 | 15 | 20 => (0, 2), // wide constants
        1..=19 | 168 | 187 => (0, 1),    // constants, jsr, new
        21..=24 => (0, width(21)),       // loads
        47 | 49 => (2, 2),               // laload, daload
        46..=53 | 149..=152 => (if matches!(op, 151 | 152) { 4 } else { 2 }, 1),
        54..=57 => (width(54), 0), // stores
        87 | 153..=158 | 171 | 194 | 195 | 198 | 199 => (1, 0),
        88 | 159..=166 => (2, 0), // pop2, comparing jumps
        96..=115 | 126..=131 => (2 * width(96), width(96)),
        116..=119 => (width(116), width(116)),     // negation
        120..=125 => (width(120) + 1, width(120)), // shifts
        133 | 135 | 140 | 141 => (1, 2),           // widening
        136 | 137 | 142 | 144 => (2, 1),           // narrowing
        138 | 143 => (2, 2),                       // l2d, d2l
        134 | 139 | 145..=147 | 188..=190 | 193 => (1, 1),
        148 => (4, 1), // lcmp
        _ => (0, 0),
    }
}
