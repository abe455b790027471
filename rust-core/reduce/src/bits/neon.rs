//! The NEON path. It handles whole vectors, and returns how many counts that was.

use std::arch::aarch64::*;

use super::Plane;

/// # Safety
/// No plane may be shorter than `counts`.
#[target_feature(enable = "neon")]
pub unsafe fn add_shared(counts: &mut [u32], planes: &[Plane], shift: u32) -> usize {
    let shift = vdupq_n_s32(shift as i32);
    // Four vectors a step share the work of preparing a plane's mask.
    let (steps, _) = counts.as_chunks_mut::<16>();
    for (step, counts) in steps.iter_mut().enumerate() {
        let mut bytes = [vdupq_n_u8(0); 4];
        for plane in planes {
            let mask = vdupq_n_u32(plane.mask);
            for (vector, bytes) in bytes.iter_mut().enumerate() {
                // SAFETY: these 4 words lie within the length of `counts`.
                let words = unsafe { vld1q_u32(plane.words.as_ptr().add(16 * step + 4 * vector)) };
                *bytes = vaddq_u8(*bytes, vcntq_u8(vreinterpretq_u8_u32(vandq_u32(words, mask))));
            }
        }
        for (counts, bytes) in counts.as_chunks_mut::<4>().0.iter_mut().zip(bytes) {
            let shared = vshlq_u32(vpaddlq_u16(vpaddlq_u8(bytes)), shift);
            // SAFETY: `counts` is 4 words long.
            unsafe {
                vst1q_u32(counts.as_mut_ptr(), vaddq_u32(vld1q_u32(counts.as_ptr()), shared))
            };
        }
    }
    16 * steps.len()
}
