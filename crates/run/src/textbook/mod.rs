//! The engines of `nq-sat-textbook` as methods.

mod follower;
mod on_board;
mod on_formula;

pub(crate) use on_board::{BACKTRACK, FORWARD};
pub(crate) use on_formula::{CDCL, DPLL, formula};
