//! The comments above a formula, from which a model can be decoded later.
//!
//! Version 1 heads the DIMACS of a classic puzzle, since stored proofs are compared with that. Version 2
//! carries the rules and heads all else, so a program that knows only version 1 refuses just what it would misread.
//! No word in them starts with two dashes: CaDiCaL applies any option that it finds in a comment.

mod read;
mod write;

pub use read::{HeaderError, read_header};
pub(crate) use write::Header;
