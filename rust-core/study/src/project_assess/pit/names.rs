//! From PIT's names for tests to their ids.
//!
//! On the JUnit Platform a name is the class, a dot and the unique id, such as
//! `p.A.[engine:junit-jupiter]/[class:p.A]/[method:m()]`. Under PIT's own JUnit 4 support it is
//! `p.A.m(p.A)`, or just `p.A` for a class that runs as one test.

use std::collections::{BTreeMap, HashSet};

use percent_encoding::percent_decode_str;
use tsr_impact::ids;
use tsr_suite::suite::SuiteFile;

pub struct Names<'a> {
    suite: &'a SuiteFile,
    top_level: HashSet<&'a str>,
    /// The tests that ran in each class and in its nested classes.
    within: BTreeMap<&'a str, Vec<usize>>,
}

impl<'a> Names<'a> {
    pub fn of(suite: &'a SuiteFile) -> Names<'a> {
        let mut within: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for (index, test) in suite.tests.iter().enumerate() {
            if !test.failed() && !test.skipped() {
                ids::with_enclosing(ids::class_of(&test.id))
                    .for_each(|class| within.entry(class).or_default().push(index));
            }
        }
        Names {
            suite,
            top_level: suite.tests.iter().map(|test| ids::top_level(&test.id)).collect(),
            within,
        }
    }

    /// PIT joins names with `|` and leaves those within a name as they are, so only a `|` before a
    /// test class ends a name.
    pub fn split<'b>(&self, joined: &'b str) -> Vec<&'b str> {
        let starts_name = |rest: &str| {
            let head = rest.split(['|', '[', '(']).next().unwrap_or_default();
            let ends = head.match_indices('.').map(|(at, _)| at).chain([head.len()]);
            ends.into_iter().any(|end| self.top_level.contains(ids::top_level(&head[..end])))
        };
        let bars =
            joined.match_indices('|').map(|(at, _)| at).filter(|at| starts_name(&joined[at + 1..]));
        let mut start = 0;
        let names = bars
            .chain([joined.len()])
            .map(|end| &joined[std::mem::replace(&mut start, end + 1)..end]);
        names.filter(|name| !name.is_empty()).collect()
    }

    /// The tests that fail when `name` does. Empty if that cannot be told.
    pub fn tests(&self, name: &str) -> Vec<usize> {
        if let Some((_, unique_id)) = name.split_once(".[engine:") {
            return self.on_platform(unique_id);
        }
        if let Some(tests) = self.within.get(name) {
            return if tests.len() == 1 { tests.clone() } else { Vec::new() };
        }
        let described = || {
            let class = name.strip_suffix(')')?.rsplit_once('(')?.1;
            self.described(name.strip_prefix(class)?.strip_prefix('.')?)
        };
        described().into_iter().collect()
    }

    fn on_platform(&self, unique_id: &str) -> Vec<usize> {
        let (mut class, mut ends_at_class) = (String::new(), false);
        let segments = unique_id.strip_suffix(']').unwrap_or(unique_id).split("]/[");
        for (kind, value) in segments.filter_map(|segment| segment.split_once(':')) {
            let value = percent_decode_str(value).decode_utf8_lossy();
            ends_at_class = true;
            match kind {
                "class" | "class-template" | "runner" | "spec" => class = value.into(),
                "nested-class" | "nested-class-template" => class = format!("{class}${value}"),
                "method" | "test-template" | "test-factory" => {
                    let method = value.rsplit_once('(').map_or(&*value, |(name, _)| name);
                    // A package-private method from another package comes as `q.Base#m`.
                    let inherited = method.split_once('#').map(|(_, name)| name);
                    let position = |name: &str| self.suite.position(&format!("{class}#{name}"));
                    return position(method).or_else(|| position(inherited?)).into_iter().collect();
                }
                "test" => match self.described(&value) {
                    Some(test) => return vec![test],
                    None if self.within.contains_key(&*value) => class = value.into(),
                    None => ends_at_class = false,
                },
                _ => ends_at_class = false,
            }
        }
        // A class fails by itself when its set-up does, and so whichever of its tests is kept.
        self.within.get(class.as_str()).filter(|_| ends_at_class).cloned().unwrap_or_default()
    }

    /// A JUnit 4 description: `m(p.A)`, with a runner's additions such as `m[0: x](p.A)`.
    fn described(&self, description: &str) -> Option<usize> {
        let (name, class) = description.rsplit_once(')')?.0.rsplit_once('(')?;
        let ends = name.match_indices(['[', '(']).map(|(at, _)| at).chain([name.len()]);
        ends.rev()
            .find_map(|end| self.suite.position(&format!("{class}#{}", name[..end].trim_end())))
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use tsr_suite::suite::SuiteTest;

    pub fn suite() -> SuiteFile {
        let ids = ["p.A#a", "p.A#a|b: [c]", "p.A#off", "p.A$In#n", "p.B#m", "p.B#n", "p.One#only"];
        let test = |id: &str| SuiteTest {
            id: id.into(),
            pinned: (id == "p.A#off").then_some(tsr_suite::suite::Pin::Skipped),
            ..SuiteTest::default()
        };
        SuiteFile { tests: ids.map(test).into(), ..SuiteFile::default() }
    }

    fn ids(joined: &str) -> Vec<String> {
        let suite = suite();
        let names = Names::of(&suite);
        let tests = names.split(joined).into_iter().flat_map(|name| names.tests(name));
        tests.map(|test| suite.tests[test].id.clone()).collect()
    }

    #[test]
    fn each_framework_s_names_give_the_id_of_the_method() {
        for (name, id) in [
            ("p.A.[engine:junit-jupiter]/[class:p.A]/[method:a()]", "p.A#a"),
            ("p.A.[engine:junit-jupiter]/[class:p.A]/[method:q.Base#a()]", "p.A#a"),
            ("p.A.[engine:junit-jupiter]/[class:p.A]/[method:a|b%3A %5Bc%5D()]", "p.A#a|b: [c]"),
            (
                "p.A.[engine:junit-jupiter]/[class:p.A]/[test-template:a(int)]/[test-template-invocation:#2]",
                "p.A#a",
            ),
            (
                "p.A.[engine:junit-jupiter]/[class:p.A]/[nested-class:In]/[method:n(q.Info)]",
                "p.A$In#n",
            ),
            ("p.B.[engine:junit-vintage]/[runner:p.B]/[test:m(p.B)]", "p.B#m"),
            (
                "p.B.[engine:junit-vintage]/[runner:p.B]/[test:%5Bx|2(y)%5D]/[test:n%5Bx|2(y)%5D(p.B)]",
                "p.B#n",
            ),
            ("p.A.[engine:junit-vintage]/[runner:p.A]/[test:p.A$In]/[test:n(p.A$In)]", "p.A$In#n"),
            ("p.B.[engine:testng]/[class:p.B]/[method:m(int)]/[invoc:1]", "p.B#m"),
            ("p.B.n[x|2(y)](p.B)", "p.B#n"),
            ("p.One", "p.One#only"),
        ] {
            assert_eq!(ids(&format!("{name}|{name}")), [id, id], "{name}");
        }
    }

    #[test]
    fn a_failed_set_up_counts_for_every_test_that_runs_in_its_class() {
        assert_eq!(
            ids("p.A.[engine:junit-jupiter]/[class:p.A]"),
            ["p.A#a", "p.A#a|b: [c]", "p.A$In#n"]
        );
    }

    #[test]
    fn a_class_run_as_one_test_and_an_unknown_feature_are_attributed_to_nothing() {
        assert!(ids("p.B|p.B.[engine:spock]/[spec:p.B]/[feature:$spock_feature_0_0]").is_empty());
        assert!(ids("").is_empty());
    }
}
