//! An adapter's command, and the variables that tell it where everything is.

use std::fs;
use std::path::PathBuf;

use tsr_base::files::{self, FileError};
use tsr_conductor::Role;
use tsr_reduce::Row;
use tsr_suite::suite;

use super::copy::Copy;
use super::{Adapter, Gives};
use crate::project_assess::Error;
use crate::project_assess::agenda::Trial;
use crate::project_assess::arguments::{class_path, text};
use crate::project_assess::order::Command;
use crate::project_assess::session::Session;

pub const PROJECT: &str = "project";
pub const OUTPUT: &str = "output";
pub const LOG: &str = "tool.log";
const TESTS: &str = "tests.txt";
const SUITE: &str = "recorded.json";

/// Makes the copy that the command works on.
pub fn of(session: &Session, trial: &Trial, adapter: &Adapter) -> Result<Command, Error> {
    let inherited = &session.surroundings.environment;
    let jdk = adapter.jdk(inherited)?;
    let base = trial.base();
    let tests = session.execution_of(base.as_ref());
    let copy =
        Copy::make(session.execution, &tests, &session.job.layout.dir, session.here(PROJECT))?;
    describe_suite(session, base.as_ref())?;
    let output = session.here(OUTPUT);
    if matches!(adapter.gives, Gives::Sources | Gives::Generated) {
        fs::create_dir_all(&output).map_err(FileError::writing(&output))?;
    }

    let mut environment = adapter.environment.clone();
    environment.retain(|name, _| !inherited.contains_key(name));
    let places = [
        ("TSR_OUTPUT", text(&output)),
        ("TSR_TESTS", text(&session.here(TESTS))),
        ("TSR_SUITE", text(&session.here(SUITE))),
        ("TSR_TEST_SOURCES", text(&copy.test_sources)),
        ("TSR_CLASSES", class_path(copy.classes(Role::Main))),
        ("TSR_TEST_CLASSES", class_path(copy.classes(Role::Test))),
        ("TSR_CLASSPATH", class_path(copy.class_path.iter().map(|(_, path)| path))),
        ("TSR_SEED", session.options.seed.to_string()),
        // A tool that builds the copy must see all of its tests.
        ("TSR_SKIP", "true".into()),
    ];
    environment.extend(places.map(|(name, value)| (name.into(), value)));
    environment
        .extend(adapter.folder.iter().map(|folder| ("TSR_ADAPTER_DIR".into(), text(folder))));

    let mut arguments = adapter.command.clone();
    if let Some(folder) = adapter.folder.as_ref().filter(|_| arguments[0].starts_with("./")) {
        arguments[0] = text(&folder.join(&arguments[0]));
    }
    if let Some(home) = jdk {
        // The program itself is looked up on the build's path, not on the one given to it.
        let program = home.join("bin").join(&arguments[0]);
        if program.with_extension(std::env::consts::EXE_EXTENSION).is_file() {
            arguments[0] = text(&program);
        }
        let (name, path) =
            inherited.iter().find(|(name, _)| name.eq_ignore_ascii_case("PATH")).unzip();
        let folders: Vec<PathBuf> =
            [home.join("bin")].into_iter().chain(path.map(PathBuf::from)).collect();
        environment.insert(name.cloned().unwrap_or("PATH".into()), class_path(&folders));
        environment.insert("JAVA_HOME".into(), text(&home));
    }
    Ok(Command {
        shows_progress: true,
        arguments,
        folder: copy.project,
        environment,
        log: session.here(LOG),
        seconds: Some(adapter.seconds()),
    })
}

/// The tool gets the recording without the kills by which it is judged.
fn describe_suite(session: &Session, base: Option<&Trial>) -> Result<(), Error> {
    let mut file = session.suite(base)?;
    (file.mutants, file.mutation) = (None, None);
    file.tests.iter_mut().for_each(|test| test.kills = Row::default());
    let ids: String = file.tests.iter().map(|test| format!("{}\n", test.id)).collect();
    files::write(&session.here(TESTS), ids)?;
    Ok(suite::write(&session.here(SUITE), &file)?)
}
