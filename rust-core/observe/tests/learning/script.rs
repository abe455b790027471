//! Writes a trace as the agent would, and learns from it.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;
use std::time::SystemTime;

use serde_json::{Value, json};
use tsr_impact::input::{Input, Kind};
use tsr_impact::learn::{Ending, Run, learn};
use tsr_impact::ledger::{Ledger, Outcome, Page};
use tsr_impact::program::Program;
use tsr_impact::trace::Trace;
use tsr_observe::today::{PathEntry, Setting, Today};
use tsr_observe::trace::{self, Context, Start, events};

/// How many classes `C0`, `C1`… there are, each with a method `run`.
pub const PLAIN_CLASSES: usize = 6;
const SOURCE: &str = "package p; import java.util.*;
    class ATest { void a() {} void b() {} void c() {} }
    class Tax {
      static int rate;
      static Part spare;
      static final Map<String, Object> TABLES = new HashMap<>();
      static void set() { rate = 7; }
      static void travel() { TimeZone.setDefault(null); }
      static int get() { return rate; }
      static Object table(String key) { return TABLES.computeIfAbsent(key, Object::toString); }
      static Part part() { return spare; }
      static int count() { return TABLES.size(); }
      static long today() { return java.time.LocalDate.now().toEpochDay(); }
    }
    class Plugin { static { Tax.rate = 3; } static void run() {} }
    class Part { int size; int size() { return size; } }";

static CLASSES: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("learning");
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    let plain = (0..PLAIN_CLASSES).map(|it| format!("class C{it} {{ static void run() {{}} }}"));
    fs::write(folder.join("All.java"), SOURCE.to_owned() + &String::from_iter(plain)).unwrap();
    let mut javac = Command::new("javac");
    javac.current_dir(&folder).args(["-J-XX:TieredStopAtLevel=1", "-d", "classes", "All.java"]);
    assert!(javac.status().expect("javac must be on the PATH").success());
    folder.join("classes")
});

/// One JVM's trace. A slot is `kind name [member [reader]]`.
pub struct Script {
    lines: Vec<Value>,
    slots: Vec<String>,
}

impl Script {
    pub fn new() -> Script {
        Script {
            lines: vec![json!({"event": "start", "format": events::FORMAT})],
            slots: Vec::new(),
        }
    }

    pub fn scope(mut self, mut event: Value, slots: &[impl AsRef<str>]) -> Script {
        event["slots"] = slots.iter().map(|slot| self.number(slot.as_ref())).collect();
        self.line(event)
    }

    /// For a slot whose name has a space.
    pub fn slot(mut self, name: &str, event: Value) -> Script {
        self.slots.push(name.into());
        self.line(event)
    }

    pub fn line(mut self, event: Value) -> Script {
        self.lines.push(event);
        self
    }

    pub fn ending(self, name: &str, outcome: &str, slots: &[impl AsRef<str>]) -> Script {
        let id = format!("p.ATest#{name}");
        let event = json!({"event": "test", "id": id, "owner": "p.ATest", "outcome": outcome, "within": [0]});
        self.scope(event, slots)
    }

    pub fn test(self, name: &str, slots: &[impl AsRef<str>]) -> Script {
        self.ending(name, "passed", slots)
    }

    pub fn class(self, slots: &[&str]) -> Script {
        self.scope(json!({"event": "class", "number": 0, "name": "p.ATest"}), slots)
    }

    pub fn end(self) -> Script {
        self.class(&[]).line(json!({"event": "end"}))
    }

    pub fn text(&self) -> String {
        self.lines.iter().map(|line| line.to_string() + "\n").collect()
    }

    pub fn learnt(self) -> Page {
        learnt(&[self.end().text()], Ending::Passed)
    }

    fn number(&mut self, slot: &str) -> usize {
        self.slots.iter().position(|it| it == slot).unwrap_or_else(|| {
            let mut words = slot.split(' ').chain([""; 3]);
            let [kind, name, member, reader] = [(); 4].map(|()| words.next());
            self.lines.push(json!({"event": "slot", "kind": kind, "name": name, "member": member, "reader": reader}));
            self.slots.push(slot.into());
            self.slots.len() - 1
        })
    }
}

pub fn read<T>(
    texts: &[String],
    then: impl FnOnce(Vec<Result<Trace, trace::Error>>, &Program) -> T,
) -> T {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().to_path_buf();
    let setting = Setting {
        class_path: vec![PathEntry {
            path: CLASSES.clone(),
            own: true,
            test: false,
            id: String::new(),
        }],
        build_dir: root.join("target"),
        module_dir: root.clone(),
        working_dir: root.clone(),
        root_dir: root.clone(),
        java: 17,
        ..Setting::default()
    };
    let today = Today::read(setting, &root.join("classes.bin")).unwrap();
    for (number, text) in texts.iter().enumerate() {
        fs::write(root.join(format!("{number}.jsonl")), text).unwrap();
    }
    let (program, start) = (Program::new(&today), Start::of(&today));
    let context =
        Context { today: &today, program: &program, start: &start, started: SystemTime::now() };
    then(trace::read(&root, &context), &program)
}

pub fn learnt(texts: &[String], ending: Ending) -> Page {
    read(texts, |traces, program| {
        let run = Run {
            traces: &Vec::from_iter(traces.into_iter().map(Result::unwrap)),
            ending,
            fails_fast: false,
            lost_a_trace: false,
            planned: &[],
            excluded: Default::default(),
            changed: Default::default(),
            checked: Default::default(),
            search: Vec::new(),
            search_in: &|class| Input::new(Kind::Search, class, 1),
            now: 1,
            day: 1,
        };
        learn(&run, program, &Ledger::of(&[]))
    })
}

pub fn inputs<'a>(page: &'a Page, test: &str) -> impl Iterator<Item = &'a Input> {
    let id = format!("p.ATest#{test}");
    page.inputs_of(page.tests.iter().find(|it| it.name == id).expect("it has a record"))
}

/// Such as `Tax.get`.
pub fn methods(page: &Page, test: &str) -> BTreeSet<String> {
    let named = |it: &Input| format!("{}.{}", &it.name[2..], it.member.split('(').next().unwrap());
    inputs(page, test).filter(|it| it.kind == Kind::Method).map(named).collect()
}

pub fn outcomes(page: &Page) -> Vec<(&str, Outcome)> {
    page.tests.iter().map(|it| (&it.name["p.ATest#".len()..], it.fact.outcome)).collect()
}

pub fn run(class: usize) -> String {
    format!("method p/C{class} run()V")
}

pub fn set<const N: usize>(names: [&str; N]) -> BTreeSet<String> {
    names.map(String::from).into()
}
