//! Reads the traces that the test JVMs of one run wrote.

mod changes;
mod drivers;
pub mod events;
mod libraries;
mod paths;
mod reads;
mod rows;
mod servers;
mod services;
mod sql;
mod start;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use foldhash::HashMap;
use rayon::prelude::*;
use tsr_base::files::FileError;
use tsr_impact::input::{CONTAINER, Input, Kind, MARKED};
use tsr_impact::program::{Program, internal};
use tsr_impact::trace::{ClassRun, Found, Holder, Slot, Trace, TracedTest, record_name};

use crate::today::Today;
use changes::{Changes, Left};
use drivers::Drivers;
use events::Event;
use libraries::LibraryUse;
use reads::Reads;
use rows::Databases;
use servers::Servers;
use services::Services;
pub use start::{JarsChanged, Start};
use tsr_classpath::Usage;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{0} is damaged, or was written by another release")]
    Damaged(PathBuf),
    #[error("{0}")]
    Problem(String),
}

/// What a trace is read against.
pub struct Context<'a> {
    pub today: &'a Today,
    pub program: &'a Program<'a>,
    pub start: &'a Start,
    /// When the run began, by the file system's clock.
    pub started: SystemTime,
}

/// One result for each JVM that wrote into `folder`.
pub fn read(folder: &Path, context: &Context) -> Vec<Result<Trace, Error>> {
    let paths = events::files(folder);
    let left = Left::default();
    let usage = Mutex::default();
    let mut traces: Vec<_> =
        paths.par_iter().map(|path| read_one(path, context, &left, &usage)).collect();
    left.save(context);
    let (usage, drivers) = usage.into_inner().unwrap_or_else(PoisonError::into_inner);
    let mut libraries = libraries::of_run(usage, context.today);
    drivers.mark(&mut libraries);
    if !libraries.reads_kept_class_path {
        traces.iter_mut().flatten().for_each(reads::forget_kept_class_path);
    }
    let libraries = Arc::new(libraries);
    traces.iter_mut().flatten().for_each(|trace| trace.libraries = libraries.clone());
    traces
}

fn read_one(
    path: &Path,
    context: &Context,
    left: &Left,
    usage: &Mutex<(Usage, Drivers)>,
) -> Result<Trace, Error> {
    let (mut used, libraries) = (LibraryUse::default(), context.today.dependencies().count());
    let mut unrefused: HashMap<String, i32> = HashMap::default();
    let (mut services, mut scanning) = (Services::default(), MARKED);
    let mut servers = Servers::default();
    let of_run = || usage.lock().unwrap_or_else(PoisonError::into_inner);
    let damaged = || Error::Damaged(path.into());
    let mut trace = Trace { common: context.start.platform.clone(), ..Trace::default() };
    let (mut slots, mut jars, mut changes) = (Vec::new(), Vec::new(), Changes::new(context));
    events::read(path, |event| {
        match event.event.as_str() {
            "slot"
                if event.kind == "dependency"
                    && !event.name.parse().is_ok_and(|it| (1..=libraries).contains(&it)) =>
            {
                return Err(damaged());
            }
            "slot" if event.kind == "method" => {
                trace.slots.push(Slot::Method { class: event.name, member: event.member })
            }
            "slot" if event.kind == "probe" => trace
                .slots
                .push(probe(event, context.program).unwrap_or_else(|| Slot::Read(Box::default()))),
            // What the others stand for is known only at the end.
            "slot" => {
                slots.push((trace.slots.len(), event));
                trace.slots.push(Slot::Read(Box::default()))
            }
            "defined" | "unprobed" | "entered" | "calls" => {
                used.add(event, libraries).ok_or_else(damaged)?
            }
            "driver" | "used" | "polled" | "answered" => of_run().1.add(event),
            "picks" => scanning = CONTAINER,
            "jar" => jars.push(event),
            "service" => services.add(event, &mut trace),
            "confined" => servers.confine(event),
            "connecting" | "refused" => {
                *unrefused.entry(event.name).or_default() +=
                    if event.event == "refused" { -1 } else { 1 }
            }
            "before" => changes.note_before(&event),
            "missing" => {
                let name = internal(&event.name);
                let missing = !context.today.has_class(&name);
                trace.common.extend(missing.then(|| Input::new(Kind::Missing, name, 0)));
            }
            _ => add(&mut trace, event),
        }
        Ok(())
    })?;
    slots
        .iter()
        .map(|it| &it.1)
        .filter(|it| it.kind == "write")
        .for_each(|slot| changes.note_write(slot));
    (trace.written, trace.made) = (changes.written_paths(), changes.made());
    trace.altered = changes.altered();
    left.add(&changes);
    let reads = Reads { context, changes: &changes, unrefused: &unrefused, scanning };
    trace.common.extend(jars.iter().flat_map(|jar| reads.code_source(jar)));
    let databases = Databases::of(slots.iter().map(|it| &it.1));
    let as_shared = |it| {
        databases.slot(it).or_else(|| services.slot(it)).or_else(|| servers.slot(it, context.today))
    };
    let shared: Vec<Option<Slot>> = slots.par_iter().map(|(_, it)| as_shared(it)).collect();
    let resolve =
        |((at, event), shared): (_, Option<_>)| (at, shared.unwrap_or_else(|| slot(event, &reads)));
    for (at, slot) in slots.into_par_iter().zip(shared).map(resolve).collect::<Vec<_>>() {
        trace.slots[at] = slot;
    }
    trace.code =
        trace.slots.iter().map(|it| matches!(it, Slot::Method { .. } | Slot::Probe(..))).collect();
    used.finish(&mut trace, &mut of_run().0);
    Ok(trace)
}

