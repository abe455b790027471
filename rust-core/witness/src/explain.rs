//! Says why tsr may do without each thing that a JVM used, if it may.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use tsr_impact::input::{Input, Kind};
use tsr_observe::exemptions::{self, Exemptions, Reason};
use tsr_observe::today::places::{Places, normalised};
use wildmatch::WildMatch;

use crate::calls::Address;
use crate::jvm::{Facts, Jvm, Use};

const INPUT: Reason = "it is an input";
const OWN_SOCKET: Reason = "both ends are in the JVM";
const RESOLVER: Reason =
    "the C library asks it about names, which count unless they are this machine's";

/// What no hook can see, since no Java code of a test asks for it. Where such code does, it counts.
const BENEATH_JAVA: [(Reason, &[&str]); 7] = [
    (
        "the dynamic linker loads the JVM, for which the OS and the JDK's release stand",
        &[
            "/etc/ld.so.*",
            "/lib/*",
            "/lib64/*",
            "/usr/lib/*-linux-*",
            "/usr/lib/*.so*",
            "/usr/lib64/*",
            "/usr/lib/glibc-hwcaps*",
            "/usr/lib/tls*",
            "/usr/lib/x86_64*",
            "/usr/lib/haswell*",
            "/lib",
            "/usr/lib",
            "/usr/java/packages/*",
        ],
    ),
    (
        "it gives the locale and the zone, which every test has as an input",
        &[
            "/usr/lib/locale/*",
            "/usr/share/locale/*",
            "/etc/localtime",
            "/etc/timezone",
            "/usr/share/zoneinfo*",
        ],
    ),
    (
        RESOLVER,
        &["/etc/hosts", "/etc/host.conf", "/etc/resolv.conf", "/etc/gai.conf", "*/nscd/socket"],
    ),
    (
        "the C library finds the user's name and home there",
        &["/", "/etc/nsswitch.conf", "/etc/passwd", "/etc/group"],
    ),
    (
        "the JVM looks there for flags, and meets its monitoring tools and agents",
        &[
            "*/.hotspotrc",
            "*/.hotspot_compiler",
            "*/hsperfdata_*",
            "*/.java_pid*",
            "*/.attach_pid*",
        ],
    ),
    (
        "it is the build tool's own, whose release is an input of the search for tests",
        &[
            "*/org/apache/maven/surefire/*",
            "*/surefire/surefire*",
            "*/services/org.apache.maven.surefire.*",
            "*/surefire-reports*",
            "*/surefire",
        ],
    ),
    (
        "Surefire brings it to run the tests, in the release that the project's own jars ask for",
        &[
            "*/org/junit/platform/*.jar",
            "*/org/junit/*/junit-*-engine/*.jar",
            "*/org/opentest4j/*.jar",
            "*/org/apiguardian/*.jar",
        ],
    ),
];

pub struct Explainer<'a> {
    jvm: &'a Jvm,
    exemptions: Exemptions,
    class_path: Vec<PathBuf>,
    agents: Vec<PathBuf>,
    build_folder: PathBuf,
    /// The kinds of the inputs of each path.
    paths: HashMap<PathBuf, HashSet<Kind>>,
    /// The folders above all the paths that are known.
    ways: BTreeSet<PathBuf>,
    outside: Vec<&'a Input>,
}

impl<'a> Explainer<'a> {
    pub fn new(root: &Path, jvm: &'a Jvm, facts: &Facts, inputs: &'a [Input]) -> Self {
        let places = Places::new(root, &facts.temporary);
        let mut paths: HashMap<PathBuf, HashSet<Kind>> = HashMap::new();
        let folders: Vec<_> = facts.class_path.iter().filter(|it| !it.is_file()).collect();
        for input in inputs {
            let found: Vec<PathBuf> = match input.kind {
                Kind::Resource | Kind::Resources => {
                    folders.iter().map(|folder| folder.join(&input.name)).collect()
                }
                kind if kind.is_path() => vec![places.path(&input.name)],
                _ => Vec::new(),
            };
            for path in found
                .iter()
                .flat_map(|path| [Some(normalised(path)), path.canonicalize().ok()])
                .flatten()
            {
                paths.entry(path).or_default().insert(input.kind);
            }
        }
        let real = |path: PathBuf| [path.canonicalize().ok(), Some(path)].into_iter().flatten();
        let class_path: Vec<_> = facts.class_path.iter().cloned().flat_map(real).collect();
        let agents: Vec<_> = jvm.agents().flat_map(real).collect();
        let known = paths.keys().chain(&class_path).chain(&agents).chain(&jvm.made);
        let known = known.chain([&facts.java_home, &facts.temporary]);
        let own = facts.build_folder.join("tsr");
        Explainer {
            jvm,
            exemptions: Exemptions::new(root, &own, &facts.temporary, Some(&facts.java_home)),
            ways: known.flat_map(|path| path.ancestors()).map(Into::into).collect(),
            outside: inputs
                .iter()
                .filter(|input| matches!(input.kind, Kind::Outside | Kind::Refused))
                .collect(),
            build_folder: facts.build_folder.clone(),
            class_path,
            agents,
            paths,
        }
    }

