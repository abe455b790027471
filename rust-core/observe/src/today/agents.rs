//! The agents of the test JVM. An agent's jar is a library, which the JVM adds to the class path.

use std::path::PathBuf;

use tsr_classpath::PathEntry;
use tsr_impact::input::{hash_of, mixed};

use super::settings::inherited_flags;
use super::{Setting, Today, disk};

/// The releases 0.8.x of JaCoCo that place their probes alike and change nothing else that a test can
/// notice, each with the newest Java whose classes it instruments. Earlier ones differ: up to 0.8.8
/// they open `java.lang` to the tests, and the next two have other probes for a line number of zero.
const JACOCO: [(u32, u32); 6] = [(11, 22), (12, 23), (13, 25), (14, 26), (15, 27), (16, 28)];

/// These only hand the JVM's instrumentation to whoever asks for it.
const PASSIVE: [&str; 2] = ["net.bytebuddy.agent.Installer", "org.mockito.internal.PremainAttach"];

/// The jar and the options of a flag that starts a Java agent.
fn named_by<'a>(flag: &'a str, setting: &Setting) -> Option<(PathBuf, &'a str)> {
    let agent = flag.strip_prefix("-javaagent:")?;
    let (file, options) = agent.split_once('=').unwrap_or((agent, ""));
    Some((setting.working_dir.join(file), options))
}

fn jars(setting: &Setting) -> impl Iterator<Item = PathBuf> {
    let flags = inherited_flags(setting).chain(setting.jvm_arguments.iter().map(String::as_str));
    flags.filter_map(|flag| Some(named_by(flag, setting)?.0))
}

/// The entries of the class path, and then the agents that it lacks.
pub fn after_class_path(setting: &Setting) -> Vec<PathEntry> {
    let mut entries = setting.class_path.clone();
    for path in jars(setting) {
        let real = path.canonicalize().ok();
        let is_it = |entry: &PathEntry| {
            entry.path.file_name() == path.file_name() && entry.path.canonicalize().ok() == real
        };
        if !entries.iter().any(is_it) {
            let file = disk::name_of(&path);
            let version = file
                .match_indices('-')
                .find(|(at, _)| file[at + 1..].starts_with(|it: char| it.is_ascii_digit()));
            let id = format!(
                "agent:{}",
                version.map_or(file.trim_end_matches(".jar"), |(at, _)| &file[..at])
            );
            entries.push(PathEntry { path, own: false, test: false, id });
        }
    }
    entries
}

/// Of a flag that starts a Java agent: all that is not followed as a library's use is.
pub fn hash(today: &Today, flag: &str) -> Option<u64> {
    let (path, options) = named_by(flag, &today.setting)?;
    let known = today.class_path.agent(&path).and_then(|agent| match is_jacoco(agent.main_class) {
        true => instruments_up_to(agent.version, today.setting.java).map(u64::from),
        false => Some(agent.hash),
    });
    let jar = known.unwrap_or_else(|| disk::content(&path));
    Some(mixed([jar, hash_of([today.places.portable(options)])]))
}

/// The class of its agent, like all that are JaCoCo's, is in a package that each release names anew.
pub fn is_jacoco(class: &str) -> bool {
    class.starts_with("org.jacoco.agent.rt.") || class.starts_with("org/jacoco/agent/rt/")
}

/// The newest Java whose classes a known release of JaCoCo instruments, of those that the JVM loads.
/// It passes over newer ones, so their coverage is not on record for a release that does read them.
fn instruments_up_to(version: &str, java: u32) -> Option<u32> {
    let patch: u32 = version.strip_prefix("0.8.")?.split('.').next()?.parse().ok()?;
    JACOCO.iter().find(|it| it.0 == patch).map(|it| it.1.min(java))
}

impl Today {
    /// The real paths of the agents whose main class is `wanted`.
    fn agents(&self, wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
        let found = jars(&self.setting)
            .filter(|it| self.class_path.agent(it).is_some_and(|it| wanted(it.main_class)));
        found.filter_map(|path| path.canonicalize().ok()).collect()
    }

    /// The real paths of the agents that may change any class.
    pub(crate) fn active_agents(&self) -> Vec<PathBuf> {
        self.agents(|class| !PASSIVE.contains(&class) && !is_jacoco(class))
    }

    /// The real paths of the jars whose use the agent is to follow. JaCoCo's has an empty one: its
    /// code runs while classes load.
    pub fn libraries(&self) -> Vec<PathBuf> {
        let jacoco = self.agents(is_jacoco);
        let followed = |path: &std::path::Path| {
            if jacoco.iter().any(|it| it == path) { PathBuf::new() } else { path.into() }
        };
        self.class_path.library_paths().map(followed).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::instruments_up_to;

    #[test]
    fn releases_of_jacoco_are_alike_only_while_both_read_what_the_jvm_loads() {
        let (older, newer) = ("0.8.11.202310140853", "0.8.13");
        assert_eq!([older, newer].map(|it| instruments_up_to(it, 21)), [Some(21); 2]);
        assert_eq!([older, newer].map(|it| instruments_up_to(it, 25)), [Some(22), Some(25)]);
        for unknown in ["0.8.8", "0.8.10", "0.8.17", "0.9.11", ""] {
            assert_eq!(instruments_up_to(unknown, 17), None);
        }
    }
}
