//! The lines of a trace, as docs/trace.md describes them.

use serde::Deserialize;
use tsr_impact::ties::Facts;
use tsr_impact::trace::{Reader, Slots};

pub const FORMAT: u32 = 1;

/// Every kind of event in one flat record, which parses without buffering.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Event {
    pub event: String,
    pub format: u32,
    pub message: String,
    pub kind: String,
    pub name: String,
    pub member: String,
    reader: String,
    pub id: String,
    pub owner: String,
    pub left: bool,
    pub outcome: String,
    pub invocations: u32,
    pub nanos: f64,
    pub slots: Slots,
    pub within: Vec<u32>,
    pub loaded: usize,
    pub unaddressable: bool,
    pub shares_instance: bool,
    pub tags: Vec<String>,
    orders: Vec<String>,
    needs: Vec<String>,
    tests: u32,
    priorities: u32,
    instances: u32,
    pub number: u32,
    pub failed: bool,
    pub unprobed: bool,
    pub members: String,
    pub by_framework: bool,
    pub state: String,
    pub crc: u32,
    pub size: u64,
    pub read: bool,
}

impl Event {
    pub fn reader(&self) -> Reader {
        match self.reader.as_str() {
            "" => Reader::Project,
            "spring" => Reader::Spring,
            _ => Reader::Library,
        }
    }

    pub fn ties(&self) -> Vec<String> {
        let Event { tests, priorities, instances, .. } = *self;
        let (orders, needs) = (self.orders.clone(), self.needs.clone());
        Facts { orders, needs, tests, priorities, instances }.ties(&self.id)
    }
}
