//! JaCoCo's execution data, format 0x1007: a row of blocks. Files of it can be joined end to end.

mod read;
mod write;

pub use read::{Block, Blocks, Damage};
pub use write::{append, encode};

const HEADER: u8 = 0x01;
const SESSION: u8 = 0x10;
const CLASS: u8 = 0x11;
const MAGIC: u16 = 0xC0C0;
const FORMAT: u16 = 0x1007;

#[cfg(test)]
mod tests {
    use proptest::collection::{btree_map, vec};
    use proptest::prelude::*;

    use super::*;

    proptest! {
        // Over 127 probes need a second byte for their number.
        #[test]
        fn what_is_written_is_read(
            classes in btree_map((".{0,9}", any::<u64>()), vec(any::<bool>(), 0..300), 0..4)
        ) {
            let borrowed = classes.iter().map(|((name, id), it)| ((&**name, *id), it.clone()));
            let bytes = encode(&borrowed.collect());
            let read: Vec<Block> = Blocks::new(&bytes[..]).map(Result::unwrap).collect();
            let class = |((name, id), probes)| Block::Class { id, name, probes };
            let written = [Block::Header].into_iter().chain(classes.into_iter().map(class));
            prop_assert_eq!(read, Vec::from_iter(written));
        }
    }
}
