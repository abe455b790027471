//! The tests that set a system property but were skipped. Its readers still depend on them: once
//! such a test is broken, it may leave the property set.

use foldhash::{HashMap, HashSet};

use super::scratch::written_by;
use crate::input::{Input, Kind};
use crate::ledger::{Ledger, inputs_of_all};
use crate::trace::Trace;

/// By property, the inputs of those tests.
pub type Setters<'a> = HashMap<&'a str, Vec<&'a Input>>;

pub fn skipped<'a>(traces: &[Trace], ledger: &Ledger<'a>) -> Setters<'a> {
    let tests = traces.iter().flat_map(|trace| &trace.tests);
    let ran: HashSet<&str> = tests.map(|test| test.name.as_str()).collect();
    let mut entries: HashMap<&str, Vec<_>> = HashMap::default();
    for name in ledger.tests.names().filter(|name| !ran.contains(name)) {
        let current = ledger.tests.get(name).iter().find(|entry| entry.change_count() == 0);
        if let Some(entry) = current {
            entry.properties_set().for_each(|name| entries.entry(name).or_default().push(entry));
        }
    }
    let inputs = |(name, entries): (&'a str, Vec<_>)| {
        let mut inputs = inputs_of_all(entries.into_iter());
        inputs.retain(|input| !matches!(input.kind, Kind::Sets | Kind::Probe));
        (name, inputs)
    };
    entries.into_iter().map(inputs).collect()
}

/// What marks a scope as a setter in the ledger.
pub fn marks<'a>(trace: &'a Trace, slots: &'a [u32]) -> impl Iterator<Item = Input> + 'a {
    let set = written_by(trace, slots).filter_map(|number| trace.properties_set.get(&number));
    set.map(|name| Input::new(Kind::Sets, name, 0))
}
