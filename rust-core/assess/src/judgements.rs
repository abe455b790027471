//! Weights from pairwise judgements, by Saaty's analytic hierarchy process.
//!
//! People can say how much more one thing matters than another, but rarely six weights that sum
//! to 1. Only things of one group are compared, so seven judgements are enough.

use std::collections::BTreeMap;

use crate::Weights;

const TOP: [&str; 3] = ["dimension", "coverage", "time"];
const DIMENSION: [&str; 2] = ["size", "tests"];
const COVERAGE: [&str; 3] = ["branch", "total", "mutation"];
const GROUPS: [&[&str]; 3] = [&TOP, &DIMENSION, &COVERAGE];

/// Saaty's mean consistency index of random judgements over three things.
const RANDOM_INDEX: f64 = 0.58;
const CONSISTENT_UP_TO: f64 = 0.1;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum JudgementError {
    #[error("line {line}: `{text}` is no judgement; write one a line, such as `time:coverage = 3`")]
    Syntax { line: usize, text: String },
    #[error(
        "line {line}: `{pair}` cannot be compared; take two of dimension, coverage and time, \
         or size and tests, or two of branch, total and mutation"
    )]
    Pair { line: usize, pair: String },
    #[error("line {line}: `{text}` is off the scale; use 1 (equal) to 9, or 1/2 to 1/9 for less")]
    Scale { line: usize, text: String },
    #[error("line {line}: {pair} is judged a second time; keep one of the two lines")]
    Repeated { line: usize, pair: String },
    #[error("no judgement of {}; add a line for each, such as `{} = 3`", .0.join(", "), .0[0])]
    Missing(Vec<String>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Judged {
    pub weights: Weights,
    /// The groups whose judgements contradict each other, with their consistency ratios.
    pub inconsistent: Vec<(String, f64)>,
}

/// How many times as much the first matters as the second, in both directions.
type Ratios = BTreeMap<(&'static str, &'static str), f64>;

/// Reads lines such as `time:coverage = 3`. A `#` starts a comment.
pub fn judge(text: &str) -> Result<Judged, JudgementError> {
    let ratios = parse(text)?;
    let missing: Vec<String> = GROUPS
        .iter()
        .flat_map(|group| group.iter().flat_map(|&a| group.iter().map(move |&b| (a, b))))
        .filter(|pair| pair.0 > pair.1 && !ratios.contains_key(pair))
        .map(|(a, b)| format!("{a}:{b}"))
        .collect();
    if !missing.is_empty() {
        return Err(JudgementError::Missing(missing));
    }
    let ([dimension, coverage, time], top_ratio) = priorities(TOP, &ratios);
    let ([size, tests], _) = priorities(DIMENSION, &ratios);
    let ([branch, total, mutation], coverage_ratio) = priorities(COVERAGE, &ratios);
    Ok(Judged {
        weights: Weights([
            dimension * size,
            dimension * tests,
            coverage * branch,
            coverage * total,
            coverage * mutation,
            time,
        ]),
        inconsistent: [(TOP, top_ratio), (COVERAGE, coverage_ratio)]
            .into_iter()
            .filter(|&(_, ratio)| ratio > CONSISTENT_UP_TO)
            .map(|([a, b, c], ratio)| (format!("{a}, {b} and {c}"), ratio))
            .collect(),
    })
}

fn parse(text: &str) -> Result<Ratios, JudgementError> {
    let mut ratios = Ratios::new();
    for (line, text) in (1..).zip(text.lines()) {
        let text = text.split('#').next().unwrap_or_default().trim();
        let separator = |c: char| c.is_whitespace() || c == ':' || c == '=';
        let words: Vec<&str> = text.split(separator).filter(|word| !word.is_empty()).collect();
        let (a, b, times) = match words[..] {
            [] => continue,
            [a, b, times] => (a, b, times),
            _ => return Err(JudgementError::Syntax { line, text: text.into() }),
        };
        let pair = format!("{a}:{b}");
        let Some((a, b)) = comparable(a, b) else {
            return Err(JudgementError::Pair { line, pair });
        };
        let times = on_scale(times).ok_or(JudgementError::Scale { line, text: times.into() })?;
        if ratios.insert((a, b), times).is_some() {
            return Err(JudgementError::Repeated { line, pair });
        }
        ratios.insert((b, a), 1.0 / times);
    }
    Ok(ratios)
}

fn comparable(a: &str, b: &str) -> Option<(&'static str, &'static str)> {
    GROUPS.iter().find_map(|group| {
        let find = |name| group.iter().copied().find(|known| known.eq_ignore_ascii_case(name));
        find(a).zip(find(b)).filter(|(a, b)| a != b)
    })
}

fn on_scale(text: &str) -> Option<f64> {
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    let times = above.parse::<f64>().ok()? / below.parse::<f64>().ok()?;
    // 0.11 is how 1/9 is written as a decimal.
    (0.11..=9.0).contains(&times).then_some(times)
}

/// The row means of the column-normalised matrix, and its consistency ratio.
fn priorities<const N: usize>(group: [&'static str; N], ratios: &Ratios) -> ([f64; N], f64) {
    let matrix = group.map(|a| group.map(|b| if a == b { 1.0 } else { ratios[&(a, b)] }));
    let sums: [f64; N] = std::array::from_fn(|column| matrix.iter().map(|row| row[column]).sum());
    let count = N as f64;
    let weights =
        matrix.map(|row| row.iter().zip(sums).map(|(x, sum)| x / sum).sum::<f64>() / count);
    let weighted = matrix.map(|row| row.iter().zip(weights).map(|(x, w)| x * w).sum::<f64>());
    let eigenvalue = weighted.iter().zip(weights).map(|(x, w)| x / w).sum::<f64>() / count;
    (weights, (eigenvalue - count) / (count - 1.0) / RANDOM_INDEX)
}
