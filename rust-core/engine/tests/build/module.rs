//! A module in a temporary folder, whose scans and traces a test spells out.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tempfile::TempDir;
use tsr_engine::selection::SelectionFile;
use tsr_engine::suite::{self, SuiteFile};

/// Each class has four probes, and the last is in its static initialiser.
pub const INITIALISER: u32 = 3;
/// The slots after those of the probes: of the context `1`, and of a method of `p.Cart` that is too large.
pub const CONTEXT: u32 = 32;
pub const UNMIRRORED: u32 = 33;
pub const VERSION_1: &str = include_str!("selection-1.json");
const MAIN: [&str; 5] = ["p.Cart", "p.Price", "p.Config", "p.Base", "p.Rates"];
const TESTS: [&str; 3] = ["p.CartTest", "p.PriceTest", "p.SlowTest"];

pub struct Module {
    dir: TempDir,
    pub execution: Value,
    pub said: String,
    /// For the summary of the build.
    pub outcomes: Vec<String>,
}

/// A test run that the engine asked for.
pub struct Asked {
    pub number: usize,
    pub dropped: BTreeSet<String>,
}

/// A class file without members. Its `access` bears on its fingerprint, and its `padding` does not.
fn class_file(name: &str, access: u8, padding: &str) -> Vec<u8> {
    let text = |text: &str| [&[1, 0, text.len() as u8], text.as_bytes()].concat();
    let pool = [
        text(&name.replace('.', "/")),
        vec![7, 0, 1],
        text("java/lang/Object"),
        vec![7, 0, 3],
        text(padding),
    ];
    let start = [0xCA, 0xFE, 0xBA, 0xBE, 0, 0, 0, 52, 0, 6];
    [&start[..], &pool.concat(), &[0, access, 0, 2, 0, 4], &[0; 8]].concat()
}

/// The slots of these probes.
pub fn hits(hits: &[(&str, &[u32])]) -> Value {
    let first =
        |name: &str| MAIN.iter().chain(&TESTS).position(|class| *class == name).unwrap() as u32 * 4;
    hits.iter()
        .flat_map(|(class, probes)| probes.iter().map(|probe| first(class) + probe))
        .collect()
}

pub fn test(id: &str, millis: f64, probes: &[(&str, &[u32])]) -> Value {
    json!({"event": "test", "id": id, "outcome": "passed", "nanos": millis * 1e6, "slots": hits(probes)})
}

pub fn setup(class: &str, millis: f64, probes: &[(&str, &[u32])]) -> Value {
    json!({"event": "class", "name": class, "nanos": millis * 1e6, "slots": hits(probes)})
}

pub fn with(mut event: Value, field: &str, value: impl Into<Value>) -> Value {
    event[field] = value.into();
    event
}

/// Two quick tests cover all that the two slow ones do.
pub fn usual() -> Vec<Value> {
    vec![
        setup("p.CartTest", 0.0, &[("p.Config", &[0])]),
        test("p.CartTest#adds", 1.0, &[("p.Cart", &[0, 1])]),
        test("p.CartTest#addsMany", 900.0, &[("p.Cart", &[0])]),
        test("p.PriceTest#rounds", 1.0, &[("p.Price", &[0, 1])]),
        test("p.SlowTest#roundsAll", 3000.0, &[("p.Price", &[1])]),
    ]
}

impl Module {
    pub fn new() -> Module {
        let dir = TempDir::new().unwrap();
        let root = dir.path();
        fs::create_dir(root.join("tests")).unwrap();
        fs::write(root.join("tests/ATest.class"), "").unwrap();
        let execution = json!({
            "module": "shop", "name": "default-test", "isDefault": true, "java": 17, "commandLine": {},
            "block": {"minSaving": "0"},
            "rootDir": root, "moduleDir": root, "buildDir": root.join("target"),
            "classPath": [
                {"path": root.join("tests"), "role": "test"},
                {"path": root.join("main"), "role": "main"},
                {"path": "lib.jar", "role": "dependency", "id": "g:lib", "version": "1"},
            ],
        });
        let module = Module { dir, execution, said: String::new(), outcomes: Vec::new() };
        MAIN.iter().for_each(|class| module.write_class(class, 0x20, ""));
        module.write_resource("app.yml", "pin: 1");
        module
    }

    pub fn reduced() -> Module {
        let mut module = Module::new();
        module.goal("reduce", |_| usual()).unwrap();
        module
    }

    /// With this text as its selection.
    pub fn selected(text: &str) -> Module {
        let module = Module::new();
        fs::create_dir_all(module.path("")).unwrap();
        fs::write(module.path("selection.json"), text).unwrap();
        module
    }

    pub fn set(&mut self, setting: &str, value: &str) {
        self.execution["commandLine"][format!("tsr.{setting}")] = value.into();
    }

    pub fn change(&self, class: &str) {
        self.write_class(class, 0x21, "");
    }

    /// Gives a class other bytes, and so another id of JaCoCo's, but the same meaning.
    pub fn recompile(&self, class: &str) {
        self.write_class(class, 0x20, "again");
    }

    pub fn write_resource(&self, name: &str, content: impl AsRef<[u8]>) {
        tsr_base::files::write(&self.dir.path().join("main").join(name), content.as_ref()).unwrap();
    }

