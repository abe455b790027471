//! Reads the JDK's own classes, from `lib/modules` or Java 8's `rt.jar`.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use crate::jar::Jar;

pub enum Jdk {
    Image(Image),
    Jar(Jar),
}

impl Jdk {
    pub fn open(home: &Path) -> Option<Self> {
        let jar =
            |name: &&str| Jar::read(&home.join(name), |file| file.ends_with(".class")).ok()?;
        let image = Image::open(home.join("lib/modules")).map(Jdk::Image);
        image.or_else(|| ["lib/rt.jar", "jre/lib/rt.jar"].iter().find_map(jar).map(Jdk::Jar))
    }

    pub fn class(&self, name: &str) -> Option<Vec<u8>> {
        match self {
            Jdk::Image(image) => image.class(name),
            Jdk::Jar(jar) => jar.bytes(&format!("{name}.class")),
        }
    }
}

/// A jimage: a header, an index with a perfect hash table, then the resources.
pub struct Image {
    path: PathBuf,
    /// Redirects, offsets of locations, locations and strings.
    index: Vec<u8>,
    slots: usize,
    strings_start: usize,
}

const HEADER_LENGTH: usize = 28;
const MAGIC: u32 = 0xCAFE_DADA;
const HASH_MULTIPLIER: u32 = 0x0100_0193;

/// The attributes of a location, by their kind.
const MODULE: usize = 1;
const BASE: usize = 3;
const OFFSET: usize = 5;
const COMPRESSED_LENGTH: usize = 6;
const LENGTH: usize = 7;

fn word(bytes: &[u8], number: usize) -> Option<u32> {
    Some(u32::from_ne_bytes(*bytes.get(number * 4..)?.first_chunk()?))
}

fn read_at(path: &Path, offset: u64, length: u64) -> Option<Vec<u8>> {
    let mut file = File::open(path).ok()?;
    file.seek(SeekFrom::Start(offset)).ok()?;
    let mut bytes = Vec::with_capacity(length.min(1 << 22) as usize);
    let count = file.take(length).read_to_end(&mut bytes).ok()?;
    (count as u64 == length).then_some(bytes)
}

impl Image {
    fn open(path: PathBuf) -> Option<Self> {
        let header = read_at(&path, 0, HEADER_LENGTH as u64)?;
        let size = |number| word(&header, number).map(|size| size as usize);
        let (slots, locations, strings) = (size(4)?, size(5)?, size(6)?);
        if word(&header, 0)? != MAGIC || slots == 0 {
            return None;
        }
        let strings_start = slots * 8 + locations;
        let index = read_at(&path, HEADER_LENGTH as u64, (strings_start + strings) as u64)?;
        Some(Image { path, index, slots, strings_start })
    }

    fn class(&self, name: &str) -> Option<Vec<u8>> {
        let (package, simple) = name.rsplit_once('/')?;
        let package = package.replace('/', ".");
        // Pairs of a flag and the name of a module that has the package.
        let modules = self.resource(&format!("/packages/{package}"), "packages", &package)?;
        (0..modules.len() / 8).find_map(|pair| {
            let module = self.string(word(&modules, pair * 2 + 1)?.into())?;
            self.resource(&format!("/{module}/{name}.class"), module, simple)
        })
    }

    /// The table gives some location for any name, so its module and base are compared. A
    /// compressed resource is not read.
    fn resource(&self, name: &str, module: &str, base: &str) -> Option<Vec<u8>> {
        let slot = |seed: u32| {
            let step = |hash: u32, byte| hash.wrapping_mul(HASH_MULTIPLIER) ^ u32::from(byte);
            (name.bytes().fold(seed, step) & 0x7FFF_FFFF) as usize % self.slots
        };
        let slot = match word(&self.index, slot(HASH_MULTIPLIER))? as i32 {
            0 => return None,
            direct @ ..0 => !direct as usize,
            seed => slot(seed as u32),
        };
        let found = self.location(word(&self.index, self.slots + slot)? as usize)?;
        let is_it = self.string(found[MODULE])? == module && self.string(found[BASE])? == base;
        if !is_it || found[COMPRESSED_LENGTH] != 0 {
            return None;
        }
        let start = found[OFFSET].checked_add((HEADER_LENGTH + self.index.len()) as u64)?;
        read_at(&self.path, start, found[LENGTH])
    }

    fn location(&self, offset: usize) -> Option<[u64; 32]> {
        let mut rest = self.index.get(self.slots * 8 + offset..)?;
        let mut attributes = [0; 32];
        loop {
            let head = usize::from(*rest.split_off_first()?);
            if head >> 3 == 0 {
                return Some(attributes);
            }
            let value = rest.split_off(..=head & 7)?;
            attributes[head >> 3] = value.iter().fold(0, |all, &byte| all << 8 | u64::from(byte));
        }
    }

    fn string(&self, offset: u64) -> Option<&str> {
        let rest = self.index.get(self.strings_start..)?.get(usize::try_from(offset).ok()?..)?;
        str::from_utf8(rest.split(|&byte| byte == 0).next()?).ok()
    }
}
