//! The allocator. A request makes and frees millions of small values, which under glibc's own takes
//! a third of its time.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Hands what a request has freed back to the system, since a build's daemon lives on.
pub fn release() {
    // SAFETY: it takes no pointer, and any thread may call it.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libmimalloc_sys::mi_collect(true)
    };
}
