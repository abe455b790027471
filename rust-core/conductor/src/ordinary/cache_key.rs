//! Keeps a build cache from passing one kind of run off as another.

use tsr_impact::input::hash_of;

use super::must_run_all;
use crate::settings::Mode;
use crate::{Execution, Job, Settings};

/// A text that is equal for two builds only if they leave the same tests of the same code out.
/// `None` means that the build's result must not be reused at all.
pub fn cache_key(execution: &Execution) -> Option<String> {
    const ALL: &str = "all";
    if crate::switched_off(execution).ok()? {
        return Some(ALL.into());
    }
    let Job { settings, layout, .. } = Job::of(execution).ok()?;
    let included = settings.include(execution);
    // The ledger sees inputs that the build tool does not.
    if included && (settings.mode == Mode::Record || settings.mode.learns() || settings.shadow) {
        return None;
    }
    let trims = included && settings.mode != Mode::Full && !must_run_all(execution, &settings);
    let tests = match std::fs::read(layout.selection()) {
        Ok(_) if trims && !settings.inputs.is_empty() => return None,
        Ok(selection) if trims => {
            let typed = ["keep", "ignore", "hermetic", "reportSkipped"]
                .map(|name| Settings::text(execution, name));
            let stored = hash_of([selection, std::fs::read(layout.records()).unwrap_or_default()]);
            format!("{:?} {} {typed:?} {stored:016x}", settings.mode, settings.guard)
        }
        _ => ALL.into(),
    };
    let plan = hash_of([format!("{:?}", settings.plan.classes)]);
    Some(settings.shard.map_or_else(|| tests.clone(), |shard| format!("{tests} {shard} {plan:x}")))
}
