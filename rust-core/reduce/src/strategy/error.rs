//! What can be wrong with a typed strategy, and what to type instead.

use crate::nearest_names;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StrategyError {
    #[error("the strategy has no name; use {}", either(.known))]
    NoName { known: Vec<&'static str> },
    #[error("unknown strategy `{name}`; {}", advice(.name, .known))]
    UnknownName { name: String, known: Vec<&'static str> },
    #[error("a strategy's settings follow colons; write `{meant}` for `{typed}`")]
    WrongSeparator { typed: String, meant: String },
    #[error("`{part}` is not a setting; write {name}:key=value, where key is {}", either(.known))]
    NotASetting { name: String, part: String, known: Vec<&'static str> },
    #[error("{name} has no setting `{key}`; {}", advice(.key, .known))]
    UnknownKey { name: String, key: String, known: Vec<&'static str> },
    #[error("the strategy sets `{key}` twice; keep one")]
    RepeatedKey { key: String },
    #[error("`{value}` is not a value of {key}; {}", advice(.value, .known))]
    UnknownValue { key: &'static str, value: String, known: Vec<&'static str> },
    #[error("`{value}` is not a value of {key}; use {expected}")]
    BadValue { key: &'static str, value: String, expected: &'static str },
    #[error("`loss` has no effect with that cut; write cut=loss, or leave `loss` out")]
    LossWithOtherCut,
}

fn advice(typed: &str, known: &[&str]) -> String {
    match nearest_names(typed, known.iter().copied()).as_slice() {
        [] => format!("use {}", either(known)),
        near => format!("did you mean {}? Use {}", either(near), either(known)),
    }
}

fn either(words: &[&str]) -> String {
    match words {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => words.concat(),
    }
}