fn slot(event: Event, reads: &Reads) -> Slot {
    match event.kind.as_str() {
        "dependency" => Slot::Library(
            event.name.parse().ok().and_then(events::library).expect("its number was checked"),
        ),
        "type" => Slot::Type(event.name),
        "drivers" => Slot::Drivers(event.name),
        "bundle" => Slot::Bundle(event.name),
        "context" => Slot::Context(event.name),
        "write" => {
            let path = reads.context.today.places.plain(event.name.as_ref());
            Slot::Write(reads.changes.written(&path).expect("every write was noted"))
        }
        "running" => Slot::Running { class: event.name, name: event.member },
        "uses" => Slot::Uses(event.name),
        "restored" => Slot::Restored(holder(&event.name)),
        "leaves" => Slot::Leaves { name: event.name, value: event.member },
        "changed" => Slot::Changed {
            root: holder(&event.name),
            field: holder(&event.member),
            how: event.how(),
        },
        _ => Slot::Read(reads.of(&event).into()),
    }
}

fn holder(name: &str) -> Holder {
    match (name.split_once(' '), name.split_once('.')) {
        (Some(("property", name)), _) => Holder::Property(name.into()),
        (Some(("named", words)), _) => Holder::Named(words.into()),
        (_, Some((class, field))) => Holder::Field(class.into(), field.into()),
        _ if name == "defaults" => Holder::Defaults,
        _ => Holder::Context,
    }
}

/// None if JaCoCo saw other bytes than the class file's, so that its report has no use for them.
fn probe(event: Event, program: &Program) -> Option<Slot> {
    let class = program.class(&event.name)?;
    let number =
        event.member.strip_prefix(&format!("{:x} {} ", class.jacoco_id, class.probes()))?;
    Some(Slot::Probe(event.name, number.parse().ok()?))
}

fn add(trace: &mut Trace, event: Event) {
    let name = record_name(&event.id, &event.owner, event.unaddressable);
    let own_millis = (event.nanos - event.context_nanos).max(0.0) / 1e6;
    match event.event.as_str() {
        "found" => {
            trace.found.push(Found { name, id: event.id, owner: event.owner, left: event.left })
        }
        "test" => trace.tests.push(TracedTest {
            name,
            ties: event.ties(),
            failed: !matches!(event.outcome.as_str(), "passed" | "aborted" | "skipped"),
            incomplete: event.outcome != "passed",
            millis: own_millis,
            id: event.id,
            owner: event.owner,
            invocations: event.invocations,
            slots: event.slots,
            within: event.within,
            loaded: event.loaded,
            unaddressable: event.unaddressable,
            shares_instance: event.shares_instance,
            tags: event.tags,
        }),
        "class" => {
            let run = trace
                .runs
                .entry(event.number)
                .or_insert(ClassRun { name: event.name, ..Default::default() });
            run.slots.extend(event.slots);
            run.millis += own_millis;
            run.failed |= event.failed;
        }
        "discovery" => trace.discoveries.entry(event.name).or_default().extend(event.slots),
        "initialiser" => trace.initialisers.entry(event.name).or_default().extend(event.slots),
        "held" => trace.held.entry(event.name).or_default().push(holder(&event.root)),
        "opaque" => trace.opaque.push(holder(&event.root)),
        "memo" => trace.memos.entry((event.name, event.member)).or_default().extend(event.slots),
        "context" => {
            let longest = trace.context_millis.entry(event.name.clone()).or_default();
            *longest = longest.max(own_millis);
            trace.contexts.entry(event.name).or_default().extend(event.slots)
        }
        "outside" => {
            trace.outside.extend(event.slots);
            trace.failed_outside |= event.failed;
        }
        "exit" => trace.probes_at_exit.extend(event.slots),
        "loaded" => {
            trace.unprobed.extend(event.unprobed.then(|| event.name.clone()));
            trace.loaded.push(event.name);
        }
        "looked up" => trace.looked_up.entry(event.name).or_default().push(event.member),
        "reflected" => {
            let reflection = trace.reflected.entry(event.name).or_default();
            match event.members.as_str() {
                _ if event.by_framework => reflection.searched = true,
                "fields" => reflection.fields = true,
                "container" => reflection.by_container = true,
                _ => reflection.methods = true,
            }
        }
        "end" => trace.ended = true,
        _ => {}
    }
}
