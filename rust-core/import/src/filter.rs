//! Which of the covered code counts. Other tools also record test classes and libraries, and a
//! test whose own body counts is never redundant.

use wildmatch::WildMatch;

#[derive(Debug, Default)]
pub struct Filter {
    include: Vec<WildMatch>,
    exclude: Vec<WildMatch>,
}

impl Filter {
    /// Patterns have `*` and `?` as wildcards. Without `include`, all is included.
    pub fn new(include: &[String], exclude: &[String]) -> Filter {
        let compile = |patterns: &[String]| patterns.iter().map(|p| WildMatch::new(p)).collect();
        Filter { include: compile(include), exclude: compile(exclude) }
    }

    pub(super) fn is_set(&self) -> bool {
        !self.include.is_empty() || !self.exclude.is_empty()
    }

    /// `name` is that of a class or file where the format has them, and else of a requirement.
    pub(super) fn admits(&self, name: &str) -> bool {
        let any = |patterns: &[WildMatch]| patterns.iter().any(|pattern| pattern.matches(name));
        (self.include.is_empty() || any(&self.include)) && !any(&self.exclude)
    }
}

/// Whether a class or file is named as test code is: `p.ATest`, `p.ATest$Edge`, `p/ATests.java`.
pub(super) fn looks_like_test_code(name: &str) -> bool {
    name.rsplit(['.', '$', '/'])
        .take(2)
        .any(|part| part.ends_with("Test") || part.ends_with("Tests"))
}
