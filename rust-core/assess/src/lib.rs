//! Scores, weights and statistics. Pure: no files.
