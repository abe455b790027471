//! A folder in which the JDK on the path compiles and packs.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use tempfile::TempDir;
use tsr_classpath::{ClassPath, PathEntry};

pub static JAVA_HOME: LazyLock<PathBuf> = LazyLock::new(|| {
    let settings = run(Command::new("java").args(["-XshowSettings:properties", "-version"]));
    settings.lines().find_map(|line| line.trim().strip_prefix("java.home = ")).unwrap().into()
});

pub fn run(command: &mut Command) -> String {
    let output = command.output().expect("a JDK must be on the PATH");
    let messages = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(output.status.success(), "{messages}");
    messages
}

pub struct Project(pub TempDir);

impl Project {
    pub fn new() -> Self {
        Project(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn javac(&self, file: &str, source: &str, options: &[&str]) {
        self.write(file, source);
        let mut javac = Command::new("javac");
        run(javac.current_dir(&self.0).arg("-J-XX:TieredStopAtLevel=1").args(options).arg(file));
    }

    /// Compiles classes of package `p`, against the folder `lib`.
    pub fn compile(&self, folder: &str, source: &str) {
        self.javac("Source.java", &format!("package p; {source}"), &["-cp", "lib", "-d", folder]);
    }

    pub fn jar(&self, name: &str, files: &[(&str, &[u8])]) {
        let mut jar = rawzip::ZipArchiveWriter::new(fs::File::create(self.path(name)).unwrap());
        for (name, bytes) in files {
            let (mut file, config) = jar.new_file(*name).start().unwrap();
            let mut writer = config.wrap(&mut file);
            writer.write_all(bytes).unwrap();
            let (_, descriptor) = writer.finish().unwrap();
            file.finish(descriptor).unwrap();
        }
        jar.finish().unwrap();
    }

    pub fn pack(&self, folder: &str) {
        let jar = format!("{folder}.jar");
        run(Command::new("jar").current_dir(&self.0).args(["cf", &jar, "-C", folder, "."]));
    }

    /// A name that starts with `+` is an own entry.
    pub fn entries(&self, names: &str) -> Vec<PathEntry> {
        let entry = |name: &str| {
            let id = name.trim_start_matches('+');
            PathEntry { path: self.path(id), own: id != name, test: id == "test", id: id.into() }
        };
        names.split(' ').map(entry).collect()
    }

    pub fn read(&self, names: &str) -> ClassPath {
        ClassPath::read(&self.entries(names), Some(&JAVA_HOME), None).unwrap()
    }

    pub fn hash_of_last(&self, names: &str) -> u64 {
        self.read(names).jars().last().unwrap().1
    }
}
