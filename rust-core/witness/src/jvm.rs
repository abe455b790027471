//! Finds the test JVMs among the threads, and what each of them used.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tsr_observe::today::places::normalised;

use crate::calls::{Address, Call, regex};

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    Read(PathBuf),
    Listed(PathBuf),
    /// Its attributes, or just whether it is there.
    Asked(PathBuf),
    /// Whether it is a link, as for each folder on the way to a real path.
    Resolved(PathBuf),
    Started(PathBuf),
    Reached(Address),
    /// The address of a client.
    Served(Address),
}

impl fmt::Display for Use {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Use::Read(path) => write!(out, "read {}", path.display()),
            Use::Listed(path) => write!(out, "listed {}", path.display()),
            Use::Asked(path) => write!(out, "asked about {}", path.display()),
            Use::Resolved(path) => write!(out, "resolved {}", path.display()),
            Use::Started(path) => write!(out, "started {}", path.display()),
            Use::Reached(Address { host, port }) => write!(out, "reached {host}:{port}"),
            Use::Served(Address { host, port }) => write!(out, "served {host}:{port}"),
        }
    }
}

#[derive(Default)]
pub struct Jvm {
    pub command: Vec<String>,
    pub working_folder: PathBuf,
    pub uses: BTreeSet<Use>,
    /// The paths that it made, or emptied before it wrote to them.
    pub made: BTreeSet<PathBuf>,
    /// The addresses of its own sockets.
    pub bound: BTreeSet<Address>,
}

/// What only the JVM's own properties tell.
pub struct Facts {
    pub class_path: Vec<PathBuf>,
    pub java_home: PathBuf,
    pub temporary: PathBuf,
    pub build_folder: PathBuf,
}

pub fn all(threads: BTreeMap<i64, Vec<Call>>) -> Vec<Jvm> {
    let is_start = |call: &Call| {
        let has_agent = |text: &String| text.starts_with("-javaagent:") && text.contains("tsr");
        call.name == "execve" && call.result == 0 && call.texts().iter().any(has_agent)
    };
    let jvms = threads.values().filter_map(|calls| {
        let calls = &calls[calls.iter().rposition(is_start)?..];
        let current = regex("AT_FDCWD<([^>]*)>");
        let folder = calls.iter().find_map(|call| current.captures(&call.arguments))?;
        let mut jvm =
            Jvm { command: calls[0].texts(), working_folder: folder[1].into(), ..Jvm::default() };
        jvm.follow(&calls[1..], &threads);
        Some(jvm)
    });
    jvms.collect()
}

impl Jvm {
    fn follow(&mut self, calls: &[Call], threads: &BTreeMap<i64, Vec<Call>>) {
        for call in calls {
            match call.name.as_str() {
                "clone" | "clone3" | "fork" | "vfork" => {
                    let calls = threads.get(&call.result).map_or(&[][..], Vec::as_slice);
                    if call.arguments.contains("CLONE_THREAD") {
                        self.follow(calls, threads);
                    } else {
                        // The JDK starts a helper, which then becomes the program.
                        let last = calls.iter().rfind(|call| call.name == "execve");
                        let program = last.and_then(|call| call.texts().into_iter().next());
                        self.uses.extend(program.map(|it| Use::Started(it.into())));
                    }
                }
                "bind" | "getsockname" => self.bound.extend(call.address()),
                "accept" | "accept4" => self.uses.extend(call.address().map(Use::Served)),
                "connect" | "sendto" | "sendmsg" | "sendmmsg" => {
                    self.uses.extend(call.address().map(Use::Reached))
                }
                _ => self.note_file(call),
            }
        }
    }

    fn note_file(&mut self, call: &Call) {
        let paths = call.paths(&self.working_folder);
        let path = |at: usize| Some(normalised(paths.get(at)?.as_ref()?));
        let has = |flag| call.arguments.rsplit('"').next().is_some_and(|it| it.contains(flag));
        let is = |name| call.name.starts_with(name);
        let (used, made) = match () {
            _ if is("getcwd") => (None, None),
            _ if is("open") && (has("O_TRUNC") || has("O_EXCL")) || is("creat") => (None, path(0)),
            _ if is("open") && has("O_WRONLY") => (None, None),
            _ if is("getdents") => (call.open_file().map(Use::Listed), None),
            _ if is("open") && path(0).is_some_and(|it| it.is_dir()) => {
                (path(0).map(Use::Asked), None)
            }
            _ if is("open") => (path(0).map(Use::Read), None),
            _ if is("rename") || is("link") => (path(0).map(Use::Read), path(1)),
            _ if is("symlink") => (None, path(1)),
            _ if is("mkdir") && call.result == 0 => (None, path(0)),
            _ if (is("unlink") || is("rmdir")) && call.result == 0 => (None, None),
            _ if is("readlink") => (path(0).map(Use::Resolved), None),
            _ => (path(0).map(Use::Asked), None),
        };
        self.uses.extend(used);
        self.made.extend(made.filter(|_| call.result >= 0));
    }

    /// The files of the agents that it was started with, and of tsr's options.
    pub fn agents(&self) -> impl Iterator<Item = PathBuf> {
        let agents = self.command.iter().filter_map(|flag| flag.strip_prefix("-javaagent:"));
        agents.flat_map(|agent| agent.split(['=', ','])).map(|it| self.working_folder.join(it))
    }

    /// From Surefire's reports, which list the properties.
    pub fn facts(&self) -> Result<Facts> {
        let is_output = |path: &&Path| path.ends_with("tsr");
        let output = self.agents().find_map(|it| {
            Some(it.ancestors().find(is_output)?.to_owned()).filter(|it| it.join("runs").is_dir())
        });
        let build_folder = output.and_then(|it| Some(it.parent()?.to_owned()));
        let build_folder = build_folder.context("the agent's options are not in a build folder")?;
        let reports = build_folder.join("surefire-reports");
        let files = reports.read_dir().into_iter().flatten().flatten();
        let files = files.filter(|file| file.file_name().to_string_lossy().starts_with("TEST-"));
        let newest = files.max_by_key(|file| file.metadata().and_then(|it| it.modified()).ok());
        let newest = newest.with_context(|| format!("{} has no XML report", reports.display()))?;
        let report = String::from_utf8_lossy(&std::fs::read(newest.path())?).into_owned();
        let property = |name: &str| {
            let found = regex(&format!(r#"name="{name}" value="([^"]*)""#)).captures(&report);
            found.map_or(String::new(), |it| it[1].replace("&amp;", "&"))
        };
        let paths =
            ["surefire.test.class.path", "java.class.path", "jdk.module.path"].map(property);
        let entries = paths.iter().flat_map(|path| path.split(':')).filter(|it| !it.is_empty());
        let home = PathBuf::from(property("java.home"));
        Ok(Facts {
            class_path: entries.map(|entry| normalised(&self.working_folder.join(entry))).collect(),
            java_home: if home.ends_with("jre") { normalised(&home.join("..")) } else { home },
            temporary: self.working_folder.join(property("java.io.tmpdir")),
            build_folder,
        })
    }
}
