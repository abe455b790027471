//! Reduces a suite file.
