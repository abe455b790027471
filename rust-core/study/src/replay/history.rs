//! Which commits are replayed: all but those that surely change neither sources nor the build.

use serde::{Deserialize, Serialize};
use tsr_base::words::shortened;
use tsr_conductor::settings::Mode;

const TITLE_LENGTH: usize = 50;
/// How many commits are looked at for each that is to count.
const SEARCHED: usize = 50;

/// At the top of the repository or of the project.
const CI_FOLDERS: [&str; 4] = [".github", ".gitlab", ".circleci", ".devcontainer"];
const CI_FILES: [&str; 8] = [
    ".gitlab-ci.yml",
    ".travis.yml",
    "Jenkinsfile",
    "azure-pipelines.yml",
    "renovate.json",
    "CODEOWNERS",
    ".gitignore",
    ".mailmap",
];
const NOTICES: [&str; 6] = ["README", "CHANGELOG", "CONTRIBUTING", "LICENSE", "NOTICE", "AUTHORS"];
const DOC_FOLDERS: [&str; 3] = ["docs", "doc", "src/site"];
const PROSE: [&str; 3] = ["md", "adoc", "rst"];
const PICTURES: [&str; 4] = ["png", "jpg", "gif", "svg"];

#[derive(Serialize, Deserialize)]
pub struct Commit {
    pub id: String,
    title: String,
    /// The commit before those that count only fills the ledger.
    pub counts: bool,
}

impl Commit {
    pub fn name(&self) -> String {
        let title: String = self.title.chars().take(TITLE_LENGTH).collect();
        let cut = if title.len() < self.title.len() { "…" } else { "" };
        format!("{} {}{cut}", self.id, shortened(&title))
    }
}

/// The arguments of git for what [`chosen`] reads. A merge lists what it brought to its branch.
pub fn log(count: usize) -> Vec<String> {
    let fixed = "-c diff.relative=false -c log.showRoot=true -c log.diffMerges=separate log --first-parent -m --name-only --no-renames --no-show-signature";
    let rest = ["--format=%x00%h %s".into(), format!("--max-count={}", SEARCHED * (count + 1))];
    fixed.split(' ').map(String::from).chain(rest).collect()
}

/// Up to `count` commits, newest first, and then the parent of the oldest if it has one.
/// `inside` is the project's folder in the repository, with its last slash.
pub fn chosen(log: &str, inside: &str, count: usize, mode: Mode) -> Vec<Commit> {
    let commit = |entry: &str| {
        let mut lines = entry.lines();
        let head = lines.next().unwrap_or_default();
        let (id, title) = head.split_once(' ').unwrap_or((head, ""));
        let mut paths = lines.filter(|line| !line.is_empty());
        let counts = paths.any(|path| !is_inert(path.strip_prefix(inside).unwrap_or(path)));
        Commit { id: id.into(), title: title.into(), counts }
    };
    let mut all: Vec<Commit> = log.split('\0').skip(1).map(commit).collect();
    // Trimming saves nothing until some commit is reduced.
    if let Some(oldest) = all.last_mut().filter(|_| mode == Mode::Trim) {
        oldest.counts = false;
    }
    let Some(oldest) = (0..all.len()).filter(|&at| all[at].counts).take(count).last() else {
        return Vec::new();
    };
    let parent = all.drain(oldest + 1..).next().map(|it| Commit { counts: false, ..it });
    all.into_iter().filter(|commit| commit.counts).chain(parent).collect()
}

/// Text deeper in the tree may be a test's resource, so it counts.
fn is_inert(path: &str) -> bool {
    let is_in = |folder: &&str| path.strip_prefix(folder).is_some_and(|it| it.starts_with('/'));
    let (stem, extension) = path.rsplit_once('.').unwrap_or((path, ""));
    let is_prose = PROSE.contains(&extension);
    CI_FOLDERS.iter().any(is_in)
        || CI_FILES.contains(&path)
        || NOTICES.contains(&stem) && ["", "txt"].contains(&extension)
        || is_prose && !path.contains('/')
        || DOC_FOLDERS.iter().any(is_in)
            && !path.contains("/resources/")
            && (is_prose || PICTURES.contains(&extension))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_counts_unless_it_is_surely_for_readers_or_for_ci() {
        for path in
            ["README.md", "LICENSE", "NOTICE.txt", ".github/workflows/a.yml", "docs/a/b.png"]
        {
            assert!(is_inert(path), "{path}");
        }
        let counted = "pom.xml .mvn/jvm.config gradle/libs.versions.toml docs/pom.xml data.txt \
                       src/test/resources/README.md docs/src/test/resources/a.md docsy/a.md";
        for path in counted.split(' ') {
            assert!(!is_inert(path), "{path}");
        }
    }

    #[test]
    fn commits_of_docs_do_not_use_up_the_count_but_one_may_be_learnt_from() {
        let log = "\0e E\n\napp/README.md\n\0d D\n\nREADME.md\napp/pom.xml\n\0c Empty\n\
                   \0b B\n\napp/src/A.java\n\0z Z\n\nNOTICE\n\0a A\n\napp/pom.xml\n";
        let ids = |count, mode| -> String {
            let mark = |it: Commit| if it.counts { it.id.to_uppercase() } else { it.id };
            chosen(log, "app/", count, mode).into_iter().map(mark).collect()
        };
        assert_eq!([1, 2, 9].map(|count| ids(count, Mode::Affected)), ["Dc", "DBz", "DBA"]);
        assert_eq!(ids(9, Mode::Trim), "DBz");
    }
}
