//! Tests on folders and jars that the JDK on the path made.

mod entries;
mod libraries;
mod project;
