//! A [`Row`] as a JSON list of numbers.

use serde::{Deserialize, Deserializer, Serializer};
use tsr_reduce::Row;

pub fn serialize<S: Serializer>(row: &Row, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(row.iter())
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Row, D::Error> {
    Ok(Vec::<u32>::deserialize(deserializer)?.into_iter().collect())
}
