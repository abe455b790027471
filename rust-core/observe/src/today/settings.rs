//! The variables and system properties that the test JVM gets.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use tsr_impact::input::{ABSENT, BEGINNING, ENDING, HOLDING, Input, Kind, hash_of};
use tsr_impact::settings::relaxed;
use wildmatch::WildMatch;

use super::Setting;
use super::places::Places;

const JVM_VARIABLES: [&str; 3] = ["JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"];

/// The patterns of the variables, and of the properties.
static VOLATILE: LazyLock<[Vec<WildMatch>; 2]> = LazyLock::new(|| {
    let (variables, properties) =
        include_str!("volatile.txt").split_once("[properties]").expect("it has both sections");
    [variables, properties].map(|section| {
        let lines = section.lines().filter(|line| !line.starts_with(['#', '[']));
        lines.flat_map(str::split_whitespace).map(WildMatch::new).collect()
    })
});

/// Whether a variable or a property differs from run to run though nothing has changed.
pub fn is_volatile(kind: Kind, name: &str) -> bool {
    VOLATILE[usize::from(kind == Kind::Property)].iter().any(|pattern| pattern.matches(name))
}

struct Value {
    kind: Kind,
    name: String,
    text: String,
    /// Of the name and the portable value.
    hash: u64,
    is_volatile: bool,
}

pub struct Settings {
    /// By [`relaxed`] name.
    values: BTreeMap<String, Vec<Value>>,
}

/// The flags that the JVM takes from its environment.
pub fn inherited_flags(setting: &Setting) -> impl Iterator<Item = &str> {
    let values = JVM_VARIABLES.iter().filter_map(|name| setting.variables.get(*name));
    values.flat_map(|flags| flags.split_whitespace()).map(|flag| flag.trim_matches(['"', '\'']))
}

/// Where several sources set one name, a change to any counts, so it has a line for each.
pub fn properties(setting: &Setting) -> BTreeMap<String, String> {
    let flags = inherited_flags(setting).chain(setting.jvm_arguments.iter().map(String::as_str));
    let assignments = flags.filter_map(|flag| flag.strip_prefix("-D"));
    let given = setting.properties.iter().map(|(name, value)| (name.as_str(), value.as_str()));
    let mut properties = BTreeMap::<String, String>::new();
    for (name, value) in given.chain(assignments.map(|it| it.split_once('=').unwrap_or((it, "")))) {
        properties.entry(name.into()).or_default().extend(["\n", value]);
    }
    properties
}

impl Settings {
    pub fn new(setting: &Setting, places: &Places) -> Settings {
        let mut values = BTreeMap::<_, Vec<_>>::new();
        let tables = [(Kind::Variable, &setting.variables), (Kind::Property, &properties(setting))];
        for (kind, table) in tables {
            for (name, value) in table {
                values.entry(relaxed(name)).or_default().push(Value {
                    kind,
                    name: name.clone(),
                    text: value.clone(),
                    hash: hash_of([name, &places.portable(value)]),
                    is_volatile: is_volatile(kind, name),
                });
            }
        }
        Settings { values }
    }

    /// The values that an input of one of the five kinds of settings stands for.
    fn values(&self, kind: Kind, name: &str, member: &str) -> Vec<&Value> {
        let key = relaxed(name);
        let alike = || self.values.get(&key).into_iter().flatten();
        let beginning = || {
            let from = self.values.range(key.clone()..).take_while(|it| it.0.starts_with(&key));
            from.flat_map(|(_, values)| values).filter(|it| !it.is_volatile)
        };
        let ignores_case = cfg!(windows) && kind == Kind::Variable;
        let is_named =
            |it: &Value| it.name == name || ignores_case && it.name.eq_ignore_ascii_case(name);
        match kind {
            Kind::Variables => beginning().filter(|it| it.kind == Kind::Variable).collect(),
            Kind::Properties => beginning().filter(|it| it.kind == Kind::Property).collect(),
            Kind::Relaxed if member == BEGINNING => beginning().collect(),
            Kind::Relaxed if member == ENDING => {
                let ending = self.values.iter().filter(|(name, _)| name.ends_with(&key));
                ending.flat_map(|(_, values)| values).collect()
            }
            Kind::Relaxed if member == HOLDING => {
                self.values.values().flatten().filter(|it| it.text.contains(name)).collect()
            }
            Kind::Relaxed => alike().collect(),
            _ => alike().filter(|it| it.kind == kind && is_named(it)).collect(),
        }
    }

