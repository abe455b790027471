//! What `tsr.keep` matches.

use tsr_impact::ids;
use wildmatch::WildMatch;

/// Tests that always run: ids with wildcards, class names, or `tag:NAME`.
#[derive(Debug, Default)]
pub struct Keep {
    patterns: Vec<(String, KeepPattern)>,
}

#[derive(Debug)]
enum KeepPattern {
    Tag(WildMatch),
    Name(WildMatch),
}

impl Keep {
    pub fn new<'a>(entries: impl Iterator<Item = &'a str>) -> Keep {
        let pattern = |entry: &str| match entry.split_once(':') {
            Some((prefix, tag)) if prefix.eq_ignore_ascii_case("tag") => {
                KeepPattern::Tag(wildcard(tag.trim()))
            }
            _ => KeepPattern::Name(wildcard(entry.trim_end_matches("()"))),
        };
        Keep { patterns: entries.map(|entry| (entry.to_owned(), pattern(entry))).collect() }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.patterns.is_empty()
    }

    pub fn matches(&self, id: &str, tags: &[String]) -> bool {
        self.patterns.iter().any(|(_, pattern)| pattern.matches(id, tags))
    }

    /// The entries that match none of `tests`, each an id with its tags.
    pub fn unused<'a>(
        &self,
        tests: impl Iterator<Item = (&'a str, &'a [String])> + Clone,
    ) -> Vec<String> {
        let unused = self
            .patterns
            .iter()
            .filter(|(_, pattern)| !tests.clone().any(|(id, tags)| pattern.matches(id, tags)));
        unused.map(|(entry, _)| entry.clone()).collect()
    }
}

impl KeepPattern {
    /// Matches generously, since a wrong match only runs a test more.
    fn matches(&self, id: &str, tags: &[String]) -> bool {
        let without_package = |name: &str| ids::class_of(name).rfind('.').map_or(0, |dot| dot + 1);
        match self {
            KeepPattern::Tag(pattern) => tags
                .iter()
                .any(|tag| pattern.matches(tag) || pattern.matches(&tag[without_package(tag)..])),
            KeepPattern::Name(pattern) => {
                let dotted = id.replace(['$', '#'], ".");
                let class = ids::class_of(id);
                let ends =
                    class.match_indices('$').map(|(at, _)| at).chain([class.len(), id.len()]);
                ends.into_iter().any(|end| {
                    [0, without_package(id).min(end)].into_iter().any(|start| {
                        pattern.matches(&id[start..end]) || pattern.matches(&dotted[start..end])
                    })
                })
            }
        }
    }
}

fn wildcard(pattern: &str) -> WildMatch {
    WildMatch::new_case_insensitive(pattern)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keeps(entry: &str) -> bool {
        Keep::new([entry].into_iter())
            .matches("p.q.CalcTest$Edge#adds v1.2", &["com.acme.Slow".into()])
    }

    #[test]
    fn keep_takes_ids_classes_and_tags_as_people_type_them() {
        for entry in [
            "p.q.CalcTest$Edge#adds v1.2",
            "p.q.CalcTest",
            "CalcTest",
            "calctest.edge",
            "CalcTest$Edge#adds*",
            "*#adds*",
            "p.*",
            "tag:com.acme.Slow",
            "Tag: slow",
        ] {
            assert!(keeps(entry), "{entry}");
        }
        for entry in
            ["Calc", "p.q.CalcTest#adds v1.2", "q.CalcTest", "tag:fast", "Slow", "p.q.Calc.est"]
        {
            assert!(!keeps(entry), "{entry}");
        }
    }
}
