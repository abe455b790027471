//! Which tests must run together, since they may rely on each other.

use std::collections::{BTreeMap, HashMap};

use tsr_impact::ids;

use super::events::Event;
use super::observed::Observed;

/// The outermost class around a test that fixes the order of its tests.
pub fn ordered_class(test: &Event) -> Option<String> {
    let is_random = |by: &str| by.starts_with("org.junit.jupiter.api.") && by.ends_with("$Random");
    let mut orders = test.orders.iter().filter_map(|order| order.rsplit_once('#'));
    orders.rfind(|(_, by)| !is_random(by)).map(|(class, _)| class.into())
}

/// TestNG's priorities order tests. And once a factory's instances have one test each, the
/// Platform's engine ends the class after the first, and Surefire loses the others' failures.
pub fn needs_its_class(test: &Event) -> bool {
    test.tests > 1 && (test.priorities > 1 || test.instances > 1)
}

/// For each test that is linked to others, the smallest id or class name among its links.
pub fn linked(observed: &Observed) -> HashMap<&str, &str> {
    let mut links: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for (id, test) in &observed.tests {
        let class = test.needs_its_class.then(|| ids::class_of(id));
        for other in test.needs.iter().map(String::as_str).chain(class) {
            links.entry(id).or_default().push(other);
            links.entry(other).or_default().push(id);
        }
    }
    let mut groups = HashMap::new();
    while let Some((&smallest, _)) = links.first_key_value() {
        let mut pending = vec![smallest];
        while let Some(name) = pending.pop() {
            groups.insert(name, smallest);
            pending.extend(links.remove(name).into_iter().flatten());
        }
    }
    groups
}
