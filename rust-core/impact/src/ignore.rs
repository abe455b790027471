//! What `tsr.ignore` matches.

use globset::{GlobBuilder, GlobSet};
use wildmatch::WildMatch;

use crate::input::{Input, Kind};
use crate::stamps::STAMPED;

/// Resources and dependencies whose changes bring no test back.
#[derive(Debug, Default)]
pub struct Ignore {
    resources: GlobSet,
    dependencies: Vec<WildMatch>,
}

impl Ignore {
    pub fn new<'a>(entries: impl Iterator<Item = &'a str>) -> Result<Ignore, globset::Error> {
        let (dependencies, resources): (Vec<_>, Vec<_>) =
            entries.partition(|entry| entry.contains(':'));
        let mut globs = GlobSet::builder();
        for glob in resources {
            let glob = glob.replace('\\', "/");
            let mut builder = GlobBuilder::new(glob.trim_start_matches('/'));
            globs.add(builder.literal_separator(true).build()?);
        }
        Ok(Ignore {
            resources: globs.build()?,
            dependencies: dependencies.into_iter().map(WildMatch::new_case_insensitive).collect(),
        })
    }

    pub fn covers(&self, input: &Input) -> bool {
        let Input { kind, name, member, .. } = input;
        match (kind, member.as_str()) {
            (Kind::Jar | Kind::Library, _) => self.dependency(name),
            (Kind::Resource | Kind::Resources, _) => self.resource(name),
            (Kind::Entry, dependency) => self.resource(name) || self.dependency(dependency),
            (Kind::Manifest, dependency) => {
                self.resource(STAMPED[0]) || !dependency.is_empty() && self.dependency(dependency)
            }
            (Kind::Attribute | Kind::Leftover, _) => self.resource(name),
            (Kind::File | Kind::Exists | Kind::Snapshot, "") => self.resource(name),
            (Kind::File | Kind::Exists, resource) => self.resource(resource),
            _ => false,
        }
    }

    pub fn resource(&self, path: &str) -> bool {
        self.resources.is_match(path)
    }

    pub fn dependency(&self, id: &str) -> bool {
        let without_classifier = id.match_indices(':').nth(1).map_or(id, |(at, _)| &id[..at]);
        self.dependencies
            .iter()
            .any(|pattern| pattern.matches(id) || pattern.matches(without_classifier))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ignore_tells_resources_from_dependencies() {
        let ignore =
            Ignore::new(["**/git.properties", "*.txt", "org.slf4j:*", "g:a"].into_iter()).unwrap();
        assert!(ignore.resource("git.properties") && ignore.resource("META-INF/git.properties"));
        assert!(ignore.resource("banner.txt") && !ignore.resource("data/banner.txt"));
        assert!(ignore.dependency("org.slf4j:slf4j-api") && ignore.dependency("g:a:tests"));
        assert!(!ignore.dependency("g:ab"));
    }
}