    pub fn hash(&self, kind: Kind, name: &str, member: &str) -> u64 {
        let values = self.values(kind, name, member);
        let hashes = values.iter().map(|it| it.hash.to_le_bytes());
        if values.is_empty() { ABSENT } else { hash_of(hashes) }
    }

    /// The input of a walk over all [`Kind::Variables`] or [`Kind::Properties`].
    pub fn walk(&self, kind: Kind) -> Input {
        let names: Vec<&str> = self.values(kind, "", "").iter().map(|it| &*it.name).collect();
        Input::new(kind, "", self.hash(kind, "", "")).with_member(names.join("\n"))
    }

    /// The one variable or property to name for a changed input that stands for several.
    pub fn culprit(&self, input: &Input) -> Option<Input> {
        let today = self.values(input.kind, &input.name, &input.member);
        let single = match (input.kind, &today[..]) {
            (Kind::Variables, _) => Kind::Variable,
            (Kind::Properties, _) => Kind::Property,
            (Kind::Relaxed, [only]) => return Some(Input::new(only.kind, &only.name, ABSENT)),
            _ => return None,
        };
        let today: BTreeSet<&str> = today.iter().map(|it| &*it.name).collect();
        let then: BTreeSet<&str> = input.member.lines().collect();
        today.symmetric_difference(&then).next().map(|&name| Input::new(single, name, ABSENT))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settings(variables: &[(&str, &str)], flags: &[&str]) -> Settings {
        let setting = Setting {
            variables: variables.iter().map(|&(name, value)| (name.into(), value.into())).collect(),
            jvm_arguments: flags.iter().map(|&flag| flag.into()).collect(),
            ..Setting::default()
        };
        Settings::new(&setting, &Places::new("/shop".as_ref(), "/tmp".as_ref()))
    }

    #[test]
    fn a_walk_counts_all_but_what_each_run_sets_anew() {
        let run = |id, region| {
            let names = ["GITHUB_RUN_ID", "CI_JOB_ID", "BUILD_NUMBER", "HOSTNAME", "_", "TMPDIR"];
            let mut variables: Vec<_> = names.iter().map(|&name| (name, id)).collect();
            variables.push(("REGION", region));
            settings(&variables, &[])
        };
        assert_eq!(run("1", "eu").walk(Kind::Variables), run("2", "eu").walk(Kind::Variables));
        assert_ne!(run("1", "eu").walk(Kind::Variables), run("1", "us").walk(Kind::Variables));
        let by_name = |id| run(id, "eu").hash(Kind::Variable, "GITHUB_RUN_ID", "");
        assert_ne!(by_name("1"), by_name("2"));
    }

    #[test]
    fn a_changed_walk_names_what_came_or_went() {
        let (few, more) = (settings(&[], &["-Da=1"]), settings(&[], &["-Da=1", "-Dnew=secret"]));
        for (then, now) in [(&few, &more), (&more, &few)] {
            let walk = then.walk(Kind::Properties);
            assert!(!walk.member.contains("secret"));
            assert_eq!(now.culprit(&walk), Some(Input::new(Kind::Property, "new", ABSENT)));
        }
    }

    #[test]
    fn a_relaxed_name_has_all_its_spellings_and_no_others() {
        let hash = |it: &Settings, name, member| it.hash(Kind::Relaxed, name, member);
        let unrelated = settings(&[("SHOP_COLOUR", "red")], &["-Dother=1"]);
        assert_eq!(hash(&unrelated, "shop.max-items", ""), ABSENT);
        assert_eq!(hash(&unrelated, "spring", BEGINNING), ABSENT);
        assert_eq!(hash(&unrelated, "shop", ENDING), ABSENT);
        assert_ne!(hash(&unrelated, "_COLOUR", ENDING), ABSENT);
        assert_ne!(hash(&unrelated, "shop", BEGINNING), ABSENT);
        assert_eq!(hash(&unrelated, "SHOP", HOLDING), ABSENT);
        assert_ne!(hash(&unrelated, "red", HOLDING), ABSENT);
        for set in [settings(&[("SHOP_MAXITEMS", "1")], &[]), settings(&[], &["-Dshop.maxItems=1"])]
        {
            assert_ne!(hash(&set, "shop.max-items", ""), ABSENT);
        }
    }
}
