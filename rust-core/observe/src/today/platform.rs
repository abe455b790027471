//! The inputs that every test has.

use std::fs;
use std::path::PathBuf;

use tsr_impact::input::{ABSENT, Input, Kind, hash_of, mixed};

use super::settings::{self, inherited_flags};
use super::{FILTERS, Setting, Today, agents, disk};

/// Changes with the meaning of any hash, and with what the agent sees.
const FORMAT: u64 = 3;

const JDK: &str = "the JDK";
const SYSTEM: &str = "the OS, locale, zone or charset";
const FOLDER: &str = "the tests' working folder";
/// The parts of the machine that hold no secret.
pub const PUBLIC: [&str; 3] = [JDK, SYSTEM, FOLDER];

/// The JVM and the frameworks read these before tracing begins, or once for all tests.
const READ_EARLY: [&str; 12] = [
    "java.", "javax.", "jdk.", "sun.", "com.sun.", "user.", "file.", "stdout.", "stderr.",
    "junit.", "testng.", "spock.",
];
/// The runner's settings that make the test JVM's class path differ from the one that tsr reads.
const CLASS_PATH_EDITS: [&str; 5] = [
    "additionalClasspathDependencies",
    "classpathDependencyExcludes",
    "classpathDependencyScopeExclude",
    "dependencyScopes",
    "pluginDependencies",
];

/// `-Djunit.version=…` and its like only tell the build which jars to take.
fn is_read_early(property: &str) -> bool {
    let picks_jars = property.ends_with(".version") && !property.starts_with("jdk.");
    !picks_jars && READ_EARLY.iter().any(|it| property.starts_with(it))
}

/// Each name completes "for a change of …".
pub fn inputs(today: &Today) -> Vec<Input> {
    let Setting { java, runner, machine, declared, working_dir, .. } = &today.setting;
    let properties = settings::properties(&today.setting);
    let early = properties.iter().filter(|(name, _)| is_read_early(name));
    let edits = runner.iter().filter(|(name, _)| CLASS_PATH_EDITS.contains(&name.as_str()));

    let mut inputs = vec![
        Input::new(Kind::Platform, "tsr's format", mixed([FORMAT, tsr_classpath::FORMAT.into()])),
        Input::new(Kind::Platform, "the Java version", u64::from(*java)),
        Input::new(Kind::Platform, FILTERS, of_map(today, &today.filters.others)),
        Input::new(Kind::Platform, "the runner's class path", of_map(today, edits)),
        Input::new(Kind::Platform, "tsr.inputs", hash_of(declared)),
        Input::new(Kind::Platform, "what a manifest switches on", today.class_path.switches()),
        Input::new(Kind::Machine, JDK, jdk(today)),
        Input::new(Kind::Machine, SYSTEM, mixed([of_map(today, machine), locale(today)])),
        Input::new(Kind::Machine, "the JVM's flags or agents", unless_empty(flags(today))),
        Input::new(Kind::Machine, "the JVM's own properties", of_map(today, early)),
        Input::new(Kind::Machine, "the test runner's settings", of_map(today, runner)),
        Input::new(Kind::Machine, FOLDER, hash_of([today.places.name(working_dir)])),
    ];
    inputs.extend(today.filters.inputs());
    inputs.extend(declared.iter().map(|entry| today.input(Kind::Declared, entry)));
    // The JVM reads a module's descriptor before any agent starts.
    let own = today.setting.class_path.iter().filter(|entry| entry.own);
    if own
        .into_iter()
        .any(|entry| entry.path.is_file() || entry.path.join("module-info.class").exists())
    {
        inputs.push(today.input(Kind::Resource, "module-info.class"));
    }
    inputs
}

pub fn declared(today: &Today, entry: &str) -> u64 {
    let Setting { module_dir, build_dir, .. } = &today.setting;
    match entry.split_once(':') {
        Some((prefix, name)) if prefix.eq_ignore_ascii_case("env") => {
            today.hash(Kind::Variable, name.trim(), "")
        }
        _ if module_dir == today.places.root() => disk::matching(module_dir, entry, build_dir),
        _ => mixed(
            [module_dir, today.places.root()].map(|base| disk::matching(base, entry, build_dir)),
        ),
    }
}

fn of_map<'a>(today: &Today, map: impl IntoIterator<Item = (&'a String, &'a String)>) -> u64 {
    let parts =
        map.into_iter().flat_map(|(name, value)| [name.clone(), today.places.portable(value)]);
    unless_empty(hash_of(parts))
}

/// An empty list needs no seal.
fn unless_empty(hash: u64) -> u64 {
    if hash == mixed([]) { ABSENT } else { hash }
}

/// The test JVM's `java.io.tmpdir`.
pub fn temporary_folder(setting: &Setting) -> PathBuf {
    let properties = settings::properties(setting);
    match properties.get("java.io.tmpdir").and_then(|values| values.lines().last()) {
        Some(folder) => setting.working_dir.join(folder),
        None if cfg!(target_os = "linux") => "/tmp".into(),
        None => std::env::temp_dir(),
    }
}

/// What a JVM takes its locale and zone from. The build's own may be a daemon that started earlier.
fn locale(today: &Today) -> u64 {
    let variables = &today.setting.variables;
    let tells = |name: &str| {
        name == "LANG"
            || name == "TZ"
            || name.starts_with("LC_") && !name.starts_with("LC_TERMINAL")
    };
    let zone =
        if variables.contains_key("TZ") { 0 } else { disk::content("/etc/localtime".as_ref()) };
    mixed([of_map(today, variables.iter().filter(|(name, _)| tells(name))), zone])
}

fn jdk(today: &Today) -> u64 {
    let Some(home) = &today.setting.java_home else { return 0 };
    let release = fs::read_to_string(home.join("release")).unwrap_or_default();
    let telling = ["JAVA_VERSION=", "JAVA_RUNTIME_VERSION=", "IMPLEMENTOR=", "OS_ARCH="];
    let lines: Vec<_> =
        release.lines().filter(|line| telling.iter().any(|it| line.starts_with(it))).collect();
    // Some builds of Java 8 have no release file.
    let size = home.join("jre/lib/rt.jar").metadata().map_or(0, |jar| jar.len());
    mixed([hash_of(lines), size])
}

fn flags(today: &Today) -> u64 {
    let Setting { jvm_arguments, working_dir, .. } = &today.setting;
    let all = jvm_arguments.iter().map(String::as_str).chain(inherited_flags(&today.setting));
    let content = |path: &str| disk::content(&working_dir.join(path));
    mixed(all.filter(|flag| !flag.starts_with("-D")).map(|flag| {
        if let Some(hash) = agents::hash(today, flag) {
            return hash;
        }
        let agent = flag.strip_prefix("-agentpath:");
        match (
            agent.map(|agent| agent.split_once('=').unwrap_or((agent, ""))),
            flag.strip_prefix('@'),
        ) {
            (Some((file, options)), _) => {
                mixed([content(file), hash_of([today.places.portable(options)])])
            }
            (None, Some(file)) => content(file),
            (None, None) => hash_of([today.places.portable(flag)]),
        }
    }))
}
