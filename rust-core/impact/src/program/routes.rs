//! Which of the project's endpoints could take a request.

use foldhash::HashSet;
use tsr_bytecode::{Class, path_words};

/// Each path of an endpoint, as the words that a request needs and the hash of the declaration.
#[derive(Default)]
pub struct Routes(Vec<(Vec<u16>, u64)>);

/// What an input calls a request. It doesn't give the path away.
pub fn request_name(path: &str) -> String {
    let words = std::collections::BTreeSet::from_iter(path_words(path));
    Vec::from_iter(words.iter().map(|word| format!("{word:04x}"))).join(" ")
}

impl Routes {
    pub fn of(classes: &[(&Class, bool)]) -> Routes {
        let controllers =
            Vec::from_iter(classes.iter().map(|it| it.0).filter(|it| !it.routes.is_empty()));
        let supertypes = classes.iter().flat_map(|(class, _)| &class.supertypes);
        let extended: HashSet<&String> = supertypes.filter(|_| !controllers.is_empty()).collect();
        let mut routes = Vec::new();
        for class in controllers {
            // A subclass may put the endpoints beneath another path.
            let keeps_path = !extended.contains(&class.name);
            for route in &class.routes {
                let of_class = route.class_words.iter().filter(|_| keeps_path);
                routes.push((of_class.chain(&route.words).copied().collect(), route.hash));
            }
        }
        Routes(routes)
    }

    /// Takes a [`request_name`].
    pub fn taking(&self, request: &str) -> u64 {
        let words =
            Vec::from_iter(request.split(' ').filter_map(|it| u16::from_str_radix(it, 16).ok()));
        let taking = self.0.iter().filter(|(needed, _)| needed.iter().all(|it| words.contains(it)));
        taking.fold(1, |sum, (_, hash)| sum.wrapping_add(*hash))
    }
}
