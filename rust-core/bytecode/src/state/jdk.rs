//! What the JDK's collections and atomics do with their receiver, by their specifications.

use crate::file::Reference;

#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    /// Afterwards nothing of the earlier content is left.
    Empties,
    /// It changes the content, and tells of it only through its result.
    Updates,
}

const UPDATES: &str = "add addAll addFirst addLast offer push put putAll putIfAbsent remove \
    removeAll set append increment decrement incrementAndGet getAndIncrement decrementAndGet \
    getAndDecrement addAndGet getAndAdd accumulate";

pub fn is_any(name: &[u8], names: &str) -> bool {
    names.split(' ').any(|known| name == known.as_bytes())
}

pub fn effect(method: Reference) -> Option<Effect> {
    let Reference { owner, name, descriptor } = method;
    let is_holder = owner.starts_with(b"java/util/concurrent/atomic/")
        && !owner.ends_with(b"Array")
        || owner == b"java/lang/ThreadLocal";
    let is_container = owner.starts_with(b"java/util/") || owner.starts_with(b"java/lang/StringB");
    if is_holder && is_any(name, "set lazySet reset remove")
        || is_container && (name, descriptor) == (b"clear", b"()V")
    {
        Some(Effect::Empties)
    } else {
        (is_container && is_any(name, UPDATES)).then_some(Effect::Updates)
    }
}
