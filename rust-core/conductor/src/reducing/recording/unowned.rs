//! The probes that belong to no test. They are stored by class, since joining shards renumbers them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use tsr_reduce::Row;
use tsr_suite::suite::SuiteFile;

pub fn by_class(file: &SuiteFile, unowned: &Row) -> BTreeMap<String, BTreeSet<u32>> {
    let within = |range: Range<u32>| -> BTreeSet<u32> {
        range.clone().filter(|&it| unowned.contains(it)).map(|it| it - range.start).collect()
    };
    let all = ranges(file).map(|(class, range)| (class.clone(), within(range)));
    all.filter(|(_, probes)| !probes.is_empty()).collect()
}

/// As requirements of `file`.
pub fn of(file: &SuiteFile) -> Vec<u32> {
    let stored = |class| file.recording.as_ref().and_then(|it| it.unowned.get(class));
    let numbered = ranges(file).flat_map(|(class, range)| {
        stored(class).into_iter().flatten().filter_map(move |&it| range.clone().nth(it as usize))
    });
    numbered.collect()
}

fn ranges(file: &SuiteFile) -> impl Iterator<Item = (&String, Range<u32>)> {
    file.classes.iter().scan(0, |next, class| {
        let first = std::mem::replace(next, *next + class.probes.len() as u32);
        Some((&class.name, first..*next))
    })
}
