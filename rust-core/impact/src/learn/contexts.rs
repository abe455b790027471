//! The endpoints and queries that each context of a JVM holds, as inputs of its start.

use foldhash::HashMap;

use super::graph::{Graph, Visits};
use crate::input::Kind;
use crate::ledger::{Draft, SetId};
use crate::program::Program;
use crate::trace::{Slot, SlotId, Trace};

/// By the slot of each context's use: the set for a test that can prove its start, and for another.
pub struct Starts(HashMap<SlotId, [SetId; 2]>);

impl Starts {
    pub fn of(trace: &Trace, program: &Program, graph: &Graph, draft: &mut Draft) -> Starts {
        let (mut starts, mut visits) = (HashMap::default(), Visits::default());
        for (slot, used) in trace.each_slot() {
            let Slot::Context(context) = used else { continue };
            let inputs = graph.inputs(&[slot], &[], &mut visits);
            let headers =
                inputs.ids().map(|it| &draft.page[it]).filter(|it| it.kind == Kind::Header);
            let serving =
                headers.filter_map(|it| program.class(&it.name)).filter(|it| it.served != 0);
            let serving = Vec::from_iter(serving);
            let sets =
                [(Kind::Starts, context.as_str()), (Kind::Served, "")].map(|(kind, member)| {
                    draft.set_of(
                        serving.iter().map(|class| program.input(kind, &class.name, member)),
                    )
                });
            starts.insert(slot, sets);
        }
        Starts(starts)
    }

    /// For a test with these scopes. One that is disabled or gives up proves nothing.
    pub fn of_test<'s>(
        &'s self,
        scopes: &'s [&[SlotId]],
        proves: bool,
    ) -> impl Iterator<Item = SetId> + 's {
        let used = self.0.iter().filter(|(slot, _)| scopes.iter().any(|it| it.contains(slot)));
        used.map(move |(_, [proving, other])| if proves { *proving } else { *other })
    }
}
