//! The kinds of reason for which a test runs, and what a team can do about each.

use serde::{Deserialize, Serialize};
use tsr_pages::costs::Category;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    /// The test itself is new or edited, or has just failed.
    Test,
    Method,
    /// A static initialiser, or the set-up of a test class.
    SharedWork,
    Declaration,
    Tied,
    File,
    Dependency,
    Setting,
    Platform,
    Declared,
    Outside,
    Listed,
    Flaky,
    /// The date has changed, or the last pass is older than `tsr.maxAge`.
    Date,
}

impl Cause {
    pub fn category(self) -> Category {
        use Cause::*;
        match self {
            Test | Method | SharedWork | Declaration | Tied => Category::Code,
            File | Dependency | Setting | Platform | Declared => Category::Input,
            Outside | Listed | Flaky | Date => Category::Always,
        }
    }

    pub fn remedy(self) -> &'static str {
        match self {
            Cause::Test => "none is needed.",
            Cause::Method => {
                "speed up its slowest tests, move the part that changes into a method of its own, \
                 or use tsr.mode=quick while editing it."
            }
            Cause::SharedWork => {
                "every user of the class depends on this. Move what changes often into a class of \
                 its own."
            }
            Cause::Declaration => {
                "every test that names or inspects the class depends on this. Split the class, or \
                 use tsr.mode=quick while editing it."
            }
            Cause::Tied => {
                "let them run apart: no fixed order, no dependsOn, and no state that one leaves for \
                 another. Resetting that state in their set-up is enough."
            }
            Cause::File => {
                "split it, so that fewer tests read each part. If no outcome can depend on it, list \
                 it in tsr.ignore."
            }
            Cause::Dependency => {
                "bump dependencies together. If no outcome can depend on it, list it in tsr.ignore."
            }
            Cause::Setting => {
                "give it the same value in every build, or don't pass it to the tests."
            }
            Cause::Platform => "keep it the same in all builds that share a ledger.",
            Cause::Declared => {
                "each change of it runs all tests, so narrow that entry of tsr.inputs."
            }
            Cause::Outside => {
                "if what they reach never changes, such as a pinned image, list them in tsr.hermetic."
            }
            Cause::Date => {
                "give them a fixed clock if they ask for the time; otherwise raise tsr.maxAge."
            }
            Cause::Listed => "take out of tsr.keep what need not run in every build.",
            Cause::Flaky => "mend them. They run until something that they use changes.",
        }
    }
}
