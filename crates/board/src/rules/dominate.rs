//! Every square holds a queen or is attacked by one.

use super::survey::Survey;
use crate::{Fault, Known, Setup, Square, naming};

pub(super) fn faults(board: &Survey) -> Vec<Fault> {
    board.undominated().collect()
}

/// A queen in each row dominates the board, and so does one in each column.
pub(super) fn known(setup: &Setup) -> Option<Known> {
    let (shape, queens) = (setup.shape, setup.queens?);
    let is_enough = setup.is_bare()
        && (shape.shorter_side() as usize..=shape.area()).contains(&(queens as usize));
    if !is_enough {
        return too_few(setup);
    }
    let down = |i| Square::new(i % shape.height, i / shape.height);
    let across = |i| Square::new(i / shape.width, i % shape.width);
    let square = |i| if shape.height <= shape.width { down(i) } else { across(i) };
    Some(Known::Queens((0..queens).map(square).collect()))
}

/// Spencer's bound, in Cockayne, "Chessboard Domination Problems" (1990). Pawns would break it.
pub(super) fn too_few(setup: &Setup) -> Option<Known> {
    let (n, queens) = (setup.shape.side()?, setup.queens?);
    (setup.pawns.is_empty() && queens < n / 2).then(|| {
        Known::Impossible(format!(
            "it takes at least {} to dominate the {n}x{n} board (Spencer's bound)",
            naming::queens(n / 2)
        ))
    })
}
