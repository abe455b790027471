//! How far a fault loss measured on a sample of the mutants may be from the loss on all of them.
//!
//! Wilson's interval stays useful when few or none are lost, where the usual ± collapses to 0.

/// The normal quantile for 95% confidence.
const Z: f64 = 1.959_963_984_540_054;

/// The 95% interval, in percent, around `lost` percent of `killed` mutants, where the share
/// `sampled` of all mutants was run. `None` if all were run, or none was killed.
pub fn loss_interval(lost: f64, killed: usize, sampled: f64) -> Option<(f64, f64)> {
    if killed == 0 || sampled >= 1.0 {
        return None;
    }
    // Drawing without replacement is worth this many independent draws.
    let draws = killed as f64 / (1.0 - sampled);
    let (share, pull) = (lost / 100.0, Z * Z / draws);
    let centre = share + pull / 2.0;
    let reach = (pull * (share * (1.0 - share) + pull / 4.0)).sqrt();
    let percent = |edge: f64| (100.0 * edge / (1.0 + pull)).clamp(0.0, 100.0);
    Some((percent(centre - reach), percent(centre + reach)))
}
