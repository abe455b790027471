//! What a test JVM may use without its being an input, and why. All else counts.

use std::path::{Path, PathBuf};

/// Why something is no input.
pub type Reason = &'static str;

const COMES_WITH_ITS_JAR: Reason = "it computes on what it is given, and comes with its jar";
const WATCHED: Reason = "it comes with its jar, and the agent watches what it is asked to reach";

/// Native code of libraries, by a part of its file's name.
const LIBRARIES: [(&[&str], Reason); 3] = [
    (
        &["zstd-jni", "snappyjava", "lz4-java", "brotli", "tcnative", "conscrypt"],
        COMES_WITH_ITS_JAR,
    ),
    (&["jansi", "jlinenative"], "it only asks about the terminal"),
    (
        &[
            "netty_transport_native_epoll",
            "netty_transport_native_kqueue",
            "sqlitejdbc",
            "jnidispatch",
        ],
        WATCHED,
    ),
];

/// Where the exempt paths of one test JVM lie.
pub struct Exemptions {
    checkout: PathBuf,
    temporary: PathBuf,
    folders: Vec<(PathBuf, Reason)>,
}

impl Exemptions {
    /// `own` is the folder of tsr's files for this build.
    pub fn new(
        checkout: &Path,
        own: &Path,
        temporary: &Path,
        java_home: Option<&Path>,
    ) -> Exemptions {
        let mut folders = vec![(own.into(), "it is tsr's own")];
        if let Some(home) = java_home {
            // Linux distributions link the JDK's settings to /etc, and the JDK follows the links.
            let links = ["conf/net.properties", "jre/lib/net.properties"];
            let settings = links.iter().filter_map(|link| home.join(link).canonicalize().ok());
            let settings = settings.filter_map(|file| Some(file.parent()?.into()));
            let reason = "the JDK's release stands for its files";
            folders.extend(settings.chain([home.into()]).map(|folder| (folder, reason)));
        }
        Exemptions { checkout: checkout.into(), temporary: temporary.into(), folders }
    }

    /// Of a folder that a library lists.
    pub fn of_listing(&self, folder: &Path) -> Option<Reason> {
        let reason = "any program writes there, and libraries only sweep up their own old files";
        (folder == self.temporary).then_some(reason)
    }

    /// `path` is absolute, and has no `..`.
    pub fn of_path(&self, path: &Path) -> Option<Reason> {
        if path.ends_with("test-classes.idx") {
            return Some("Quarkus derives it from the test classes in each run");
        }
        let folder = self.folders.iter().find(|(folder, _)| path.starts_with(folder));
        let is_kernels = || !path.starts_with(&self.checkout) && is_kernels(path);
        folder.map(|it| it.1).or_else(|| is_kernels().then_some("the kernel makes it up"))
    }
}

/// Some paths there lead to ordinary files: `/dev/shm/a`, `/proc/self/cwd/a`.
fn is_kernels(path: &Path) -> bool {
    let leaves = |part: &std::ffi::OsStr| part == "cwd" || part == "root";
    path.starts_with("/sys")
        || path.starts_with("/proc") && !path.iter().nth(3).is_some_and(leaves)
        || path.starts_with("/dev")
            && !path.starts_with("/dev/shm")
            && (!path.is_file() || is_descriptor(path))
}

fn is_descriptor(path: &Path) -> bool {
    ["/dev/fd", "/dev/stdin", "/dev/stdout", "/dev/stderr"].iter().any(|it| path.starts_with(it))
}

/// Of native code that a library loads, by its file's name.
pub fn of_library(name: &str) -> Option<Reason> {
    // JNA unpacks its own under a name such as jna123.tmp.
    let name = if name.starts_with("jna") && name.ends_with(".tmp") { "jnidispatch" } else { name };
    LIBRARIES.iter().find(|(parts, _)| parts.iter().any(|it| name.contains(it))).map(|it| it.1)
}

/// Of a program that is started, by its file's name.
pub fn of_program(name: &str) -> Option<Reason> {
    match name {
        "uname" => Some("it only tells the OS, which is an input of every test"),
        _ => name
            .starts_with("docker-credential-")
            .then_some("it only gives the login to a registry"),
    }
}

/// Of a container, by its image.
pub fn of_image(name: &str) -> Option<Reason> {
    name.contains("testcontainers/ryuk:").then_some("it only removes the other containers")
}

/// Of a host name that is looked up.
pub fn of_host(name: &str) -> Option<Reason> {
    let first = |name: &str| name.split('.').next().unwrap_or_default().to_lowercase();
    let own = [first(&gethostname::gethostname().to_string_lossy()), "localhost".into()];
    own.contains(&first(name)).then_some("it names this machine")
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn only_the_kernels_own_paths_are_exempt() {
        let exemptions =
            Exemptions::new("/sys/ci/shop".as_ref(), "/own".as_ref(), "/tmp".as_ref(), None);
        let is_exempt = |path: &str| exemptions.of_path(path.as_ref()).is_some();
        for path in ["/dev/null", "/dev/urandom", "/proc/self/stat", "/sys/fs/cgroup/cpu.max"] {
            assert!(is_exempt(path), "{path}");
        }
        for path in ["/dev/shm/a", "/devel/a", "/proc/self/cwd/a", "/sys/ci/shop/a", "/etc/a"] {
            assert!(!is_exempt(path), "{path}");
        }
    }

    #[test]
    fn unknown_native_code_and_other_hosts_count() {
        assert!(of_library("sqlite-3.46-1f2e-libsqlitejdbc.so").is_some());
        assert!(of_library("librocksdbjni123.so").is_none());
        assert!(of_library("libnetty_transport_native_io_uring_x86_64.so").is_none());
        assert!(of_host("LOCALHOST").is_some() && of_host("no-such-host.invalid").is_none());
    }
}
