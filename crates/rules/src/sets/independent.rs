//! Every square holds a queen or is attacked by one, and no two queens attack each other.

use nq_sat_board::Direction;

use crate::survey::Survey;
use crate::{Breach, Constraint, Setup, lines};

pub(super) fn constraints(setup: &Setup) -> Vec<Constraint> {
    let apart = Direction::ALL.into_iter().flat_map(|way| lines::stretches(setup, way));
    apart.chain(lines::dominating(setup)).collect()
}

pub(super) fn breaches(board: &Survey) -> Vec<Breach> {
    board.attacks().chain(board.undominated()).collect()
}
