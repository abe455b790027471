//! The build's own JaCoCo: its agent, and the file that it writes.

use std::collections::HashMap;
use std::fs::File;
use std::io::BufReader;
use std::path::PathBuf;

use tsr_impact::trace::{Slot, Trace};
use tsr_jacoco::{Block, Blocks};

use crate::Execution;

/// The JaCoCo agent of a test JVM, if it writes a file.
pub struct Agent {
    pub file: PathBuf,
    pub appends: bool,
}

impl Agent {
    pub fn of(execution: &Execution) -> Option<Agent> {
        let agents = execution.jvm_arguments.iter().filter_map(|it| it.strip_prefix("-javaagent:"));
        let (_, options) =
            agents.map(|agent| agent.split_once('=').unwrap_or((agent, ""))).find(|(jar, _)| {
                jar.rsplit(['/', '\\']).next().is_some_and(|it| it.contains("jacoco"))
            })?;
        let option = |name: &str| {
            options.split(',').find_map(|option| option.strip_prefix(name)?.strip_prefix('='))
        };
        let file = option("destfile").unwrap_or("jacoco.exec");
        let folder = execution.working_dir.as_ref().unwrap_or(&execution.module_dir);
        option("output").is_none_or(|output| output == "file").then(|| Agent {
            file: folder.join(file.replace("${surefire.forkNumber}", "1")),
            appends: option("append") != Some("false"),
        })
    }

    /// Of what shutdown hooks covered, a trace keeps the part that came in time for the file.
    pub fn settle_probes_at_exit(&self, traces: &mut [Trace]) {
        if traces.iter().all(|trace| trace.probes_at_exit.is_empty()) {
            return;
        }
        let Ok(file) = File::open(&self.file) else { return };
        let mut written: HashMap<String, Vec<Vec<bool>>> = HashMap::new();
        for block in Blocks::new(BufReader::new(file)).map_while(Result::ok) {
            if let Block::Class { name, probes, .. } = block {
                written.entry(name).or_default().push(probes);
            }
        }
        let is_written = |class: &str, number: u32| {
            written
                .get(class)
                .into_iter()
                .flatten()
                .any(|it| it.get(number as usize) == Some(&true))
        };
        for trace in traces {
            for slot in std::mem::take(&mut trace.probes_at_exit) {
                if matches!(&trace[slot], Slot::Probe(class, number) if is_written(class, *number))
                {
                    trace.outside.push(slot);
                }
            }
        }
    }
}
