//! Turns what a JVM looked at into inputs, each as it was before that JVM changed it.

use std::path::{Path, PathBuf};

use tsr_impact::input::{ABSENT, Input, Kind, UNKNOWN, UNREFLECTED};
use tsr_impact::trace::{Read, Reader};

use super::Context;
use super::changes::Changes;
use super::events::Event;
use crate::today::disk;

pub struct Reads<'a> {
    pub context: &'a Context<'a>,
    pub changes: &'a Changes<'a>,
}

impl Reads<'_> {
    pub fn of(&self, slot: &Event) -> Read {
        let (today, name, reader) = (self.context.today, slot.name.as_str(), slot.reader());
        let only = |input| Read { inputs: vec![input], ..Read::default() };
        let read = match slot.kind.as_str() {
            "file" | "size" if !Path::new(name).is_dir() => {
                self.path(Kind::File, name.as_ref(), reader)
            }
            "file" | "size" | "exists" => self.path(Kind::Exists, name.as_ref(), reader),
            "list" => self.path(Kind::Listing, name.as_ref(), reader),
            "resource" => self.resource(Kind::Resource, name, reader),
            "resources" => self.resource(Kind::Resources, name, reader),
            "property" => Read {
                // What a library reads counts for every test, and would tie them all to the setter.
                written: self.changes.set(name).filter(|_| reader == Reader::Project),
                read_first: true,
                ..only(today.input(Kind::Property, name))
            },
            "properties" => only(today.input(Kind::Properties, "")),
            "variable" => only(today.input(Kind::Variable, name)),
            "variables" => only(today.input(Kind::Variables, "")),
            how => {
                return only(
                    Input::new(Kind::Outside, today.places.portable(name), 0).with_member(how),
                );
            }
        };
        Read { reader, ..read }
    }

    /// The input of a jar or folder that classes came from. The build tool's own are none.
    pub fn code_source(&self, path: &Path) -> Option<Input> {
        let (today, setting) = (self.context.today, &self.context.today.setting);
        let (plain, file_name) = (today.places.plain(path), disk::name_of(path));
        let is_agent = |flag: &String| flag.starts_with("-javaagent:") && flag.contains(&file_name);
        let is_known = plain.starts_with(setting.build_dir.join("tsr"))
            || setting.class_path.iter().any(|entry| today.places.plain(&entry.path) == plain)
            || setting.jvm_arguments.iter().any(is_agent);
        let may_change = plain.starts_with(today.places.root()) || file_name.contains("SNAPSHOT");
        let as_file = || self.path(Kind::File, path, Reader::Library).inputs.pop();
        self.jar(path).or_else(|| (may_change && !is_known).then(as_file)?)
    }

    fn jar(&self, path: &Path) -> Option<Input> {
        self.context.today.class_path.jar(path).map(|(id, hash)| Input::new(Kind::Jar, id, hash))
    }

    fn resource(&self, kind: Kind, name: &str, reader: Reader) -> Read {
        let (today, changes) = (self.context.today, self.changes);
        if let Some(inputs) = self.class_file(name, reader) {
            return Read { inputs, ..Read::default() };
        }
        // Libraries try a file's path as a resource first, and no record may hold that.
        let as_path = Path::new("/").join(name);
        if as_path.starts_with(today.places.root()) && as_path.exists() {
            return Read::default();
        }
        let copies: Vec<PathBuf> =
            today.folders.iter().map(|folder| today.places.plain(&folder.join(name))).collect();
        let is_rewritten = |copy: &&PathBuf| {
            (changes.before(copy).is_some() || changes.is_created(copy)) && !copy.is_dir()
        };
        if let Some(rewritten) = copies.iter().find(is_rewritten) {
            let inputs = copies.iter().flat_map(|copy| self.path(Kind::File, copy, reader).inputs);
            return Read { inputs: inputs.collect(), ..self.path(Kind::File, rewritten, reader) };
        }
        let mut input = today.input(kind, name);
        if copies.iter().any(|copy| copy.is_file() && changes.is_newer(copy)) {
            input.hash = UNKNOWN;
        }
        Read {
            inputs: vec![input],
            file_name: Some(disk::name_of(name.as_ref())),
            ..Read::default()
        }
    }

    /// Spring and the scanners that it starts look at declarations only. Others may look at code too.
    fn class_file(&self, resource: &str, reader: Reader) -> Option<Vec<Input>> {
        let program = self.context.program;
        let class = program.class(resource.strip_suffix(".class")?)?;
        let input = |kind, member| program.input(kind, &class.name, member);
        Some(match reader {
            Reader::Spring => vec![
                input(Kind::Header, ""),
                input(Kind::Fields, ""),
                input(Kind::Methods, ""),
                input(Kind::Class, UNREFLECTED),
            ],
            _ => vec![input(Kind::Class, "")],
        })
    }

    fn path(&self, kind: Kind, path: &Path, reader: Reader) -> Read {
        let (today, changes) = (self.context.today, self.changes);
        let plain = today.places.plain(path);
        let (before, resource) = (changes.before(&plain), today.class_path.locate(&plain));
        let is_output = plain.starts_with(&today.setting.build_dir);
        let read = Read {
            file_name: Some(disk::name_of(&plain)),
            // Any test would have made the folder that it finds.
            written: changes.written(&plain).filter(|_| kind != Kind::Exists || !plain.is_dir()),
            read_first: before.is_some_and(|it| it.was_read || kind == Kind::Exists && !is_output),
            ..Read::default()
        };
        let input = |kind, hash| {
            vec![
                Input::new(kind, today.places.name(path), hash)
                    .with_member(resource.clone().unwrap_or_default()),
            ]
        };
        if changes.is_created(&plain) {
            // A test that makes a missing snapshot compares with it from then on.
            let is_snapshot = kind == Kind::Exists
                && reader == Reader::Project
                && today.is_source(&plain)
                && plain.is_file();
            return match is_snapshot {
                true => Read {
                    inputs: input(Kind::Snapshot, today.file(&plain)),
                    read_first: true,
                    ..read
                },
                false => read,
            };
        }
        let is_given = || {
            today.places.root().starts_with(&plain)
                || is_output && resource.is_none() && plain.is_dir()
                || today.setting.class_path.iter().any(|entry| entry.path == plain)
        };
        let code = || {
            let class = resource.as_ref().and_then(|name| self.class_file(name, reader));
            class.or_else(|| Some(vec![self.jar(path)?]))
        };
        let inputs = match kind {
            Kind::Exists if is_given() => Vec::new(),
            Kind::File if before.is_none() => {
                code().unwrap_or_else(|| input(kind, self.hash_before(kind, &plain)))
            }
            _ => input(kind, self.hash_before(kind, &plain)),
        };
        Read { inputs, ..read }
    }

    fn hash_before(&self, kind: Kind, path: &Path) -> u64 {
        let now = match (kind, self.changes.before(path)) {
            (Kind::Listing, _) => return self.changes.listing_before(path),
            (Kind::Exists, Some(before)) => return before.exists,
            (_, Some(before)) => return before.content,
            (Kind::Exists, None) => disk::exists(path),
            (_, None) if self.changes.is_newer(path) => UNKNOWN,
            (_, None) => self.context.today.file(path),
        };
        if now == ABSENT && self.changes.was_removed(path) { UNKNOWN } else { now }
    }
}
