//! A build that publishes runs all tests, unless its own command line asks for a mode.

use tsr_base::files;

use crate::{Execution, Tool};

const PUBLISHING_TASKS: [&str; 2] = [
    "org.gradle.api.publish.maven.tasks.AbstractPublishToMaven",
    "org.gradle.api.publish.ivy.tasks.PublishToIvyRepository",
];

/// Maven passes what these hold on as if it had been typed.
const STANDING_FILES: [&str; 3] = ["maven.config", "maven-user.properties", "maven.properties"];
const STANDING_VARIABLES: [&str; 2] = ["MAVEN_ARGS", "MAVEN_CONFIG"];

impl Execution {
    pub(crate) fn publishes(&self) -> bool {
        let publishing = |goal: &String| {
            let last = goal.rsplit(':').next().unwrap_or(goal);
            match self.tool {
                Tool::Maven => {
                    last.starts_with("deploy")
                        || goal.starts_with("release:")
                        || goal.contains(":maven-release-plugin:")
                }
                Tool::Gradle => last.starts_with("publish"),
            }
        };
        let uploads = |class: &String| PUBLISHING_TASKS.contains(&class.as_str());
        // `release:prepare` tests in a child build, whose goals don't show it.
        self.requested.iter().any(publishing)
            || self.planned_tasks.values().flatten().any(uploads)
            || self.root_dir.join("pom.xml.releaseBackup").exists()
    }
}

/// Whether a `mode` among the command line's properties was typed for this one build.
pub fn is_typed(execution: &Execution, mode: &str) -> bool {
    let mentions = |text: &str| {
        let bare = text.to_lowercase().replace([' ', '"', '\''], "");
        bare.matches(&format!("tsr.mode={}", mode.to_lowercase())).count()
    };
    let variables = STANDING_VARIABLES.iter().filter_map(|&name| execution.environment.get(name));
    let in_variables: usize = variables.map(|text| mentions(text)).sum();
    let in_files = execution.config_dir.iter().any(|folder| {
        STANDING_FILES.iter().any(|name| mentions(&files::read_lossy(&folder.join(name))) > 0)
    });
    // The launcher puts the variables among its arguments, and a daemon's are not the build's.
    mentions(&execution.launcher_arguments) > in_variables || in_variables == 0 && !in_files
}

#[cfg(test)]
mod tests {
    use super::*;

    fn publishes(tool: Tool, goal: &str) -> bool {
        Execution { tool, requested: vec!["clean".into(), goal.into()], ..Default::default() }
            .publishes()
    }

    #[test]
    fn deploying_releasing_and_publishing_are_recognised() {
        for goal in [
            "deploy",
            "deploy:deploy",
            "release:perform",
            "org.apache.maven.plugins:maven-release-plugin:3.1.1:prepare",
        ] {
            assert!(publishes(Tool::Maven, goal), "{goal}");
        }
        assert!(publishes(Tool::Gradle, ":core:publishToMavenLocal"));
        assert!(!publishes(Tool::Maven, "install"));
        assert!(!publishes(Tool::Gradle, ":publisher:test"));
    }

    #[test]
    fn a_task_that_the_command_line_only_leads_to_counts_by_its_class() {
        let leads_to = |class: &str| {
            let planned_tasks = [("ship".into(), vec!["Own".into(), class.into()])].into();
            Execution { tool: Tool::Gradle, planned_tasks, ..Default::default() }.publishes()
        };
        assert!(PUBLISHING_TASKS.into_iter().all(leads_to));
        assert!(!leads_to("org.gradle.api.DefaultTask"));
    }
}
