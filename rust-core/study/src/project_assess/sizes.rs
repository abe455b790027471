//! The project's size, and the source size of each test.
//!
//! A method's extent comes from the line numbers in its class file, so no language is parsed.

use std::collections::{BTreeSet, HashMap};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use tsr_base::files::read_lossy;
use tsr_base::folders::files_in;
use tsr_conductor::{Execution, Role, Scan};
use tsr_impact::ids;
use tsr_suite::suite::{CoveredClass, ProjectSize, SuiteFile};

const LANGUAGES: [&str; 4] = ["java", "kt", "groovy", "scala"];

/// Classes whose source is not found count no bytes.
pub fn measure(file: &mut SuiteFile, scan: &Scan, execution: &Execution) {
    let of_role =
        |wanted| scan.classes().filter(move |(role, _)| *role == wanted).map(|(_, class)| class);
    let main_classes: BTreeSet<&str> =
        of_role(Role::Main).map(|class| ids::top_level(&class.name)).collect();
    let compiled: HashMap<&str, &CoveredClass> =
        of_role(Role::Test).map(|class| (class.name.as_str(), class)).collect();
    let test_sources = sources(&execution.test_source_dirs);

    let test_classes: BTreeSet<&str> =
        file.tests.iter().map(|test| ids::top_level(&test.id)).collect();
    let mut size = ProjectSize {
        lines_of_code: sources(&execution.source_dirs)
            .iter()
            .map(|path| lines_of_code(&read_lossy(path)))
            .sum(),
        classes: main_classes.iter().filter(|name| !name.ends_with("package-info")).count() as u64,
        test_classes: test_classes.len() as u64,
        ..ProjectSize::default()
    };
    for tests in file.tests.chunk_by_mut(|a, b| ids::class_of(&a.id) == ids::class_of(&b.id)) {
        let Some(class) = compiled.get(ids::class_of(&tests[0].id)) else { continue };
        let Some(source) = source_of(class, &test_sources).map(|path| read_lossy(path)) else {
            continue;
        };
        size.test_source_bytes.insert(ids::top_level(&class.name).into(), source.len() as u64);
        let lines: Vec<&str> = source.split_inclusive('\n').collect();
        for test in tests {
            test.source_bytes =
                test.id.split_once('#').and_then(|(_, method)| method_bytes(class, method, &lines));
        }
    }
    file.project = Some(size);
}

fn sources(folders: &[PathBuf]) -> BTreeSet<PathBuf> {
    let is_source =
        |path: &PathBuf| LANGUAGES.iter().any(|it| path.extension() == Some(OsStr::new(it)));
    folders.iter().flat_map(|folder| files_in(folder)).filter(is_source).collect()
}

/// Kotlin's folders need not follow its packages, so the file's name alone may have to do.
fn source_of<'a>(class: &CoveredClass, sources: &'a BTreeSet<PathBuf>) -> Option<&'a PathBuf> {
    let name = class.source.as_ref()?;
    let in_package = Path::new(&class.name.replace('.', "/")).with_file_name(name);
    let ending_in = |end: &Path| sources.iter().find(|path| path.ends_with(end));
    ending_in(&in_package).or_else(|| ending_in(name.as_ref()))
}

/// Lines that are neither blank nor the start or the continuation of a comment.
fn lines_of_code(source: &str) -> u64 {
    let is_comment =
        |line: &str| line == "*" || ["//", "/*", "* ", "*/"].iter().any(|it| line.starts_with(it));
    source.lines().map(str::trim).filter(|line| !line.is_empty() && !is_comment(line)).count()
        as u64
}

/// From a method's annotations to its last line of code, for all its overloads. `None` if it is
/// inherited, since dropping the test then frees no source.
fn method_bytes(class: &CoveredClass, name: &str, lines: &[&str]) -> Option<u64> {
    let is_named = |method: &String| method.rsplit_once('(').is_some_and(|(it, _)| it == name);
    let extent = |method: usize| {
        let probes = class.probes.iter().filter(move |probe| probe.method as usize == method);
        // Inlined code has line numbers past the end of the file.
        let numbers = probes.flat_map(|probe| &probe.lines).map(|&line| line as usize);
        let numbers = numbers.filter(|line| *line <= lines.len());
        let (first, last) = (numbers.clone().min()?, numbers.max()?);
        let declared = lines[..first].iter().rposition(|line| line.contains(name))?;
        let annotations =
            lines[..declared].iter().rev().take_while(|line| line.trim_start().starts_with('@'));
        Some(lines[declared - annotations.count()..last].concat().len() as u64)
    };
    let overloads = class.methods.iter().enumerate().filter(|(_, method)| is_named(method));
    overloads.filter_map(|(method, _)| extent(method)).reduce(|a, b| a + b)
}

#[cfg(test)]
mod tests {
    use super::*;
    use tsr_suite::suite::Probe;

    #[test]
    fn comments_and_blank_lines_are_no_code() {
        let source =
            "/**\r\n * Adds.\r\n *\r\n */\r\nclass A {\r\n\r\n  // why\r\n  int a; // what\r\n}";
        assert_eq!(lines_of_code(source), 3);
    }

    #[test]
    fn a_test_reaches_from_its_annotations_to_its_last_line() {
        let method =
            "  @Test\n  @Tag(\"a\")\n  void adds()\n      throws Exception {\n    check();\n  }\n";
        let source = format!("class ATest {{\n{method}  void other() {{}}\n}}\n");
        let probe =
            |method, lines: &[u32]| Probe { method, lines: lines.into(), ..Probe::default() };
        let class = CoveredClass {
            methods: vec!["other()V".into(), "adds()V".into()],
            probes: vec![probe(0, &[8]), probe(1, &[6]), probe(1, &[7, 900])],
            ..CoveredClass::default()
        };
        let lines: Vec<&str> = source.split_inclusive('\n').collect();
        assert_eq!(method_bytes(&class, "adds", &lines), Some(method.len() as u64));
        assert_eq!(method_bytes(&class, "inherited", &lines), None);
    }
}
