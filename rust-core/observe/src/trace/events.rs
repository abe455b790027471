//! The lines of a trace: what the agent saw in one test JVM.
//!
//! One JSON object per line, with its kind in `event`. `slots` is a list of slot numbers. A
//! scope's event may repeat, and its slots add up. Class names are internal (`p/A$B`), except in
//! test ids, `owner`, and the `name` of `class`, `discovery` and `context`. Fields after
//! "optional" are left out when false or empty.
//!
//! The file is flushed after each `class` line, which follows all that its tests need. So a killed
//! JVM keeps its finished classes.
//!
//! | `event` | Fields | Meaning |
//! |---|---|---|
//! | `start` | `format` (3) | the first line |
//! | `slot` | `kind`, `name`; optional `member`, `reader` | gives a slot the next number, from 0, before its first use. A `method` has its name and descriptor in `member`. A `probe` of JaCoCo's has the class's id in hexadecimal, its count of probes and the probe's number there. `unmirrored` stands for a method of that class whose probes the agent cannot follow |
//! | `found` | `id`, `owner`, `left`; optional `unaddressable` | once for each test and owner that discovery found, before the build's own filters. `left`: the agent left it out. The hash of `owner` decides its shard |
//! | `test` | `id`, `owner`, `outcome`, `invocations`, `nanos`, `loads`, `slots`, `within`, `loaded`; optional `otherOutcomes`, `contextNanos`, `unaddressable`, `unlistable`, `oddName`, `sharesInstance`, `overlapped`, `prepared`, `tags`, `needs`, `orders`, `tests`, `priorities`, `instances` | a test's invocations, with their instances and arguments. `within` has the numbers of the classes and suites around it. `loaded` counts the `loaded` events before its end |
//! | `class` | `number`, `name`, `nanos`, `loads`, `slots`; optional `contextNanos`, `failed` | the set-up and tear-down of a class or suite that has finished |
//! | `discovery` | `name`, `slots` | building a class's JUnit 4 runner or JUnit 3 suite, or making its TestNG instance |
//! | `initialiser` | `name`, `slots` | a static initialiser, with those that it set off |
//! | `memo` | `name`, `member`, `slots` | the scopes of one method of `memos` |
//! | `held` | `name`, `root` | a root was seen to reach an object of that class |
//! | `opaque` | `root` | a root reaches something that the agent doesn't look into |
//! | `context` | `name`, `slots`; optional `nanos` | the start of a Spring context, with its time, or else the singletons made later while one of its classes ran. Its users get the slot of kind `context` with that name |
//! | `service` | `name`, `member`, `ports`, `slots`; optional `networked` | the start of a container of the image `name`, which listens at those ports of the host `member` |
//! | `confined` | `number`, `name` | the server of that number began and ended with the class `name` |
//! | `outside` | `slots`; optional `failed` | work for no one class. A failure here fails every test |
//! | `loaded` | `name`; optional `unprobed` | a project class was defined. `unprobed`: it is too large, or the agent missed its loading. The name repeats only to add that |
//! | `problem` | `message` | the trace cannot be trusted |
//! | `end` | | written only if every test run ended in order. The code that shutdown hooks run may follow, as `outside` |
//! | `exit` | `slots` | JaCoCo's probes in that code |
//!
//! `outcome` is the first of `failed`, `passed`, `aborted` and `skipped` that any invocation or
//! attempt had. A test whose class failed or gave up in set-up has that outcome, and no
//! invocations. One that was skipped because of another's failure has `failed`.
//!
//! `loads` counts the classes of any origin that the JVM loaded meanwhile, and `contextNanos` is the
//! part of `nanos` that went into starting contexts. `unlistable` says why a build tool's filter
//! cannot single the test out. `oddName` marks a JUnit 4 test that is not named `method(Class)` or
//! `method[…](Class)`. In a serial run, `prepared` has those of `slots` that no invocation hit
//! itself, and `overlapped` says that the test's class ran beside another test all the same.
//!
//! The engine groups the tests that must run together, from these facts:
//!
//! | Field | Fact | Group |
//! |---|---|---|
//! | `orders` | `class#orderer` for the classes around the test, innermost first. The orderer is the class that a Jupiter annotation names, or else the annotation | the outermost class whose order is not random |
//! | `needs` | the ids that must run first | all tests that are linked this way |
//! | `tests`, `priorities`, `instances` | how many of each the test's class has in its TestNG `<test>` | the class, if it has several tests, and several priorities or instances |
//!
//! # Shared state
//!
//! A root is a static field (`p/A.field`), `context` for the beans of Spring's contexts, `named WORDS`
//! for a cache or a database, `property NAME`, or `defaults` for the JVM's locale and zone.
//!
//! | Slot's `kind` | Hit when |
//! |---|---|
//! | `changed` | the root `name` differs from what it was as the stretch began. `member` is the last field of the project's on the way to the difference. `reader` says how: that field got its `first` value or an `other`, or its object's `content` or something in an `element` changed |
//! | `leaves` | the default `name`, which is the zone or one of the locales, has changed to `member` |
//! | `restored` | a class ends, no other ran meanwhile, and the root `name` is again as it found it |
//! | `uses` | the cache or database of those words is used |
//! | `query`, `update` | a statement ran in the database `name`, and its driver took it for that. `member` has its words, without values, and is empty if they are unknown. `reader` says that its transaction was `open` or `committed`, or that a context was `starting` |
//! | `server` | the library `member` was entered while it ran a server, whose number is `name` |
//! | `running` | another thread went on working in the method `member` of the class `name` |
//!
//! # Libraries
//!
//! A library goes by its place in the agent's options, counted from 1. A scope has the slot of kind
//! `dependency` with that `name` if it entered the library's code, or inspected one of its classes.
//!
//! | `event` | Fields | Meaning |
//! |---|---|---|
//! | `defined` | `name`, `number` | a class of that library got probes. These events are counted from 0 |
//! | `unprobed` | `name`, `number` | one got none. With the number 0, a class came from no file |
//! | `entered` | `methods` | pairs of a `defined` and the [key](tsr_bytecode::entry_key) of a method that has run |
//! | `calls` | `number`, `called` | the code of one library was seen to call another |
//! | `driver` | `number` | a JDBC driver of that library was registered |
//! | `used` | `number` | the library gave a connection, or was loaded, inspected or entered other than by `DriverManager` or on a thread of its own |
//! | `polled`, `answered` | `name` | the drivers were offered a URL that begins so; one took it. Whoever asks has the slot of kind `drivers` with that name, which is empty for a list of them |
//!
//! # Whose work it is
//!
//! | Stretch | Goes to |
//! |---|---|
//! | from a class's start to its first test, and from its last test to its end | the class |
//! | before any later test | that test |
//! | before a class of the JUnit Platform starts: extensions, conditions | that class, or each of its tests if it is skipped |
//! | set-up of what is no class: an engine, a Cucumber feature, a JUnit 4 parameter | the class or suite around it, else `outside` |
//! | TestNG's class configuration, and a method configuration that throws | a `class` event with no test within |
//! | TestNG's suite, test and group configuration, factories, and the instances of classes that have those | the suite around it, else `outside` |
//! | a run that a test launches | that test |
//!
//! In a parallel run, a test begins at the last event of its thread, and gets all that any thread
//! ran meanwhile.
//!
//! What the JDK tells is described in `reads`.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::Deserialize;
use tsr_base::files::FileError;
use tsr_impact::ties::Facts;
use tsr_impact::trace::{How, LibraryId, Reader, Slots};

