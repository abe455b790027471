//! JaCoCo's execution data with a session for each test, whose id is the test's name.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::path::Path;

use byteorder::{BigEndian, ReadBytesExt};

use super::{Draft, Error, Inputs, malformed};
use crate::suite::limits;
use crate::suite::source::{self, Source};
use tsr_base::words::counted;

const HEADER: u8 = 0x01;
const SESSION: u8 = 0x10;
const CLASS: u8 = 0x11;
const MAGIC: u16 = 0xC0C0;
const FORMAT: u16 = 0x1007;

enum Block {
    Header,
    Session { id: String, millis: i64 },
    Class { id: u64, name: String, hits: Vec<u32> },
}

#[derive(Debug, thiserror::Error)]
enum Damage {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("this is not JaCoCo execution data; name the .exec file, not a report")]
    NotExec,
    #[error("format {0:#x} is not {FORMAT:#x}; record with JaCoCo 0.7.5 or later")]
    Format(u16),
    #[error("the data is damaged ({0}); record it again")]
    Content(&'static str),
}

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
                Block::Class { id, name, hits } => {
                    if let Some(test) = test.filter(|_| draft.admits_code(&name)) {
                        for probe in hits {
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
    // Its limit counts down, and so tells how far reading has come.
    let mut data = BufReader::new(Source::open_measured(path)?).take(u64::MAX);
    while !data.fill_buf().map_err(|error| source::failure(path, error))?.is_empty() {
        let start = u64::MAX - data.limit();
        let place = || format!("in the block at byte {start}");
        take(block(&mut data, start == 0).map_err(|damage| match damage {
            Damage::Io(error) if error.kind() == ErrorKind::UnexpectedEof => {
                crate::suite::Error::CutShort { path: path.into(), place: place() }.into()
            }
            Damage::Io(error) => source::failure(path, error).into(),
            damage => malformed(path, place(), damage.to_string()),
        })?)?;
    }
    Ok(())
}

fn block(data: &mut impl Read, first: bool) -> Result<Block, Damage> {
    match data.read_u8()? {
        HEADER => match (data.read_u16::<BigEndian>()?, data.read_u16::<BigEndian>()?) {
            (MAGIC, FORMAT) => Ok(Block::Header),
            (MAGIC, format) => Err(Damage::Format(format)),
            _ => Err(Damage::NotExec),
        },
        _ if first => Err(Damage::NotExec),
        SESSION => {
            let id = string(data)?;
            let (start, dump) = (data.read_i64::<BigEndian>()?, data.read_i64::<BigEndian>()?);
            Ok(Block::Session { id, millis: dump.saturating_sub(start) })
        }
        CLASS => {
            let id = data.read_u64::<BigEndian>()?;
            Ok(Block::Class { id, name: string(data)?.replace('/', "."), hits: hits(data)? })
        }
        _ => Err(Damage::Content("a block of an unknown kind")),
    }
}

/// Reads what Java's `DataOutput.writeUTF` wrote.
fn string(data: &mut impl Read) -> Result<String, Damage> {
    let mut bytes = vec![0; data.read_u16::<BigEndian>()?.into()];
    data.read_exact(&mut bytes)?;
    let text = simd_cesu8::mutf8::decode(&bytes);
    Ok(text.map_err(|_| Damage::Content("a name that is not text"))?.into_owned())
}

fn hits(data: &mut impl Read) -> Result<Vec<u32>, Damage> {
    let count = probe_count(data)?;
    let mut bits = vec![0; count.div_ceil(8) as usize];
    data.read_exact(&mut bits)?;
    Ok((0..count).filter(|probe| bits[*probe as usize / 8] >> (probe % 8) & 1 == 1).collect())
}

/// Seven bits to a byte, the lowest first; a set top bit announces more.
fn probe_count(data: &mut impl Read) -> Result<u32, Damage> {
    let mut count = 0;
    for shift in [0, 7, 14, 21] {
        let byte = data.read_u8()?;
        count |= u32::from(byte & 0x7f) << shift;
        if byte < 0x80 && count as usize <= limits::LABELS {
            return Ok(count);
        } else if byte < 0x80 {
            break;
        }
    }
    Err(Damage::Content("a class with over 10,000,000 probes"))
}
