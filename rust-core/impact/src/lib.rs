//! What a test depends on, and whether that changed. It reads no file and words no sentence.

pub mod decide;
mod defaults;
pub mod drivers;
pub mod forecast;
pub mod ids;
pub mod ignore;
pub mod input;
pub mod learn;
pub mod ledger;
pub mod marks;
pub mod portable;
pub mod program;
pub mod properties;
pub mod settings;
mod sharer;
mod sharing;
pub mod stamps;
mod starts;
pub mod ties;
pub mod together;
pub mod trace;
mod unmet;
