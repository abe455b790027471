//! A [`Row`] as a JSON list of numbers.

use std::fmt;

use serde::de::{self, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serializer};
use tsr_reduce::Row;

use super::limits;

pub fn serialize<S: Serializer>(row: &Row, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(row.iter())
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Row, D::Error> {
    deserializer.deserialize_seq(Members)
}

/// Takes `null` for an empty list, as the other optional fields do.
pub fn optional<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Row, D::Error> {
    #[derive(Deserialize)]
    struct List(#[serde(deserialize_with = "deserialize")] Row);

    Ok(Option::<List>::deserialize(deserializer)?.map(|list| list.0).unwrap_or_default())
}

struct Members;

impl<'de> Visitor<'de> for Members {
    type Value = Row;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a list of numbers")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Row, A::Error> {
        const LONG: usize = 1 << 20;
        let mut members = Vec::new();
        while let Some(Member(member)) = list.next_element()? {
            if members.len() == members.capacity() {
                // Repeats must not be able to fill the memory.
                if members.len() >= LONG {
                    members.sort_unstable();
                    members.dedup();
                }
                members.try_reserve(members.len().max(256)).map_err(de::Error::custom)?;
            }
            members.push(member);
        }
        Ok(members.into_iter().collect())
    }
}

struct Member(u32);

impl<'de> Deserialize<'de> for Member {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_u32(MemberVisitor)
    }
}

struct MemberVisitor;

impl Visitor<'_> for MemberVisitor {
    type Value = Member;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a whole number from 0, below the limit of 100,000,000")
    }

    #[inline]
    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Member, E> {
        if number < limits::REQUIREMENTS {
            Ok(Member(number as u32))
        } else {
            Err(E::invalid_value(Unexpected::Unsigned(number), &self))
        }
    }

    /// Numerical libraries write 4 as `4.0`.
    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Member, E> {
        if number >= 0.0 && number.fract() == 0.0 {
            self.visit_u64(number as u64)
        } else {
            Err(E::invalid_value(Unexpected::Float(number), &self))
        }
    }
}
