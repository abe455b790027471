//! Suggests what a mistyped name may have meant.

const MOST_SUGGESTIONS: usize = 3;
/// The share of letters that must be right for a name to be worth suggesting.
const LEAST_LIKENESS: f64 = 0.5;

/// Up to three of `candidates` that resemble or contain `typed`, the nearest first.
pub fn nearest_names<'a>(
    typed: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Vec<&'a str> {
    let typed = typed.trim().to_lowercase();
    let mut near: Vec<(f64, &str)> = candidates
        .into_iter()
        .filter_map(|name| Some((likeness(&typed, &name.to_lowercase())?, name)))
        .collect();
    near.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
    near.into_iter().take(MOST_SUGGESTIONS).map(|(_, name)| name).collect()
}

fn likeness(typed: &str, name: &str) -> Option<f64> {
    let letters_right = || strsim::normalized_damerau_levenshtein(typed, name);
    if typed.len() >= 3 && name.contains(typed) {
        // A method without its class is far by edits, yet plainly meant.
        return Some(0.75 + 0.25 * letters_right());
    }
    let comparable = typed.len() <= 2 * name.len();
    comparable.then(letters_right).filter(|&likeness| likeness >= LEAST_LIKENESS)
}
