//! Chooses which tests to keep. Pure: it knows no file, JVM or build tool.

pub mod bits;
pub mod cluster;
mod cover;
mod names;
mod prioritize;
mod problem;
mod refill;
mod row;
mod selection;
mod stand_ins;
mod strategy;
mod suite;

pub use names::nearest_names;
pub use row::Row;
pub use selection::{Chooser, Error, Note, Reason, Selection, select};
pub use stand_ins::{stand_ins, stand_ins_of};
pub use strategy::{Cost, Strategy, StrategyError, millis_in};
pub use suite::{Figures, Suite, Test, percent_less};
