//! Gathers what the JVMs of a run used of the libraries.

use std::collections::BTreeSet;

use tsr_classpath::{ClassUse, Usage};
use tsr_impact::trace::{Libraries, LibraryId, Trace};

use super::events::{Event, library};
use crate::today::{Today, agents};

/// That of one JVM.
#[derive(Default)]
pub struct LibraryUse {
    /// In the order of the `defined` events, and then those without probes.
    probed: Vec<(String, Option<LibraryId>, ClassUse)>,
    unprobed: Vec<(String, Option<LibraryId>, ClassUse)>,
    calls: Vec<(LibraryId, LibraryId)>,
}

impl LibraryUse {
    /// None if the event names a library or a class that there is not.
    pub fn add(&mut self, event: Event, libraries: usize) -> Option<()> {
        let id = library(event.number);
        (event.number.max(event.called) as usize <= libraries).then_some(())?;
        match event.event.as_str() {
            "defined" => self.probed.push((event.name, id, ClassUse::default())),
            "unprobed" if agents::is_jacoco(&event.name) => {}
            "unprobed" => self.unprobed.push((
                event.name,
                id,
                ClassUse { whole: true, ..ClassUse::default() },
            )),
            "calls" => self.calls.push((id?, library(event.called)?)),
            _ => {
                for &[class, key] in event.methods.as_chunks().0 {
                    self.probed.get_mut(class as usize)?.2.entered.insert(key as u32);
                }
            }
        }
        Some(())
    }

    /// Adds it to that of the run.
    pub fn finish(self, trace: &mut Trace, all: &mut Usage) {
        let mut loaded = BTreeSet::new();
        for (class, library, mut used) in self.probed.into_iter().chain(self.unprobed) {
            if let Some(reflection) = trace.reflected.get(&class) {
                (used.fields, used.methods) =
                    (reflection.fields, reflection.methods || reflection.by_container);
            }
            loaded.extend(library);
            all.classes.entry((class, library)).or_default().add(used);
        }
        trace.loaded_libraries = loaded.into_iter().collect();
        all.calls.extend(self.calls);
        all.own.extend(trace.loaded.iter().cloned());
    }
}

pub fn of_run(usage: Usage, today: &Today) -> Libraries {
    let (mut libraries, agents) = (today.class_path.libraries_in(usage), today.active_agents());
    for (library, path) in libraries.each.iter_mut().zip(today.class_path.library_paths()) {
        library.reaches_all = agents.iter().any(|agent| agent == path);
    }
    libraries
}
