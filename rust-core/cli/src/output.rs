//! Results go to standard output, and all else to standard error.
//!
//! `println!` panics once a reader such as `head` has gone, so nothing here uses it.

use std::io::{self, ErrorKind, Write};

/// Prints a result and a line break. A reader that has stopped listening is no error.
pub fn print(text: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    match writeln!(out, "{text}").and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(io::Error::other(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

pub fn notes(notes: &[String]) {
    notes.iter().for_each(|note| remark("note", note));
}

pub fn remark(kind: &str, text: &str) {
    // If standard error is gone, there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{kind}: {text}");
}
