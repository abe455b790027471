//! Whether a class asks for a build's stamp: the commit, the branch or the time of the build.

use std::sync::LazyLock;

use aho_corasick::AhoCorasick;

use crate::file::ClassFile;

/// Parts of the keys, and of the names of the types that hold them.
const PARTS: [&str; 15] = [
    "git.commit",
    "git.branch",
    "git.build",
    "git.closest",
    "git.dirty",
    "git.local",
    "git.remote",
    "git.tag",
    "git.total",
    "build.time",
    "build.number",
    "buildNumber",
    "springframework/boot/info/",
    "springframework/boot/actuate/info/",
    "gitProperties",
];

static ANY_PART: LazyLock<AhoCorasick> =
    LazyLock::new(|| AhoCorasick::new(PARTS).expect("they are few and short"));

/// The prefixes from which a bean may be bound.
const PREFIXES: [&str; 2] = ["git", "build"];

pub fn is_asked_for(file: &ClassFile) -> bool {
    let binds = || file.texts().any(|text| text.ends_with(b"/ConfigurationProperties;"));
    file.texts().any(|text| {
        // Actuator serves the stamps under any base path.
        text.ends_with(b"/info")
            || ANY_PART.is_match(text)
            || PREFIXES.iter().any(|prefix| text == prefix.as_bytes()) && binds()
    })
}