    pub fn reason(&self, used: &Use) -> Option<Reason> {
        match used {
            Use::Reached(address) => self.of_address(address),
            Use::Served(client) if self.is_bound(client) => Some(OWN_SOCKET),
            Use::Served(_) => self.reaches(|input| input.member == "client"),
            Use::Started(program) => self.of_program(program),
            Use::Read(path) => self.of_path(path, |kind| !matches!(kind, Kind::Exists | Kind::Attribute | Kind::Listing)),
            Use::Listed(path) => {
                let listed = self.of_path(path, |kind| matches!(kind, Kind::Listing | Kind::Leftover));
                listed.or_else(|| self.exemptions.of_listing(path))
            }
            Use::Asked(path) => self.of_path(path, |_| true).or_else(|| self.of_folder(path)),
            Use::Resolved(path) => self.of_path(path, |_| true).or_else(|| {
                let reason = "it is on the way to a path that is explained";
                let beneath = |it: &Use| matches!(it, Use::Resolved(other) if other != path && other.starts_with(path));
                (self.ways.contains(path) || self.jvm.uses.iter().any(beneath)).then_some(reason)
            }).or_else(|| self.of_folder(path)),
        }
    }

    fn of_path(&self, path: &Path, suffices: impl Fn(Kind) -> bool) -> Option<Reason> {
        let is_in_class_path = || self.class_path.iter().any(|entry| path.starts_with(entry));
        let is_class = path.extension().is_some_and(|it| it == "class");
        let reason = match () {
            _ if self.paths.get(path).is_some_and(|it| it.iter().any(|&kind| suffices(kind))) => {
                INPUT
            }
            _ if path.ancestors().any(|it| self.jvm.made.contains(it)) => "the JVM made it",
            _ if self.class_path.iter().any(|entry| entry == path) => {
                "it is on the class path, and counts by its classes and resources"
            }
            _ if is_class && is_in_class_path() => "a class counts by its code, or as missing",
            _ if self.agents.iter().any(|it| it == path) => {
                "it is an agent's, and agents are inputs"
            }
            _ => {
                return self
                    .exemptions
                    .of_path(path)
                    .or_else(|| beneath_java(&path.to_string_lossy()));
            }
        };
        Some(reason)
    }

    fn of_folder(&self, path: &Path) -> Option<Reason> {
        let is_given = self.jvm.working_folder.starts_with(path)
            || path.starts_with(&self.build_folder)
                && path.is_dir()
                && !self.class_path.iter().any(|entry| path.starts_with(entry));
        is_given.then_some("the build makes that folder, or runs in it")
    }

    fn is_bound(&self, address: &Address) -> bool {
        let is_same = |own: &Address| own.port == address.port && (own.port != 0 || own == address);
        self.jvm.bound.iter().any(is_same)
    }

    fn of_address(&self, address: &Address) -> Option<Reason> {
        let end =
            if address.port == 0 { address.host.clone() } else { format!(":{}", address.port) };
        let is_loopback =
            ["127.", "::1", "::ffff:127."].iter().any(|it| address.host.starts_with(it));
        let is_here = is_loopback || self.jvm.bound.iter().any(|own| own.host == address.host);
        (is_here && self.is_bound(address))
            .then_some(OWN_SOCKET)
            .or_else(|| self.reaches(|input| input.name.ends_with(&end)))
            // It also "connects" to each address that it finds, to sort them by their routes.
            .or_else(|| {
                (address.port == 53 || address.port == 0 && !address.host.contains('/'))
                    .then_some(RESOLVER)
            })
            .or_else(|| beneath_java(&address.host))
    }

    fn of_program(&self, program: &Path) -> Option<Reason> {
        let name = program.file_name().unwrap_or_default().to_string_lossy();
        self.reaches(|input| input.member == "process" && input.name == name).or(exemptions::of_program(&name)).or_else(|| {
            let attaches = |it: &Use| matches!(it, Use::Asked(path) if path.to_string_lossy().contains(".attach_pid"));
            let is_helper = name == "java" && self.jvm.uses.iter().any(attaches);
            is_helper.then_some("it only attaches an agent to the JVM")
        })
    }

