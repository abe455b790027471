//! Reads other tools' coverage.
