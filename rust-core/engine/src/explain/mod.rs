//! Says why a test is kept or dropped.
