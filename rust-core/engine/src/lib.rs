//! Everything that the command line and the plugins ask for. Each request goes to the crate whose
//! job it is, so that Maven, Gradle and the command line agree.

mod released;
pub mod request;

pub use tsr_impact::ids;
pub use tsr_suite::{explain, files, import, reduce, selection, words};

pub mod assess {
    pub use tsr_study::assess::*;

    pub use crate::released::write_reduce_report;
    pub use tsr_suite::files::from_here;
}

pub mod build {
    pub use tsr_build::{
        AgentOptions, ClassPathEntry, Error, Execution, Goal, Job, Layout, Observed, Recorded,
        Role, Run, Scan, SettingError, Settings, Step as Reply, Tool, cache_key, explain, includes,
        summarize, switched_off,
    };

    pub use crate::released::{advance, begin};
}

pub mod project_assess {
    pub use tsr_build::Answer;
    pub use tsr_study::project_assess::{Artifacts, Error, Surroundings, artifacts};

    pub use crate::released::{Reply, assess, report};
}

pub mod suite {
    pub use tsr_suite::suite::{SuiteTest as TestRecord, Usage as Recording, *};
}
