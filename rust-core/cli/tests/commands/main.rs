//! Runs the `tsr` binary as a user does.

mod interface;
mod manual;
mod reduce;
mod suites;

use std::fs;
use std::process::Command;

use tempfile::TempDir;

/// `slow` covers nothing that the two others don't, but alone kills a mutant.
const SUITE: &str = r#"{"requirements": 4, "mutants": 2, "tests": [
{"id": "p.ATest#slow", "millis": 80, "covers": [1, 2], "kills": [0]},
{"id": "p.ATest#left", "millis": 10, "covers": [0, 1], "kills": [1]},
{"id": "p.BTest#right", "millis": 10, "covers": [2, 3]}]}"#;

/// A working folder that holds `suite.json`.
struct Folder(TempDir);

struct Run {
    code: Option<i32>,
    out: String,
    err: String,
}

impl Folder {
    fn new() -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        folder.write("suite.json", SUITE);
        folder
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tsr"));
        command.args(arguments.split_whitespace()).current_dir(&self.0);
        command
    }

    fn run(&self, arguments: &str) -> Run {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    #[track_caller]
    fn succeeds(&self, arguments: &str) -> String {
        let run = self.run(arguments);
        assert_eq!(run.code, Some(0), "{}", run.err);
        run.out
    }

    #[track_caller]
    fn assert_refuses(&self, arguments: &str, said: &str) {
        let run = self.run(arguments);
        assert_eq!((run.code, &*run.out), (Some(2), ""), "{}", run.err);
        assert!(run.err.contains(said), "{}", run.err);
    }
}
