//! Turns what the JVMs of a run used of the dependencies into inputs.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use tsr_bytecode::{Keeps, LibraryClass, family_of, key_of};
use tsr_impact::input::{Input, Kind};
use tsr_impact::trace::{Libraries, Library, LibraryId};

use super::facts::{ClassUse, Facts};
use super::families::Family;
use crate::ClassPath;

#[derive(Default)]
pub struct Usage {
    /// By the class, and the library that defined it if that is known.
    pub classes: HashMap<(String, Option<LibraryId>), ClassUse>,
    /// Each caller with the library that it was seen to call.
    pub calls: BTreeSet<(LibraryId, LibraryId)>,
    /// The project's classes that were loaded.
    pub own: HashSet<String>,
}

/// The classes that were loaded from the first dependency that has them, by name.
type Loaded<'a> = HashMap<&'a str, (LibraryId, &'a LibraryClass)>;

impl ClassUse {
    pub fn add(&mut self, other: ClassUse) {
        self.entered.extend(other.entered);
        self.fields |= other.fields;
        self.methods |= other.methods;
        self.whole |= other.whole;
    }
}

impl ClassPath {
    pub fn libraries_in(&self, usage: Usage) -> Libraries {
        let sources = Vec::from_iter(self.library_sources());
        let id_of = |source| {
            LibraryId(sources.binary_search(&source).expect("only dependencies are indexed") as u32)
        };
        let library = |&source: &usize| Library {
            id: self.sources[source].entry.id.clone(),
            ..Library::default()
        };
        let mut libraries =
            Libraries { each: sources.iter().map(library).collect(), ..Libraries::default() };

        let (mut uses, whole_jars) = self.place(usage.classes, &sources);
        let names: BTreeSet<&str> = uses.keys().map(|class| family_of(class)).collect();
        let parse = |name: &str| (name.to_owned(), self.library_family(name));
        let families: BTreeMap<String, Option<Family>> = names.into_par_iter().map(parse).collect();
        let mut loaded = Loaded::default();
        for family in families.values().flatten() {
            let classes = family
                .classes
                .iter()
                .map(|(_, it)| it)
                .filter(|it| uses.contains_key(&it.class.name));
            loaded.extend(
                classes.map(|it| (it.class.name.as_str(), (id_of(family.place.source), it))),
            );
        }
        libraries.by_class = loaded.iter().map(|(name, (id, _))| (key_of(name), *id)).collect();
        libraries.reads_kept_class_path = self.reads_kept_class_path(&loaded, &usage.own);
        self.note_defaults(&loaded, &usage.own, &mut uses);

        let input = |(name, family): (&String, &Option<Family>)| {
            let source = self.library_place(name).expect("it was placed").source;
            let Some(family) = family else { return (source, self.whole_jar(source), true) };
            let is_unprobed = family
                .classes
                .iter()
                .any(|(_, it)| uses.get(&it.class.name).is_some_and(|it| it.whole));
            (source, self.family_input(name, family, |class| uses.get(class)), is_unprobed)
        };
        for (source, input, is_unprobed) in families.par_iter().map(input).collect::<Vec<_>>() {
            libraries.unprobed.extend(is_unprobed.then(|| input.clone()));
            libraries.each[id_of(source).0 as usize].inputs.push(input);
        }
        for (source, is_unprobed) in whole_jars {
            libraries.unprobed.extend(is_unprobed.then(|| self.whole_jar(source)));
            libraries.each[id_of(source).0 as usize].inputs.push(self.whole_jar(source));
        }

        for (name, class) in self.watched_library_classes() {
            let Some(&(id, _)) = loaded.get(name.as_str()) else { continue };
            libraries.each[id.0 as usize].is_watched = true;
            libraries.memo_fields.extend(class.memos.iter().filter_map(|memo| match &memo.keeps {
                Keeps::Value(field) | Keeps::Map(field) => Some((name.clone(), field.name.clone())),
                Keeps::Store | Keeps::ClassValue => None,
            }));
        }

        let mut calls = usage.calls;
        for (caller, class) in loaded.values() {
            let named = class
                .linked
                .iter()
                .chain(&class.declared)
                .filter_map(|it| libraries.by_class.get(it));
            calls.extend(named.filter(|called| *called != caller).map(|&called| (*caller, called)));
        }
        calls
            .into_iter()
            .for_each(|(caller, called)| libraries.each[caller.0 as usize].calls.push(called));
        libraries
    }

    /// The uses of the classes that came from where the class path has them first, and the
    /// dependencies that gave others, each with whether any of those had no probes.
    fn place(
        &self,
        classes: HashMap<(String, Option<LibraryId>), ClassUse>,
        sources: &[usize],
    ) -> (HashMap<String, ClassUse>, BTreeMap<usize, bool>) {
        let (mut uses, mut whole_jars) = (HashMap::<_, ClassUse>::default(), BTreeMap::new());
        for ((class, library), mut used) in classes {
            let first = self.library_place(family_of(&class)).map(|place| place.source);
            let has_it = |&source: &usize| self.sources[source].has_library_class(&class);
            match library.map(|it| sources[it.0 as usize]).filter(has_it) {
                Some(source) if Some(source) == first => uses.entry(class).or_default().add(used),
                Some(source) => *whole_jars.entry(source).or_default() |= used.whole,
                // A loader has made a copy of it, or else it is generated.
                None if first.as_ref().is_some_and(has_it) => {
                    used.whole = true;
                    uses.entry(class).or_default().add(used);
                }
                None => {}
            }
        }
        (uses, whole_jars)
    }

    fn reads_kept_class_path(&self, loaded: &Loaded, own: &HashSet<String>) -> bool {
        const FIELD: &str = "JAVA_CLASS_PATH";
        let is_named_by = |(name, (_, class)): (&&str, &(_, &LibraryClass))| {
            !name.ends_with("/SystemUtils") && class.named_fields.contains(&key_of(FIELD))
        };
        let is_named_in = |class: &String| {
            let mut methods = self.links(class).into_iter().flat_map(|it| &it.methods);
            methods.any(|method| method.fields.iter().any(|field| field.name == FIELD))
        };
        loaded.iter().any(is_named_by) || Vec::from_iter(own).into_par_iter().any(is_named_in)
    }

    /// A class that gains a method takes it over from a default method that a subclass inherits.
    fn note_defaults(
        &self,
        loaded: &Loaded,
        own: &HashSet<String>,
        uses: &mut HashMap<String, ClassUse>,
    ) {
        let supertypes = |name: &str| {
            let class = loaded.get(name).map(|it| &it.1.class).or_else(|| self.class(name));
            class.map_or(&[][..], |class| &class.supertypes)
        };
        let ancestors = |name: &str| {
            let mut all = Vec::from_iter(supertypes(name).iter().map(String::as_str));
            let mut next = 0;
            while let Some(&name) = all.get(next) {
                let new = supertypes(name).iter().filter(|it| !all.contains(&it.as_str()));
                all.extend(Vec::from_iter(new.map(String::as_str)));
                next += 1;
            }
            all
        };
        let mut pairs = HashSet::default();
        for class in loaded.keys().copied().chain(own.iter().map(String::as_str)) {
            // Only a class that adds interfaces to a library's superclass brings the two together.
            let [parent, _, ..] = supertypes(class) else { continue };
            let (mut parents, all) = (ancestors(parent), ancestors(class));
            parents.push(parent);
            let of_library = |name: &&str| loaded.get(name).map(|it| it.1);
            let added = all.iter().filter(|it| !parents.contains(it)).filter_map(of_library);
            for interface in added {
                let classes = parents.iter().filter_map(of_library).filter(|it| !it.is_interface);
                pairs.extend(
                    classes.map(|it| (it.class.name.as_str(), interface.class.name.as_str())),
                );
            }
        }
        for (class, interface) in pairs {
            let (LibraryClass { class: declaring, entry_keys, .. }, entered) =
                (loaded[interface].1, &uses[interface].entered);
            let methods =
                declaring.methods.iter().zip(entry_keys).filter(|(_, key)| entered.contains(key));
            let keys = Vec::from_iter(methods.map(|(method, _)| method.key));
            uses.get_mut(class).expect("it was loaded").must_lack.extend(keys);
        }
    }

    pub(super) fn family_input<'u>(
        &self,
        name: &str,
        family: &Family,
        uses: impl Fn(&str) -> Option<&'u ClassUse>,
    ) -> Input {
        let id = &self.sources[family.place.source].entry.id;
        Input::new(Kind::Library, id, family.place.checksum)
            .with_member(Facts::of(family, uses, self).text(name))
    }

    fn whole_jar(&self, source: usize) -> Input {
        Input::new(Kind::Jar, &self.sources[source].entry.id, self.dependencies.hash(source))
    }
}
