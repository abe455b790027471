//! Turns what a JVM looked at into inputs, each as it was before that JVM changed it.
//!
//! The agent weaves calls of `java.lang.TsrHooks` into the methods that `HookTable` and `Libraries`
//! list. A hook that cannot be placed is a `problem`. Paths are absolute but not normalised. No
//! value of a property or variable is written. What is exempt is decided in [`crate::exemptions`].
//!
//! | Slot's `kind` | `name` | Hit when |
//! |---|---|---|
//! | `file` | path | it is opened to read, copied, moved or linked to. So is a jar whose entry is asked for, or the place where a `URLClassLoader` looks, if that is off the class path |
//! | `exists`, `size`, `list` | path | its existence or kind, its length, or its entries are asked for. Making what is there, or deleting what is not, is `exists` |
//! | `permissions`, `owner`, `links` | path | these are asked for. `links` stands for a link's target and for a real path |
//! | `time` | path | the project's own code asks when it was changed |
//! | `write` | path | it is made, written, moved or deleted, or its attributes are set |
//! | `resource`, `resources` | name | its first match, or all, are looked up. A `ServiceLoader` on the module path also asks for all of `module-info.class` |
//! | `entry` | a jar of the class path | the entry `member` is asked for through a `jar:` URL |
//! | `scan` | a pattern | Spring searches for the resources that match it |
//! | `manifest` | a package | its `Package` is asked for a title, version or vendor |
//! | `bundle` | base name | a `ResourceBundle` is asked for, even one that is cached |
//! | `property`, `variable` | name | it is asked for by name. `member` is `kept` if Commons Lang's `SystemUtils` asks for the class path, and `listed` if the name came from a walk over all of them |
//! | `properties`, `variables` | empty | all are walked, or a map that stands in for the variables is handed out |
//! | `relaxed` | name | a framework looks it up in its copy of both. With the `member` `beginning` or `ending`, also all that begin or end like it; with `holding`, all whose values have this text |
//! | `process` | the program's file name | it is started, even in vain |
//! | `connection` | `host:port`, or a Unix socket's path | a stream socket connects to what this JVM did not bind, even in vain, or is used later. `member` is `database` if a watched driver does that, and `containers` if Testcontainers does so with a Unix socket |
//! | `service` | an image | its container is asked about. With the `member` `changed`, a command runs in it or a file is copied there |
//! | `image` | an image | a container of it starts. `member` has the image's id and the daemon's socket |
//! | `mount` | path | a container of the image `member` starts with it |
//! | `container` | an image | one starts that may outlive the run, or whose image or daemon can't be checked |
//! | `client` | port | a connection that another process made is accepted or used |
//! | `datagram` | `host:port` | one is sent to, or comes from, what this JVM did not bind |
//! | `lookup` | host | a name is resolved, or another machine's address |
//! | `library` | file name | the project or a library loads native code |
//! | `call` | a library | it calls native code that may reach anything |
//! | `type` | class | a project class is found by `Class.forName`, or its members or annotations are read, other than in the search for tests |
//! | `served` | one of the option `served`, or empty for all | its proxy is called, or its methods are read other than by a context that starts. All count if the endpoints are listed, or a request's path is unknown |
//! | `request` | the words of a path that have no digit | Spring looks for the endpoint that takes it |
//! | `load` | class | a loader is asked for a project class, other than by the test framework |
//!
//! | `event` | Fields | Meaning |
//! |---|---|---|
//! | `reflected` | `name`, `members` (`fields`, `methods`, or `container` for methods on a container's behalf); optional `byFramework` | such members of a class of the project or of a library were listed or looked up. Constructors and nested classes count as methods |
//! | `looked up` | `name`, `member` | a method of a class of the project was looked up by this name, or a constructor by `<init>` |
//! | `connecting`, `refused` | `name` | an attempt to connect to that address of this machine begins, or is refused |
//! | `picks` | | a scan could pick a class that has neither an annotation nor a supertype outside the JDK |
//! | `missing` | `name` | a class of a name of at most 500 characters was looked for in vain. Another loader may have found it |
//! | `before` | `name`, `state` (`absent`, `folder` or `file`), `crc`, `size`, `number`, `read` | what a path was until this JVM first changed it, its Unix mode, and whether it had been read or its content is kept. Beneath a folder that was absent there are only those with `read` |
//! | `jar` | `name`; optional `member` | a class was defined from this jar or folder, which is no library. `member` is `tool` if the loader is the JVM's or the build tool's |
//!
//! The nearest class on the stack that is neither the JDK's plumbing nor a language's runtime
//! gives a slot its `reader`:
//!
//! | Class | `reader` |
//! |---|---|
//! | the project's, or a test framework's | none |
//! | a container's, such as Spring's | `container`, or `parser` where it loads properties |
//! | another library's | its number |
//! | a part of the JDK that may cache, or a class of unknown origin | `library` |
//! | the build tool's or an agent's, a library at work for those, or a loader that reads the class path | no slot |
//!
//! A read of one of the project's class files has the `member` `indexed` if it was only for a
//! container's index or class loader.
//!
//! A framework's own properties (`junit.*`, `testng.*`, `spock.*`) are read by `library`. Two
//! limits keep walks of the stack rare: a property or variable that was asked for 500 times counts
//! as read by both the test and a `library`, and fields that a framework listed 64 times count as
//! listed by anyone.

