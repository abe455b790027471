//! Reasons to keep a test that tsr reads back from stored files, and so must not reword.

pub const FAILED: &str = "failed when recorded";
pub const FLAKY: &str = "failed in some of its runs";
pub const SKIPPED: &str = "skipped when recorded";
pub const LISTED: &str = "listed in tsr.keep";

pub fn is_failure(reason: &str) -> bool {
    [FAILED, FLAKY].contains(&reason)
}

impl super::TestRecord {
    pub fn failed(&self) -> bool {
        self.pinned.as_deref().is_some_and(is_failure)
    }

    pub fn skipped(&self) -> bool {
        self.pinned.as_deref() == Some(SKIPPED)
    }
}
