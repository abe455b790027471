//! Descriptive statistics and correlation.

/// What a table row and a box plot show of a sample.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    pub min: f64,
    pub lower_quartile: f64,
    pub median: f64,
    pub upper_quartile: f64,
    pub max: f64,
    pub mean: f64,
    /// The sample standard deviation; 0 for a single value.
    pub deviation: f64,
}

impl Summary {
    /// `None` if there are no values.
    pub fn of(values: &[f64]) -> Option<Summary> {
        let mut sorted = values.to_vec();
        sorted.sort_by(f64::total_cmp);
        let last = sorted.len().checked_sub(1)?;
        let quantile = |share: f64| {
            let at = share * last as f64;
            let (below, above) = (sorted[at.floor() as usize], sorted[at.ceil() as usize]);
            below + (above - below) * at.fract()
        };
        Some(Summary {
            min: sorted[0],
            lower_quartile: quantile(0.25),
            median: quantile(0.5),
            upper_quartile: quantile(0.75),
            max: sorted[last],
            mean: mean(values),
            deviation: (co_moment(values, values) / last.max(1) as f64).sqrt(),
        })
    }
}

/// Pearson's r; `None` if either side never varies.
pub fn pearson(xs: &[f64], ys: &[f64]) -> Option<f64> {
    (varies(xs) && varies(ys)).then(|| {
        (co_moment(xs, ys) / (co_moment(xs, xs) * co_moment(ys, ys)).sqrt()).clamp(-1.0, 1.0)
    })
}

fn varies(values: &[f64]) -> bool {
    values.iter().any(|&value| value != values[0])
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn co_moment(xs: &[f64], ys: &[f64]) -> f64 {
    let (x_mean, y_mean) = (mean(xs), mean(ys));
    xs.iter().zip(ys).map(|(x, y)| (x - x_mean) * (y - y_mean)).sum()
}
