//! Reads a page of format 1.
//!
//! Its records lack inputs that tests are now known to have, so none lets a test be skipped. Their
//! outcomes and times stand. Of their hashes only those of code are kept, since the others were
//! fast hashes of values that may be secret.

use serde::Deserialize;
use serde::de::IntoDeserializer;
use serde::de::value::Error;
use tsr_impact::input::{Input, Kind, UNKNOWN};
use tsr_impact::ledger::{InputSet, Outcome, Page, Ran, Record, Roster};

#[derive(Deserialize)]
struct OldPage {
    /// The number of the kind, the name, the member and the hash.
    inputs: Vec<(u8, String, String, u64)>,
    sets: Vec<InputSet>,
    tests: Vec<Record<OldRan>>,
    rosters: Vec<Record<Roster>>,
    stand_ins: Vec<Record<()>>,
}

#[derive(Deserialize)]
struct OldRan {
    failed: bool,
    millis: f32,
    setup_millis: f32,
    invocations: u32,
    owner: Option<String>,
    group: Option<String>,
    tags: Vec<String>,
    unaddressable: bool,
    _ran_without_classmates: bool,
    needs_neighbours: bool,
}

pub fn decode(plain: &[u8]) -> Option<Page> {
    let OldPage { inputs, sets, tests, rosters, stand_ins } = postcard::from_bytes(plain).ok()?;
    let (inputs, tests) =
        (inputs.into_iter().map(input).collect(), tests.into_iter().map(test).collect());
    Some(Page { inputs, sets, tests, rosters, stand_ins, losses: Vec::new() })
}

fn input((number, name, member, hash): (u8, String, String, u64)) -> Input {
    let kind: Result<Kind, Error> = Kind::deserialize(number.into_deserializer());
    match kind {
        Ok(kind) if kind.is_code() => Input::new(kind, name, hash).with_member(member),
        _ => Input::new(Kind::Platform, "tsr's format", UNKNOWN),
    }
}

fn test(Record { name, sets, written, fact: old }: Record<OldRan>) -> Record<Ran> {
    let OldRan {
        millis,
        setup_millis,
        invocations,
        owner,
        group,
        tags,
        unaddressable,
        needs_neighbours,
        ..
    } = old;
    let outcome = if old.failed { Outcome::Failed } else { Outcome::Passed };
    let fact = Ran {
        outcome,
        millis,
        setup_millis,
        invocations,
        owner,
        group,
        tags,
        unaddressable,
        needs_neighbours,
        contexts: Vec::new(),
    };
    Record { name, sets, written, fact }
}
