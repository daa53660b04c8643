//! The forms of queens on a board. Each reader gives no board for a text that is not in its form, and
//! an error for one that is, and is broken.

pub(super) mod asp;
pub(super) mod csplib;
pub(super) mod fen;
pub(super) mod flat;
pub(super) mod grid;
pub(super) mod json;
pub(super) mod list;
mod literal;
pub(super) mod minizinc;
pub(super) mod squares;
pub(super) mod values;
