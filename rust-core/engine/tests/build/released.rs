//! The released requests, which come again after a scan.

use crate::module::{Module, usual};

#[test]
fn begin_and_advance_reduce_and_trim_as_steps_do() {
    let (mut stepped, mut released) = (Module::reduced(), Module::new());
    released.released = true;
    assert_eq!(released.goal("reduce", |_| usual()), Ok(2));
    assert_eq!(released.selection(), stepped.selection());
    assert!(!stepped.dropped().is_empty());
    assert_eq!(released.dropped(), stepped.dropped());
}
