//! Every page of tsr. Each module takes plain data and words it; `html` draws the parts.

pub mod assessment;
mod details;
mod host;
mod html;
pub mod reduction;
mod tiles;

pub use host::Host;
pub use html::*;
pub use tiles::{interval, savings_and_losses};
