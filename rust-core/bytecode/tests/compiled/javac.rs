//! Compiles sources with the `javac` on the path.

use std::fs;
use std::process::Command;

use tsr_bytecode::{Class, Links, Method, MethodLinks};
use walkdir::WalkDir;

/// Stand-ins with the names of the frameworks' types, which is all that a class file holds of them.
const TYPES: [(&str, &str, &str); 7] = [
    ("org.junit", "Test", "@interface Test { long timeout() default 0; }"),
    ("org.junit", "Before", "@interface Before {}"),
    ("org.junit", "Rule", "@interface Rule {}"),
    ("org.junit.runner", "RunWith", "@interface RunWith { Class<?> value(); }"),
    ("org.junit.runners", "Suite", "class Suite {}"),
    ("org.junit.jupiter.params", "ParameterizedTest", "@interface ParameterizedTest {}"),
    ("org.testng.annotations", "Test", "@interface Test { String dataProvider() default \"\"; }"),
];
pub const RUNTIME: &str =
    "@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)";

/// The classes of one source, as a family.
pub struct Compiled {
    pub files: Vec<Vec<u8>>,
    pub classes: Vec<Class>,
    pub links: Vec<Links>,
}

/// Compiles each source as `p/A.java`. One run takes them all, each in a package whose name is
/// then overwritten in the bytes.
pub fn compile(release: u32, sources: &[String]) -> Vec<Compiled> {
    let folder = tempfile::tempdir().unwrap();
    let mut javac = Command::new("javac");
    javac.current_dir(&folder).args(["-J-XX:TieredStopAtLevel=1", "-g", "-d", "out", "--release"]);
    javac.arg(release.to_string());
    let mut add = |package: &str, name: &str, source: &str| {
        let path = folder.path().join(package).join(format!("{name}.java"));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, format!("package {package}; import java.util.*; {source}")).unwrap();
        javac.arg(path);
    };
    for (package, name, source) in TYPES {
        let retention = if source.starts_with('@') { RUNTIME } else { "" };
        add(package, name, &format!("{retention} public {source}"));
    }
    let package = |number: usize| format!("pkg{number:03}");
    sources.iter().enumerate().for_each(|(number, source)| add(&package(number), "A", source));
    let output = javac.output().expect("javac must be on the PATH");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let compiled = |package: String| {
        let found = WalkDir::new(folder.path().join("out").join(&package)).sort_by_file_name();
        let read = |file: walkdir::DirEntry| renamed(fs::read(file.path()).unwrap(), &package);
        let files: Vec<_> = found.min_depth(1).into_iter().map(Result::unwrap).map(read).collect();
        let family: Vec<_> = files.iter().map(Vec::as_slice).collect();
        Compiled {
            classes: tsr_bytecode::digest(&family).into_iter().map(Result::unwrap).collect(),
            links: tsr_bytecode::links(&family).into_iter().map(Result::unwrap).collect(),
            files,
        }
    };
    (0..sources.len()).map(package).map(compiled).collect()
}

fn renamed(mut bytes: Vec<u8>, package: &str) -> Vec<u8> {
    for at in 0..bytes.len() {
        if bytes[at..].starts_with(package.as_bytes()) {
            bytes[at..at + package.len()].copy_from_slice(b"sample");
        }
    }
    bytes
}

impl Compiled {
    pub fn get(&self, simple: &str) -> (&Class, &Links) {
        let name = format!("sample/{simple}");
        self.classes.iter().zip(&self.links).find(|(class, _)| class.name == name).unwrap()
    }

    pub fn methods(&self) -> impl Iterator<Item = (&Class, &Method, &MethodLinks)> {
        self.classes.iter().zip(&self.links).flat_map(|(class, links)| {
            class.methods.iter().zip(&links.methods).map(move |(m, links)| (class, m, links))
        })
    }
}
