//! The AVX2 and AVX-512 paths. Each handles whole vectors, and returns how many counts that was.

use std::arch::x86_64::*;

use super::Plane;

pub fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("popcnt")
        && is_x86_feature_detected!("bmi1")
}

pub fn has_avx512() -> bool {
    has_avx2()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512vpopcntdq")
}

#[target_feature(enable = "avx2,popcnt,bmi1")]
pub fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[target_feature(enable = "avx512f,avx512dq,avx512vl,popcnt,bmi1")]
pub fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// AVX2 has no instruction that counts bits, so each half of a byte is looked up in a table.
///
/// # Safety
/// No plane may be shorter than `counts`.
#[target_feature(enable = "avx2")]
pub unsafe fn add_shared_avx2(counts: &mut [u32], planes: &[Plane], shift: u32) -> usize {
    let table =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    let shift = _mm_cvtsi32_si128(shift as i32);
    // Four vectors a step share the work of preparing a plane's masks.
    let (steps, _) = counts.as_chunks_mut::<32>();
    for (step, counts) in steps.iter_mut().enumerate() {
        let mut bytes = [_mm256_setzero_si256(); 4];
        for plane in planes {
            let low_mask = _mm256_set1_epi32((plane.mask & 0x0f0f_0f0f) as i32);
            let high_mask = _mm256_set1_epi32((plane.mask >> 4 & 0x0f0f_0f0f) as i32);
            for (vector, bytes) in bytes.iter_mut().enumerate() {
                let at = 32 * step + 8 * vector;
                // SAFETY: these 8 words lie within the length of `counts`.
                let words = unsafe { _mm256_loadu_si256(plane.words.as_ptr().add(at).cast()) };
                let low = _mm256_and_si256(words, low_mask);
                let high = _mm256_and_si256(_mm256_srli_epi32::<4>(words), high_mask);
                *bytes = _mm256_add_epi8(*bytes, _mm256_shuffle_epi8(table, low));
                *bytes = _mm256_add_epi8(*bytes, _mm256_shuffle_epi8(table, high));
            }
        }
        for (counts, bytes) in counts.as_chunks_mut::<8>().0.iter_mut().zip(bytes) {
            let pairs = _mm256_maddubs_epi16(bytes, _mm256_set1_epi8(1));
            let shared = _mm256_sll_epi32(_mm256_madd_epi16(pairs, _mm256_set1_epi16(1)), shift);
            let counts = counts.as_mut_ptr().cast();
            // SAFETY: `counts` points to 8 words.
            unsafe {
                _mm256_storeu_si256(counts, _mm256_add_epi32(_mm256_loadu_si256(counts), shared));
            }
        }
    }
    32 * steps.len()
}

/// # Safety
/// No plane may be shorter than `counts`.
#[target_feature(enable = "avx512f,avx512vpopcntdq")]
pub unsafe fn add_shared_avx512(counts: &mut [u32], planes: &[Plane], shift: u32) -> usize {
    let shift = _mm_cvtsi32_si128(shift as i32);
    let (steps, _) = counts.as_chunks_mut::<16>();
    for (step, counts) in steps.iter_mut().enumerate() {
        let mut shared = _mm512_setzero_si512();
        for plane in planes {
            // SAFETY: these 16 words lie within the length of `counts`.
            let words = unsafe { _mm512_loadu_si512(plane.words.as_ptr().add(16 * step).cast()) };
            let both = _mm512_and_si512(words, _mm512_set1_epi32(plane.mask as i32));
            shared = _mm512_add_epi32(shared, _mm512_popcnt_epi32(both));
        }
        let shared = _mm512_sll_epi32(shared, shift);
        let counts = counts.as_mut_ptr().cast();
        // SAFETY: `counts` points to 16 words.
        unsafe {
            _mm512_storeu_si512(counts, _mm512_add_epi32(_mm512_loadu_si512(counts), shared))
        };
    }
    16 * steps.len()
}
