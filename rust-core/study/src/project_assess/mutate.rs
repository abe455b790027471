//! Gets a suite's kill matrix, from the cache or from PIT, and stores it in the suite file.

use std::path::PathBuf;

use tsr_base::files;
use tsr_base::words::{counted, duration, some_of};
use tsr_conductor::{Execution, store};
use tsr_suite::suite::{self, SuiteFile};
use xxhash_rust::xxh3::xxh3_128;

use super::Error;
use super::agenda::{Attempt, Task, Trial};
use super::pit::{self, Artifacts, Call, Matrix, Report};
use super::session::Session;

pub fn begin(session: &mut Session) -> Result<(), Error> {
    let trial = session.agenda.current.clone();
    let file = session.suite(trial.as_ref())?;
    let fingerprint = fingerprint(session, &file);
    // A tool may give the tests back unchanged, and then the project's own result holds.
    let cached = [trial.as_ref(), None].into_iter().find_map(|whose| {
        let matrix: Matrix = files::read_json(&cache(session, whose)).ok()?;
        (matrix.fingerprint == fingerprint).then_some(matrix)
    });
    if let Some(matrix) = cached {
        let tally = matrix.tally();
        session.say(format!("nothing has changed since PIT ran, so its result stands: {tally}"));
        return keep(session, matrix, file);
    }
    if file.classes.iter().all(|class| class.sibling) {
        return accept(session, Report::default(), &Attempt::default(), file);
    }
    if trial.is_some() {
        let own = own_matrix(session)?;
        let attempt = Attempt {
            mutants: Some(own.keys),
            sampled_from: own.mutation.sampled_from,
            skip_failing: false,
        };
        run(session, &file, attempt)
    } else if session.options.sample.is_some() {
        session.say("listing the mutants, to draw a sample");
        let command = call(session, session.execution, &file).listing()?;
        session.start(command, Task::Listed);
        Ok(())
    } else {
        run(session, &file, Attempt::default())
    }
}

pub fn draw(session: &mut Session) -> Result<(), Error> {
    session.succeeded("PIT", &log(session))?;
    let keys: Vec<String> =
        Report::read(&session.here("pit"))?.mutants.iter().map(|it| it.key()).collect();
    let attempt = match session.options.sample.filter(|size| size.get() < keys.len()) {
        Some(size) => Attempt {
            sampled_from: Some(keys.len() as u64),
            mutants: Some(pit::sample(keys, size.get(), session.options.seed)),
            skip_failing: false,
        },
        None => Attempt::default(),
    };
    run(session, &session.suite(None)?, attempt)
}

pub fn finish(session: &mut Session, attempt: Attempt) -> Result<(), Error> {
    let file = session.suite(session.agenda.current.as_ref())?;
    if let Err(problem) = session.succeeded("PIT", &log(session)) {
        let failing = pit::failing_tests(&files::read_lossy(&log(session)), &file);
        let Some(failing) = failing.filter(|_| !attempt.skip_failing) else { return Err(problem) };
        session.job.reply.warn(format!(
            "some tests pass in the build but fail under PIT without a mutant, so what they kill is \
             unknown and their loss cannot show: {}",
            some_of(failing)
        ));
        return run(session, &file, Attempt { skip_failing: true, ..attempt });
    }
    accept(session, Report::read(&session.here("pit"))?, &attempt, file)
}

fn run(session: &mut Session, file: &SuiteFile, attempt: Attempt) -> Result<(), Error> {
    let execution = session.execution_of(session.agenda.current.as_ref());
    let command = call(session, &execution, file)
        .running(attempt.mutants.as_deref(), attempt.skip_failing)?;
    let shown = session.job.shown(&command.log);
    let tests = counted(file.tests.len(), "test");
    session.say(format!("mutation testing with PIT, on {tests}; its log is {shown}"));
    session.start(command, Task::Mutated(attempt));
    Ok(())
}

fn accept(
    session: &mut Session,
    report: Report,
    attempt: &Attempt,
    file: SuiteFile,
) -> Result<(), Error> {
    let trial = session.agenda.current.clone();
    if report.mutants.is_empty() && !session.options.mutate.is_empty() {
        // In a build of several modules, the pattern may be meant for another one.
        if session.execution.module_dir == session.execution.root_dir {
            return Err(Error::NothingToMutate);
        }
        let module = session.execution.label();
        session.job.reply.warn(format!("tsr.mutate matches no class of {module}"));
    }
    let reached = report.reached_any();
    let mut matrix = Matrix::new(fingerprint(session, &file), report, &file, attempt.sampled_from);
    if !reached && matrix.is_mostly_covered_by(&file) {
        return Err(Error::NoTestsInPit { log: log(session) });
    }
    if trial.is_some() {
        let own = own_matrix(session)?;
        if own.keys != matrix.keys {
            return Err(Error::OtherMutants { cache: cache(session, None) });
        }
        // An edit of comments moves lines, but leaves the cached matrix valid.
        for (it, own) in matrix.mutation.mutants.iter_mut().zip(own.mutation.mutants) {
            it.line = own.line;
        }
    }
    files::write_json(&cache(session, trial.as_ref()), &matrix)?;
    if matrix.keys.is_empty() {
        session.say("there is no code to mutate, so lost faults are not measured");
    } else {
        session.say(format!("PIT took {}: {}", duration(session.answer.millis), matrix.tally()));
    }
    keep(session, matrix, file)
}

fn keep(session: &Session, matrix: Matrix, mut file: SuiteFile) -> Result<(), Error> {
    matrix.put_in(&mut file);
    match &session.agenda.current {
        None => Ok(store::suite(session.job, &file)?),
        trial => Ok(suite::write(&session.suite_path(trial.as_ref()), &file)?),
    }
}

fn fingerprint(session: &Session, file: &SuiteFile) -> String {
    let options = &session.options;
    let inputs = serde_json::json!({
        "release": env!("CARGO_PKG_VERSION"),
        "artifacts": Artifacts::for_tests_of(session.execution),
        "code": file.recording.as_ref().map(|recording| &recording.code),
        "tests": Vec::from_iter(file.tests.iter().map(|test| (&test.id, test.failed()))),
        "mutate": options.mutate,
        "sample": options.sample.map(|size| (size, options.seed)),
    });
    format!("{:032x}", xxh3_128(inputs.to_string().as_bytes()))
}

fn call<'a>(session: &'a Session, execution: &'a Execution, suite: &'a SuiteFile) -> Call<'a> {
    let (mutate, threads) = (&session.options.mutate[..], session.options.threads);
    let (surroundings, folder) = (session.surroundings, session.here("pit"));
    Call { execution, surroundings, suite, mutate, threads, folder }
}

fn own_matrix(session: &Session) -> Result<Matrix, Error> {
    Ok(files::read_json(&cache(session, None))?)
}

fn cache(session: &Session, trial: Option<&Trial>) -> PathBuf {
    let layout = &session.job.layout;
    let whose = trial.map(|trial| format!(".{}", trial.folder_name())).unwrap_or_default();
    layout.cache().join(format!("mutation{}{whose}.json", layout.suffix))
}

fn log(session: &Session) -> PathBuf {
    session.here("pit").join("pit.log")
}
