//! Whether the parts are the whole of one run.

use std::collections::BTreeSet;

use super::{MergeError, Part};
use crate::suite::{Code, Shard};

const MOST_NAMED: usize = 8;

/// `parts` is sorted by shard.
pub fn check_complete(parts: &[Part]) -> Result<(), MergeError> {
    let count = |part: &Part| part.suite.shard.map(|shard| shard.count);
    let described = |part: &Part| match part.suite.shard {
        Some(shard) => format!("shard {shard} ({})", part.name),
        None => format!("{} (a whole suite)", part.name),
    };
    if let Some(other) = parts.iter().find(|part| count(part) != count(&parts[0])) {
        let (first, second) = (described(&parts[0]), described(other));
        return Err(MergeError::OtherSplit { first, second });
    }
    let Some(count) = count(&parts[0]) else { return Ok(()) };
    for [a, b] in parts.array_windows() {
        if let Some(shard) = a.suite.shard.filter(|_| a.suite.shard == b.suite.shard) {
            let (first, second) = (a.name.clone(), b.name.clone());
            return Err(MergeError::RepeatedShard { shard: shard.to_string(), first, second });
        }
    }
    let present: BTreeSet<Shard> = parts.iter().filter_map(|part| part.suite.shard).collect();
    let absent = (1..=count).map(|index| Shard { index, count }).filter(|s| !present.contains(s));
    let absent = absent.map(|shard| shard.to_string());
    let missing = match (count as usize).saturating_sub(present.len()) {
        0 => return Ok(()),
        1 => format!("shard {} is", listed(absent, 1)),
        several => format!("shards {} are", listed(absent, several)),
    };
    let present = listed(parts.iter().map(|part| part.name.clone()), parts.len());
    Err(MergeError::MissingShards { missing, present })
}

fn listed(names: impl Iterator<Item = String>, count: usize) -> String {
    let named = names.take(MOST_NAMED).collect::<Vec<_>>().join(", ");
    if count > MOST_NAMED { format!("{named} and {} more", count - MOST_NAMED) } else { named }
}

pub fn check_same_code(parts: &[Part]) -> Result<(), MergeError> {
    let recordings =
        || parts.iter().filter_map(|part| Some((part, part.suite.recording.as_ref()?)));
    let written: BTreeSet<&str> =
        recordings().flat_map(|(_, run)| &run.written).map(String::as_str).collect();
    // What the tests of one shard wrote is no input of any.
    let difference = |a: &Code, b: &Code| a.difference(b, |path| written.contains(path));
    let codes: Vec<(&Part, &Code)> = recordings().map(|(part, run)| (part, &run.code)).collect();
    // The code that most parts agree on is the likeliest to be meant, so the others are named.
    let same = |a, b| difference(a, b).is_none();
    let most = |code| 2 * codes.iter().filter(|other| same(code, other.1)).count() > codes.len();
    let Some(&(first, usual)) = codes.iter().find(|own| most(own.1)).or(codes.first()) else {
        return Ok(());
    };
    for (part, code) in &codes {
        if let Some(difference) = difference(usual, code) {
            let (first, second) = (first.name.clone(), part.name.clone());
            return Err(MergeError::OtherCode { first, second, difference });
        }
    }
    Ok(())
}
