//! JaCoCo's execution data with a session for each test, whose id is the test's name.

use std::io::{BufReader, ErrorKind};
use std::path::Path;

use tsr_base::words::counted;
use tsr_jacoco::{Block, Blocks, Damage};
use tsr_suite::suite::source::{self, Source};

use super::{Draft, Error, Inputs, malformed};

pub fn read(inputs: &mut Inputs, draft: &mut Draft) -> Result<(), Error> {
    let (mut named, mut unnamed) = (0, 0);
    for path in inputs.all(".exec")? {
        let mut test = None;
        for_each_block(&path, |block| {
            match block {
                Block::Header => {}
                Block::Session { id, .. } if id.trim().is_empty() => {
                    test = None;
                    unnamed += 1;
                }
                Block::Session { id, millis } => {
                    // A clock that was set back during a test must not give a negative time.
                    let current = *test.insert(draft.test(&id)?);
                    draft.add_millis(current, millis.max(0) as f64);
                    named += 1;
                }
                Block::Class { id, name, probes } => {
                    let name = name.replace('/', ".");
                    if let Some(test) = test.filter(|_| draft.admits_code(&name)) {
                        for probe in (0..probes.len()).filter(|&probe| probes[probe]) {
                            draft
                                .cover_admitted(test, &format!("{name}@{id:016x} probe {probe}"))?;
                        }
                    }
                }
            }
            Ok(())
        })?;
    }
    if draft.test_count() < 2 {
        return Err(Error::NotPerTest { path: inputs.given.into() });
    }
    draft.note_joined(named);
    if unnamed > 0 {
        draft.notes.push(format!("left out {} without an id", counted(unnamed, "session")));
    }
    Ok(())
}

fn for_each_block(
    path: &Path,
    mut take: impl FnMut(Block) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut blocks = Blocks::new(BufReader::new(Source::open_measured(path)?));
    while let Some(block) = blocks.next() {
        let place = || format!("in the block at byte {}", blocks.start());
        take(block.map_err(|damage| match damage {
            Damage::Io(error) if error.kind() == ErrorKind::UnexpectedEof => {
                tsr_suite::suite::Error::CutShort { path: path.into(), place: place() }.into()
            }
            Damage::Io(error) => source::failure(path, error).into(),
            damage => malformed(path, place(), damage.to_string()),
        })?)?;
    }
    Ok(())
}
