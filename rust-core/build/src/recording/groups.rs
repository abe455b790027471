//! Which tests must run together, since they may rely on each other.

use std::collections::{BTreeMap, HashMap};

use tsr_impact::ids;

use super::observed::Observed;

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