use std::path::{Path, PathBuf};

use foldhash::HashMap;
use tsr_impact::input::{ABSENT, INDEXED, Input, Kind, SETTINGS, UNKNOWN};
use tsr_impact::program::request_name;
use tsr_impact::stamps::STAMPED;
use tsr_impact::trace::{Read, Reader, Slot, Trace};

use super::Context;
use super::changes::Changes;
use super::events::Event;
use crate::exemptions;
use crate::today::{agents, disk, images, resources, settings};

/// The member of a read of the class path that Commons Lang's `SystemUtils` only keeps in a constant.
const KEPT: &str = "kept";
/// The member of a read of a setting whose name came from a walk over all of them.
const LISTED: &str = "listed";

/// For a run in which no code names that constant.
pub fn forget_kept_class_path(trace: &mut Trace) {
    for slot in &mut trace.slots {
        if let Slot::Read(read) = slot {
            read.inputs.retain(|it| it.kind != Kind::Property || it.member != KEPT);
        }
    }
}

pub struct Reads<'a> {
    pub context: &'a Context<'a>,
    pub changes: &'a Changes<'a>,
    /// For each address of this machine, how many attempts to connect were not refused.
    pub unrefused: &'a HashMap<String, i32>,
    /// The member that narrows what a container's scans saw.
    pub scanning: &'static str,
}