    fn write_class(&self, name: &str, access: u8, padding: &str) {
        let path = format!("{}.class", name.replace('.', "/"));
        self.write_resource(&path, class_file(name, access, padding));
    }

    /// JaCoCo's id. The test classes have no files.
    fn id(&self, class: &str) -> u64 {
        let path = self.dir.path().join("main").join(class.replace('.', "/"));
        let bytes = fs::read(path.with_extension("class")).unwrap_or(class_file(class, 0x20, ""));
        tsr_bytecode::digest(&[&bytes]).remove(0).unwrap().jacoco_id
    }

    fn scanned(&self, name: &str) -> Value {
        let probe = |probe: u32| json!({"method": probe / INITIALISER, "lines": [10 + probe]});
        json!({
            "name": name, "id": format!("{:016x}", self.id(name)),
            "methods": ["run()V", "<clinit>()V"], "probes": Vec::from_iter((0..4).map(probe)),
        })
    }

    /// Writes a trace, and returns its time. A `null` event stands for a JVM that dies there.
    fn trace(&self, options: &Value, events: Vec<Value>) -> f64 {
        let nanos = events.iter().filter_map(|event| event["nanos"].as_f64()).sum::<f64>();
        let Some(folder) = options["trace"]["folder"].as_str() else { return nanos / 1e6 };
        let slot = |kind: &str, class: &str, member: String| json!({"event": "slot", "kind": kind, "name": class.replace('.', "/"), "member": member});
        let probes = MAIN.iter().chain(&TESTS).flat_map(|class| {
            (0..4).map(|probe| slot("probe", class, format!("{:x} 4 {probe}", self.id(class))))
        });
        let lines = [json!({"event": "start", "format": 3})]
            .into_iter()
            .chain(probes)
            .chain([
                slot("context", "1", String::new()),
                slot("unmirrored", "p.Cart", String::new()),
            ])
            .chain(events)
            .chain([json!({"event": "end"})]);
        let text: String =
            lines.take_while(|line| !line.is_null()).map(|line| line.to_string() + "\n").collect();
        tsr_base::files::write(&Path::new(folder).join("1.jsonl"), text).unwrap();
        nanos / 1e6
    }

    /// Pursues a goal, and returns how many runs it took. Dropped tests' events are left out.
    pub fn goal(
        &mut self,
        goal: &str,
        mut events: impl FnMut(&Asked) -> Vec<Value>,
    ) -> Result<usize, String> {
        self.said.clear();
        let mut reply = self.ask(json!({"request": "step", "goal": goal}))?;
        let mut number = 0;
        while reply["run"]["observed"] == true {
            let options = options(&reply);
            let asked = Asked { number, dropped: ids(&options["drop"]) };
            let ran = events(&asked)
                .into_iter()
                .filter(|event| !event["id"].as_str().is_some_and(|id| asked.dropped.contains(id)));
            let wall_millis = self.trace(&options, ran.collect());
            reply = self
                .ask(json!({"request": "step", "goal": goal, "answer": {"millis": wall_millis}}))?;
            number += 1;
        }
        Ok(number)
    }

    /// The tests that an ordinary build leaves out.
    pub fn dropped(&mut self) -> Vec<String> {
        self.said.clear();
        let reply = self.ask(json!({"request": "step", "goal": "test"})).unwrap();
        if reply["run"].is_null() {
            Vec::new()
        } else {
            ids(&options(&reply)["drop"]).into_iter().collect()
        }
    }

    #[track_caller]
    pub fn assert_said(&self, text: &str) {
        assert!(self.said.contains(text), "no `{text}` in:\n{}", self.said);
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.dir.path().join(".tsr").join(file)
    }

    pub fn selection(&self) -> SelectionFile {
        SelectionFile::read(&self.path("selection.json")).unwrap()
    }

    pub fn suite(&self) -> SuiteFile {
        suite::read(&self.path("cache/suite.json.gz")).unwrap()
    }

    pub fn ask(&mut self, request: Value) -> Result<Value, String> {
        let request = with(request, "execution", self.execution.clone());
        let reply: Value =
            serde_json::from_slice(&tsr_engine::request::execute(request.to_string().as_bytes())?)
                .unwrap();
        for message in reply["messages"].as_array().unwrap() {
            self.said += &format!("{}\n", message["text"].as_str().unwrap());
        }
        self.outcomes.extend(reply["outcome"].is_object().then(|| reply["outcome"].to_string()));
        if let Some(out) = reply["scan"]["out"].as_str() {
            let (tests, main) = (TESTS.map(|it| self.scanned(it)), MAIN.map(|it| self.scanned(it)));
            fs::write(out, json!([tests, main]).to_string()).unwrap();
            return self.ask(with(request, "answer", json!({})));
        }
        Ok(reply)
    }
}

fn options(reply: &Value) -> Value {
    serde_json::from_slice(&fs::read(reply["run"]["options"].as_str().unwrap()).unwrap()).unwrap()
}

fn ids(list: &Value) -> BTreeSet<String> {
    serde_json::from_value(list.clone()).unwrap_or_default()
}
