//! Why a test is kept whatever the strategy says.
//!
//! Files store the sentence, so none may be reworded. It becomes a pin again as the file is read.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum Pin {
    #[display("failed when recorded")]
    Failed,
    #[display("failed in some of its runs")]
    Flaky,
    #[display("skipped when recorded")]
    Skipped,
    #[display("listed in tsr.keep")]
    Listed,
    #[display("cannot be left out: {_0}")]
    Unaddressable(String),
    #[display("overlapped another test")]
    Overlapped,
    #[display("runs {_0}, whose coverage is not seen since another agent rewrote it")]
    Rewritten(String),
    #[display("runs {_0}, whose coverage is not seen since a method is too large")]
    TooLarge(String),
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
    /// The words of a user, of an importer, or of a later release.
    #[display("{_0}")]
    Other(String),
}

const PLAIN: [Pin; 13] = [
    Pin::Failed,
    Pin::Flaky,
    Pin::Skipped,
    Pin::Listed,
    Pin::Overlapped,
    Pin::Probeless,
    Pin::WarmsUp,
    Pin::Covers,
    Pin::PreventsFailure,
    Pin::Needed,
    Pin::Unverifiable,
    Pin::Quick,
    Pin::SlightSaving,
];
const DETAILED: [fn(String) -> Pin; 3] = [Pin::Unaddressable, Pin::Rewritten, Pin::TooLarge];

impl Pin {
    pub fn is_failure(&self) -> bool {
        matches!(self, Pin::Failed | Pin::Flaky)
    }
}

impl From<String> for Pin {
    fn from(sentence: String) -> Pin {
        let with_detail = |pin: fn(String) -> Pin| {
            let pattern = pin("\0".into()).to_string();
            let (before, after) = pattern.split_once('\0')?;
            Some(pin(sentence.strip_prefix(before)?.strip_suffix(after)?.into()))
        };
        let plain = PLAIN.into_iter().find(|pin| pin.to_string() == sentence);
        plain.or_else(|| DETAILED.into_iter().find_map(with_detail)).unwrap_or(Pin::Other(sentence))
    }
}

impl From<Pin> for String {
    fn from(pin: Pin) -> String {
        pin.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pin_is_read_back_as_itself() {
        let detailed = DETAILED.map(|pin| pin("p.A".into()));
        for pin in PLAIN.into_iter().chain(detailed).chain([Pin::Other("by hand".into())]) {
            assert_eq!(Pin::from(pin.to_string()), pin);
        }
    }

    #[test]
    fn the_sentences_of_released_files_keep_their_meaning() {
        for (sentence, pin) in [
            ("failed when recorded", Pin::Failed),
            ("failed in some of its runs", Pin::Flaky),
            ("skipped when recorded", Pin::Skipped),
            ("listed in tsr.keep", Pin::Listed),
            ("too quick to be worth dropping", Pin::Quick),
            ("trimming this module saves too little", Pin::SlightSaving),
            ("cannot be left out: it has no method", Pin::Unaddressable("it has no method".into())),
        ] {
            assert_eq!(Pin::from(sentence.to_string()), pin);
        }
    }
}
