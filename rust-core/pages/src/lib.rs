//! Every page of tsr. Each public module takes plain data, and words it as the parts that `html`
//! draws. Those parts are private, so no other crate can build a page.

pub mod assessment;
pub mod costs;
mod details;
mod host;
mod html;
pub mod reduction;
pub mod replay;
pub mod run;
mod tiles;

pub use host::Host;
pub use tiles::{interval, savings_and_losses};

/// The pages of an ordinary build link to each other by these names.
pub const RUN_FILE: &str = "run.html";
pub const COSTS_FILE: &str = "costs.html";

/// An id without its package.
fn short(id: &str) -> &str {
    let class = id.split('#').next().unwrap_or(id);
    &id[class.rfind('.').map_or(0, |dot| dot + 1)..]
}
