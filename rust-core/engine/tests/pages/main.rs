//! The pages in real Chromium. `CHROMIUM` names the program if it is not `chromium` on the path.

mod assessments;
mod browser;
mod builds;
#[allow(dead_code)]
#[path = "../build/module.rs"]
mod module;
mod reductions;
mod replays;
mod runs;
#[allow(dead_code)]
#[path = "../assess/support.rs"]
mod support;
