//! The one decision that every mode starts from: which tests a change can have broken.

use tsr_impact::decide::{Reason, Terms, decide, fresh_since};
use tsr_impact::forecast::{Forecast, Judge};
use tsr_impact::input::{Input, Kind, UNMIRRORED};
use tsr_impact::together::Verdict;

use crate::learning::{View, is_own_code};
use crate::settings::Mode;
use crate::{Execution, Job, Settings};

/// `known` are tests that the ledger may not list.
pub fn forecast<'a>(job: &Job, view: &View<'a>, known: &[&'a str]) -> Forecast<'a> {
    let judge = UnderSettings { settings: &job.settings, execution: job.execution, view };
    Forecast::of(&view.ledger, view.program, &judge, known)
}

/// The tests of this node's shard.
pub fn here<'f, 'a>(job: &Job, verdicts: &'f [Verdict<'a>]) -> Vec<&'f Verdict<'a>> {
    verdicts.iter().filter(|verdict| job.settings.runs_here(verdict.owner())).collect()
}

/// Whether the user's settings let a change matter to a test.
pub fn matters(
    settings: &Settings,
    view: &View,
    id: &str,
    tags: &[String],
    change: &Input,
) -> bool {
    match change.kind {
        Kind::Outside if change.member != UNMIRRORED => !settings.hermetic.matches(id, tags),
        Kind::Filter => !view.today.still_lets_in(change, id, tags, view.program),
        _ => !settings.ignore.covers(change),
    }
}

struct UnderSettings<'j, 'a> {
    settings: &'j Settings,
    execution: &'j Execution,
    view: &'j View<'a>,
}

impl<'a> Judge<'a> for UnderSettings<'_, 'a> {
    fn reason(&self, id: &str) -> Option<Reason<'a>> {
        let UnderSettings { settings, view, .. } = *self;
        let tags = view.ledger.tests.newest(id).map_or(&[][..], |last| &last.tags);
        let is_guarded = settings.guard || !matches!(settings.mode, Mode::Trim | Mode::Rest);
        let terms = Terms {
            matters: &|change| matters(settings, view, id, tags, change),
            brings_back: &|change| is_guarded || is_own_code(change, id, view),
            trusted_since: view.trusted_since,
            fresh_since: settings.max_age_millis.map_or(0, |age| fresh_since(id, view.now, age)),
        };
        let narrowed = |reason| match reason {
            Reason::Changed(input) => Reason::Changed(view.today.culprit(input)),
            other => other,
        };
        decide(view.ledger.tests.get(id), &terms)
            .map(narrowed)
            .or_else(|| settings.keep.matches(id, tags).then_some(Reason::Listed))
    }

    fn matters(&self, id: &str, change: &Input) -> bool {
        let tags = self.view.ledger.tests.newest(id).map_or(&[][..], |last| &last.tags);
        matters(self.settings, self.view, id, tags, change)
    }

    /// A test that is not hermetic is judged by its own record, and starts a JVM for all.
    fn waives(&self, change: &Input) -> bool {
        self.settings.ignore.covers(change)
            || change.kind == Kind::Outside && !self.settings.hermetic.is_empty()
    }

    fn runs_here(&self, class: &str) -> bool {
        self.settings.runs_here(class)
    }

    fn searches(&self, class: &str) -> bool {
        self.execution.searches(class)
    }
}
