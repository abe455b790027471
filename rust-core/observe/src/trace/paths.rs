//! Turns a question about a path into an input, with the answer that it had before the run.

use std::path::Path;

use tsr_impact::input::{ABSENT, Input, Kind, UNKNOWN};
use tsr_impact::trace::{Read, Reader};

use super::reads::Reads;
use crate::today::disk;
use crate::today::leftovers::{MADE, TREE};

impl Reads<'_> {
    /// `attribute` narrows [`Kind::Attribute`].
    pub(super) fn path(&self, kind: Kind, attribute: &str, path: &Path, reader: Reader) -> Read {
        let (today, changes) = (self.context.today, self.changes);
        let plain = today.places.plain(path);
        let is_swept = kind == Kind::Listing
            && reader != Reader::Project
            && today.exemptions.of_listing(&plain).is_some();
        if is_swept || today.exemptions.of_path(&plain).is_some() {
            return Read::default();
        }
        let (before, resource) = (changes.before(&plain), today.class_path.locate(&plain));
        let is_output = plain.starts_with(&today.setting.build_dir);
        let is_question = kind == Kind::Exists || attribute == "permissions";
        // A library that makes up a name asks only whether that is taken.
        let is_own_name = || {
            reader != Reader::Project
                && changes.is_made_up(&plain)
                && !plain.parent().is_some_and(|it| changes.is_made_up(it))
        };
        let read = Read {
            file_name: Some(disk::name_of(&plain)),
            // Any test would have made the folder that it finds.
            written: changes.written(&plain).filter(|_| !is_question || !plain.is_dir()),
            read_first: before
                .is_some_and(|it| it.was_read || is_question && !is_output && !is_own_name()),
            ..Read::default()
        };
        let input = |kind, hash| {
            let member = match kind {
                Kind::Attribute => attribute,
                _ => resource.as_deref().unwrap_or_default(),
            };
            vec![Input::new(kind, today.places.name(path), hash).with_member(member)]
        };
        if let (Reader::Library(_), Some((tree, origin))) =
            (reader, self.context.start.leftovers.tree_around(&plain))
        {
            let inputs =
                vec![Input::new(Kind::Leftover, today.places.name(tree), origin).with_member(TREE)];
            return Read { inputs, read_first: true, ..read };
        }
        if changes.is_created(&plain) {
            // A test that makes a missing snapshot compares with it from then on.
            if is_question
                && reader == Reader::Project
                && today.is_source(&plain)
                && plain.is_file()
            {
                let inputs = input(Kind::Snapshot, today.file(&plain));
                return Read { inputs, read_first: true, ..read };
            }
            // The next run will start from what this one left, which no test has passed on yet.
            let is_found_again = kind == Kind::File
                && before.is_some_and(|it| it.was_read)
                && plain.is_file()
                && !changes.is_made_up(&plain);
            let folder = plain.parent().unwrap_or(&plain);
            let inputs = match self.context.start.leftovers.origin(folder) {
                _ if !is_found_again => Vec::new(),
                // Such as a database's next log: the folder that the tests made stands for it.
                Some(MADE) => self.leftover(folder, MADE),
                _ => input(Kind::File, ABSENT),
            };
            return Read { inputs, ..read };
        }
        if let Some(name) = resource
            .as_ref()
            .filter(|_| reader == Reader::Parser && kind == Kind::File && before.is_none())
            && plain.is_file()
        {
            return self.resource(Kind::Resources, name, reader);
        }
        let is_given = || {
            today.places.root().starts_with(&plain)
                || is_output && resource.is_none() && plain.is_dir()
                || today.setting.class_path.iter().any(|entry| entry.path == plain)
                || today.class_path.jar(&plain).is_some()
        };
        let code = || {
            let class = resource.as_ref().and_then(|name| self.class_file(name, reader));
            // A container opens a jar only to list it, for a scan.
            class.or_else(|| {
                self.jar(path).map(|jar| if reader.is_container() { Vec::new() } else { vec![jar] })
            })
        };
        let as_before = || {
            let hash = self.hash_before(kind, attribute, &plain);
            let origin = self.context.start.leftovers.origin(&plain);
            let differs = || hash != today.hash(kind, &today.places.name(&plain), attribute);
            match origin.filter(|_| changes.has_changed(&plain) && differs()) {
                Some(origin) => self.leftover(&plain, origin),
                None => input(kind, hash),
            }
        };
        let is_class = resource.as_ref().is_some_and(|name| name.ends_with(".class"));
        let inputs = match kind {
            _ if (is_question || attribute == "links") && is_given() => Vec::new(),
            // A scanner goes on to read the class.
            _ if is_question && reader == Reader::Container && is_class && plain.is_file() => {
                Vec::new()
            }
            Kind::Listing
                if reader.is_container()
                    && resource.is_some()
                    && !changes.has_changed(&plain)
                    && !changes.is_newer(&plain) =>
            {
                let name = today.places.name(path);
                vec![
                    Input::new(Kind::Scan, &name, today.hash(Kind::Scan, &name, self.scanning))
                        .with_member(self.scanning),
                ]
            }
            Kind::File if before.is_none() => code().unwrap_or_else(as_before),
            _ => as_before(),
        };
        Read { inputs, ..read }
    }

    fn leftover(&self, path: &Path, origin: u64) -> Vec<Input> {
        vec![Input::new(Kind::Leftover, self.context.today.places.name(path), origin)]
    }

    fn hash_before(&self, kind: Kind, attribute: &str, path: &Path) -> u64 {
        let today = self.context.today;
        let now = match (kind, self.changes.before(path)) {
            (Kind::Listing, _) => return self.changes.listing_before(path),
            (Kind::Exists, Some(before)) => return before.exists,
            (Kind::File, Some(before)) => return before.content,
            (_, Some(before)) if attribute == "permissions" && cfg!(unix) => {
                return before.permissions;
            }
            (_, Some(_)) if attribute == "time" => return UNKNOWN,
            (Kind::Exists, None) => disk::exists(path),
            (Kind::File, None) if self.changes.is_newer(path) => UNKNOWN,
            (Kind::File, None) => today.file(path),
            _ if attribute == "time" && self.changes.is_newer(path) => UNKNOWN,
            _ => return today.hash(kind, &today.places.name(path), attribute),
        };
        if now == ABSENT && self.changes.was_removed(path) { UNKNOWN } else { now }
    }
}