use super::Error;

pub const FORMAT: u32 = 3;
/// An event is wide, so not all are held at once.
const LINES_AT_ONCE: usize = 2048;

/// The agent counts libraries from 1, and has 0 for none.
pub fn library(number: u32) -> Option<LibraryId> {
    number.checked_sub(1).map(LibraryId)
}

/// The traces in `folder`, one for each JVM.
pub fn files(folder: &Path) -> Vec<PathBuf> {
    let found = folder.read_dir().into_iter().flatten().flatten().map(|file| file.path());
    let mut paths: Vec<_> =
        found.filter(|path| path.extension().is_some_and(|it| it == "jsonl")).collect();
    paths.sort();
    paths
}

/// Hands on the events of a trace, until one can't be trusted. Each slot that they name is described
/// before.
pub fn read(path: &Path, mut take: impl FnMut(Event) -> Result<(), Error>) -> Result<(), Error> {
    let damaged = || Error::Damaged(path.into());
    let bytes = std::fs::read(path).map_err(FileError::reading(path))?;
    // A killed JVM may leave half a line.
    let whole = &bytes[..bytes.iter().rposition(|&byte| byte == b'\n').unwrap_or(0)];
    let lines: Vec<&[u8]> =
        whole.par_split(|&byte| byte == b'\n').filter(|line| !line.is_empty()).collect();
    let (mut described, mut events) = (0, Vec::new());
    for some in lines.chunks(LINES_AT_ONCE) {
        some.par_iter()
            .map(|line| serde_json::from_slice::<Event>(line).ok())
            .collect_into_vec(&mut events);
        for event in events.drain(..) {
            let event = event.ok_or_else(damaged)?;
            match event.event.as_str() {
                _ if event.slots.iter().any(|&slot| slot.0 >= described) => return Err(damaged()),
                "start" if event.format != FORMAT => return Err(damaged()),
                "problem" => return Err(Error::Problem(event.message)),
                "slot" => described += 1,
                _ => {}
            }
            take(event)?;
        }
    }
    Ok(())
}

