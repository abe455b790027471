//! The agent's options file.
//!
//! The test JVM gets `-javaagent:tsr-agent.jar=OPTIONS`, where `OPTIONS` is the path of a JSON
//! file that the engine writes. Every field is optional.
//!
//! | Field | Meaning |
//! |---|---|
//! | `drop` | ids of tests to leave out |
//! | `dropClasses` | top-level binary names of classes whose tests are left out, with the unaddressable ones that they run, where the framework allows |
//! | `only` | ids of the only tests to run |
//! | `shard` | `{"index":2,"count":4}`: run only the test classes whose name has CRC-32 mod `count` equal to `index` − 1 |
//! | `plan` | top-level classes, each with the `index` that runs it in place of that rule |
//! | `serial` | run tests one at a time, so that each probe can be traced to its test |
//! | `jacoco` | the JaCoCo agent jar to start for the trace's `covered` classes, if the JVM has none |
//! | `trace` | what to trace |
//!
//! `trace` goes with any of the agent's other options. It needs no JaCoCo. A recording is a trace
//! with `serial` and `jacoco`.
//!
//! | Field of `trace` | Meaning |
//! |---|---|
//! | `folder` | each JVM makes one `*.jsonl` file here as it starts |
//! | `classes` | internal names of the project's classes. Only these get probes, in any loader. Without any, the JDK is not observed either |
//! | `libraries` | the real paths of the jars whose methods are noted once for the JVM |
//! | `watched` | the classes of libraries whose static fields are compared between tests, as those of `classes` are |
//! | `served` | those of `classes` that are controllers, repositories or services, whose users are told apart |
//! | `covered` | the binary names of the classes whose JaCoCo probes become slots |
//! | `memos` | methods that keep a result for later callers, as `{"class":"p/A","method":"get(I)Lp/B;","stores":["put"],"perInstance":false}` |
//!
//! A call of a memo is a scope if the method's own code reached an instruction that names one of
//! `stores`, or if there are none. Of a map's `computeIfAbsent`, the function must have run. With `perInstance`, its object must also be shared.
//!
//! `dropClasses` and `plan` name top-level classes. A class belongs to the one whose name is its own,
//! or is followed in it by a `$`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Serialize;
use tsr_classpath::{Class, Memo};
use tsr_suite::suite::Shard;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct AgentOptions {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub drop: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub drop_classes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub only: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub plan: BTreeMap<String, u32>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub serial: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub jacoco: Option<PathBuf>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<Tracing>,
}

#[derive(Default, Serialize)]
pub struct Tracing {
    pub folder: PathBuf,
    pub classes: Vec<String>,
    pub memos: Vec<MemoSite>,
    pub covered: Vec<String>,
    pub libraries: Vec<PathBuf>,
    pub watched: Vec<String>,
    pub served: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct MemoSite {
    class: String,
    method: String,
    stores: Vec<String>,
    per_instance: bool,
}

impl MemoSite {
    pub fn of(class: &Class, memo: &Memo) -> MemoSite {
        MemoSite {
            class: class.name.clone(),
            method: memo.member.clone(),
            stores: memo.stores.clone(),
            per_instance: memo.per_instance,
        }
    }
}

impl AgentOptions {
    /// Whether it does so otherwise than for a shard.
    pub(crate) fn leaves_tests_out(&self) -> bool {
        !self.drop.is_empty() || !self.drop_classes.is_empty() || self.only.is_some()
    }
}
