//! Compares and scores strategies on recorded suites.
