//! The containers that a JVM started through Testcontainers. A connection to one is no outside.

use foldhash::{HashMap, HashSet};
use tsr_impact::trace::{Slot, Trace};

use super::events::Event;
use crate::exemptions;

const THIS_MACHINE: [&str; 3] = ["localhost", "127.0.0.1", "0:0:0:0:0:0:0:1"];
/// Whoever uses one of them may reach all, and change any.
const NETWORKED: &str = "the containers on a network";

#[derive(Default)]
pub struct Services {
    /// The image behind each `host:port`.
    images: HashMap<String, String>,
    networked: HashSet<String>,
}

impl Services {
    pub fn add(&mut self, event: Event, trace: &mut Trace) {
        let host = [event.member.as_str()];
        let hosts = if THIS_MACHINE.contains(&host[0]) { &THIS_MACHINE[..] } else { &host };
        for port in &event.ports {
            self.images
                .extend(hosts.iter().map(|host| (format!("{host}:{port}"), event.name.clone())));
        }
        self.networked.extend(event.networked.then(|| event.name.clone()));
        // A later container of this image may be on a network.
        for group in [alone(&event.name), NETWORKED.into()] {
            trace.services.entry(group).or_default().extend(&event.slots);
        }
    }

    /// None unless the slot is a use of a container. Only of a database is it seen what changes it.
    pub fn slot(&self, slot: &Event) -> Option<Slot> {
        let (image, changes) = match slot.kind.as_str() {
            "service" => (&slot.name, slot.member == "changed"),
            "connection" => (self.images.get(&slot.name)?, slot.member != "database"),
            _ => return None,
        };
        Some(match exemptions::of_image(image) {
            Some(_) => Slot::Read(Box::default()),
            None if self.networked.contains(image) => {
                Slot::Service { group: NETWORKED.into(), changes: true }
            }
            None => Slot::Service { group: alone(image), changes },
        })
    }
}

fn alone(image: &str) -> String {
    format!("a container of {image}")
}
