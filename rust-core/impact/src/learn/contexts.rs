//! What the contexts of a JVM mean to their tests: the time of a start, and the endpoints and
//! queries that are among its inputs.

use foldhash::{HashMap, HashSet};

use super::graph::{Graph, Visits};
use crate::input::Kind;
use crate::ledger::{Draft, SetId};
use crate::program::Program;
use crate::trace::{Slot, SlotId, Trace};

pub struct Context<'a> {
    slot: SlotId,
    pub name: &'a str,
    pub millis: f64,
    /// What it serves, for a test that can prove its start, and for another.
    served: [SetId; 2],
}

impl<'a> Context<'a> {
    pub fn all(trace: &'a Trace, program: &Program, graph: &Graph, draft: &mut Draft) -> Vec<Self> {
        let (mut all, mut visits) = (Vec::new(), Visits::default());
        for (slot, used) in trace.each_slot() {
            let Slot::Context(name) = used else { continue };
            let inputs = graph.inputs(&[slot], &[], &mut visits);
            let headers =
                inputs.ids().map(|it| &draft.page[it]).filter(|it| it.kind == Kind::Header);
            let held = headers.filter_map(|it| program.class(&it.name));
            let serving = Vec::from_iter(held.filter(|it| it.served != 0));
            let served =
                [(Kind::Starts, name.as_str()), (Kind::Served, "")].map(|(kind, member)| {
                    draft.set_of(
                        serving.iter().map(|class| program.input(kind, &class.name, member)),
                    )
                });
            let millis = trace.context_millis.get(name).copied().unwrap_or_default();
            all.push(Context { slot, name, millis, served });
        }
        all
    }

    pub fn is_used_in(&self, scopes: &[&[SlotId]]) -> bool {
        scopes.iter().any(|slots| slots.contains(&self.slot))
    }

    /// A test that is disabled or gives up proves nothing.
    pub fn served(&self, is_complete: bool) -> SetId {
        self.served[usize::from(!is_complete)]
    }
}

/// The tables to which several contexts add rows as they start, on top of each other's. What a test
/// finds there depends on which others have started.
pub fn piled_up_tables(trace: &Trace) -> HashSet<&str> {
    let mut seeders: HashMap<&str, Vec<bool>> = HashMap::default();
    for start in trace.contexts.values() {
        let statements = || trace.rows_in(start);
        let renewed: HashSet<&String> =
            statements().flat_map(|it| it.empties.iter().chain(&it.renews)).collect();
        for table in HashSet::from_iter(statements().flat_map(|it| &it.seeds)) {
            seeders.entry(table).or_default().push(renewed.contains(table));
        }
    }
    seeders.retain(|_, renews| renews.len() > 1 && renews.contains(&false));
    seeders.into_keys().collect()
}
