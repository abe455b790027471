//! The project's classes as they are today, and the hashes of the inputs that they make.

mod nesting;
mod probes;
mod routes;
mod tests_in;

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};
pub use tsr_bytecode::family_of;
use tsr_bytecode::{Class, Field, FieldRef, Links, MethodLinks, key_of};

pub use routes::request_name;
pub use tests_in::Declared;

use crate::input::{ABSENT, BY_NAME, CONTAINER, INDEXED, Input, Kind, MARKED, mixed};

/// The build's own classes, by internal name: `p/A$B`.
pub trait Classes: Sync {
    /// Takes the name in the file, or the stable one.
    fn class(&self, name: &str) -> Option<&Class>;
    /// Each class, and whether it is among the module's test classes.
    fn all(&self) -> Vec<(&Class, bool)>;
    fn links(&self, name: &str) -> Option<&Links>;
    fn dispatch(&self, name: &str) -> u64;
}

pub struct Program<'a> {
    pub classes: &'a dyn Classes,
    /// By the name of the top-level class.
    families: HashMap<&'a str, Vec<&'a Class>>,
    test_families: HashSet<&'a str>,
    suites: tests_in::Suites<'a>,
    /// The headers of the annotation types, any of which may make a method a test.
    annotations: u64,
    /// What all classes declare for the tests of others.
    suite_wide: u64,
    /// The endpoints and queries of all classes.
    served: u64,
    routes: routes::Routes,
}

pub fn internal(binary_name: &str) -> String {
    binary_name.replace('.', "/")
}

pub fn binary(internal_name: &str) -> String {
    internal_name.replace('/', ".")
}

impl<'a> Program<'a> {
    pub fn new(classes: &'a dyn Classes) -> Program<'a> {
        let all = classes.all();
        let mut program = Program {
            classes,
            families: HashMap::default(),
            test_families: HashSet::default(),
            suites: Default::default(),
            annotations: 0,
            suite_wide: 1,
            served: 1,
            routes: routes::Routes::of(&all),
        };
        for (class, is_test) in all {
            program.served = program.served.wrapping_add(class.served);
            program.families.entry(family_of(&class.name)).or_default().push(class);
            program.test_families.extend(is_test.then(|| family_of(&class.name)));
            program.suite_wide = program.suite_wide.wrapping_add(class.suite_wide);
            if class.supertypes.iter().any(|name| name == "java/lang/annotation/Annotation") {
                program.annotations = program.annotations.wrapping_add(class.header);
            }
        }
        program.suites = tests_in::Suites::of(&program);
        program
    }

    pub fn class(&self, name: &str) -> Option<&'a Class> {
        self.classes.class(name)
    }

