//! Tests on ranks, which assume nothing about how the values are distributed.

use statrs::distribution::{ChiSquared, ContinuousCDF, Normal};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Test {
    pub statistic: f64,
    pub p: f64,
}

/// Without ties, Mann-Whitney's p is exact if a sample has at most this many values.
const EXACT_UP_TO: usize = 8;

struct Ranks {
    /// Per sample; equal values share the mean of their ranks.
    sums: Vec<f64>,
    count: f64,
    /// The factor by which ties shrink the variance: 1 without any.
    untied: f64,
}

impl Ranks {
    /// `None` if a sample is empty or all values are equal.
    fn of(samples: &[&[f64]]) -> Option<Ranks> {
        let mut pooled: Vec<(f64, usize)> = (samples.iter().enumerate())
            .flat_map(|(sample, values)| values.iter().map(move |&value| (value, sample)))
            .collect();
        pooled.sort_by(|a, b| a.0.total_cmp(&b.0));
        if samples.iter().any(|values| values.is_empty()) || pooled.first()?.0 == pooled.last()?.0 {
            return None;
        }
        let (mut sums, mut count, mut ties) = (vec![0.0; samples.len()], 0.0, 0.0);
        for equal in pooled.chunk_by(|a, b| a.0 == b.0) {
            let tied = equal.len() as f64;
            for &(_, sample) in equal {
                sums[sample] += count + (tied + 1.0) / 2.0;
            }
            count += tied;
            ties += tied.powi(3) - tied;
        }
        Some(Ranks { sums, count, untied: 1.0 - ties / (count.powi(3) - count) })
    }
}

/// Whether any of the samples differ. `None` if no test applies, as when all values are equal.
pub fn kruskal_wallis(samples: &[&[f64]]) -> Option<Test> {
    let Ranks { sums, count, untied } = Ranks::of(samples)?;
    let spread: f64 =
        sums.iter().zip(samples).map(|(sum, values)| sum * sum / values.len() as f64).sum();
    let statistic = (12.0 * spread / (count * (count + 1.0)) - 3.0 * (count + 1.0)) / untied;
    let p = ChiSquared::new(samples.len() as f64 - 1.0).ok()?.sf(statistic);
    Some(Test { statistic: statistic.max(0.0), p })
}

/// The two-sided test, with the U of `a`. `None` if no test applies.
pub fn mann_whitney(a: &[f64], b: &[f64]) -> Option<Test> {
    let Ranks { sums, count, untied } = Ranks::of(&[a, b])?;
    let pairs = (a.len() * b.len()) as f64;
    let statistic = sums[0] - (a.len() * (a.len() + 1)) as f64 / 2.0;
    let smaller = statistic.min(pairs - statistic);
    let tail = if untied == 1.0 && a.len().min(b.len()) <= EXACT_UP_TO {
        exact_tail(a.len().min(b.len()), a.len().max(b.len()), smaller as usize)
    } else {
        let deviation = (pairs * (count + 1.0) * untied / 12.0).sqrt();
        Normal::standard().cdf((smaller + 0.5 - pairs / 2.0) / deviation)
    };
    Some(Test { statistic, p: (2.0 * tail).min(1.0) })
}

/// P(U ≤ `u`). The coefficients of the Gaussian binomial count the orders that give each U.
fn exact_tail(few: usize, many: usize, u: usize) -> f64 {
    let mut shares = vec![0.0; u + 1];
    shares[0] = 1.0;
    for i in 1..=few {
        for k in (many + i..=u).rev() {
            shares[k] -= shares[k - many - i];
        }
        for k in i..=u {
            shares[k] += shares[k - i];
        }
        shares.iter_mut().for_each(|share| *share *= i as f64 / (many + i) as f64);
    }
    shares.iter().sum()
}

/// From −1 to 1: how much more often a value of `a` is above one of `b` than below it.
pub fn cliffs_delta(a: &[f64], b: &[f64]) -> f64 {
    let sign = |x: f64, y: f64| i64::from(x > y) - i64::from(x < y);
    let lead: i64 = a.iter().flat_map(|&x| b.iter().map(move |&y| sign(x, y))).sum();
    lead as f64 / (a.len() * b.len()) as f64
}
