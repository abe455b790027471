//! The engine's side of a build, driven through the requests that the bridge sends.
//!
//! These tests cover cases that real builds produce only by chance, such as flaky tests and noisy
//! times. `integration-tests` runs the same requests under real Maven and Gradle.

mod module;
mod recording;
mod selection;
mod verifying;
mod version_1;