    /// What the methods of a class name and do, in the order of [`Class::methods`].
    pub fn methods(&self, class: &str) -> &'a [MethodLinks] {
        self.classes.links(class).map_or(&[], |links| &links.methods)
    }

    /// The class that declares a field, if that is the project's, with the field.
    pub fn declaring(&self, field: &FieldRef) -> Option<(&'a Class, &'a Field)> {
        let key = key_of(&field.name);
        self.lineage(&field.owner).into_iter().find_map(|class| Some((class, class.field(key)?)))
    }

    pub fn family(&self, top_level: &str) -> &[&'a Class] {
        self.families.get(top_level).map_or(&[], Vec::as_slice)
    }

    /// The top-level classes among which the build searches for tests.
    pub fn test_families(&self) -> impl Iterator<Item = &'a str> {
        self.test_families.iter().copied()
    }

    pub fn is_test_class(&self, name: &str) -> bool {
        self.test_families.contains(family_of(name))
    }

    /// An input of one of the kinds that classes make, as it is today.
    pub fn input(&self, kind: Kind, name: &str, member: &str) -> Input {
        let name = self.class(name).map_or(name, |class| &class.stable_name);
        Input::new(kind, name, self.hash(kind, name, member)).with_member(member)
    }

    pub fn hash(&self, kind: Kind, name: &str, member: &str) -> u64 {
        match kind {
            Kind::Roster => return self.roster_hash(name),
            Kind::SuiteWide => return self.suite_wide,
            Kind::Served if name.is_empty() => return self.served,
            Kind::Request => return self.routes.taking(name),
            Kind::Test => return self.test_hash(name, member),
            _ => {}
        }
        let Some(class) = self.class(name) else { return ABSENT };
        match kind {
            Kind::Method => class.method(key_of(member)).map_or(ABSENT, |method| method.hash),
            Kind::Field => class.field(key_of(member)).map_or(ABSENT, |field| field.hash),
            Kind::Fixture => class.fixture,
            Kind::Header => class.header,
            Kind::Dispatch => self.classes.dispatch(&class.name),
            Kind::Fields => class.fields_hash,
            Kind::Served | Kind::Starts => class.served,
            Kind::Methods if member == CONTAINER => class.container_methods,
            Kind::Methods => match member.strip_suffix(BY_NAME) {
                Some(method) => self.looked_up_hash(class, method),
                None => class.methods_hash,
            },
            Kind::Class if member == CONTAINER => class.scanned,
            Kind::Class if member == MARKED => class.scanned_by_marks(),
            Kind::Class if member == INDEXED => self.indexed_hash(class),
            _ => class.whole,
        }
    }

    /// Looking for one method loads the types in the declarations of all, and fails if one is missing.
    fn looked_up_hash(&self, class: &Class, method: &str) -> u64 {
        let name = key_of(method);
        let found = class.methods.iter().filter(|it| it.name == name).map(|it| it.declaration);
        let types = self.classes.links(&class.name).into_iter().flat_map(|it| &it.method_types);
        mixed(found.chain(types.map(|it| key_of(it))).chain([class.beside_methods]))
    }

    /// Besides declarations, Quarkus's index tells its extensions which classes use their types.
    fn indexed_hash(&self, class: &Class) -> u64 {
        const OF_EXTENSIONS: [&str; 3] = ["io/quark", "jakarta/", "javax/"];
        let named = self.methods(&class.name).iter().flat_map(|method| &method.types);
        let used = named.filter(|name| OF_EXTENSIONS.iter().any(|start| name.starts_with(start)));
        let Class { header, unreflected, fields_hash, container_methods, served, .. } = *class;
        let declared = [header, unreflected, fields_hash, container_methods, served];
        mixed(declared.into_iter().chain(BTreeSet::from_iter(used.map(|name| key_of(name)))))
    }

    /// A test that is no method, such as a Spock feature, goes by all that its class declares.
    fn test_hash(&self, path: &str, method: &str) -> u64 {
        let classes = self.classes_at(path);
        if classes.is_empty() {
            return ABSENT;
        }
        let (lineage, name) = (self.with_parents(classes.clone()), key_of(method));
        let mut hashes: Vec<u64> = (lineage.iter().flat_map(|class| &class.methods))
            .filter(|method| method.name == name)
            .flat_map(|method| [method.key, method.hash])
            .collect();
        if hashes.is_empty() {
            hashes.extend(lineage.iter().map(|class| class.methods_hash));
        }
        // Another nested class of the same name may take the place of an inherited one.
        if classes.iter().any(|class| class.stable_name != path) {
            hashes.extend(classes.iter().map(|class| key_of(&class.stable_name)));
        }
        mixed(hashes.into_iter().chain([self.suites.around(family_of(path))]))
    }

    /// Tests are inherited, and so are the nested classes that hold them.
    fn roster_hash(&self, top_level: &str) -> u64 {
        let mut families = vec![top_level];
        let (mut next, mut sum) = (0, self.annotations);
        while let Some(family) = families.get(next).copied() {
            for class in self.family(family).iter().filter(|class| class.name == class.stable_name)
            {
                let hashes = [key_of(&class.name), class.header, class.fixture, class.methods_hash];
                sum = sum.wrapping_add(mixed(hashes));
                for parent in class.supertypes.iter().map(|name| family_of(name)) {
                    if self.families.contains_key(parent) && !families.contains(&parent) {
                        families.push(parent);
                    }
                }
            }
            next += 1;
        }
        sum
    }
}
