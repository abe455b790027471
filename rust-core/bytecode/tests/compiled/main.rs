//! Tests on classes that javac made.

mod damage;
mod edits;
mod fills;
mod frameworks;
mod javac;
mod links;
