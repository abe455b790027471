use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tsr_bytecode::{Malformed, digest, links, module_hash, outline};

use crate::javac::compile;
use crate::{edits, state};

#[test]
fn damaged_files_never_panic() {
    let families = compile(8, &[edits::sample(), state::SAMPLE.into()]);
    let whole = &families[0].files[0];
    assert!((0..whole.len()).all(|end| digest(&[&whole[..end]]) == [Err(Malformed)]));

    let mut random = ChaCha8Rng::seed_from_u64(1);
    let (mut accepted, mut refused) = (0, 0);
    for round in 0..2_000 {
        let mut files = families[round % 2].files.clone();
        for file in &mut files {
            for _ in 0..random.random_range(0..3) {
                let at = random.random_range(0..file.len());
                let byte = [random.random(), file[at].wrapping_add(1), 0, 255];
                file[at] = byte[random.random_range(0..byte.len())];
            }
            _ = (outline(file), module_hash(file));
        }
        let family: Vec<_> = files.iter().map(Vec::as_slice).collect();
        assert_eq!(links(&family).len(), files.len());
        for class in digest(&family) {
            *if class.is_ok() { &mut accepted } else { &mut refused } += 1;
        }
    }
    assert!(accepted > 1_000 && refused > 1_000, "{accepted} accepted, {refused} refused");
}
