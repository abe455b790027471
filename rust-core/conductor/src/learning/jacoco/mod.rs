//! The build's own JaCoCo: its agent, and the file that it writes.

use std::path::PathBuf;

use crate::Execution;

/// The JaCoCo agent of a test JVM, if it writes a file.
pub struct Agent {
    pub file: PathBuf,
    pub appends: bool,
}

impl Agent {
    pub fn of(execution: &Execution) -> Option<Agent> {
        let agents = execution.jvm_arguments.iter().filter_map(|it| it.strip_prefix("-javaagent:"));
        let (_, options) =
            agents.map(|agent| agent.split_once('=').unwrap_or((agent, ""))).find(|(jar, _)| {
                jar.rsplit(['/', '\\']).next().is_some_and(|it| it.contains("jacoco"))
            })?;
        let option = |name: &str| {
            options.split(',').find_map(|option| option.strip_prefix(name)?.strip_prefix('='))
        };
        let file = option("destfile").unwrap_or("jacoco.exec");
        let folder = execution.working_dir.as_ref().unwrap_or(&execution.module_dir);
        option("output").is_none_or(|output| output == "file").then(|| Agent {
            file: folder.join(file.replace("${surefire.forkNumber}", "1")),
            appends: option("append") != Some("false"),
        })
    }
}
