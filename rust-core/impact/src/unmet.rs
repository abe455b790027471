//! Finds the readers whose pass knows nothing of one of today's writers.
//!
//! A record's inputs say what must be as it was, but not what must be absent. A writer can come back
//! without running, as when a branch is checked out again, while its reader has since passed alone.

use foldhash::HashMap;

use crate::ids;
use crate::input::Kind;
use crate::ledger::{InputSet, Page};
use crate::program::internal;
use crate::sharer::{Sharer, address};
use crate::sharing::Exchange;

/// A record has the input that names a test if it is that test's, or has inherited from it.
#[derive(Default)]
pub struct Unmet<'a> {
    named_in: HashMap<usize, HashMap<(&'a str, &'a str), InputSet>>,
}

impl<'a> Unmet<'a> {
    /// Each of `readers`, with one of `writers` that it has not run beside as that is today.
    pub fn of(
        &mut self,
        exchange: &Exchange,
        sharers: &[Option<Sharer<'a>>],
        readers: impl Iterator<Item = usize>,
        writers: &[usize],
    ) -> Vec<(usize, usize)> {
        let sharer = |test: usize| {
            sharers[test].as_ref().expect("only a test with a record shares anything")
        };
        let mut by_run: HashMap<(usize, u64), Vec<(usize, InputSet)>> = HashMap::default();
        let unmet = |reader: usize| {
            let &Sharer { page, sets, written, .. } = sharer(reader);
            let others = by_run.entry((address(page), written)).or_insert_with(|| {
                let of_other_runs = writers.iter().filter(|&&it| sharer(it).written != written);
                of_other_runs
                    .map(|&it| (it, self.naming(page, sharer(it).id, exchange.is_by_set_up)))
                    .collect()
            });
            let has = |naming: &InputSet| sets.iter().any(|&set| !page[set].is_disjoint(naming));
            others.iter().find(|(_, naming)| !has(naming)).map(|&(writer, _)| (reader, writer))
        };
        readers.filter_map(unmet).collect()
    }

    /// The inputs that name a test, or `any` test of its class.
    fn naming(&mut self, page: &'a Page, id: &str, any: bool) -> InputSet {
        let named = self.named_in.entry(address(page)).or_insert_with(|| {
            let mut named: HashMap<_, InputSet> = HashMap::default();
            for input in page.select(|it| it.kind == Kind::Test).ids() {
                for method in [page[input].member.as_str(), ""] {
                    named.entry((page[input].name.as_str(), method)).or_default().add(input);
                }
            }
            named
        });
        let (class, method) =
            (internal(ids::class_of(id)), if any { "" } else { ids::method_of(id) });
        let named: &HashMap<(&str, &str), InputSet> = named;
        named.get(&(class.as_str(), method)).cloned().unwrap_or_default()
    }
}
