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
//! | `start` | `format` (1) | the first line |
//! | `slot` | `kind`, `name`; optional `member`, `reader` | gives a slot the next number, from 0, before its first use. A `method` has its name and descriptor in `member`. A `probe` of JaCoCo's has the class's id in hexadecimal, its count of probes and the probe's number there. `unmirrored` stands for a method of that class whose probes the agent cannot follow |
//! | `found` | `id`, `owner`, `left`; optional `unaddressable` | once for each test and owner that discovery found, before the build's own filters. `left`: the agent left it out. The hash of `owner` decides its shard |
//! | `test` | `id`, `owner`, `outcome`, `invocations`, `nanos`, `loads`, `slots`, `within`, `loaded`; optional `otherOutcomes`, `contextNanos`, `unaddressable`, `unlistable`, `oddName`, `sharesInstance`, `overlapped`, `prepared`, `tags`, `needs`, `orders`, `tests`, `priorities`, `instances` | a test's invocations, with their instances and arguments. `within` has the numbers of the classes and suites around it. `loaded` counts the `loaded` events before its end |
//! | `class` | `number`, `name`, `nanos`, `loads`, `slots`; optional `contextNanos`, `failed` | the set-up and tear-down of a class or suite that has finished |
//! | `discovery` | `name`, `slots` | building a class's JUnit 4 runner or JUnit 3 suite, or making its TestNG instance |
//! | `initialiser` | `name`, `slots` | a static initialiser, with those that it set off |
//! | `fill` | `name`, `member`, `slots` | the scopes of one method of `fills` |
//! | `context` | `name`, `slots`; optional `nanos` | the start of a Spring context, with its time, or else the singletons made later while one of its classes ran. Its users get the slot of kind `context` with that name |
//! | `outside` | `slots`; optional `failed` | work for no one class. A failure here fails every test |
//! | `loaded` | `name`; optional `unprobed` | a project class was defined. `unprobed`: it is too large, or the agent missed its loading. The name repeats only to add that |
//! | `jar` | `name` | a class was defined from this jar or folder, which is not the JDK's |
//! | `problem` | `message` | the trace cannot be trusted |
//! | `end` | | the last line, written only if every test run ended in order |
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
//! # What the JDK tells
//!
//! The agent weaves calls of `java.lang.TsrHooks` into the JDK's own methods, which `HookTable`
//! lists. A hook that cannot be placed is a `problem`. Paths are absolute but not normalised. No
//! value of a property or variable is written.
//!
//! | Slot's `kind` | `name` | Hit when |
//! |---|---|---|
//! | `file` | path | it is opened to read, copied, moved or linked to. So is a jar behind a `jar:` URL, or the place where a `URLClassLoader` looks for a resource, if that is off the class path |
//! | `exists`, `size`, `list` | path | its existence, kind or attributes, its length, or its entries are asked for; never for `*.class`. Making what is there, or deleting what is not, is `exists` |
//! | `write` | path | it is made, written, moved or deleted |
//! | `resource`, `resources` | name | its first match, or all, are looked up. A `ServiceLoader` on the module path also asks for all of `module-info.class` |
//! | `bundle` | base name | a `ResourceBundle` is asked for, even one that is cached |
//! | `property`, `variable` | name | it is asked for by name |
//! | `set` | name | the project sets or clears that property |
//! | `properties`, `variables` | empty | all are walked |
//! | `process` | the program's file name | it is started, even in vain |
//! | `connection` | `host:port`, or a Unix socket's path | a stream socket connects to what this JVM did not bind, even in vain |
//! | `library` | file name | the project loads native code |
//! | `type` | class | a project class is found by `Class.forName`, or its members or annotations are read, other than by the test framework |
//!
//! | `event` | Fields | Meaning |
//! |---|---|---|
//! | `reflected` | `name`, `members` (`fields` or `methods`); optional `byFramework` | such members of a project class were listed or looked up. Constructors and nested classes count as methods |
//! | `missing` | `name` | a class of a name of at most 500 characters was looked for in vain. Another loader may have found it |
//! | `before` | `name`, `state` (`absent`, `folder` or `file`), `crc`, `size`, `read` | what a path was until this JVM first changed it, and whether it had been read. There is none beneath a folder that was absent |
//!
//! The nearest class on the stack that is neither the JDK's plumbing nor a language's runtime
//! gives a slot its `reader`:
//!
//! | Class | `reader` |
//! |---|---|
//! | the project's, or a test framework's | none |
//! | Spring's | `spring` |
//! | another library's, or a part of the JDK that may cache | `library` |
//! | the build tool's or an agent's, a library at work for those, or a loader that reads the class path | no slot |
//!
//! Files of the JDK, of the trace, and in `/proc`, `/sys` and `/dev` get no slot. A framework's
//! own properties (`junit.*`, `testng.*`, `spock.*`) are read by `library`. Two limits keep walks
//! of the stack rare: a property or variable that was asked for 500 times counts as read by both
//! the test and a `library`, and fields that a framework listed 64 times count as listed by
//! anyone.
//!
//! Datagrams, name lookups and what native code does are not seen.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::Deserialize;
use tsr_base::files::FileError;
use tsr_impact::ties::Facts;
use tsr_impact::trace::{Reader, Slots};

use super::Error;

pub const FORMAT: u32 = 1;

/// The traces in `folder`, one for each JVM.
pub fn files(folder: &Path) -> Vec<PathBuf> {
    let found = folder.read_dir().into_iter().flatten().flatten().map(|file| file.path());
    let mut paths: Vec<_> =
        found.filter(|path| path.extension().is_some_and(|it| it == "jsonl")).collect();
    paths.sort();
    paths
}

/// The events of a trace that can be trusted. Each slot that they name is described before.
pub fn read(path: &Path) -> Result<Vec<Event>, Error> {
    let damaged = || Error::Damaged(path.into());
    let bytes = std::fs::read(path).map_err(FileError::reading(path))?;
    // A killed JVM may leave half a line.
    let whole = &bytes[..bytes.iter().rposition(|&byte| byte == b'\n').unwrap_or(0)];
    let lines = whole.par_split(|&byte| byte == b'\n').filter(|line| !line.is_empty());
    let events: Vec<Event> =
        lines.map(serde_json::from_slice).collect::<Result<_, _>>().map_err(|_| damaged())?;
    let mut described = 0;
    for event in &events {
        match event.event.as_str() {
            _ if event.slots.iter().any(|&slot| slot >= described) => return Err(damaged()),
            "start" if event.format != FORMAT => return Err(damaged()),
            "problem" => return Err(Error::Problem(event.message.clone())),
            "slot" => described += 1,
            _ => {}
        }
    }
    Ok(events)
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
    reader: String,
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
}

impl Event {
    pub fn reader(&self) -> Reader {
        match self.reader.as_str() {
            "" => Reader::Project,
            "spring" => Reader::Spring,
            _ => Reader::Library,
        }
    }

    pub fn ties(&self) -> Vec<String> {
        let Event { tests, priorities, instances, .. } = *self;
        let (orders, needs) = (self.orders.clone(), self.needs.clone());
        Facts { orders, needs, tests, priorities, instances }.ties(&self.id)
    }
}
