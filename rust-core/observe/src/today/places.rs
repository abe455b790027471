//! Names for paths that stay the same when the checkout moves.

use std::cmp::Reverse;
use std::path::{Component, Path, PathBuf};

const HOME: &str = "~";
const TEMPORARY: &str = "$TMP";

pub struct Places {
    /// The checkout as the build names it, then as the file system does.
    roots: Vec<PathBuf>,
    /// The temporary folder and the user's home, the longer first, each with its name.
    others: Vec<(PathBuf, &'static str)>,
}

impl Places {
    pub fn new(root: &Path, temporary: &Path) -> Places {
        let mut roots = vec![normalised(root)];
        roots.extend(root.canonicalize().ok().filter(|real| *real != roots[0]));
        let mut others = vec![(normalised(temporary), TEMPORARY)];
        others.extend(std::env::home_dir().map(|home| (home, HOME)));
        others.retain(|(path, _)| path.parent().is_some());
        others.sort_by_key(|(path, _)| Reverse(path.as_os_str().len()));
        Places { roots, others }
    }

    pub fn root(&self) -> &Path {
        &self.roots[0]
    }

    /// Relative to the checkout if the path starts there, even if it then leaves it.
    pub fn name(&self, path: &Path) -> String {
        let in_root = self.roots.iter().find_map(|root| path.strip_prefix(root).ok());
        match in_root {
            // A folder in the checkout may be called as another place is.
            Some(inside) if inside.starts_with(HOME) || inside.starts_with(TEMPORARY) => {
                format!("./{}", inside.display())
            }
            Some(inside) => slashed(&normalised(inside)),
            None => {
                let path = normalised(path);
                let named = |(place, name): &(PathBuf, &str)| {
                    Some(Path::new(name).join(path.strip_prefix(place).ok()?))
                };
                slashed(&normalised(&self.others.iter().find_map(named).unwrap_or(path)))
            }
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        let inside = |(place, start): &(PathBuf, &str)| {
            Some(place.join(Path::new(name).strip_prefix(start).ok()?))
        };
        self.others.iter().find_map(inside).unwrap_or_else(|| self.root().join(name))
    }

    /// One spelling for each path.
    pub fn plain(&self, path: &Path) -> PathBuf {
        normalised(&self.path(&self.name(path)))
    }

    /// A value or a flag without the paths of this checkout, this user and this run.
    pub fn portable(&self, text: &str) -> String {
        let roots =
            self.roots.iter().filter(|root| root.parent().is_some()).map(|root| (root, "."));
        let places = roots.chain(self.others.iter().map(|(place, name)| (place, *name)));
        places.fold(text.to_owned(), |text, (place, name)| {
            text.replace(&*place.to_string_lossy(), name)
        })
    }
}

fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// Without `.` and `..`, as far as its own parts tell.
pub fn normalised(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => drop(plain.pop()),
            _ => plain.push(part),
        }
    }
    plain
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_name_leads_to_the_same_place_in_another_checkout() {
        let (here, there) = (
            Places::new("/ci/7/shop".as_ref(), "/t/7".as_ref()),
            Places::new("/ci/8/app".as_ref(), "/t/8".as_ref()),
        );
        for (path, name, moved) in [
            ("/ci/7/shop/core/./src/../a.txt", "core/a.txt", "/ci/8/app/core/a.txt"),
            ("/ci/7/shop/core/../../data", "../data", "/ci/8/data"),
            ("/ci/7/shop/~/a", "./~/a", "/ci/8/app/~/a"),
            ("/t/7/cache/a", "$TMP/cache/a", "/t/8/cache/a"),
            ("/ci/7/shop2/a", "/ci/7/shop2/a", "/ci/7/shop2/a"),
        ] {
            assert_eq!(here.name(path.as_ref()), name);
            assert_eq!(normalised(&there.path(name)), Path::new(moved));
        }
        assert_eq!(here.portable("out=/ci/7/shop/x"), there.portable("out=/ci/8/app/x"));
    }
}
