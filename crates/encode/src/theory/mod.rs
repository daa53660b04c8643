//! Languages that count by themselves, and so take the constraints as they are.

mod opb;
mod script;
mod smt2;

pub use script::Theory;
