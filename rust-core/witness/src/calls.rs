//! Reads what `strace` wrote: a file for each thread, with a line for each call.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;

/// Only the calls that take a path or an address stop the JVM, and those that start a thread.
pub const OPTIONS: [&str; 8] = [
    "--follow-forks",
    "--output-separately",
    "--seccomp-bpf",
    "--quiet=all",
    "--decode-fds=path",
    "--string-limit=4096",
    "--signal=none",
    "--trace=%file,getdents64,connect,bind,getsockname,accept,accept4,sendto,sendmsg,sendmmsg,clone,clone3,fork,vfork",
];

static LINE: LazyLock<Regex> = LazyLock::new(|| regex(r"^(\w+)\((.*)\) += (-?\d+|\?)"));
/// A text, after the folder that it is relative to, if one is given.
static TEXT: LazyLock<Regex> = LazyLock::new(|| regex(r#"(?:\w+<([^>]*)>, )?"((?:[^"\\]|\\.)*)""#));
static ESCAPE: LazyLock<regex::bytes::Regex> =
    LazyLock::new(|| regex::bytes::Regex::new(r"\\([0-7]{1,3}|.)").expect("it is valid"));
static INTERNET: LazyLock<Regex> =
    LazyLock::new(|| regex(r#"sin6?_port=htons\((\d+)\)[^"}]*"([^"]*)""#));
static UNIX: LazyLock<Regex> = LazyLock::new(|| regex(r#"sun_path=@?"([^"]*)""#));

pub fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("it is valid")
}

pub struct Call {
    pub name: String,
    pub arguments: String,
    /// Negative if it failed.
    pub result: i64,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Address {
    /// Or the path of a Unix socket, whose port is 0.
    pub host: String,
    pub port: u16,
}

/// The calls of each thread, by its id.
pub fn read(folder: &Path) -> Result<BTreeMap<i64, Vec<Call>>> {
    let mut threads = BTreeMap::new();
    for file in folder.read_dir()? {
        let path = file?.path();
        let id = path.extension().unwrap_or_default().to_string_lossy().parse()?;
        threads.insert(id, parse(&String::from_utf8_lossy(&std::fs::read(path)?)));
    }
    Ok(threads)
}

pub fn parse(text: &str) -> Vec<Call> {
    let calls = text.lines().filter_map(|line| LINE.captures(line)).map(|found| Call {
        name: found[1].into(),
        arguments: found[2].into(),
        result: found[3].parse().unwrap_or(-1),
    });
    calls.collect()
}

fn unescaped(text: &str) -> String {
    let bytes = ESCAPE.replace_all(text.as_bytes(), |found: &regex::bytes::Captures| {
        let code = String::from_utf8_lossy(&found[1]);
        match &*code {
            "n" => vec![b'\n'],
            "t" => vec![b'\t'],
            _ => u8::from_str_radix(&code, 8).map_or(found[1].to_vec(), |byte| vec![byte]),
        }
    });
    String::from_utf8_lossy(&bytes).into()
}

impl Call {
    pub fn texts(&self) -> Vec<String> {
        TEXT.captures_iter(&self.arguments).map(|found| unescaped(&found[2])).collect()
    }

    /// Its texts, as paths. An empty one only asks about a file that is open already.
    pub fn paths(&self, working_folder: &Path) -> Vec<Option<PathBuf>> {
        let paths = TEXT.captures_iter(&self.arguments).map(|found| {
            let folder =
                found.get(1).map_or(working_folder.into(), |it| unescaped(it.as_str()).into());
            let folder: PathBuf = folder;
            (!found[2].is_empty()).then(|| folder.join(unescaped(&found[2])))
        });
        paths.collect()
    }

    /// The path of the descriptor that is its first argument.
    pub fn open_file(&self) -> Option<PathBuf> {
        let (_, rest) = self.arguments.split_once('<')?;
        Some(unescaped(rest.split_once('>')?.0).into())
    }

    pub fn address(&self) -> Option<Address> {
        let internet = || {
            let found = INTERNET.captures(&self.arguments)?;
            Some(Address { host: found[2].into(), port: found[1].parse().ok()? })
        };
        let unix = || Some(Address { host: UNIX.captures(&self.arguments)?[1].into(), port: 0 });
        internet().or_else(unix)
    }
}
