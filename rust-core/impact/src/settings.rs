//! The system properties that code can find without asking for their very names: in a walk over
//! all of them, or in a framework's copy. They go by the first word of their names.

use crate::input::{ENDING, HOLDING, Input, Kind};

/// A name without what frameworks let differ: `SHOP_MAXITEMS` sets `shop.max-items`.
pub fn relaxed(name: &str) -> String {
    name.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn first_word(name: &str) -> String {
    relaxed(name.split('.').next().unwrap_or(name))
}

/// How the names of the properties begin that an input can stand for.
pub fn beginning_of(input: &Input) -> Option<String> {
    match input.kind {
        Kind::Properties => Some(String::new()),
        Kind::Relaxed if ![ENDING, HOLDING].contains(&&*input.member) => {
            Some(first_word(&input.name))
        }
        _ => None,
    }
}

/// All those that a property has.
pub fn beginnings(property: &str) -> Vec<String> {
    let word = first_word(property);
    let ends = word.char_indices().map(|(at, _)| at).chain([word.len()]);
    ends.map(|end| word[..end].into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_property_is_found_by_a_walk_and_under_any_spelling() {
        let finds = |kind, name, property| {
            beginnings(property).contains(&beginning_of(&Input::new(kind, name, 0)).unwrap())
        };
        assert!(finds(Kind::Properties, "", "é.x"));
        assert!(finds(Kind::Relaxed, "my-shop.max-items", "myShop.maxItems"));
        assert!(finds(Kind::Relaxed, "log4j", "log4j2.level"));
        assert!(!finds(Kind::Relaxed, "spring.main", "shop.main"));
    }
}
