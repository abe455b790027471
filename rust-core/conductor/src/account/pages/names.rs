//! What the pages of an ordinary build call each other, and a test.

pub const RUN: &str = "run.html";
pub const COSTS: &str = "costs.html";

/// An id without its package.
pub fn short(id: &str) -> &str {
    let class = id.split('#').next().unwrap_or(id);
    &id[class.rfind('.').map_or(0, |dot| dot + 1)..]
}
