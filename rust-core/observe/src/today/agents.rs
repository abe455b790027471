//! The agents of the test JVM. An agent's jar is a library, which the JVM adds to the class path.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use tsr_classpath::PathEntry;
use tsr_impact::input::{hash_of, mixed};

use super::settings::inherited_flags;
use super::{Setting, Today, disk};

/// The releases 0.8.x of JaCoCo that place their probes alike, and change nothing else in a class
/// that a test can notice. A test holds the oldest and the newest to tsr's own reading.
const JACOCO: RangeInclusive<u32> = 8..=16;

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
    let jar = match today.class_path.agent(&path) {
        Some(agent) if is_jacoco(agent.main_class) && is_known(agent.version) => 1,
        Some(agent) if !is_jacoco(agent.main_class) => agent.hash,
        _ => disk::content(&path),
    };
    Some(mixed([jar, hash_of([today.places.portable(options)])]))
}

/// The class of its agent, like all that are JaCoCo's, is in a package that each release names anew.
pub fn is_jacoco(class: &str) -> bool {
    class.starts_with("org.jacoco.agent.rt.") || class.starts_with("org/jacoco/agent/rt/")
}

fn is_known(version: &str) -> bool {
    let patch = version.strip_prefix("0.8.").and_then(|rest| rest.split('.').next()?.parse().ok());
    patch.is_some_and(|patch| JACOCO.contains(&patch))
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
