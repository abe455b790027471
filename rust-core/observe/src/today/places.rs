//! Names for paths that stay the same when the checkout moves.

use std::path::{Component, Path, PathBuf};

const HOME: &str = "~";

pub struct Places {
    /// The checkout as the build names it, then as the file system does.
    roots: Vec<PathBuf>,
    home: Option<PathBuf>,
}

impl Places {
    pub fn new(root: &Path) -> Places {
        let mut roots = vec![normalised(root)];
        roots.extend(root.canonicalize().ok().filter(|real| *real != roots[0]));
        Places { roots, home: std::env::home_dir().filter(|home| home.parent().is_some()) }
    }

    pub fn root(&self) -> &Path {
        &self.roots[0]
    }

    /// Relative to the checkout if the path starts there, even if it then leaves it.
    pub fn name(&self, path: &Path) -> String {
        let in_root = self.roots.iter().find_map(|root| path.strip_prefix(root).ok());
        let in_home = || Some(Path::new(HOME).join(path.strip_prefix(self.home.as_ref()?).ok()?));
        let name = match in_root {
            // A folder in the checkout may be called as the home is.
            Some(inside) if inside.starts_with(HOME) => return format!("./{}", inside.display()),
            Some(inside) => normalised(inside),
            None => normalised(&in_home().unwrap_or_else(|| path.into())),
        };
        name.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }

    pub fn path(&self, name: &str) -> PathBuf {
        match (Path::new(name).strip_prefix(HOME), &self.home) {
            (Ok(inside), Some(home)) => home.join(inside),
            _ => self.root().join(name),
        }
    }

    /// One spelling for each path.
    pub fn plain(&self, path: &Path) -> PathBuf {
        normalised(&self.path(&self.name(path)))
    }

    /// A value or a flag without the paths of this checkout and this user.
    pub fn portable(&self, text: &str) -> String {
        let roots =
            self.roots.iter().filter(|root| root.parent().is_some()).map(|root| (root, "."));
        let places = roots.chain(self.home.iter().map(|home| (home, HOME)));
        places.fold(text.to_owned(), |text, (place, name)| {
            text.replace(&*place.to_string_lossy(), name)
        })
    }
}

fn normalised(path: &Path) -> PathBuf {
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
        let (here, there) = (Places::new("/ci/7/shop".as_ref()), Places::new("/ci/8/app".as_ref()));
        for (path, name, moved) in [
            ("/ci/7/shop/core/./src/../a.txt", "core/a.txt", "/ci/8/app/core/a.txt"),
            ("/ci/7/shop/core/../../data", "../data", "/ci/8/data"),
            ("/ci/7/shop/~/a", "./~/a", "/ci/8/app/~/a"),
            ("/ci/7/shop2/a", "/ci/7/shop2/a", "/ci/7/shop2/a"),
        ] {
            assert_eq!(here.name(path.as_ref()), name);
            assert_eq!(normalised(&there.path(name)), Path::new(moved));
        }
        assert_eq!(here.portable("out=/ci/7/shop/x"), there.portable("out=/ci/8/app/x"));
    }
}
