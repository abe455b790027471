//! Chooses which tests to keep. Pure: it knows no file, JVM or build tool.

pub mod bits;
pub mod cluster;
mod columns;
mod cover;
mod hold;
mod names;
mod note;
mod prioritize;
mod problem;
mod reason;
mod refill;
mod row;
mod selection;
mod stand_ins;
mod strategy;
mod suite;

pub use names::nearest_names;
pub use note::Note;
pub use reason::Reason;
pub use row::Row;
pub use selection::{Error, Selection, select};
pub use stand_ins::{stand_ins, stand_ins_of};
pub use strategy::{Cost, Strategy, StrategyError};
pub use suite::{Figures, Suite, Test};
