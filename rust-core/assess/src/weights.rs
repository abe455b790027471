//! How much each criterion counts.

/// One weight per criterion, in the order of [`Criterion::ALL`](crate::Criterion::ALL).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weights(pub [f64; 6]);

/// The scenarios of Becho et al., rounded as they publish them. The first is the default.
pub const SCENARIOS: [(&str, Weights); 5] = [
    ("real-world", Weights([0.0095, 0.0473, 0.0245, 0.2132, 0.0569, 0.6486])),
    ("dimension", Weights([0.5727, 0.2455, 0.0303, 0.0303, 0.0303, 0.0909])),
    ("time", Weights([0.0455, 0.0455, 0.0303, 0.0303, 0.0303, 0.8182])),
    ("mutation", Weights([0.0455, 0.0455, 0.0744, 0.0744, 0.6694, 0.0909])),
    ("total", Weights([0.0455, 0.0455, 0.0744, 0.6694, 0.0744, 0.0909])),
];
