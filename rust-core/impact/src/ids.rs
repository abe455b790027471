//! The parts of a test's id, `binary.ClassName#method`.

pub fn class_of(id: &str) -> &str {
    id.split_once('#').map_or(id, |(class, _)| class)
}

pub fn method_of(id: &str) -> &str {
    id.split_once('#').map_or("", |(_, method)| method)
}

/// The top-level class of an id or of a binary class name.
pub fn top_level(name: &str) -> &str {
    tsr_bytecode::family_of(class_of(name))
}

/// A class and the classes that enclose it, outermost first.
pub fn with_enclosing(class: &str) -> impl Iterator<Item = &str> {
    let ends =
        class.match_indices('$').map(|(at, _)| at).filter(|&at| at >= top_level(class).len());
    ends.map(|at| &class[..at]).chain([class])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nested_classes_belong_to_their_top_level_class() {
        assert_eq!(top_level("p.ATest$Edge$1#costs $5.00"), "p.ATest");
        assert_eq!(top_level("p.$Types$Impl"), "p.$Types");
        assert_eq!(top_level("ATest#v1.2"), "ATest");
        assert!(with_enclosing("p.$$A$B").eq(["p.$$A", "p.$$A$B"]));
    }
}
