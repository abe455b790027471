//! A module in a temporary folder, whose scans and recordings a test spells out.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tempfile::TempDir;
use tsr_engine::selection::SelectionFile;
use tsr_engine::suite::{self, SuiteFile};

/// Each class has four probes, and the last is in its static initialiser.
pub const INITIALISER: u32 = 3;
pub const VERSION_1: &str = include_str!("selection-1.json");
const MAIN: [&str; 5] = ["p.Cart", "p.Price", "p.Config", "p.Base", "p.Rates"];
const TESTS: [&str; 3] = ["p.CartTest", "p.PriceTest", "p.SlowTest"];

pub struct Module {
    dir: TempDir,
    pub execution: Value,
    pub main: Vec<Value>,
    pub tests: Vec<Value>,
    pub resources: Value,
    pub said: String,
    /// For the summary of the build.
    pub outcomes: Vec<String>,
}

/// A test run that the engine asked for.
pub struct Asked {
    pub number: usize,
    pub dropped: BTreeSet<String>,
}

pub fn class(name: &str) -> Value {
    let probes: Vec<_> =
        (0..4).map(|probe| json!({"method": probe / INITIALISER, "lines": [10 + probe]})).collect();
    json!({
        "name": name, "fingerprint": "first", "hasCode": true,
        "annotations": if name.ends_with("Test") { json!({"org.junit.Test": "1"}) } else { json!({}) },
        "coverage": {"name": name, "id": name, "methods": ["run()V", "<clinit>()V"], "probes": probes},
    })
}

pub fn hits(hits: &[(&str, &[u32])]) -> Value {
    let number = |name: &str| MAIN.iter().chain(&TESTS).position(|class| *class == name).unwrap();
    hits.iter().map(|(class, probes)| json!([number(class), probes])).collect()
}

pub fn test(id: &str, millis: f64, probes: &[(&str, &[u32])]) -> Value {
    json!({"event": "test", "id": id, "outcome": "passed", "nanos": millis * 1e6, "hits": hits(probes)})
}

pub fn with(mut event: Value, field: &str, value: impl Into<Value>) -> Value {
    event[field] = value.into();
    event
}

/// Two quick tests cover all that the two slow ones do.
pub fn usual() -> Vec<Value> {
    vec![
        json!({"event": "setup", "class": "p.CartTest", "hits": hits(&[("p.Config", &[0])])}),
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
        let main = MAIN.into_iter().chain(["p.Unused"]).map(class).collect();
        let tests = TESTS.map(class).into();
        Module {
            dir,
            execution,
            main,
            tests,
            resources: json!({"app.yml": "1"}),
            said: String::new(),
            outcomes: Vec::new(),
        }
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

    pub fn class(&mut self, name: &str) -> &mut Value {
        self.main.iter_mut().chain(&mut self.tests).find(|class| class["name"] == name).unwrap()
    }

    pub fn change(&mut self, name: &str) {
        self.class(name)["fingerprint"] = "second".into();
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
            let wall_millis = record(&options, ran.collect());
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
            let entries = json!([{"classes": self.tests, "resources": {}}, {"classes": self.main, "resources": self.resources}]);
            fs::write(out, json!({"entries": entries}).to_string()).unwrap();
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

/// Writes a recording, and returns its time. A `null` event stands for a JVM that dies there.
fn record(options: &Value, events: Vec<Value>) -> f64 {
    let wall_millis = events.iter().filter_map(|event| event["nanos"].as_f64()).sum::<f64>() / 1e6;
    if let Some(folder) = options["trace"]["folder"].as_str() {
        trace(folder.as_ref(), &events);
    }
    let classes =
        MAIN.iter().chain(&TESTS).map(|name| json!({"event": "class", "name": name, "id": name}));
    let lines = [json!({"event": "start", "format": 1})]
        .into_iter()
        .chain(classes)
        .chain(events)
        .chain([json!({"event": "end"})]);
    let text: String =
        lines.take_while(|line| !line.is_null()).map(|line| line.to_string() + "\n").collect();
    if let Some(folder) = options["record"].as_str().map(Path::new) {
        fs::create_dir_all(folder).unwrap();
        fs::write(folder.join("1.jsonl"), text).unwrap();
    }
    wall_millis
}

/// There are no class files, so its tests have no inputs but the platform.
fn trace(folder: &Path, events: &[Value]) {
    let tests = events.iter().filter(|event| event["event"] == "test");
    let tests = tests.map(|it| json!({"event": "test", "id": it["id"], "outcome": it["outcome"], "nanos": it["nanos"]}));
    let lines = [json!({"event": "start", "format": 1})]
        .into_iter()
        .chain(tests)
        .chain([json!({"event": "end"})]);
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join("1.jsonl"), lines.map(|line| format!("{line}\n")).collect::<String>())
        .unwrap();
}
