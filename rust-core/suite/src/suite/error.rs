//! Why a suite cannot be read, written or used as asked.

use std::io;
use std::path::PathBuf;

use super::limits::Limit;
use super::{Flaw, Granularity, VERSION};
use tsr_base::files::FileError;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{path} is empty; record, export or copy it again")]
    Empty { path: PathBuf },
    #[error("{path} is cut short {place}; record, export or copy it again")]
    CutShort { path: PathBuf, place: String },
    #[error(
        "cannot unpack {path}: {source}; copy it again, or take .gz off its name if it is not \
         gzipped"
    )]
    Unpack { path: PathBuf, source: io::Error },
    #[error("{path} is gzipped, but its name does not say so; add .gz to its name")]
    Packed { path: PathBuf },
    #[error(
        "{path} does not hold a JSON object; check the path, or convert other formats with \
         `tsr import --from FORMAT`"
    )]
    NotJson { path: PathBuf },
    #[error("{path}, {place}: {cause}; correct that place, or record or export the file again")]
    Malformed { path: PathBuf, place: String, cause: String },
    #[error("{path}: {limit}")]
    TooLarge { path: PathBuf, limit: Limit },
    #[error("{path}, {place}: {limit}")]
    PastLimit { path: PathBuf, place: String, limit: Limit },
    #[error(
        "{path} has \"version\": {found}, but this release reads up to version {VERSION}; \
         update tsr, or record again with this release"
    )]
    Newer { path: PathBuf, found: u64 },
    #[error("{path}: {flaw}")]
    Invalid { path: PathBuf, flaw: Flaw },
    #[error("unknown granularity \"{0}\"; use probe, line or method")]
    UnknownGranularity(String),
    #[error(
        "cannot choose by {0}: the suite has no \"classes\" to say what its requirements are; \
         leave the granularity unset to use them as they stand, or record with the Maven or \
         Gradle plugin"
    )]
    NoClasses(Granularity),
    #[error(transparent)]
    Merge(#[from] MergeError),
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum MergeError {
    #[error("there is nothing to merge; name at least one suite file")]
    Nothing,
    #[error("{missing} missing, among {present}; record and add every shard, empty ones too")]
    MissingShards { missing: String, present: String },
    #[error("shard {shard} is repeated, in {first} and {second}; give each shard once")]
    RepeatedShard { shard: String, first: String, second: String },
    #[error(
        "{first} and {second} are not parts of one split; remove the recordings of earlier runs, \
         or record all with the same number of shards"
    )]
    OtherSplit { first: String, second: String },
    #[error(
        "{second} was recorded on other code than {first}: {difference}; record every shard from \
         the same commit, with the same JDK and settings"
    )]
    OtherCode { first: String, second: String, difference: String },
    #[error(
        "cannot tell which {what} of {first} are which of {second}: {why}; merge only suites \
         that were recorded or imported in the same way, from the same code"
    )]
    Ambiguous { what: &'static str, first: String, second: String, why: String },
    #[error("the test \"{id}\" is in both {first} and {second}; merge suites that share no test")]
    RepeatedTest { id: String, first: String, second: String },
    #[error("cannot use the merged suite: {0}")]
    Invalid(#[from] Flaw),
}
