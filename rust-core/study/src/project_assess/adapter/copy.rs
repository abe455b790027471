//! The copy of a module that an outside tool works on.

use std::path::{Path, PathBuf};

use tsr_base::files::FileError;
use tsr_base::folders::{copy_folder, holds};
use tsr_conductor::{Execution, Role};

/// Where things are in the copy.
pub struct Copy {
    pub project: PathBuf,
    pub test_sources: PathBuf,
    pub class_path: Vec<(Role, PathBuf)>,
}

impl Copy {
    /// Copies the module of `own` to `project`, with the tests of `tests` and without `left_out`.
    pub fn make(
        own: &Execution,
        tests: &Execution,
        left_out: &Path,
        project: PathBuf,
    ) -> Result<Copy, FileError> {
        let replaced = if own.test_source_dirs == tests.test_source_dirs {
            &[][..]
        } else {
            &own.test_source_dirs
        };
        copy_folder(&own.module_dir, &project, |path| {
            !(path == own.build_dir
                || path == left_out
                || path.ends_with(".git")
                || replaced.iter().any(|it| it == path))
        })?;
        let place = |path: &Path, otherwise: String| {
            project.join(path.strip_prefix(&own.module_dir).unwrap_or(otherwise.as_ref()))
        };

        let test_sources = place(java_sources(own), "test-sources".into());
        copy_folder(java_sources(tests), &test_sources, |_| true)?;
        let mut class_path = Vec::new();
        for (index, entry) in
            tests.class_path.iter().enumerate().filter(|(_, entry)| entry.path.exists())
        {
            let mut path = entry.path.clone();
            if matches!(entry.role, Role::Main | Role::Test) && path.is_dir() {
                path = place(&entry.path, format!("classes-{index}"));
                copy_folder(&entry.path, &path, |_| true)?;
            }
            class_path.push((entry.role, path));
        }
        Ok(Copy { project, test_sources, class_path })
    }

    /// The entries of one role that hold classes, and not just resources.
    pub fn classes(&self, wanted: Role) -> impl Iterator<Item = &PathBuf> {
        let entries = self.class_path.iter().filter(move |(role, _)| *role == wanted);
        entries.map(|(_, path)| path).filter(|path| path.is_file() || holds(path, "class"))
    }
}

/// The first folder of test sources that has Java in it.
pub fn java_sources(execution: &Execution) -> &Path {
    let folder = execution.test_source_dirs.iter().find(|folder| holds(folder, "java"));
    folder.map_or("no-java-sources".as_ref(), PathBuf::as_path)
}

#[cfg(test)]
mod tests {
    use super::*;
    use tsr_base::files;
    use tsr_base::folders::files_in;
    use tsr_conductor::ClassPathEntry;

    #[test]
    fn the_copy_has_sources_and_classes_but_no_history_and_none_of_tsr_s_files() {
        let temporary = tempfile::tempdir().unwrap();
        let module = temporary.path();
        let kept = ["pom.xml", "src/test/java/ATest.java", "target/classes/A.class"];
        for path in kept.iter().chain(&[".git/HEAD", ".tsr/selection.json", "target/a.jar"]) {
            files::write(&module.join(path), "").unwrap();
        }
        let classes = ClassPathEntry {
            path: module.join("target/classes"),
            role: Role::Main,
            id: None,
            version: None,
        };
        let execution = Execution {
            module_dir: module.into(),
            build_dir: module.join("target"),
            test_source_dirs: vec![module.join("src/test/kotlin"), module.join("src/test/java")],
            class_path: vec![classes],
            ..Execution::default()
        };
        let project = module.join("target/tsr/project");
        let copy =
            Copy::make(&execution, &execution, &module.join(".tsr"), project.clone()).unwrap();
        assert_eq!(files_in(&project).collect::<Vec<_>>(), kept.map(|path| project.join(path)));
        assert_eq!(copy.test_sources, project.join("src/test/java"));
        assert_eq!(copy.classes(Role::Main).collect::<Vec<_>>(), [&project.join("target/classes")]);
    }
}
