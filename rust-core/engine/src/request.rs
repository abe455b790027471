//! The requests that cross JNI, as JSON in and out.

use serde::{Deserialize, Serialize};
use tsr_conductor::{self as conductor, Answer, Execution, Goal};
use tsr_study::project_assess::{self as study, Surroundings};
use tsr_study::replay::{self, Launcher};

/// Changes whenever the bridge and the engine of two releases could misread each other.
pub const PROTOCOL_VERSION: i32 = 2;

#[derive(Deserialize)]
struct Request {
    #[serde(default)]
    execution: Execution,
    answer: Option<Answer>,
    #[serde(flatten)]
    kind: Kind,
}

#[derive(Deserialize)]
#[serde(tag = "request", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Kind {
    Step(AnyGoal),
    SwitchedOff,
    CacheKey,
    Includes,
    Records,
    Watches,
    AssessArtifacts,
    Explain { executions: Vec<Execution>, test: Option<String> },
    Plan { executions: Vec<Execution> },
    Summarize { goal: Goal, outcomes: Vec<String> },
}

#[derive(Deserialize)]
#[serde(tag = "goal", rename_all = "lowercase")]
enum AnyGoal {
    Assess {
        surroundings: Surroundings,
    },
    Report,
    Replay {
        launcher: Launcher,
    },
    #[serde(untagged)]
    Build {
        goal: Goal,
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

fn answer(Request { execution, answer, kind }: Request) -> Result<Vec<u8>, String> {
    let (it, answer) = (&execution, answer.as_ref());
    match kind {
        Kind::Step(AnyGoal::Build { goal }) => json(conductor::step(it, goal, answer)),
        Kind::Step(AnyGoal::Assess { surroundings }) => {
            json(study::step(it, &surroundings, answer))
        }
        Kind::Step(AnyGoal::Report) => json(study::report(it)),
        Kind::Step(AnyGoal::Replay { launcher }) => json(replay::step(it, &launcher, answer)),
        Kind::SwitchedOff => json(conductor::switched_off(it)),
        Kind::CacheKey => json(Ok::<_, String>(conductor::cache_key(it))),
        Kind::Includes => json(conductor::includes(it)),
        Kind::Records => json(conductor::records(it)),
        Kind::Watches => json(conductor::watches(it)),
        Kind::AssessArtifacts => json(Ok::<_, String>(study::artifacts(it))),
        Kind::Explain { executions, test } => {
            json(conductor::explain(&executions, test.as_deref()))
        }
        Kind::Plan { executions } => json(conductor::plan(&executions)),
        Kind::Summarize { goal, outcomes } => {
            let summary = json(conductor::summarize(it, goal, &outcomes));
            crate::memory::release();
            summary
        }
    }
}

fn json(result: Result<impl Serialize, impl std::fmt::Display>) -> Result<Vec<u8>, String> {
    let reply = result.map_err(|error| format!("tsr: {error}"))?;
    serde_json::to_vec(&reply).map_err(|error| format!("tsr: {error}"))
}
