//! What a plugin resolves for PIT.
//!
//! Every framework runs through the JUnit Platform where it can. PIT's own JUnit 4 support runs a
//! class with `@BeforeClass` as one test, and its TestNG plugin stops a class at the first failure,
//! so neither tells which tests kill a mutant.

use serde::Serialize;
use tsr_conductor::Execution;

const PIT: &str = "1.30.2";
const PIT_FOR_JAVA_8: &str = "1.17.4";
const PLATFORM: &str = "1.13.4";
const TESTNG_ENGINE: &str = "1.0.6";
const OLDEST_VINTAGE_JUNIT: [u32; 2] = [4, 12];

/// Coordinates, each to be resolved with its dependencies.
#[derive(Debug, PartialEq, Serialize)]
pub struct Artifacts {
    /// For PIT's own JVM.
    pub pit: Vec<String>,
    /// For the end of the tests' class path.
    pub engines: Vec<String>,
}

impl Artifacts {
    pub fn for_tests_of(execution: &Execution) -> Artifacts {
        let version_of = |id: &str| {
            let entry = execution.class_path.iter().find(|entry| entry.id.as_deref() == Some(id));
            entry?.version.as_deref()
        };
        let own_platform = version_of("org.junit.platform:junit-platform-commons");
        let platform = own_platform.unwrap_or(PLATFORM);
        // Before release 6, Platform 1.x came with Jupiter and Vintage 5.x.
        let junit = platform.strip_prefix("1.").map_or(platform.into(), |rest| format!("5.{rest}"));

        let mut wanted = Vec::new();
        if let Some(api) = version_of("org.junit.jupiter:junit-jupiter-api") {
            wanted.push(("org.junit.jupiter:junit-jupiter-engine", api));
        }
        if version_of("junit:junit").is_some_and(runs_on_vintage) {
            wanted.push(("org.junit.vintage:junit-vintage-engine", &junit));
        }
        if version_of("org.testng:testng").is_some() {
            wanted.push(("org.junit.support:testng-engine", TESTNG_ENGINE));
        }
        let version = if needs_older_pit(execution) { PIT_FOR_JAVA_8 } else { PIT };
        let pit = vec![format!("org.pitest:pitest-command-line:{version}")];
        if own_platform.is_some() || !wanted.is_empty() {
            wanted.insert(0, ("org.junit.platform:junit-platform-launcher", platform));
            wanted.insert(1, ("org.junit.platform:junit-platform-engine", platform));
        }
        wanted.retain(|(id, _)| version_of(id).is_none());
        Artifacts {
            pit,
            engines: wanted.iter().map(|(id, version)| format!("{id}:{version}")).collect(),
        }
    }
}

/// Whether the tests run on a Java that only the older PIT supports.
pub fn needs_older_pit(execution: &Execution) -> bool {
    (1..11).contains(&execution.java)
}

fn runs_on_vintage(junit: &str) -> bool {
    let numbers: Vec<u32> = junit.split(['.', '-']).map_while(|part| part.parse().ok()).collect();
    numbers[..] >= OLDEST_VINTAGE_JUNIT[..]
}

#[cfg(test)]
mod tests {
    use super::*;
    use tsr_conductor::{ClassPathEntry, Role};

    fn artifacts(java: u32, dependencies: &[&str]) -> Artifacts {
        let entry = |coordinates: &&str| {
            let (id, version) = coordinates.rsplit_once(':').unwrap();
            let (id, version) = (Some(id.into()), Some(version.into()));
            ClassPathEntry { path: "a.jar".into(), role: Role::Dependency, id, version }
        };
        let class_path = dependencies.iter().map(entry).collect();
        Artifacts::for_tests_of(&Execution { java, class_path, ..Execution::default() })
    }

    #[test]
    fn missing_engines_come_in_the_version_of_the_projects_platform() {
        let own = [
            "org.junit.jupiter:junit-jupiter-api:5.9.1",
            "org.junit.platform:junit-platform-commons:1.9.1",
            "org.junit.platform:junit-platform-engine:1.9.1",
            "junit:junit:4.13.2",
        ];
        let expected = [
            "org.junit.platform:junit-platform-launcher:1.9.1",
            "org.junit.jupiter:junit-jupiter-engine:5.9.1",
            "org.junit.vintage:junit-vintage-engine:5.9.1",
        ];
        assert_eq!(artifacts(17, &own).engines, expected);
    }

    #[test]
    fn a_junit_too_old_for_the_platform_runs_on_pit_alone() {
        let expected = vec![format!("org.pitest:pitest-command-line:{PIT_FOR_JAVA_8}")];
        assert_eq!(
            artifacts(8, &["junit:junit:4.8.2"]),
            Artifacts { pit: expected, engines: vec![] }
        );
        let on_platform = [
            "org.junit.platform:junit-platform-launcher:1.13.4",
            "org.junit.platform:junit-platform-engine:1.13.4",
            "org.junit.vintage:junit-vintage-engine:5.13.4",
        ];
        assert_eq!(artifacts(8, &["junit:junit:4.12"]).engines, on_platform);
    }
}
