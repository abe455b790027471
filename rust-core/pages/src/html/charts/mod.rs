//! Charts as inline SVG.
//!
//! Marks and labels are placed in percentages, so a chart fits any width while its text keeps its
//! size, and no script has to draw anything.

mod boxes;
mod curve;
mod dendrogram;
mod heat;
mod plot;
mod radar;
mod scatter;

pub use boxes::box_plots;
pub use curve::curve;
pub use dendrogram::dendrogram;
pub use heat::heat_map;
pub use radar::radar;
pub use scatter::scatter;
