//! What the class files tell of tests and suites, before any framework has looked.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use tsr_bytecode::{Class, key_of};

use super::{Program, binary, family_of, internal};
use crate::ids;

const SUITE_METHOD: &str = "suite()Ljunit/framework/Test;";

/// Methods that look like tests, by id. The value says whether one runs more than once.
pub type Declared = BTreeMap<String, bool>;

/// Hashes of the suites that a top-level class is in. A new suite brings a new set-up.
#[derive(Default)]
pub struct Suites<'a> {
    naming: HashMap<&'a str, u64>,
    /// Those that name no member, and so may select any.
    open: u64,
}

impl<'a> Suites<'a> {
    pub fn of(program: &Program<'a>) -> Suites<'a> {
        let mut suites = Suites::default();
        for suite in program.test_families().filter(|family| program.is_suite(family)) {
            let (mut members, mut pending) = (HashSet::from_iter([suite]), vec![suite]);
            while let Some(family) = pending.pop() {
                for named in program.named_by(family).filter(|named| program.holds_tests(named)) {
                    if members.insert(named) && program.is_suite(named) {
                        pending.push(named);
                    }
                }
            }
            if members.len() == 1 && program.declared(suite).is_empty() {
                suites.open ^= key_of(suite);
            }
            members
                .into_iter()
                .for_each(|member| *suites.naming.entry(member).or_default() ^= key_of(suite));
        }
        suites
    }

    pub fn around(&self, top_level: &str) -> u64 {
        self.naming.get(top_level).unwrap_or(&0).wrapping_add(self.open)
    }
}

impl<'a> Program<'a> {
    /// Whether anything in a top-level class runs other classes.
    pub fn is_suite(&self, top_level: &str) -> bool {
        self.with_supertypes(top_level).any(|class| class.is_suite)
    }

    /// Whether a top-level class puts a suite of JUnit 3 together.
    pub fn has_suite_method(&self, top_level: &str) -> bool {
        self.class(top_level).is_some_and(|it| it.method(key_of(SUITE_METHOD)).is_some())
    }

    /// Whether some framework might find a test in a top-level class.
    pub fn may_hold_tests(&self, top_level: &str) -> bool {
        let is_foreign = |name: &String| !name.starts_with("java/") && self.class(name).is_none();
        self.with_supertypes(top_level).any(|class| {
            class.may_hold_tests || class.is_suite || class.supertypes.iter().any(is_foreign)
        })
    }

    pub fn declared(&self, top_level: &str) -> Declared {
        let mut declared = Declared::new();
        for class in
            self.family(top_level).iter().filter(|it| it.is_concrete && it.name == it.stable_name)
        {
            let lineage = self.lineage(&class.name);
            let mut supertypes = lineage.iter().flat_map(|class| &class.supertypes);
            let is_case = supertypes.any(|name| name == "junit/framework/TestCase");
            let methods = lineage.iter().flat_map(|class| &class.methods);
            for test in methods.filter_map(|method| method.test.as_ref()) {
                if is_case || !test.junit3 {
                    let id = format!("{}#{}", binary(&class.name), test.name);
                    *declared.entry(id).or_default() |= test.repeats;
                }
            }
        }
        declared
    }

    /// Whether the class of a test still has a method of its name.
    pub fn has_method_of(&self, id: &str) -> bool {
        let name = key_of(ids::method_of(id));
        let lineage = self.lineage_at(&internal(ids::class_of(id)));
        lineage.iter().flat_map(|class| &class.methods).any(|method| method.name == name)
    }

    pub fn holds_tests(&self, top_level: &str) -> bool {
        self.is_suite(top_level) || !self.declared(top_level).is_empty()
    }

    fn with_supertypes(&self, top_level: &str) -> impl Iterator<Item = &'a Class> {
        self.family(top_level).iter().flat_map(|class| self.lineage(&class.name))
    }

    /// The top-level classes that the annotations and the code of one name.
    fn named_by(&self, top_level: &str) -> impl Iterator<Item = &'a str> {
        let classes = self.classes;
        let links =
            self.with_supertypes(top_level).filter_map(move |class| classes.links(&class.name));
        links
            .flat_map(|links| {
                links.methods.iter().flat_map(|it| &it.types).chain(&links.header_types)
            })
            .map(|name| family_of(name))
    }
}
