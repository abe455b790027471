//! Writes the plugins' declarations of the settings, from the one list that the engine reads.
//!
//! Maven's descriptor is made from annotated fields, and Gradle's block from typed getters.

use anyhow::{Context, Result, bail};
use regex::{NoExpand, Regex};
use std::fs;
use std::path::{Path, PathBuf};

const LIST: &str = "rust-core/conductor/src/settings/settings.txt";
const GRADLE: &str = "gradle-plugin/src/main/java/dev/tsr/gradle/TsrExtension.java";
const MOJOS: [(&str, &str); 5] = [
    ("all", "TsrMojo"),
    ("scoring", "ScoringMojo"),
    ("assess", "AssessMojo"),
    ("plan", "PlanMojo"),
    ("replay", "ReplayMojo"),
];
/// A run of documented fields or getters, which is replaced as a whole.
const DECLARATIONS: &str = r#"(\n?  /\*\*([^*]|\*[^/])*\*/\n  (@Parameter\(property = "tsr\..*\n.*|\S*Property\S* get.*)\n)+"#;
const WIDTH: usize = 100;

pub fn run(root: &Path) -> Result<()> {
    Ok(sources(root)?.iter().try_for_each(|(path, text)| fs::write(path, text))?)
}

/// Each file as it should be.
fn sources(root: &Path) -> Result<Vec<(PathBuf, String)>> {
    let mut bodies = MOJOS
        .map(|(_, class)| {
            (format!("maven-plugin/src/main/java/dev/tsr/maven/{class}.java"), String::new())
        })
        .to_vec();
    let mut getters = String::new();
    for line in fs::read_to_string(root.join(LIST))?.lines().skip(1) {
        let words: Vec<&str> = line.split_whitespace().collect();
        let [name, kind, goals, help @ ..] = &words[..] else {
            bail!("{LIST}: `{line}` is cut short")
        };
        let (field, property) = match *kind {
            "text" => ("String", "Property<String>"),
            "list" => ("String[]", "ListProperty<String>"),
            "switch" => ("String", "Property<Boolean>"),
            "number" => ("String", "Property<Number>"),
            "folder" => ("String", "DirectoryProperty"),
            _ => bail!("{LIST}: the type of {name} is not text, list, switch, number or folder"),
        };
        let mojo = MOJOS.iter().position(|(those, _)| those == goals);
        let mojo = mojo.with_context(|| {
            format!("{LIST}: the goals of {name} are not all, scoring, assess, plan or replay")
        })?;
        let comment = javadoc(&help.join(" "));
        bodies[mojo].1 += &format!(
            "\n{comment}  @Parameter(property = \"tsr.{name}\")\n  private {field} {name};\n"
        );
        getters +=
            &format!("\n{comment}  {property} get{}{}();\n", name[..1].to_uppercase(), &name[1..]);
    }
    bodies.push((GRADLE.into(), getters));
    let declarations = Regex::new(DECLARATIONS)?;
    let rewrite = |(file, body): (String, String)| {
        let text = fs::read_to_string(root.join(&file))?;
        anyhow::ensure!(declarations.is_match(&text), "{file} declares no setting");
        Ok((root.join(file), declarations.replace(&text, NoExpand(&body)).into_owned()))
    };
    bodies.into_iter().map(rewrite).collect()
}

/// As google-java-format would wrap it.
fn javadoc(help: &str) -> String {
    let one_line = format!("  /** {help} */");
    if one_line.len() <= WIDTH {
        return one_line + "\n";
    }
    let options = textwrap::Options::new(WIDTH).initial_indent("   * ").subsequent_indent("   * ");
    format!(
        "  /**\n{}\n   */\n",
        textwrap::fill(help, options.word_splitter(textwrap::WordSplitter::NoHyphenation))
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_plugins_declare_the_listed_settings() {
        for (path, text) in sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")).unwrap() {
            assert_eq!(fs::read_to_string(path).unwrap(), text, "run `cargo xtask settings`");
        }
    }
}
