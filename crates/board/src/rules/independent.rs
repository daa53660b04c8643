//! Every square holds a queen or is attacked by one, and no two queens attack each other.

use super::lines;
use super::survey::Survey;
use crate::{Constraint, Direction, Fault, Setup};

pub(super) fn constraints(setup: &Setup) -> Vec<Constraint> {
    let apart = Direction::ALL.into_iter().flat_map(|way| lines::stretches(setup, way));
    apart.chain(lines::dominating(setup)).collect()
}

pub(super) fn faults(board: &Survey) -> Vec<Fault> {
    board.attacks().chain(board.undominated()).collect()
}