/// Every kind of event in one flat record, which parses without buffering.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Event {
    pub event: String,
    pub format: u32,
    pub message: String,
    pub kind: String,
    pub name: String,
    pub member: String,
    pub root: String,
    pub reader: String,
    pub id: String,
    pub owner: String,
    pub left: bool,
    pub outcome: String,
    pub invocations: u32,
    pub other_outcomes: Vec<String>,
    pub nanos: f64,
    pub context_nanos: f64,
    pub loads: u32,
    pub slots: Slots,
    pub prepared: Slots,
    pub unlistable: Option<String>,
    pub odd_name: bool,
    pub overlapped: bool,
    pub within: Vec<u32>,
    pub loaded: usize,
    pub unaddressable: bool,
    pub shares_instance: bool,
    pub tags: Vec<String>,
    orders: Vec<String>,
    pub needs: Vec<String>,
    tests: u32,
    priorities: u32,
    instances: u32,
    pub number: u32,
    pub failed: bool,
    pub unprobed: bool,
    pub members: String,
    pub by_framework: bool,
    pub state: String,
    pub crc: u32,
    pub size: u64,
    pub read: bool,
    pub methods: Vec<i32>,
    pub called: u32,
    pub ports: Vec<u32>,
    pub networked: bool,
}

impl Event {
    pub fn reader(&self) -> Reader {
        match self.reader.as_str() {
            "" => Reader::Project,
            "container" => Reader::Container,
            "parser" => Reader::Parser,
            number => Reader::Library(number.parse().ok().and_then(library)),
        }
    }

    pub fn how(&self) -> How {
        match self.reader.as_str() {
            "first" => How::FirstValue,
            "other" => How::OtherValue,
            "content" => How::Content,
            _ => How::Element,
        }
    }

    pub fn ties(&self) -> Vec<String> {
        let Event { tests, priorities, instances, .. } = *self;
        let (orders, needs) = (self.orders.clone(), self.needs.clone());
        Facts { orders, needs, tests, priorities, instances }.ties(&self.id)
    }
}
