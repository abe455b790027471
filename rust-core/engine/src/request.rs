//! The requests that cross JNI, as JSON in and out.

use serde::{Deserialize, Serialize};

use crate::build::{self, Execution, Goal};
use crate::project_assess::{self, Answer, Surroundings};

/// Changes whenever the bridge and the engine of two releases could misread each other.
pub const PROTOCOL_VERSION: i32 = 1;

#[derive(Deserialize)]
#[serde(tag = "request", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    SwitchedOff {
        execution: Execution,
    },
    CacheKey {
        execution: Execution,
    },
    Includes {
        execution: Execution,
    },
    Begin {
        execution: Execution,
        goal: Goal,
        #[serde(default)]
        scanned: bool,
    },
    Advance {
        execution: Execution,
        wall_millis: f64,
        completed: bool,
        #[serde(default)]
        scanned: bool,
    },
    Explain {
        executions: Vec<Execution>,
        test: Option<String>,
    },
    AssessArtifacts {
        execution: Execution,
    },
    Assess {
        execution: Execution,
        surroundings: Surroundings,
        answer: Option<Answer>,
        #[serde(default)]
        scanned: bool,
    },
    Report {
        execution: Execution,
    },
    Summarize {
        execution: Execution,
        goal: Goal,
        outcomes: Vec<String>,
    },
}

/// Answers one request. An error is a message for the user.
pub fn execute(request: &[u8]) -> Result<Vec<u8>, String> {
    let request = serde_json::from_slice(request).map_err(|error| {
        format!("the engine cannot read the plugin's request: {error}; reinstall the plugin")
    })?;
    // The pool ends with the request, so a build daemon keeps no threads.
    rayon::ThreadPoolBuilder::new()
        .build_scoped(|thread| thread.run(), |pool| pool.install(|| answer(request)))
        .map_err(|error| format!("the engine cannot start its threads: {error}"))?
}

fn answer(request: Request) -> Result<Vec<u8>, String> {
    match request {
        Request::SwitchedOff { execution } => json(build::switched_off(&execution)),
        Request::CacheKey { execution } => json(Ok::<_, String>(build::cache_key(&execution))),
        Request::Includes { execution } => json(build::includes(&execution)),
        Request::Begin { execution, goal, scanned } => {
            json(build::begin(&execution, goal, scanned))
        }
        Request::Advance { execution, wall_millis, completed, scanned } => {
            json(build::advance(&execution, wall_millis, completed, scanned))
        }
        Request::Explain { executions, test } => json(build::explain(&executions, test.as_deref())),
        Request::AssessArtifacts { execution } => {
            json(Ok::<_, String>(project_assess::artifacts(&execution)))
        }
        Request::Assess { execution, surroundings, answer, scanned } => {
            json(project_assess::assess(&execution, &surroundings, answer.as_ref(), scanned))
        }
        Request::Report { execution } => json(project_assess::report(&execution)),
        Request::Summarize { execution, goal, outcomes } => {
            json(build::summarize(&execution, goal, &outcomes))
        }
    }
}

fn json(result: Result<impl Serialize, impl std::fmt::Display>) -> Result<Vec<u8>, String> {
    let reply = result.map_err(|error| format!("tsr: {error}"))?;
    serde_json::to_vec(&reply).map_err(|error| format!("tsr: {error}"))
}
