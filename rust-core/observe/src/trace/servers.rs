//! The servers that libraries ran in the test JVM, such as WireMock or a broker.

use foldhash::HashMap;
use tsr_impact::trace::Slot;

use super::events::{Event, library};
use crate::today::Today;

#[derive(Default)]
pub struct Servers {
    /// The test class with which a server began and ended, by the server's number.
    classes: HashMap<String, String>,
}

impl Servers {
    pub fn confine(&mut self, event: Event) {
        self.classes.insert(event.number.to_string(), event.name);
    }

    /// None unless the slot is a use of a server. Any use may change it. Its port and its number
    /// differ between runs, so all of a library's that outlive a class count as one.
    pub fn slot(&self, slot: &Event, today: &Today) -> Option<Slot> {
        (slot.kind == "server").then_some(())?;
        let id = slot.member.parse().ok().and_then(library)?;
        let (name, _) = today.dependencies().nth(id.0 as usize)?;
        let group = match self.classes.get(&slot.name) {
            Some(class) => format!("a server of {name} in {class}"),
            None => format!("a server of {name}"),
        };
        Some(Slot::Service { group, changes: true })
    }
}