impl Reads<'_> {
    pub fn of(&self, slot: &Event) -> Read {
        let (today, name, reader) = (self.context.today, slot.name.as_str(), slot.reader());
        let only = |input| Read { inputs: vec![input], ..Read::default() };
        let path = |kind, member| self.path(kind, member, name.as_ref(), reader);
        let read = match slot.kind.as_str() {
            "file" | "size" if !Path::new(name).is_dir() => path(Kind::File, ""),
            "file" | "size" | "exists" => path(Kind::Exists, ""),
            "list" => path(Kind::Listing, ""),
            which @ ("permissions" | "owner" | "time" | "links") => path(Kind::Attribute, which),
            // A container is seen again when it opens what it has found.
            "resource" | "resources" if reader.is_container() && name.ends_with(".properties") => {
                self.resource(
                    if slot.kind == "resource" { Kind::Resource } else { Kind::Resources },
                    name,
                    Reader::Parser,
                )
            }
            "resource" => self.resource(Kind::Resource, name, reader),
            "resources" => self.resource(Kind::Resources, name, reader),
            // Every jar has a manifest, so which comes first says nothing.
            "entry" => match today
                .class_path
                .is_first_with(name.as_ref(), &slot.member)
                .map(|it| it && slot.member != STAMPED[0])
            {
                Some(true) => self.resource(Kind::Resource, &slot.member, reader),
                Some(false) => match today.class_path.jar(name.as_ref()) {
                    Some((id, _)) => only(
                        Input::new(
                            Kind::Entry,
                            &slot.member,
                            today.hash(Kind::Entry, &slot.member, id),
                        )
                        .with_member(id),
                    ),
                    None => self.resource(Kind::Resources, &slot.member, reader),
                },
                // The JVM's class path also has the jars of agents and of the build tool.
                None => Read::default(),
            },
            "manifest" => {
                let (hash, dependency) = today.class_path.manifests(name);
                only(Input::new(Kind::Manifest, name, hash).with_member(dependency))
            }
            "scan" => resources::from_every_root(name)
                .map(|it| only(today.input(Kind::Scan, it)))
                .unwrap_or_default(),
            // It asks only to find the jars for a scan.
            "property" if name == "java.class.path" && reader.is_container() => Read::default(),
            "property" if slot.member == KEPT => {
                only(today.input(Kind::Property, name).with_member(KEPT))
            }
            "load" => return Read { inputs: self.headers(name), ..Read::default() },
            "served" => only(self.context.program.input(Kind::Served, name, "")),
            "request" => only(self.context.program.input(Kind::Request, &request_name(name), "")),
            "property" => self.setting(Kind::Property, slot),
            "variable" => self.setting(Kind::Variable, slot),
            "properties" => only(today.settings.walk(Kind::Properties)),
            "variables" => only(today.settings.walk(Kind::Variables)),
            "relaxed" => {
                let hash = today.hash(Kind::Relaxed, name, &slot.member);
                only(Input::new(Kind::Relaxed, name, hash).with_member(&slot.member))
            }
            "connection" if slot.member == "containers" => only(self.image("", name, None)),
            "image" => {
                let (id, socket) = slot.member.split_once(' ').unwrap_or_default();
                only(self.image(name, socket, Some(id)))
            }
            "mount" if exemptions::of_image(&slot.member).is_some() => Read::default(),
            "mount" => path(Kind::File, ""),
            "connection"
                if self.unrefused.get(name) == Some(&0)
                    && today.hash(Kind::Refused, name, "") == ABSENT =>
            {
                only(Input::new(Kind::Refused, name, ABSENT))
            }
            "process" if exemptions::of_program(name).is_some() => Read::default(),
            "lookup" if exemptions::of_host(name).is_some() => Read::default(),
            "library" if reader != Reader::Project && exemptions::of_library(name).is_some() => {
                Read::default()
            }
            how => only(Input::new(Kind::Outside, today.places.portable(name), 0).with_member(how)),
        };
        let narrowed = |input: Input| match input.kind {
            Kind::Class if slot.member == INDEXED => {
                self.context.program.input(Kind::Class, &input.name, INDEXED)
            }
            _ => input,
        };
        Read { reader, inputs: read.inputs.into_iter().map(narrowed).collect(), ..read }
    }

    /// The inputs of a jar or folder that classes came from, whose use was not followed. The build
    /// tool's own are none.
    pub fn code_source(&self, source: &Event) -> Vec<Input> {
        let today = self.context.today;
        let path = Path::new(&source.name);
        let (plain, file_name) = (today.places.plain(path), disk::name_of(path));
        let is_tools = source.member == "tool"
            && !plain.starts_with(today.places.root())
            && !file_name.contains("SNAPSHOT");
        if today.class_path.agent(path).is_some_and(|it| agents::is_jacoco(it.main_class)) {
            Vec::new()
        } else if today.class_path.has_entry(path) {
            Vec::from_iter(self.jar(path))
        } else if !is_tools {
            self.path(Kind::File, "", path, Reader::Library(None)).inputs
        } else if file_name.starts_with("junit-") {
            // The build tool brings the release that the project's own jars of JUnit ask for.
            let of_junit = today.dependencies().filter(|(id, _)| id.starts_with("org.junit"));
            of_junit.map(|(id, hash)| Input::new(Kind::Jar, id, hash)).collect()
        } else {
            Vec::new()
        }
    }

    fn setting(&self, kind: Kind, slot: &Event) -> Read {
        let is_passed_over = slot.member == LISTED && settings::is_volatile(kind, &slot.name);
        let input = (!is_passed_over).then(|| self.context.today.input(kind, &slot.name));
        Read { inputs: Vec::from_iter(input), ..Read::default() }
    }

    /// Without an `id`, the daemon is asked.
    fn image(&self, name: &str, socket: &str, id: Option<&str>) -> Input {
        let today = self.context.today;
        let socket = today.places.name(socket.as_ref());
        let hash = id.map_or_else(|| today.hash(Kind::Image, name, &socket), images::of_id);
        Input::new(Kind::Image, name, hash).with_member(socket)
    }

    pub(super) fn jar(&self, path: &Path) -> Option<Input> {
        self.context.today.class_path.jar(path).map(|(id, hash)| Input::new(Kind::Jar, id, hash))
    }

    /// All that a `Class` tells before anyone reflects on it or runs it, which has its own slots.
    fn headers(&self, class: &str) -> Vec<Input> {
        let program = self.context.program;
        let lineage = program.lineage(class).into_iter();
        lineage.map(|class| program.input(Kind::Header, &class.name, "")).collect()
    }

    pub(super) fn resource(&self, kind: Kind, name: &str, reader: Reader) -> Read {
        let (today, changes) = (self.context.today, self.changes);
        let copies: Vec<PathBuf> =
            today.folders.iter().map(|folder| today.places.plain(&folder.join(name))).collect();
        let is_rewritten = |copy: &&PathBuf| {
            (changes.before(copy).is_some() || changes.is_created(copy)) && !copy.is_dir()
        };
        if let Some(rewritten) = copies.iter().find(is_rewritten) {
            let read = |copy| self.path(Kind::File, "", copy, reader);
            let inputs = copies.iter().flat_map(|copy| read(copy).inputs);
            return Read { inputs: inputs.collect(), ..read(rewritten) };
        }
        if let Some(inputs) = self.class_file(name, reader) {
            return Read {
                inputs,
                file_name: Some(disk::name_of(name.as_ref())),
                ..Read::default()
            };
        }
        // Libraries try a file's path as a resource first, and no record may hold that.
        let as_path = Path::new("/").join(name);
        if as_path.starts_with(today.places.root()) && as_path.exists() {
            return Read::default();
        }
        let (mut input, mut stamp) = (today.input(kind, name), None);
        if copies.iter().any(|copy| copy.is_file() && changes.is_newer(copy)) {
            input.hash = UNKNOWN;
        } else if reader == Reader::Parser && name.ends_with(".properties") {
            let (hash, has_stamp) = resources::settings(today, name, kind == Kind::Resources);
            let whole =
                std::mem::replace(&mut input, Input::new(kind, name, hash).with_member(SETTINGS));
            stamp = has_stamp.then_some(whole);
        }
        Read {
            inputs: vec![input],
            stamp,
            file_name: Some(disk::name_of(name.as_ref())),
            ..Read::default()
        }
    }

    /// Spring and the scanners that it starts look at declarations only. Others may look at code too.
    pub(super) fn class_file(&self, resource: &str, reader: Reader) -> Option<Vec<Input>> {
        let program = self.context.program;
        let name = resource.strip_suffix(".class")?;
        let Some(class) = program.class(name) else {
            return reader
                .is_container()
                .then(|| Some(vec![self.context.today.class_path.scanned(name)?]))?;
        };

        Some(vec![program.input(
            Kind::Class,
            &class.name,
            if reader == Reader::Container { self.scanning } else { "" },
        )])
    }
}
