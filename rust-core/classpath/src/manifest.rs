//! What a jar's manifest makes the JVM do.

use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;
use tsr_bytecode::Hash;

/// The headers of all sections, in order.
#[derive(Default)]
pub struct Manifest(Vec<(String, String)>);

/// A hash of some headers. It is 0 for none.
pub fn of_headers<'a>(headers: impl IntoIterator<Item = &'a (String, String)>) -> u64 {
    headers
        .into_iter()
        .fold(0, |hash, it| Hash(hash).bytes(it.0.as_bytes()).bytes(it.1.as_bytes()).0)
}

impl Manifest {
    pub fn parse(bytes: &[u8]) -> Manifest {
        let text = String::from_utf8_lossy(bytes).replace("\r\n", "\n").replace('\r', "\n");
        let text = text.replace("\n ", "");
        let headers = text.lines().filter_map(|line| line.split_once(": "));
        Manifest(headers.map(|(name, value)| (name.to_lowercase(), value.into())).collect())
    }

    fn values(&self, name: &str) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |header| header.0 == name).map(|header| header.1.trim())
    }

    pub fn value(&self, name: &str) -> Option<&str> {
        self.values(name).next()
    }

    /// The headers that a `Package` shows, with the sections that they are in.
    pub fn about_packages(&self) -> Vec<&(String, String)> {
        let is_shown = |name: &str| {
            let (kind, part) = name.split_once('-').unwrap_or_default();
            ["specification", "implementation"].contains(&kind)
                && ["title", "version", "vendor"].contains(&part)
        };
        self.0
            .iter()
            .filter(|(name, value)| is_shown(name) || name == "name" && value.ends_with('/'))
            .collect()
    }

    pub fn about_agent(&self) -> impl Iterator<Item = &(String, String)> {
        self.0.iter().filter(|(name, _)| {
            name.starts_with("can-") || name == "premain-class" || name == "boot-class-path"
        })
    }

    fn says_true(&self, name: &str) -> bool {
        self.values(name).any(|value| value.eq_ignore_ascii_case("true"))
    }

    /// The entries that `Class-Path` adds after `jar`, as far as they exist.
    pub fn class_path(&self, jar: &Path) -> Vec<PathBuf> {
        let urls = self.values("class-path").flat_map(str::split_whitespace);
        let paths = urls.filter_map(|url| {
            let path = percent_decode_str(url.strip_prefix("file:").unwrap_or(url));
            let path = path.decode_utf8_lossy();
            let has_drive = cfg!(windows) && path.trim_start_matches('/').get(1..2) == Some(":");
            let path = if has_drive { path.trim_start_matches('/') } else { &path };
            // The JVM resolves the links in a jar's own path first.
            let path = jar.canonicalize().ok()?.with_file_name(path).canonicalize().ok()?;
            (path.is_dir() == url.ends_with('/')).then_some(path)
        });
        paths.collect()
    }

    /// The headers that make a jar act otherwise than a folder with the same files.
    pub fn switches(&self, has_versions: bool, is_module: bool) -> Vec<&(String, String)> {
        let (seals, has_versions) =
            (self.says_true("sealed"), has_versions && self.says_true("multi-release"));
        let counts = |name: &str| match name {
            "name" | "sealed" => seals,
            "multi-release" => has_versions,
            "automatic-module-name" => is_module,
            _ => false,
        };
        self.0.iter().filter(|header| counts(&header.0)).collect()
    }
}
