//! Tests on classes that javac made.

mod damage;
mod edits;
mod frameworks;
mod javac;
mod links;
mod state;
