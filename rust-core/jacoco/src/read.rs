//! Reads execution data block by block.

use std::io::{self, BufRead, Read, Take};

use byteorder::{BigEndian, ReadBytesExt};

use crate::{CLASS, FORMAT, HEADER, MAGIC, SESSION};

const MOST_PROBES: u32 = 10_000_000;

#[derive(Debug, PartialEq, Eq)]
pub enum Block {
    Header,
    Session {
        id: String,
        millis: i64,
    },
    /// Its name is the internal one, with slashes.
    Class {
        id: u64,
        name: String,
        probes: Vec<bool>,
    },
}

#[derive(Debug, thiserror::Error)]
pub enum Damage {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("this is not JaCoCo execution data; name the .exec file, not a report")]
    NotExec,
    #[error("format {0:#x} is not {FORMAT:#x}; record with JaCoCo 0.7.5 or later")]
    Format(u16),
    #[error("the data is damaged ({0}); record it again")]
    Content(&'static str),
}

/// What follows a damaged block means nothing.
pub struct Blocks<R> {
    /// Its limit counts down, and so tells how far reading has come.
    data: Take<R>,
    start: u64,
}

impl<R: BufRead> Blocks<R> {
    pub fn new(data: R) -> Self {
        Blocks { data: data.take(u64::MAX), start: 0 }
    }

    /// The byte at which the last block began.
    pub fn start(&self) -> u64 {
        self.start
    }
}

impl<R: BufRead> Iterator for Blocks<R> {
    type Item = Result<Block, Damage>;

    fn next(&mut self) -> Option<Self::Item> {
        self.start = u64::MAX - self.data.limit();
        match self.data.fill_buf() {
            Ok([]) => None,
            Ok(_) => Some(block(&mut self.data, self.start == 0)),
            Err(error) => Some(Err(error.into())),
        }
    }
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
            Ok(Block::Class { id, name: string(data)?, probes: probes(data)? })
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

fn probes(data: &mut impl Read) -> Result<Vec<bool>, Damage> {
    let count = probe_count(data)?;
    let mut bits = vec![0; count.div_ceil(8) as usize];
    data.read_exact(&mut bits)?;
    Ok((0..count).map(|probe| bits[probe as usize / 8] >> (probe % 8) & 1 == 1).collect())
}

/// Seven bits to a byte, the lowest first; a set top bit announces more.
fn probe_count(data: &mut impl Read) -> Result<u32, Damage> {
    let mut count = 0;
    for shift in [0, 7, 14, 21] {
        let byte = data.read_u8()?;
        count |= u32::from(byte & 0x7f) << shift;
        if byte < 0x80 && count <= MOST_PROBES {
            return Ok(count);
        } else if byte < 0x80 {
            break;
        }
    }
    Err(Damage::Content("a class with over 10,000,000 probes"))
}
