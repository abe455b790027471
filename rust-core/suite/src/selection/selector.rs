//! Writes Surefire's and Failsafe's excludes file.
//!
//! Each class takes one regular expression: plain patterns also match classes of the same name in
//! other packages, and a pattern per method is many times slower.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use tsr_impact::ids;

use super::{GENERATED, TestVerdict};
use crate::suite::SuiteFile;
use tsr_base::files::{self, FileError};

const OWN_PART: &str = "# Your own excludes:";
const DROPPED_PART: &str = "# The dropped tests:";

/// The finest patterns that are safe in this build.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Patterns {
    #[default]
    None,
    Classes,
    Methods,
}

#[derive(Default)]
pub struct Selector<'a> {
    pub patterns: Patterns,
    pub tests: &'a [TestVerdict],
    /// The lines of the user's excludes file, since Surefire takes only one.
    pub own_lines: Vec<String>,
    /// Nested classes that Surefire skips by default, but would scan once the file has a line.
    pub unscanned: Vec<String>,
}

impl Patterns {
    pub fn safe_for(file: &SuiteFile) -> Patterns {
        // With any method pattern, Surefire's JUnit 4 provider also drops oddly named tests.
        if file.recording.as_ref().is_some_and(|recording| recording.odd_names) {
            Patterns::Classes
        } else {
            Patterns::Methods
        }
    }
}

impl Selector<'_> {
    /// The user's lines in an excludes file, which may be one that tsr wrote.
    pub fn own_lines(text: &str) -> Vec<String> {
        let lines = text.lines().map(str::trim).take_while(|line| *line != DROPPED_PART);
        lines.filter(|line| !line.is_empty() && !line.starts_with('#')).map(str::to_owned).collect()
    }

    pub fn write(&self, path: &Path) -> Result<(), FileError> {
        files::write(path, self.text())
    }

    fn text(&self) -> String {
        let mut lines =
            vec![format!("# {GENERATED}. Pass it to Surefire or Failsafe as excludesFile.")];
        if !self.own_lines.is_empty() {
            lines.push(OWN_PART.into());
            lines.extend(self.own_lines.iter().cloned());
        }
        let dropped = self.dropped_lines();
        if !dropped.is_empty() {
            lines.push(DROPPED_PART.into());
            lines.extend(dropped);
            lines.extend(
                self.unscanned.iter().map(|class| format!("%regex[{}]", class_pattern(class))),
            );
        }
        lines.join("\n") + "\n"
    }

    fn dropped_lines(&self) -> Vec<String> {
        let mut classes: BTreeMap<&str, Vec<&TestVerdict>> = BTreeMap::new();
        for test in self.tests {
            let class = if self.patterns == Patterns::Methods {
                ids::class_of(&test.id)
            } else {
                ids::top_level(&test.id)
            };
            classes.entry(class).or_default().push(test);
        }
        let line = |(class, tests): (&str, Vec<&TestVerdict>)| match self.patterns {
            Patterns::None => None,
            Patterns::Classes => tests
                .iter()
                .all(|test| test.dropped())
                .then(|| format!("%regex[{}]", class_pattern(class))),
            Patterns::Methods => {
                let dropped = tests.iter().filter(|test| test.dropped());
                let methods: Vec<_> =
                    dropped.filter_map(|test| Some(escaped(test.id.split_once('#')?.1))).collect();
                // JUnit 4 appends `[0: x]` to a parameterised test's name.
                (!methods.is_empty()).then(|| {
                    let (class, methods) = (class_pattern(class), methods.join("|"));
                    format!(r"%regex[{class}#(?s)(?:{methods})(?:\x5B.*)?]")
                })
            }
        };
        classes.into_iter().filter_map(line).collect()
    }
}

/// One pattern for some top-level classes with their nested ones. Surefire compiles it anew for
/// each class file, so it names the `others` instead if those are known and fewer.
pub fn whole_classes_pattern(classes: &[String], others: Option<&[String]>) -> String {
    let any_of = |classes: &[String]| {
        let paths: Vec<String> = classes.iter().map(|class| path_pattern(class)).collect();
        format!(r"(?:{})(?:\x24.*)?\.class", paths.join("|"))
    };
    match others.filter(|others| others.len() < classes.len()) {
        // Surefire takes `!` for its own, so there is no negative lookahead: a match of the others
        // uses up the name instead, and leaves nothing for the rest of the pattern.
        Some(others) => format!("%regex[(?:{})?+.+]", any_of(others)),
        None => format!("%regex[{}]", any_of(classes)),
    }
}

/// The same for Surefire 2.13 to 2.18, which spoil each backslash but match plain patterns exactly.
pub fn plain_classes_pattern(classes: &[String]) -> String {
    let plain = classes.iter().filter(|class| !class.contains(['*', '?', ',']));
    let paths = plain.map(|class| class.replace('.', "/"));
    paths.map(|path| format!("{path}.class,{path}$*.class")).collect::<Vec<_>>().join(",")
}

fn class_pattern(class: &str) -> String {
    path_pattern(class) + r"\.class"
}

fn path_pattern(class: &str) -> String {
    class.split('.').map(escaped).collect::<Vec<_>>().join(r"[/\x5C]")
}

/// Surefire gives `,`, `!` and `#` a meaning even inside a regular expression.
fn escaped(name: &str) -> String {
    name.chars().fold(String::new(), |mut text, letter| {
        let _ = match letter {
            'A'..='Z' | 'a'..='z' | '0'..='9' | '_' => write!(text, "{letter}"),
            '\0'..='\u{FF}' => write!(text, r"\x{:02X}", letter as u32),
            _ => write!(text, r"\x{{{:X}}}", letter as u32),
        };
        text
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::selection::Verdict::{Drop, Keep};

    fn text(patterns: Patterns) -> String {
        let tests = [
            ("p.ATest#a, b!", Drop),
            ("p.ATest#größe€", Drop),
            ("p.ATest$Edge#runs", Keep),
            ("p.BTest#b", Drop),
        ]
        .map(|(id, verdict)| TestVerdict {
            id: id.into(),
            verdict,
            reason: crate::selection::Reason::Other(String::new()),
            tags: vec![],
            tied: false,
        });
        Selector { patterns, tests: &tests, own_lines: vec!["**/Slow*".into()], unscanned: vec![] }
            .text()
    }

    #[test]
    fn a_class_takes_one_line_with_its_names_escaped() {
        let line =
            r"%regex[p[/\x5C]ATest\.class#(?s)(?:a\x2C\x20b\x21|gr\xF6\xDFe\x{20AC})(?:\x5B.*)?]";
        assert!(text(Patterns::Methods).lines().any(|written| written == line));
        assert!(!text(Patterns::Methods).contains("Edge"));
    }

    #[test]
    fn without_method_patterns_only_wholly_dropped_classes_are_listed() {
        assert!(
            text(Patterns::Classes)
                .ends_with("# The dropped tests:\n%regex[p[/\\x5C]BTest\\.class]\n")
        );
    }

    #[test]
    fn the_users_lines_survive_being_written_again() {
        assert_eq!(
            Selector::own_lines(&text(Patterns::Methods).replace('\n', "\r\n")),
            ["**/Slow*"]
        );
    }
}
