//! Finds the classes behind the class name in a test's id.
//!
//! An inherited nested class goes by the class that it runs in: `Sub$Nested` for `Base$Nested`.

use tsr_bytecode::Class;

use super::Program;

impl<'a> Program<'a> {
    /// The class of this name, and those of its simple name that the enclosing class inherits.
    pub(super) fn classes_at(&self, path: &str) -> Vec<&'a Class> {
        let mut found = Vec::from_iter(self.class(path));
        if let Some((outer, simple)) = path.rsplit_once('$') {
            let outers = self.lineage_at(outer).into_iter();
            let nested = outers.filter_map(|outer| self.class(&format!("{}${simple}", outer.name)));
            nested.for_each(|class| add_once(&mut found, class));
        }
        found
    }

    /// As [`Self::lineage`], for the class name in a test's id.
    pub fn lineage_at(&self, path: &str) -> Vec<&'a Class> {
        self.with_parents(self.classes_at(path))
    }

    /// A class and its supertypes, as far as they are the project's, nearest first.
    pub fn lineage(&self, name: &str) -> Vec<&'a Class> {
        self.with_parents(Vec::from_iter(self.class(name)))
    }

    pub(super) fn with_parents(&self, mut found: Vec<&'a Class>) -> Vec<&'a Class> {
        let mut next = 0;
        while let Some(class) = found.get(next).copied() {
            let parents = class.supertypes.iter().filter_map(|name| self.class(name));
            parents.for_each(|parent| add_once(&mut found, parent));
            next += 1;
        }
        found
    }
}

fn add_once<'a>(classes: &mut Vec<&'a Class>, class: &'a Class) {
    if !classes.iter().any(|known| std::ptr::eq(*known, class)) {
        classes.push(class);
    }
}
