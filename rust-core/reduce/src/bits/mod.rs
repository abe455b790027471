//! Counts the bits that one row shares with many, on the widest vectors that the processor has.
//!
//! A plane holds the same word of every row, side by side. Each vector lane then counts for a row
//! of its own, and no sum across lanes is ever needed.

#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(target_arch = "x86_64")]
mod x86;

/// One word of a row, and the same word of all the rows that it is compared with.
#[derive(Clone, Copy, Debug)]
pub struct Plane<'a> {
    pub mask: u32,
    pub words: &'a [u32],
}

/// An instruction set that this processor has: there is no way to name another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InstructionSet(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Scalar,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "aarch64")]
    Neon,
}

/// Vector paths count in bytes, which hold the 8 bits of up to 31 planes. Fewer streams at once
/// suit the prefetcher better.
const PLANES_AT_ONCE: usize = 12;

impl InstructionSet {
    pub const SCALAR: Self = Self(Kind::Scalar);

    /// From the slowest to the fastest.
    pub fn available() -> impl Iterator<Item = Self> {
        [
            (Kind::Scalar, true),
            #[cfg(target_arch = "x86_64")]
            (Kind::Avx2, x86::has_avx2()),
            #[cfg(target_arch = "x86_64")]
            (Kind::Avx512, x86::has_avx512()),
            #[cfg(target_arch = "aarch64")]
            (Kind::Neon, std::arch::is_aarch64_feature_detected!("neon")),
        ]
        .into_iter()
        .filter_map(|(kind, present)| present.then_some(Self(kind)))
    }

    pub fn fastest() -> Self {
        Self::available().last().unwrap_or(Self::SCALAR)
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            Kind::Scalar => "scalar",
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => "AVX2",
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => "AVX-512",
            #[cfg(target_arch = "aarch64")]
            Kind::Neon => "NEON",
        }
    }

    /// Adds to each row's count the bits that it shares with the masks, times `2^shift`.
    ///
    /// # Panics
    /// If a plane is shorter than `counts`, or `shift` is 32 or more.
    pub fn add_shared(self, counts: &mut [u32], planes: &[Plane], shift: u32) {
        assert!(shift < 32 && planes.iter().all(|plane| plane.words.len() >= counts.len()));
        for planes in planes.chunks(PLANES_AT_ONCE) {
            let done = match self.0 {
                Kind::Scalar => 0,
                // SAFETY: `available` saw the features, and the planes' lengths are checked above.
                #[cfg(target_arch = "x86_64")]
                Kind::Avx2 => unsafe { x86::add_shared_avx2(counts, planes, shift) },
                // SAFETY: as for AVX2.
                #[cfg(target_arch = "x86_64")]
                Kind::Avx512 => unsafe { x86::add_shared_avx512(counts, planes, shift) },
                // SAFETY: as for AVX2.
                #[cfg(target_arch = "aarch64")]
                Kind::Neon => unsafe { neon::add_shared(counts, planes, shift) },
            };
            for plane in planes {
                for (count, word) in counts[done..].iter_mut().zip(&plane.words[done..]) {
                    *count = count.wrapping_add((word & plane.mask).count_ones() << shift);
                }
            }
        }
    }

    /// Runs plain code, compiled for this instruction set as far as it is inlined into `work`.
    pub(crate) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            // SAFETY: `available` saw the features.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => unsafe { x86::with_avx2(work) },
            // SAFETY: as for AVX2.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => unsafe { x86::with_avx512(work) },
            _ => work(),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::{InstructionSet, Plane};

    fn word() -> impl Strategy<Value = u32> {
        prop_oneof![any::<u32>(), Just(u32::MAX), Just(0)]
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(64))]

        #[test]
        fn every_instruction_set_counts_what_the_scalar_one_counts(
            start in vec(0..1000u32, 0..70),
            planes in vec((word(), vec(word(), 70)), 0..40),
            shift in 0..20u32,
        ) {
            let planes: Vec<_> =
                planes.iter().map(|(mask, words)| Plane { mask: *mask, words }).collect();
            let count = |set: InstructionSet| {
                let mut counts = start.clone();
                set.add_shared(&mut counts, &planes, shift);
                counts
            };
            for set in InstructionSet::available() {
                prop_assert_eq!(count(set), count(InstructionSet::SCALAR), "{}", set.name());
            }
        }
    }

    #[test]
    fn full_words_do_not_overflow_a_byte() {
        let planes = [Plane { mask: u32::MAX, words: &[u32::MAX; 37] }; 100];
        for set in InstructionSet::available() {
            let mut counts = [1; 37];
            set.add_shared(&mut counts, &planes, 2);
            assert_eq!(counts, [1 + 100 * 32 * 4; 37], "{}", set.name());
        }
    }
}
