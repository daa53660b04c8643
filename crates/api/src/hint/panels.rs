//! The board beside a hint, as a picture.

use nq_sat_board::Square;
use nq_sat_formats::{Panel, Sign};

use super::logic::step::Step;
use super::mistake::WrongPosition;
use super::shown::Shown;
use super::words::Words;
use crate::draw::figure::signs;

/// The position after these steps.
pub(super) fn after<'a>(steps: &[Step], words: &Words<'a>, sentence: String) -> Panel<'a> {
    let all = |of: fn(&Step) -> &Vec<Square>| Vec::from_iter(steps.iter().flat_map(of).copied());
    let (queens, closed) = (all(|step| &step.queens), all(|step| &step.closed));
    let signs = signs(&[(Sign::Queen, &queens), (Sign::Cross, &closed)]);
    Panel { puzzle: words.puzzle, signs, words: vec![sentence] }
}

/// The step, on the position after the earlier ones.
pub(super) fn of_step<'a>(step: &Step, earlier: &[Step], words: &Words<'a>) -> Panel<'a> {
    let Shown { result, cause, would_stand, would_close, .. } = Shown::of(step);
    let (closing, key) = match step.level() {
        4 => (
            Sign::PaleQueen,
            "Solid: the supposed queen. Pale: what would follow. Dashed: the dead end.",
        ),
        _ if cause.is_empty() => (Sign::Cross, "Solid: what to mark."),
        _ => (Sign::Cross, "Solid: what to mark. Dashed: the reason."),
    };
    let mut panel = after(earlier, words, format!("Level {}.", step.level()));
    panel.signs.extend(signs(&[
        (Sign::Queen, &step.queens),
        (closing, &step.closed),
        (Sign::PaleQueen, &would_stand),
        (Sign::PaleCross, &would_close),
        (Sign::Dashes, &cause),
        (Sign::Ring, &result),
    ]));
    panel.words.extend(words.sentences(step).into_iter().chain([key.into()]));
    panel
}

pub(super) fn of_mistake<'a>(wrong: &WrongPosition, words: &Words<'a>) -> Panel<'a> {
    let signs = signs(&[(Sign::Blame, &wrong.queens), (Sign::Blame, &wrong.crosses)]);
    Panel { puzzle: words.puzzle, signs, words: vec![wrong.sentence(words)] }
}