    fn reaches(&self, is_it: impl Fn(&Input) -> bool) -> Option<Reason> {
        self.outside.iter().any(|input| is_it(input)).then_some(INPUT)
    }
}

fn beneath_java(path: &str) -> Option<Reason> {
    let matches = |pattern: &&str| WildMatch::new(pattern).matches(path);
    BENEATH_JAVA.iter().find(|(_, patterns)| patterns.iter().any(matches)).map(|row| row.0)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::{calls, jvm};

    /// As strace 6.1 writes them. Thread 1 is Maven, 2 the test JVM, 3 its thread and 4 its child.
    const THREADS: [&str; 4] = [
        r#"openat(AT_FDCWD</shop>, "pom.xml", O_RDONLY) = 3</shop/pom.xml>"#,
        r#"execve("/jdk/bin/java", ["java", "-javaagent:/m2/tsr-agent.jar=/shop/target/tsr/o"], 0x1 /* 9 vars */) = 0
openat(AT_FDCWD</shop>, "/etc/ld.so.cache", O_RDONLY|O_CLOEXEC) = 3</etc/ld.so.cache>
clone3({flags=CLONE_VM|CLONE_THREAD, exit_signal=0} => {parent_tid=[3]}, 88) = 3"#,
        r#"openat(AT_FDCWD</shop>, "data/seen.txt", O_RDONLY) = 4</shop/data/seen.txt>
openat(AT_FDCWD</shop>, "data/caf\303\251.txt", O_RDONLY) = -1 ENOENT (No such file or directory)
newfstatat(AT_FDCWD</shop>, "data/stop", 0x7f, 0) = -1 ENOENT (No such file or directory)
openat(AT_FDCWD</shop>, "data/stop", O_RDONLY) = -1 ENOENT (No such file or directory)
newfstatat(4</shop/data/seen.txt>, "", {st_mode=S_IFREG|0644, st_size=3, ...}, AT_EMPTY_PATH) = 0
mkdir("/tmp/junit1", 0700)              = 0
openat(AT_FDCWD</shop>, "/tmp/junit1/a", O_RDONLY) = 5</tmp/junit1/a>
openat(AT_FDCWD</shop>, "/dev/urandom", O_RDONLY) = 6</dev/urandom>
openat(AT_FDCWD</shop>, "/dev/shm/rate", O_RDONLY) = 6</dev/shm/rate>
getsockname(7<socket:[1]>, {sa_family=AF_INET, sin_port=htons(4000), sin_addr=inet_addr("127.0.0.1")}, [16]) = 0
connect(8<socket:[2]>, {sa_family=AF_INET, sin_port=htons(4000), sin_addr=inet_addr("127.0.0.1")}, 16) = 0
connect(8<socket:[3]>, {sa_family=AF_INET, sin_port=htons(5432), sin_addr=inet_addr("127.0.0.1")}, 16) = 0
sendto(9<socket:[4]>, "x", 1, 0, {sa_family=AF_INET6, sin6_port=htons(8125), sin6_flowinfo=htonl(0), inet_pton(AF_INET6, "::1", &sin6_addr), sin6_scope_id=0}, 28) = 1
vfork()                                 = 4"#,
        r#"execve("/usr/bin/git", ["git"], 0x1 /* 9 vars */) = 0
openat(AT_FDCWD</shop>, ".git/HEAD", O_RDONLY) = 3</shop/.git/HEAD>"#,
    ];

    #[test]
    fn only_what_is_neither_an_input_nor_exempt_is_left() {
        let jvms = jvm::all((1..).zip(THREADS.map(calls::parse)).collect());
        let facts = Facts {
            class_path: Vec::new(),
            java_home: "/jdk".into(),
            temporary: "/tmp".into(),
            build_folder: "/shop/target".into(),
        };
        let inputs = [
            Input::new(Kind::File, "data/seen.txt", 1),
            Input::new(Kind::Exists, "data/stop", 0),
            Input::new(Kind::Outside, "localhost:5432", 0).with_member("connection"),
        ];
        let explainer = Explainer::new("/shop".as_ref(), &jvms[0], &facts, &inputs);
        let left = jvms[0].uses.iter().filter(|used| explainer.reason(used).is_none());
        assert_eq!(
            left.map(Use::to_string).collect::<Vec<_>>(),
            [
                "read /dev/shm/rate",
                "read /shop/data/café.txt",
                "read /shop/data/stop",
                "started /usr/bin/git",
                "reached ::1:8125"
            ]
        );
    }
}
