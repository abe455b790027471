//! Which tests must run together, since they may rely on each other.

use std::collections::BTreeMap;

use foldhash::HashMap;
use serde::Deserialize;

use crate::ids;

/// What the agent tells of a test's place among the others.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Facts {
    /// `class#orderer` for the classes around it, innermost first.
    pub orders: Vec<String>,
    /// The ids of the tests that must run first.
    pub needs: Vec<String>,
    /// How many of each its class has, under TestNG.
    pub tests: u32,
    pub priorities: u32,
    pub instances: u32,
}

impl Facts {
    /// The outermost class around the test that fixes the order of its tests.
    pub fn ordered_class(&self) -> Option<&str> {
        let is_random =
            |by: &str| by.starts_with("org.junit.jupiter.api.") && by.ends_with("$Random");
        let mut orders = self.orders.iter().filter_map(|order| order.rsplit_once('#'));
        orders.rfind(|(_, by)| !is_random(by)).map(|(class, _)| class)
    }

    /// TestNG's priorities order tests. And once a factory's instances have one test each, the
    /// Platform's engine ends the class after the first, and Surefire loses the others' failures.
    pub fn needs_its_class(&self) -> bool {
        self.tests > 1 && (self.priorities > 1 || self.instances > 1)
    }

    /// The tests and classes that the test `id` is tied to.
    pub fn ties(&self, id: &str) -> Vec<String> {
        let class = self.needs_its_class().then(|| ids::class_of(id));
        let ties = self.needs.iter().map(String::as_str).chain(class).chain(self.ordered_class());
        ties.map(str::to_owned).collect()
    }
}

/// For each name that is tied to others, the smallest of them all.
pub fn groups<'a>(ties: impl IntoIterator<Item = (&'a str, &'a str)>) -> HashMap<&'a str, &'a str> {
    let mut links: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for (one, other) in ties {
        links.entry(one).or_default().push(other);
        links.entry(other).or_default().push(one);
    }
    let mut groups = HashMap::default();
    while let Some((&smallest, _)) = links.first_key_value() {
        let mut pending = vec![smallest];
        while let Some(name) = pending.pop() {
            groups.insert(name, smallest);
            pending.extend(links.remove(name).into_iter().flatten());
        }
    }
    groups
}
