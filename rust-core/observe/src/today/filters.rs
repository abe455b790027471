//! The build's test filters, judged by their effect. A list that lets more tests in runs those, since
//! they have no record. One that keeps more out brings back the tests that it may keep out: the
//! build then doesn't run them, and so they count neither as skipped nor as covering anything.

use std::collections::{BTreeMap, BTreeSet};

use tsr_classpath::ClassPath;
use tsr_impact::ids;
use tsr_impact::input::{Input, Kind, hash_of};
use tsr_impact::program::{Program, internal};
use wildmatch::WildMatch;

use super::Setting;

pub const FILTERS: &str = "the test filters";

#[derive(Clone, Copy, PartialEq)]
enum Effect {
    LetsIn,
    KeepsOutClasses,
    KeepsOutTags,
    KeepsOutOthers,
}

/// Each list with the parameters of Surefire and Gradle that add to it.
const LISTS: [(&[&str], Effect); 9] = [
    (&["includes", "includesFile"], Effect::LetsIn),
    (&["groups", "includeTags", "includeCategories"], Effect::LetsIn),
    (&["includeTestsMatching"], Effect::LetsIn),
    (&["includeEngines", "includeJUnit5Engines"], Effect::LetsIn),
    (&["excludes", "excludesFile"], Effect::KeepsOutClasses),
    (&["excludedGroups", "excludeTags"], Effect::KeepsOutTags),
    (&["excludeCategories"], Effect::KeepsOutOthers),
    (&["excludeTestsMatching"], Effect::KeepsOutOthers),
    (&["excludeEngines", "excludeJUnit5Engines"], Effect::KeepsOutOthers),
];

pub struct Filters {
    /// By the name of each list's first parameter.
    lists: BTreeMap<&'static str, (Effect, BTreeSet<String>)>,
    /// Those whose effect isn't known, so that any change runs all tests.
    pub others: BTreeMap<String, String>,
}

/// The ledger holds no text that the command line may have given.
fn stored(term: &str) -> String {
    format!("{:x}", hash_of([term]))
}

/// Whether it names tests as it stands, with no operator that could bind across a comma.
fn is_plain(term: &str) -> bool {
    !term.contains(['!', '&', '|', '(', '%', '#', '\\', ' ', '{', '['])
}

impl Filters {
    pub fn of(setting: &Setting, class_path: &ClassPath) -> Filters {
        let mut filters = Filters { lists: BTreeMap::new(), others: setting.filters.clone() };
        // TestNG's filters also choose the set-up that runs for other tests.
        for (names, effect) in
            LISTS.into_iter().filter(|_| !class_path.has_class("org/testng/TestNG"))
        {
            let mut given =
                Vec::from_iter(names.iter().filter_map(|&name| filters.others.remove(name)));
            given.extend(
                setting.default_filters.get(names[0]).cloned().filter(|_| given.is_empty()),
            );
            let text = given.join(",");
            let terms = text.split(',').map(str::trim).filter(|term| !term.is_empty());
            let adds_up = !text.contains(['!', '(', '%', '&'])
                && !text.to_lowercase().contains(" and ")
                && !text.to_lowercase().contains("not ");
            let terms = if adds_up { terms.map(Into::into).collect() } else { [text].into() };
            // Under JUnit 4 a group is a class, which also stands for its subclasses.
            let has_tags = class_path.has_class("org/junit/jupiter/api/Tag");
            let effect = if effect == Effect::KeepsOutTags && !has_tags {
                Effect::KeepsOutOthers
            } else {
                effect
            };
            filters.lists.insert(names[0], (effect, terms));
        }
        filters
    }

    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.lists.iter().map(|(name, (_, terms))| {
            Input::new(Kind::Filter, *name, 0)
                .with_member(Vec::from_iter(terms.iter().map(|it| stored(it))).join(" "))
        })
    }

    /// Whether today's list lets in all that the input's did.
    pub fn holds(&self, input: &Input) -> bool {
        match self.lists.get(input.name.as_str()) {
            None => false,
            Some((Effect::LetsIn, today)) => {
                let is_kept = |term: &str| today.iter().any(|it| stored(it) == term);
                today.is_empty() || !input.member.is_empty() && input.member.split(' ').all(is_kept)
            }
            Some((_, today)) => new_terms(today, input).next().is_none(),
        }
    }

    /// Whether a list that no longer holds is sure to let this test in all the same.
    pub fn still_lets_in(
        &self,
        input: &Input,
        id: &str,
        tags: &[String],
        program: &Program,
    ) -> bool {
        let spares_class = |term: &str| {
            let stem =
                term.trim_end_matches(".java").trim_end_matches(".class").trim_end_matches(".*");
            let pattern =
                WildMatch::new(&format!("*{}*", stem.replace("**/", "").replace('.', "/")));
            // A suite may be all that runs it.
            let hits_suite =
                || program.test_families().any(|it| pattern.matches(it) && program.is_suite(it));
            !stem.contains("/**/")
                && !pattern.matches(&internal(ids::class_of(id)))
                && !hits_suite()
        };
        self.lists.get(input.name.as_str()).is_some_and(|(effect, today)| {
            new_terms(today, input).all(|term| {
                is_plain(term)
                    && match effect {
                        Effect::KeepsOutClasses => spares_class(term),
                        Effect::KeepsOutTags => !tags.contains(term),
                        Effect::LetsIn | Effect::KeepsOutOthers => false,
                    }
            }) && *effect != Effect::LetsIn
        })
    }
}

fn new_terms<'a>(today: &'a BTreeSet<String>, then: &'a Input) -> impl Iterator<Item = &'a String> {
    today.iter().filter(|term| !then.member.split(' ').any(|it| it == stored(term)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filters(given: &[(&str, &str)]) -> Filters {
        let filters = given.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        Filters::of(
            &Setting { filters, ..Setting::default() },
            &ClassPath::read(&[], None, None).unwrap(),
        )
    }

    fn holds(then: &[(&str, &str)], now: &[(&str, &str)]) -> bool {
        filters(then).inputs().all(|input| filters(now).holds(&input))
    }

    #[test]
    fn a_list_holds_while_it_lets_in_all_that_it_did() {
        for (narrow, wide) in [
            (&[("excludes", "A,B")][..], &[("excludes", "B")][..]),
            (&[("excludes", "A"), ("excludesFile", "B,")], &[("excludes", " B ")]),
            (&[("excludedGroups", "slow")], &[]),
            (&[("groups", "fast")], &[("groups", "slow, fast")]),
            (&[("includes", "A,!B")], &[]),
        ] {
            assert!(holds(narrow, wide) && !holds(wide, narrow), "{narrow:?}");
        }
    }

    #[test]
    fn terms_that_do_not_add_up_count_whole() {
        assert!(!holds(&[("includes", "A")], &[("includes", "A,!B")]));
        assert!(!holds(&[("excludes", "A,!B")], &[("excludes", "A")]));
        assert!(filters(&[("suiteXmlFiles", "a")]).others.contains_key("suiteXmlFiles"));
    }
}
