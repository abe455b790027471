//! The parts of a test's id, `binary.ClassName#method`.

pub fn class_of(id: &str) -> &str {
    id.split_once('#').map_or(id, |(class, _)| class)
}

pub fn method_of(id: &str) -> &str {
    id.split_once('#').map_or("", |(_, method)| method)
}

/// The top-level class of an id or of a binary class name.
pub fn top_level(name: &str) -> &str {
    let class = class_of(name);
    let simple = class.rfind('.').map_or(0, |dot| dot + 1);
    // A leading `$` is part of the name, as in `$Proxy`.
    let nested = class.match_indices('$').find(|&(at, _)| at > simple);
    nested.map_or(class, |(at, _)| &class[..at])
}

/// A class and the classes that enclose it, outermost first.
pub fn with_enclosing(class: &str) -> impl Iterator<Item = &str> {
    class.match_indices('$').map(|(at, _)| &class[..at]).chain([class])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nested_classes_belong_to_their_top_level_class() {
        assert_eq!(top_level("p.ATest$Edge$1#costs $5.00"), "p.ATest");
        assert_eq!(top_level("p.$Types$Impl"), "p.$Types");
        assert_eq!(top_level("ATest#v1.2"), "ATest");
    }
}
