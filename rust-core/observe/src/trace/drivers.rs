//! Tells which JDBC drivers only stood by, in all the JVMs of a run.

use std::collections::{BTreeMap, BTreeSet};

use tsr_impact::trace::{Libraries, LibraryId};

use super::events::{Event, library};

#[derive(Default)]
pub struct Drivers {
    registered: BTreeSet<LibraryId>,
    used: BTreeSet<LibraryId>,
    /// By how their URLs began, the polls that got no answer.
    unanswered: BTreeMap<String, i64>,
}

impl Drivers {
    pub fn add(&mut self, event: Event) {
        match event.event.as_str() {
            "driver" => self.registered.extend(library(event.number)),
            "used" => self.used.extend(library(event.number)),
            "polled" => *self.unanswered.entry(event.name).or_default() += 1,
            _ => *self.unanswered.entry(event.name).or_default() -= 1,
        }
    }

    pub fn mark(self, libraries: &mut Libraries) {
        for (id, library) in (0..).map(LibraryId).zip(&mut libraries.each) {
            library.stands_by = self.registered.contains(&id) && !self.used.contains(&id);
        }
        let polls = self.unanswered.into_iter().map(|(scheme, count)| (scheme, count == 0));
        let listing = (String::new(), true);
        libraries.polls = polls.chain([listing]).collect();
    }
}
