//! Shows in a terminal what a long request is doing, and for how long it has been at it.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use tsr_engine::reduce::Progress;

/// Shorter work shows nothing, so that it does not flicker.
const QUIET: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);

/// Runs `work`, which names each stage as it begins. Nothing is drawn unless standard error is a
/// terminal, and the line is gone when this returns.
pub fn showing<T>(work: impl FnOnce(Progress) -> T) -> T {
    let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}");
    let bar = &ProgressBar::hidden().with_style(style.expect("the template is valid"));
    let (working, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            if ended.recv_timeout(QUIET) == Err(RecvTimeoutError::Timeout) {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    bar.tick();
                }
                bar.finish_and_clear();
            }
        });
        // Dropping it ends the drawing, also if the work panics.
        let _working = working;
        work(&|stage| bar.set_message(stage.to_owned()))
    })
}
