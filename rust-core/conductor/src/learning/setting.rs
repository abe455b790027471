//! What the ledger needs to know of an execution.

use std::path::{Path, PathBuf};

use tsr_observe::today::{PathEntry, Setting};

use crate::settings::filters;
use crate::{ClassPathEntry, Error, Job, Role};

pub fn of(job: &Job) -> Result<Setting, Error> {
    let execution = job.execution;
    let mut variables = execution.variables.clone();
    variables.extend(execution.test_environment.clone());
    Ok(Setting {
        root_dir: execution.root_dir.clone(),
        module_dir: execution.module_dir.clone(),
        build_dir: execution.build_dir.clone(),
        working_dir: execution.working_dir.as_ref().unwrap_or(&execution.module_dir).clone(),
        class_path: execution.class_path.iter().map(entry).collect(),
        java: execution.java,
        java_home: java_home(&execution.java_executable),
        jvm_arguments: execution.jvm_arguments.clone(),
        properties: execution.test_properties.clone(),
        variables,
        filters: filters::with_files(execution)?,
        default_filters: filters::defaults(execution),
        runner: execution.runner_settings.clone(),
        machine: execution.machine.clone(),
        declared: job.settings.inputs.clone(),
        searcher: format!("{:?} {}", execution.surefire_version, execution.failsafe),
        searches_jars: execution.filters.contains_key("dependenciesToScan"),
    })
}

fn entry(entry: &ClassPathEntry) -> PathEntry {
    let file_name = || entry.path.file_name().unwrap_or_default().to_string_lossy();
    PathEntry {
        path: entry.path.clone(),
        own: entry.role != Role::Dependency || entry.path.is_dir(),
        test: entry.role == Role::Test,
        id: entry.id.clone().unwrap_or_else(|| format!("file:{}", file_name())),
    }
}

/// Java 8 has a second `bin/java`, in the `jre` folder of its home.
fn java_home(executable: &Path) -> Option<PathBuf> {
    let real =
        executable.canonicalize().or_else(|_| executable.with_extension("exe").canonicalize());
    let home = real.as_ref().ok()?.parent()?.parent()?;
    Some(if home.ends_with("jre") { home.parent()? } else { home }.into())
}
