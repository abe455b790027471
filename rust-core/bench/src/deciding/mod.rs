//! The engine's work around an `affected` run, each request in a process of its own.

mod class_file;
mod module;

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Error, Result};
use serde_json::{Value, json};

use crate::processes::Usage;
use module::Module;

/// Measures a module of `classes` classes, then one ten times that size.
pub fn measure(classes: usize) -> Result<()> {
    let mut small: Option<Vec<Usage>> = None;
    for classes in [classes, 10 * classes] {
        let folder = tempfile::tempdir()?;
        let module = Module { root: folder.path().into(), classes };
        println!("\naffected on {classes} classes and {} tests", module.tests());
        let usages = steps(&module)?;
        for (at, (step, usage)) in usages.iter().enumerate() {
            let times = small.as_ref().map(|small| usage.times(&small[at])).unwrap_or_default();
            println!("  {step:<42}{usage}{times}");
        }
        small = Some(usages.into_iter().map(|(_, usage)| usage).collect());
    }
    Ok(())
}

/// Answers the request in a file, and writes the reply beside it.
pub fn answer(request: &Path) -> Result<()> {
    let reply = tsr_engine::request::execute(&fs::read(request)?).map_err(Error::msg)?;
    Ok(fs::write(request.with_extension("reply"), reply)?)
}

fn steps(module: &Module) -> Result<Vec<(&'static str, Usage)>> {
    let path = module.root.join("request.json");
    let command = |answer: Value| -> Result<Command> {
        let request = json!({"request": "step", "goal": "test", "execution": module.execution(), "answer": answer});
        fs::write(&path, request.to_string())?;
        let mut command = Command::new(env::current_exe()?);
        command.arg("--answer").arg(&path);
        Ok(command)
    };
    let read = |path: &Path| -> Result<Value> { Ok(serde_json::from_slice(&fs::read(path)?)?) };
    let run_and_write = || {
        let reply = read(&path.with_extension("reply"))?;
        module.trace(&read(reply["run"]["options"].as_str().unwrap_or_default().as_ref())?)?;
        let usage = Usage::once(&mut command(json!({}))?)?;
        let reply = fs::read_to_string(path.with_extension("reply"))?;
        anyhow::ensure!(!reply.contains("learns nothing"), "the trace was refused: {reply}");
        Ok(usage)
    };
    let decide = || Usage::of(&mut command(Value::Null)?);

    module.write()?;
    Usage::once(&mut command(Value::Null)?)?;
    let mut steps = vec![
        ("writing, after all tests", run_and_write()?),
        ("deciding, with no change", decide()?),
    ];
    module.edit(1)?;
    steps.push(("deciding, one class changed", decide()?));
    fs::remove_file(module.root.join(".tsr/cache/classes.bin"))?;
    steps.push(("the same, with nothing but the ledger", Usage::once(&mut command(Value::Null)?)?));
    steps.push(("writing, after those tests", run_and_write()?));
    Ok(steps)
}
