//! A generated module, and the trace that its tests would leave.

use std::collections::{BTreeSet, HashMap};
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use super::class_file::{DESCRIPTOR, Method, class_file};

const METHODS: usize = 10;
const TESTS_IN_A_CLASS: usize = 25;
/// Each test enters about 100 methods: of the classes near its own, and of a core that all share.
const NEAR_CLASSES: usize = 40;
const CORE_CLASSES: usize = 20;

/// A fifth of its classes hold tests.
pub struct Module {
    pub root: PathBuf,
    pub classes: usize,
}

impl Module {
    pub fn tests(&self) -> usize {
        self.test_classes() * TESTS_IN_A_CLASS
    }

    pub fn execution(&self) -> Value {
        let entry = |folder, role| json!({"path": self.root.join(folder), "role": role});
        json!({
            "module": "bench", "name": "default-test", "isDefault": true, "block": {"mode": "affected"},
            "rootDir": self.root, "moduleDir": self.root, "buildDir": self.root.join("target"),
            "classPath": [entry("tests", "test"), entry("main", "main")],
        })
    }

    pub fn write(&self) -> Result<()> {
        (0..self.main_classes()).try_for_each(|class| self.write_main(class, 0))?;
        for class in 0..self.test_classes() {
            let calls = (main_name(class * 4), "m0".to_owned());
            let test = |at| Method {
                name: format!("checks{at}"),
                calls: calls.clone(),
                constant: "a case".into(),
            };
            self.save(
                "tests",
                &test_name(class),
                &(0..TESTS_IN_A_CLASS).map(test).collect::<Vec<_>>(),
            )?;
        }
        Ok(())
    }

    /// Changes one method of a class that is not in the core.
    pub fn edit(&self, version: usize) -> Result<()> {
        self.write_main(self.main_classes() / 2, version)
    }

    /// The trace of a run of the test classes that `options` leave.
    pub fn trace(&self, options: &Value) -> Result<()> {
        let names = |list: &str| -> BTreeSet<&str> {
            options[list].as_array().into_iter().flatten().filter_map(Value::as_str).collect()
        };
        let (whole, single) = (names("dropClasses"), names("drop"));
        let folder = Path::new(options["trace"]["folder"].as_str().unwrap_or_default());
        fs::create_dir_all(folder)?;
        let mut out = BufWriter::new(File::create(folder.join("1.jsonl"))?);
        let mut say = |event: Value| writeln!(out, "{event}");
        let mut numbers: HashMap<(String, String), usize> = HashMap::new();
        say(json!({"event": "start", "format": 3}))?;
        for class in 0..self.test_classes() {
            let owner = test_name(class).replace('/', ".");
            for test in (0..TESTS_IN_A_CLASS).filter(|_| !whole.contains(owner.as_str())) {
                let id = format!("{owner}#checks{test}");
                let left = single.contains(id.as_str());
                say(json!({"event": "found", "id": id, "owner": owner, "left": left}))?;
                if left {
                    continue;
                }
                let mut slots = Vec::new();
                for key in self.entered(class, test) {
                    let next = numbers.len();
                    let member = format!("{}{DESCRIPTOR}", key.1);
                    if !numbers.contains_key(&key) {
                        say(
                            json!({"event": "slot", "kind": "method", "name": key.0, "member": member}),
                        )?;
                    }
                    slots.push(*numbers.entry(key).or_insert(next));
                }
                say(json!({
                    "event": "test", "id": id, "owner": owner, "outcome": "passed", "nanos": 1e7, "slots": slots,
                }))?;
            }
        }
        say(json!({"event": "end"}))?;
        Ok(out.flush()?)
    }

    fn entered(&self, class: usize, test: usize) -> impl Iterator<Item = (String, String)> {
        let mut random = ChaCha8Rng::seed_from_u64((class * TESTS_IN_A_CLASS + test) as u64);
        let main = (0..100).map(move |nth| {
            let class = if nth < 30 {
                random.random_range(0..CORE_CLASSES)
            } else {
                class * 4 + random.random_range(0..NEAR_CLASSES)
            };
            (
                main_name(class % self.main_classes()),
                format!("m{}", random.random_range(0..METHODS)),
            )
        });
        main.chain([(test_name(class), format!("checks{test}"))])
    }

    fn write_main(&self, class: usize, version: usize) -> Result<()> {
        let method = |at: usize| Method {
            name: format!("m{at}"),
            calls: (main_name((class + at) % self.main_classes()), "m0".into()),
            constant: format!(
                "class {class}, method {at}, version {}",
                if at == 0 { version } else { 0 }
            ),
        };
        self.save("main", &main_name(class), &(0..METHODS).map(method).collect::<Vec<_>>())
    }

    fn save(&self, folder: &str, name: &str, methods: &[Method]) -> Result<()> {
        let path = self.root.join(folder).join(format!("{name}.class"));
        path.parent().map(fs::create_dir_all).transpose()?;
        Ok(fs::write(path, class_file(name, methods))?)
    }

    fn test_classes(&self) -> usize {
        self.classes / 5
    }

    fn main_classes(&self) -> usize {
        self.classes - self.test_classes()
    }
}

fn main_name(class: usize) -> String {
    format!("com/example/shop/part{}/Service{class}", class / 50)
}

fn test_name(class: usize) -> String {
    format!("{}Test", main_name(class * 4))
}
