//! Compiles the tests that a tool wrote, and records them in the project's own test execution.

use std::env::consts::EXE_EXTENSION;
use std::path::{Path, PathBuf};

use tsr_base::files;
use tsr_base::folders::{copy_folder, files_in, has_extension};
use tsr_base::words::{counted, some_of};
use tsr_conductor::{Built, Recorded, Role};
use tsr_suite::suite;

use crate::project_assess::agenda::Task;
use crate::project_assess::arguments::{class_path, quoted, text};
use crate::project_assess::order::Command;
use crate::project_assess::session::Session;
use crate::project_assess::{Error, sizes};

const LOG: &str = "javac.log";

pub fn compile(session: &mut Session) -> Result<(), Error> {
    let classes = session.here("classes");
    let own_tests = session.execution.class_path.iter().filter(|entry| entry.role == Role::Test);
    for entry in own_tests.filter(|entry| !entry.path.is_file()) {
        copy_folder(&entry.path, &classes, |path| !has_extension(path, "class"))?;
    }
    let execution = session.execution_of(session.agenda.current.as_ref());
    let libraries = class_path(execution.class_path.iter().map(|entry| &entry.path));
    let folder = text(&classes);
    let options =
        ["-g", "-parameters", "-nowarn", "-encoding", "UTF-8", "-d", &folder, "-cp", &libraries];
    let sources = files_in(&session.here("sources"))
        .filter(|path| has_extension(path, "java") && !path.ends_with("module-info.java"));
    let arguments = options.map(str::to_owned).into_iter().chain(sources.map(|path| text(&path)));
    let argument_file = session.here("javac.txt");
    files::write(&argument_file, arguments.map(|it| quoted(&it) + "\n").collect::<String>())?;
    let command = Command {
        shows_progress: true,
        arguments: vec![
            text(&javac(&execution.java_executable)),
            format!("@{}", text(&argument_file)),
        ],
        folder: classes,
        environment: Default::default(),
        log: session.here(LOG),
        seconds: None,
    };
    session.start(command, Task::Compiled);
    Ok(())
}

pub fn record(session: &mut Session) -> Result<(), Error> {
    session.succeeded("compiling its sources", &session.here(LOG))?;
    session.with_job(|job| {
        let options = job.recording(Built::read(job)?.main_classes());
        Ok(job.run(options).map(drop)?)
    })?;
    session.say("recording its tests");
    session.job.reply.test_classes = Some(session.here("classes"));
    session.agenda.then(Task::Ran);
    Ok(())
}

pub fn read(session: &mut Session) -> Result<(), Error> {
    let mut file = session.with_job(|job| {
        let built = Built::read(job)?;
        let code = built.state().code(job, &Default::default())?;
        let mut file = Recorded::read(job, &built, code)?.file;
        sizes::measure(&mut file, &job.scanned()?, job.execution);
        Ok(file)
    })?;
    if file.tests.is_empty() {
        return Err(Error::NoTestsInSources { path: session.here("sources") });
    }
    session.say(format!("recorded {}", counted(file.tests.len(), "test")));
    let failed: Vec<&String> =
        file.tests.iter().filter(|test| test.failed()).map(|test| &test.id).collect();
    if !failed.is_empty() {
        let tests = counted(failed.len(), "failing test");
        session.say(format!("no coverage and no kill counts for {tests}: {}", some_of(failed)));
    }
    for test in file.tests.iter_mut().filter(|test| test.failed()) {
        test.covers = Default::default();
    }
    suite::write(&session.suite_path(session.agenda.current.as_ref()), &file)?;
    session.agenda.then(Task::Mutate);
    Ok(())
}

/// Java 8 keeps its `java` in `jre/bin`, one level below its `javac`.
fn javac(java: &Path) -> PathBuf {
    let java = java.canonicalize().unwrap_or_else(|_| java.into());
    let homes = java.ancestors().skip(2).take(2);
    let found = homes
        .map(|home| home.join("bin/javac").with_extension(EXE_EXTENSION))
        .find(|it| it.is_file());
    found.unwrap_or("javac".into())
}
