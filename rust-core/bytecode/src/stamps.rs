//! Whether a class asks for a build's stamp: the commit, the branch or the time of the build.

use crate::file::{ClassFile, contains};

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

/// The prefixes from which a bean may be bound.
const PREFIXES: [&str; 2] = ["git", "build"];

pub fn is_asked_for(file: &ClassFile) -> bool {
    let binds = || file.texts().any(|text| text.ends_with(b"/ConfigurationProperties;"));
    file.texts().any(|text| {
        // Actuator serves the stamps under any base path.
        text.ends_with(b"/info")
            || PARTS.iter().any(|part| contains(text, part.as_bytes()))
            || PREFIXES.iter().any(|prefix| text == prefix.as_bytes()) && binds()
    })
}
