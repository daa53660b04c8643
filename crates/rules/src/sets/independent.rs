//! Every square holds a queen or is attacked by one, and no two queens attack each other.

use nq_sat_board::Direction;

use crate::rules::Number;
use crate::survey::Survey;
use crate::{Breach, Constraint, Rules, Setup, lines};

pub(super) const RULES: Rules = Rules {
    name: "independent",
    max_side: 100,
    bytes_per_square: 7_000,
    number: Number::Fewest,
    takes_rectangles: true,
    takes_pawns: true,
    keeps_rows_apart: true,
    constraints,
    breaches,
    known: super::dominate::too_few,
};

fn constraints(setup: &Setup) -> Vec<Constraint> {
    let apart = Direction::ALL.into_iter().flat_map(|way| lines::stretches(setup, way));
    apart.chain(lines::dominating(setup)).collect()
}

fn breaches(board: &Survey) -> Vec<Breach> {
    board.attacks().chain(board.undominated()).collect()
}
