//! JSON with a line per test or class, so that a selection reviews well as a diff.

use indexmap::IndexMap;
use serde_json::value::RawValue;
use serde_json::{Result, Value, from_str};

const DEEPEST_BREAK: usize = 3;

/// Breaks lines in the outer containers of compact `json`. A list's items stay on one line each.
pub fn line_per_entry(json: &RawValue, depth: usize) -> Result<String> {
    let text = json.get();
    let field =
        |(key, value)| Ok(format!("{}: {}", Value::String(key), line_per_entry(value, depth + 1)?));
    let entries: Vec<String> = match text.as_bytes() {
        [_, _] => return Ok(text.into()),
        [b'[', ..] if depth < DEEPEST_BREAK => {
            from_str::<Vec<&RawValue>>(text)?.iter().map(ToString::to_string).collect()
        }
        [b'{', ..] if depth < DEEPEST_BREAK => {
            from_str::<IndexMap<_, _>>(text)?.into_iter().map(field).collect::<Result<_>>()?
        }
        _ => return Ok(text.into()),
    };
    let (open, close, line) =
        (&text[..1], &text[text.len() - 1..], format!("\n{}", "  ".repeat(depth)));
    Ok(format!("{open}{line}  {}{line}{close}", entries.join(&format!(",{line}  "))))
}
