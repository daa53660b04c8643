//! How far the logic of a grade gets, without a word of explanation.

use crate::hint::logic::grid::Set;
use crate::hint::logic::levels::rounds::settle;
use crate::hint::logic::levels::{confine, suppose};
use crate::hint::logic::position::Position;
use crate::hint::logic::step::Grade;

/// A hard puzzle needs no longer chains than a player can hold in their head.
const ROUNDS: u32 = 3;

/// The squares that stay open. If there are none, the solution is the only one.
pub(super) fn stuck(mut position: Position, solution: Set, grade: Grade) -> Set {
    loop {
        settle(&mut position);
        let before = position.open;
        if grade >= Grade::Medium {
            let closed = confine::all(&position, solution).map(|confinement| confinement.closed);
            position.close(closed.fold(Set::EMPTY, |all, closed| all | closed));
        }
        if grade >= Grade::Hard && position.open == before {
            for queen in (before - solution).iter() {
                if position.open.contains(queen) && suppose::is_refuted(&position, queen, ROUNDS) {
                    position.close(Set::of(queen));
                    settle(&mut position);
                }
            }
        }
        if position.open == before {
            return before;
        }
    }
}

/// The grade whose logic must not be enough.
pub(super) fn below(grade: Option<Grade>) -> Option<Grade> {
    Grade::TO_SET.into_iter().rfind(|&lower| grade.is_some_and(|grade| lower < grade))
}
