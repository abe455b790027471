//! Subjects and candidates from files, as the command line names them.

use std::path::{Path, PathBuf};

use tsr_base::files;
use tsr_base::words::shortened;
use tsr_suite::reduce::{self, Progress};

use super::{AssessError, Candidate, Content, Subject};

/// A file with one test id on each line. A line that starts with `#` is a comment.
#[derive(Clone, Debug)]
pub struct List {
    pub name: String,
    pub path: PathBuf,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Candidate,
    InUse,
    Ordering,
}

/// In a study, each suite takes from a list the ids that it has, so one list can serve them all.
pub fn read_subjects(
    suites: &[PathBuf],
    lists: &[List],
    progress: Progress,
) -> Result<Vec<Subject>, AssessError> {
    let mut subjects = Vec::new();
    for path in suites {
        let mut suite = reduce::read(path, progress)?;
        if suite.name.is_empty() {
            suite.name = path.file_prefix().unwrap_or_default().to_string_lossy().into();
        }
        subjects.push(Subject { suite, candidates: Vec::new() });
    }
    for List { name, path, role } in lists {
        let ids = read_ids(path)?;
        let has = |subject: &Subject, id: &str| subject.suite.position(id).is_some();
        let known: Vec<bool> = ids.iter().map(|id| subjects.iter().any(|it| has(it, id))).collect();
        if let Some(first) = ids.first().filter(|_| !known.contains(&true)) {
            return Err(AssessError::ForeignList { path: path.clone(), first: shortened(first) });
        }
        for subject in &mut subjects {
            // An id that no suite has stays, so that the assessment tells of it.
            let own = ids.iter().zip(&known).filter(|(id, known)| !**known || has(subject, id));
            let own: Vec<String> = own.map(|(id, _)| id.clone()).collect();
            if own.iter().any(|id| has(subject, id)) || ids.is_empty() {
                subject.candidates.push(candidate(name, path, *role, own));
            }
        }
    }
    Ok(subjects)
}

pub fn read_ids(path: &Path) -> Result<Vec<String>, AssessError> {
    let text = files::read_text(path)?;
    let lines = text.split(['\n', '\r']).map(str::trim);
    Ok(lines.filter(|line| !line.is_empty() && !line.starts_with('#')).map(String::from).collect())
}

fn candidate(name: &str, path: &Path, role: Role, ids: Vec<String>) -> Candidate {
    let (content, adoption) = match role {
        Role::Candidate | Role::InUse => (Content::Kept(ids), "run only the tests in"),
        Role::Ordering => (Content::Ordering(ids), "drop that percentage from the end of"),
    };
    Candidate {
        in_use: role == Role::InUse,
        adoption: Some(format!("{adoption} {}", files::from_here(path))),
        ..Candidate::new(name, content)
    }
}
