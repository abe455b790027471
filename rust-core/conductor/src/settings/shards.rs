//! Which node runs a test class: the one that a plan names, or else the one that its hash does.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use tsr_base::files;
use tsr_impact::ids;
use tsr_suite::suite::Shard;

use crate::Execution;

const VERSION: u32 = 1;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Plan {
    version: u32,
    shards: u32,
    /// Top-level classes, each with its shard's number, from 1.
    pub classes: BTreeMap<String, u32>,
}

impl Plan {
    pub fn new(shards: u32) -> Plan {
        Plan { version: VERSION, shards, classes: BTreeMap::new() }
    }

    /// An error is a problem with its remedy, which is to run `command`.
    pub fn read(path: &Path, shard: Shard, command: &str) -> Result<Plan, String> {
        let anew = format!("make one, and give it to every node: {command}");
        if !path.exists() {
            return Err(format!("there is no {}; {anew}", path.display()));
        }
        let text = files::read_text(path).map_err(|problem| problem.to_string())?;
        let plan: Plan = serde_json::from_str(&text)
            .map_err(|problem| format!("it is no plan ({problem}); {anew}"))?;
        if plan.version != VERSION {
            Err(format!("it has format {}, and this release reads {VERSION}; {anew}", plan.version))
        } else if plan.shards != shard.count {
            Err(format!("it is for {} shards, but tsr.shard is {shard}; {anew}", plan.shards))
        } else if let Some((class, _)) =
            plan.classes.iter().find(|(_, index)| !(1..=plan.shards).contains(index))
        {
            Err(format!("it gives {class} to a shard that doesn't exist; {anew}"))
        } else {
            Ok(plan)
        }
    }

    /// Adds the module's own top-level classes that it doesn't name, by their hashes. So the agent
    /// finds each nested class in the plan, under the class around it.
    pub fn complete(&mut self, execution: &Execution, shard: Shard) {
        for file in execution.test_class_files() {
            let class = file.with_extension("").to_string_lossy().replace(['/', '\\'], ".");
            let top_level = ids::top_level(&class);
            self.classes.entry(top_level.into()).or_insert_with(|| by_hash(top_level, shard));
        }
    }

    /// As the agent splits classes, which it must do without the engine.
    pub fn gives(&self, class: &str, shard: Shard) -> bool {
        let planned = self.classes.get(ids::top_level(class)).copied();
        planned.unwrap_or_else(|| by_hash(class, shard)) == shard.index
    }
}

fn by_hash(class: &str, shard: Shard) -> u32 {
    crc32fast::hash(class.as_bytes()) % shard.count + 1
}
