//! The JVM's default locale and zone, which every test may read.
//!
//! Had readers the inputs of their writers here too, all that reaches one careless test would rerun
//! the whole suite. But these values are known and no secret, so a reader only depends on who leaves
//! which. A writer that is affected runs, and its readers follow if it now leaves another value.

use std::collections::{BTreeMap, BTreeSet};

use crate::ids;
use crate::input::{Input, Kind, hash_of};
use crate::marks::{Change, DEFAULTS};
use crate::sharer::{Sharer, marks_of};

/// A hash of what those of the `tests` that `count` leave changed. None if they leave nothing, or if
/// any such value is unknown.
pub fn left_by(tests: &[Option<Sharer>], count: impl Fn(usize) -> bool) -> Option<u64> {
    let place = DEFAULTS.label();
    let is_write = |mark: &Input| mark.kind == Kind::Writes && mark.name == place;
    let (mut writers, mut values) = (BTreeSet::new(), BTreeMap::new());
    for (test, mark) in marks_of(tests, |mark| mark.kind == Kind::Leaves || is_write(mark)) {
        let id = tests[test].as_ref()?.id;
        let is_by_set_up = Change::of(mark).contains(Change::IN_CLASS_SET_UP);
        let writer = if is_by_set_up { ids::class_of(id) } else { id };
        if !count(test) {
            continue;
        } else if mark.kind == Kind::Writes {
            writers.insert(writer);
            continue;
        }
        // Of two values, nothing tells which came last.
        let value = *values.entry((writer, mark.name.as_str())).or_insert(mark.member.as_str());
        (!value.is_empty() && value == mark.member).then_some(())?;
    }
    let are_known = writers.iter().all(|writer| values.keys().any(|key| key.0 == *writer));
    let parts = values.into_iter().flat_map(|((writer, name), value)| [writer, name, value]);
    (are_known && !writers.is_empty()).then(|| hash_of(parts))
}

/// The mark of each test in a run that left this.
pub fn finds(left: u64) -> Input {
    Input::new(Kind::Finds, "", left)
}
