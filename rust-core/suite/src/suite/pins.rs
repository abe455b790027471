//! Why a test is kept whatever the strategy says. Files store the sentence, so none may be reworded.

#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub enum Pin<'a> {
    #[display("failed when recorded")]
    Failed,
    #[display("failed in some of its runs")]
    Flaky,
    #[display("skipped when recorded")]
    Skipped,
    #[display("listed in tsr.keep")]
    Listed,
    #[display("cannot be left out: {_0}")]
    Unaddressable(&'a str),
    #[display("overlapped another test")]
    Overlapped,
    #[display("runs {_0}, whose coverage is not seen since another agent rewrote it")]
    Rewritten(&'a str),
    #[display("leaves no probe")]
    Probeless,
    #[display("put back: a kept test is much slower without it")]
    WarmsUp,
    #[display("put back: coverage is lost without it")]
    Covers,
    #[display("put back: a kept test fails without it")]
    PreventsFailure,
    #[display("put back: a kept test needs it")]
    Needed,
    #[display("no reduced suite passed verifying")]
    Unverifiable,
    #[display("too quick to be worth dropping")]
    Quick,
    #[display("trimming this module saves too little")]
    SlightSaving,
}

impl Pin<'_> {
    pub fn is(self, stored: &str) -> bool {
        self.to_string() == stored
    }

    pub fn is_failure(stored: &str) -> bool {
        Pin::Failed.is(stored) || Pin::Flaky.is(stored)
    }
}

impl super::SuiteTest {
    pub fn failed(&self) -> bool {
        self.pinned.as_deref().is_some_and(Pin::is_failure)
    }

    pub fn skipped(&self) -> bool {
        self.pinned.as_deref().is_some_and(|stored| Pin::Skipped.is(stored))
    }
}
