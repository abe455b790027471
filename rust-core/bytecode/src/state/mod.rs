//! What a method's code does with state that may outlive a test.
//!
//! Whether a test changed such state is measured in the test JVM. The code tells what cannot be
//! measured there: who reads it, who merely adds to it or resets it, and which methods are memos.
//! Whatever isn't recognised here is a plain read.

mod jdk;
pub mod memos;
pub mod reach;
pub mod steps;
