//! Chains values into one hash that is the same on every platform.

use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A hash of a sequence. For a set, add the hashes of its items with [`Hash::plus`].
#[derive(Clone, Copy, Default)]
#[must_use]
pub struct Hash(pub u64);

impl Hash {
    #[inline]
    pub fn word(self, word: impl Into<u64>) -> Self {
        Hash(xxh3_64_with_seed(&word.into().to_le_bytes(), self.0))
    }

    pub fn bytes(self, bytes: &[u8]) -> Self {
        Hash(xxh3_64_with_seed(bytes, self.0))
    }

    /// Appends in place.
    #[inline]
    pub fn push(&mut self, word: impl Into<u64>) {
        *self = self.word(word);
    }

    /// Adds an item whose place doesn't matter.
    pub fn plus(&mut self, item: Hash) {
        self.0 = self.0.wrapping_add(item.0);
    }
}

impl From<Hash> for u64 {
    fn from(hash: Hash) -> u64 {
        hash.0
    }
}
