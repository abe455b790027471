//! Numbers and lists as messages show them.

pub use crate::format::{count as number, duration};

const NAMES_SHOWN: usize = 3;

/// `1 test`, `1,193 tests`, `2 classes`.
pub fn counted(count: usize, noun: &str) -> String {
    let ending = match count {
        1 => "",
        _ if noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", number(count))
}

pub fn percent(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { 100.0 * part / whole } else { 0.0 }
}

/// The first few of `names`, and how many more there are.
pub fn some_of(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    at_most(NAMES_SHOWN, names)
}

pub fn at_most(most: usize, names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut names = names.into_iter();
    let shown: Vec<_> = names.by_ref().take(most).map(|name| name.as_ref().to_owned()).collect();
    match names.count() {
        0 => shown.join(", "),
        more => format!("{} and {} more", shown.join(", "), number(more)),
    }
}

/// As much of a file's text as a message has room for, and nothing that a terminal would obey.
pub fn shortened(text: &str) -> String {
    let mut shown = text.chars().map(|c| if c.is_control() { '\u{fffd}' } else { c });
    let start: String = shown.by_ref().take(300).collect();
    if shown.next().is_some() { start + "…" } else { start }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_and_lists_read_well() {
        assert_eq!(counted(1_002_003, "test"), "1,002,003 tests");
        assert_eq!(counted(1, "changed class"), "1 changed class");
        assert_eq!(counted(2, "changed class"), "2 changed classes");
        assert_eq!(some_of(["a", "b", "c", "d", "e"]), "a, b, c and 2 more");
    }
}
