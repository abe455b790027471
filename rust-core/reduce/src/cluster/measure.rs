//! The six ways to tell how far apart two tests are.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Measure {
    #[default]
    Cosine,
    Jaccard,
    Euclidean,
    Hamming,
    /// Equals Hamming, since a test's requirements are distinct and in program order, and a
    /// replacement costs as much as a deletion and an insertion. Only the preset cut differs.
    Levenshtein,
    /// The cosine of the tests' runs of one to four requirements.
    Kernel,
}

impl Measure {
    pub const ALL: [Measure; 6] = [
        Measure::Cosine,
        Measure::Jaccard,
        Measure::Euclidean,
        Measure::Hamming,
        Measure::Levenshtein,
        Measure::Kernel,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Measure::Cosine => "cosine",
            Measure::Jaccard => "jaccard",
            Measure::Euclidean => "euclidean",
            Measure::Hamming => "hamming",
            Measure::Levenshtein => "levenshtein",
            Measure::Kernel => "kernel",
        }
    }

    /// The percentage at which Coviello et al. cut.
    pub fn preset_cut(self) -> f64 {
        match self {
            Measure::Cosine | Measure::Jaccard => 75.0,
            Measure::Euclidean | Measure::Hamming => 87.5,
            Measure::Levenshtein => 95.0,
            Measure::Kernel => 94.3,
        }
    }

    /// No two rows of up to `longest` members are further apart than this.
    pub(super) fn farthest(self, longest: usize) -> f64 {
        let differing = 2.0 * longest.max(1) as f64;
        match self {
            Measure::Cosine | Measure::Jaccard | Measure::Kernel => 1.0,
            Measure::Euclidean => differing.sqrt(),
            Measure::Hamming | Measure::Levenshtein => differing,
        }
    }
}
