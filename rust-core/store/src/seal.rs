//! Makes the hash of a value slow to guess from, with Argon2id and a salt.
//!
//! Every build must compute each seal again, so there is a budget: the more values are sealed, the
//! less each may cost. A seal travels with its input, so ledgers still merge by copying.

use argon2::{Algorithm, Argon2, Params, Version};
use tsr_impact::input::{ABSENT, Seal, UNKNOWN};

/// A cost is the logarithm of the memory that one guess fills, in KiB: here 8 MiB.
pub const FULL_COST: u8 = 13;
const LEAST_COST: u8 = 6;
/// Up to this many values get the full cost.
const AFFORDABLE: usize = 16;

/// The cost for each of `count` values.
pub fn cost_for(count: usize) -> u8 {
    let halvings = count.div_ceil(AFFORDABLE).next_power_of_two().ilog2() as u8;
    FULL_COST.saturating_sub(halvings).max(LEAST_COST)
}

/// That a value is absent or unknown gives nothing away, and stays as it is.
pub fn sealed(Seal { salt, cost }: Seal, name: &str, hash: u64) -> u64 {
    if hash == ABSENT || hash == UNKNOWN {
        return hash;
    }
    let memory = 1 << cost.clamp(LEAST_COST, FULL_COST);
    let parameters = Params::new(memory, 1, 1, None).expect("the cost is in range");
    let (salt, mut slow) = ([&salt.to_le_bytes(), name.as_bytes()].concat(), [0; 8]);
    Argon2::new(Algorithm::Argon2id, Version::V0x13, parameters)
        .hash_password_into(&hash.to_le_bytes(), &salt, &mut slow)
        .expect("the salt and the hash are long enough");
    u64::from_le_bytes(slow)
}

/// For a value that several machines must agree on, and that so can have no salt of its own.
pub fn fixed(hash: u64) -> u64 {
    sealed(Seal { salt: 0, cost: FULL_COST }, "", hash)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seal_depends_on_its_salt_its_name_and_its_value() {
        let seal = |salt, name, hash| sealed(Seal { salt, cost: LEAST_COST }, name, hash);
        let all = [7, seal(1, "PIN", 7), seal(2, "PIN", 7), seal(1, "KEY", 7), seal(1, "PIN", 8)];
        assert_eq!(std::collections::BTreeSet::from(all).len(), all.len());
        assert_eq!((seal(1, "PIN", 7), seal(1, "PIN", ABSENT)), (all[1], ABSENT));
    }

    #[test]
    fn the_work_for_all_values_stays_within_the_budget_up_to_thousands() {
        for count in [1, 16, 17, 100, 2048] {
            assert!(count << cost_for(count) <= AFFORDABLE << FULL_COST, "{count}");
        }
        assert_eq!([cost_for(0), cost_for(16), cost_for(17)], [13, 13, 12]);
    }
}
