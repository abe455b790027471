//! The two native methods that the bridge calls.
