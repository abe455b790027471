//! An adapter's TOML file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use tsr_base::files::{self, FileError};

const SHIPPED: [(&str, &str); 4] = [
    ("evosuite", include_str!("../../adapters/evosuite.toml")),
    ("kanonizo", include_str!("../../adapters/kanonizo.toml")),
    ("randoop", include_str!("../../adapters/randoop.toml")),
    ("testler", include_str!("../../adapters/testler.toml")),
];
const DEFAULT_MINUTES: f64 = 30.0;

#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("tsr.adapters lists `{typed}`, which is no file in the module or at the root of the build; name a .toml file, or one of {}", SHIPPED.map(|(name, _)| name).join(", "))]
    Unknown { typed: String },
    #[error("the adapter {name} is not valid: {problem}")]
    Invalid { name: String, problem: String },
    #[error("two adapters are called {name}; rename the file of one")]
    SameName { name: String },
    #[error("its JDK is `{jdk}`, {problem}")]
    Jdk { jdk: String, problem: String },
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Adapter {
    /// Its file's name, without the extension.
    #[serde(skip)]
    pub name: String,
    /// Where its file is. `None` if it ships with tsr.
    #[serde(skip)]
    pub folder: Option<PathBuf>,
    pub gives: Gives,
    pub command: Vec<String>,
    minutes: Option<f64>,
    jdk: Option<String>,
    /// Defaults, which the build's own variables override.
    #[serde(default)]
    pub environment: BTreeMap<String, String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Gives {
    List,
    Ordering,
    Sources,
    Generated,
}

impl Adapter {
    /// Each entry is what the user typed, and the file of that name if there is one.
    pub fn all<'a>(
        entries: impl Iterator<Item = (&'a str, Option<PathBuf>)>,
    ) -> Result<Vec<Adapter>, ConfigError> {
        let mut all: Vec<Adapter> = Vec::new();
        for (typed, path) in entries {
            let adapter =
                path.map_or_else(|| Adapter::shipped(typed), |path| Adapter::read(&path))?;
            if all.iter().any(|other| other.name.eq_ignore_ascii_case(&adapter.name)) {
                return Err(ConfigError::SameName { name: adapter.name });
            }
            all.push(adapter);
        }
        Ok(all)
    }

    pub fn seconds(&self) -> f64 {
        60.0 * self.minutes.unwrap_or(DEFAULT_MINUTES)
    }

    /// The home of the JDK that it asks for. `$NAME` stands for a variable of the build.
    pub fn jdk(
        &self,
        variables: &BTreeMap<String, String>,
    ) -> Result<Option<PathBuf>, ConfigError> {
        let Some(jdk) = &self.jdk else { return Ok(None) };
        let refused = |problem| ConfigError::Jdk { jdk: jdk.clone(), problem };
        let home = match jdk.strip_prefix('$') {
            Some(name) => variables
                .get(name)
                .ok_or_else(|| refused(format!("so set {name} to that JDK's folder")))?,
            None => jdk,
        };
        let home = self.folder.clone().unwrap_or_default().join(home);
        if !home.join("bin").is_dir() {
            return Err(refused(format!("but {} has no bin folder", home.display())));
        }
        Ok(Some(home))
    }

    fn shipped(typed: &str) -> Result<Adapter, ConfigError> {
        let found = SHIPPED.iter().find(|(name, _)| name.eq_ignore_ascii_case(typed));
        let (name, text) = found.ok_or_else(|| ConfigError::Unknown { typed: typed.into() })?;
        Adapter::parse(name, text)
    }

    fn read(path: &Path) -> Result<Adapter, ConfigError> {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        Ok(Adapter {
            folder: path.parent().map(Path::to_owned),
            ..Adapter::parse(&name, &files::read_text(path)?)?
        })
    }

    fn parse(name: &str, text: &str) -> Result<Adapter, ConfigError> {
        let invalid = |problem: &str| ConfigError::Invalid {
            name: name.into(),
            problem: problem.trim_end().into(),
        };
        // A script inside the file must not reach the shell with carriage returns.
        let adapter: Adapter = toml::from_str(&text.replace("\r\n", "\n"))
            .map_err(|error| invalid(&error.to_string()))?;
        if adapter.command.is_empty() {
            return Err(invalid("`command` is empty; list the program and its arguments"));
        }
        if !(adapter.seconds().is_finite() && adapter.seconds() > 0.0) {
            return Err(invalid("`minutes` must be a number above 0"));
        }
        Ok(Adapter { name: name.into(), ..adapter })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shipped_adapter_is_valid_in_any_letter_case() {
        let typed = ["EvoSuite", "kanonizo", "Randoop", "testler"];
        let all = Adapter::all(typed.into_iter().map(|name| (name, None))).unwrap();
        let gives: Vec<_> = all.iter().map(|adapter| adapter.gives).collect();
        assert_eq!(gives, [Gives::Generated, Gives::Ordering, Gives::Sources, Gives::Sources]);
    }

    #[test]
    fn a_file_from_windows_gives_the_clean_file_s_adapter() {
        let path = tempfile::tempdir().map(|dir| (dir.path().join("mine.toml"), dir)).unwrap();
        std::fs::write(
            &path.0,
            "\u{feff}gives = 'list'\r\nminutes = 2\r\ncommand = ['''a\r\nb''']\r\n",
        )
        .unwrap();
        let adapter = Adapter::read(&path.0).unwrap();
        assert_eq!(
            (&*adapter.name, &*adapter.command[0], adapter.seconds()),
            ("mine", "a\nb", 120.0)
        );
    }

    #[test]
    fn a_mistake_is_named() {
        for (text, named) in [
            ("gives = 'lists'\ncommand = ['a']", "`ordering`"),
            ("gives = 'list'\ncommand = ['a']\nminuts = 1", "minuts"),
            ("gives = 'list'\ncommand = []", "`command` is empty"),
            ("gives = 'list'\ncommand = ['a']\nminutes = 0", "above 0"),
            ("gives = 'list'", "command"),
        ] {
            let message = Adapter::parse("mine", text).unwrap_err().to_string();
            assert!(message.contains("mine") && message.contains(named), "{message}");
        }
        let twice = Adapter::all([("randoop", None), ("RANDOOP", None)].into_iter());
        assert!(twice.unwrap_err().to_string().contains("two adapters"));
    }

    #[test]
    fn a_jdk_s_missing_variable_is_named() {
        let problem = Adapter::shipped("evosuite").unwrap().jdk(&BTreeMap::new()).unwrap_err();
        assert!(problem.to_string().contains("set JAVA8_HOME"), "{problem}");
    }
}
