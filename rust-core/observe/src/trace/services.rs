//! The containers that a JVM started through Testcontainers. A connection to one is no outside.

use foldhash::HashMap;
use tsr_impact::trace::{Slot, Trace};

use super::events::Event;
use crate::exemptions;

/// The image behind each `host:port`.
#[derive(Default)]
pub struct Services(HashMap<String, String>);

impl Services {
    pub fn add(&mut self, event: Event, trace: &mut Trace) {
        let is_local = ["localhost", "127.0.0.1"].contains(&event.member.as_str());
        let hosts = if is_local {
            vec!["localhost", "127.0.0.1", "0:0:0:0:0:0:0:1"]
        } else {
            vec![&*event.member]
        };
        for port in &event.ports {
            self.0.extend(hosts.iter().map(|host| (format!("{host}:{port}"), event.name.clone())));
        }
        trace.services.entry(event.name).or_default().extend(event.slots);
    }

    /// None unless the slot is a use of a container. Only of a database is it seen what changes it.
    pub fn slot(&self, slot: &Event) -> Option<Slot> {
        let (image, changes) = match slot.kind.as_str() {
            "service" => (&slot.name, slot.member == "changed"),
            "connection" => (self.0.get(&slot.name)?, slot.member != "database"),
            _ => return None,
        };
        Some(match exemptions::of_image(image) {
            Some(_) => Slot::Read(Box::default()),
            None => Slot::Service {
                image: image.clone(),
                words: format!("a container of {image}"),
                changes,
            },
        })
    }
}
