//! Large allocations that fail with an error: an abort would take the user's build with it.

use super::Error;

pub fn with_capacity<T>(capacity: usize) -> Result<Vec<T>, Error> {
    let mut vector = Vec::new();
    let bytes = capacity.saturating_mul(size_of::<T>());
    vector.try_reserve_exact(capacity).map_err(|_| Error::OutOfMemory { bytes })?;
    Ok(vector)
}

pub fn filled<T: Clone>(value: T, len: usize) -> Result<Vec<T>, Error> {
    let mut vector = with_capacity(len)?;
    vector.resize(len, value);
    Ok(vector)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_impossible_allocation_is_an_error() {
        let len = usize::MAX / 32;
        assert_eq!(filled(0u64, len), Err(Error::OutOfMemory { bytes: len * 8 }));
    }
}
