//! Keeps a build's daemon from growing.

/// Hands freed memory back to the system. Each request has new threads, and glibc keeps what they
/// have freed in up to eight heaps for each core.
pub fn release() {
    // SAFETY: it takes no pointer, and any thread may call it.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::malloc_trim(0)
    };
}
