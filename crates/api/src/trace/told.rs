//! A step as it is told to people, in text or on a page.

use nq_sat_board::Square;
use nq_sat_encode::Lit;

use super::family::Family;
use super::trail::Resolution;

/// What kind of step it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Kind {
    #[default]
    Start,
    Place,
    Reject,
    DeadEnd,
    Guess,
    Forced,
    Conflict,
    Learn,
    Undo,
    Move,
    Swap,
    Generation,
    Restart,
    Solution,
    Wrong,
    End,
}

impl Kind {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Place => "place",
            Self::Reject => "reject",
            Self::DeadEnd => "dead end",
            Self::Guess => "guess",
            Self::Forced => "forced",
            Self::Conflict => "conflict",
            Self::Learn => "learn",
            Self::Undo => "undo",
            Self::Move => "move",
            Self::Swap => "swap",
            Self::Generation => "breed",
            Self::Restart => "restart",
            Self::Solution => "solution",
            Self::Wrong => "wrong",
            Self::End => "end",
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Told {
    pub(super) kind: Kind,
    pub(super) words: String,
    /// What the step makes true. On the board that is a square's own variable.
    pub(super) literal: Option<Lit>,
    pub(super) clause: Option<Vec<Lit>>,
    /// From where to where each queen moves.
    pub(super) moves: Vec<[Square; 2]>,
    /// The other squares that it is about.
    pub(super) involved: Vec<Square>,
    /// If a queen closes a square. Text tells a run of these in one sentence.
    pub(super) closing: Option<Closing>,
    pub(super) family: Option<Family>,
    /// How a learned clause follows from the conflict.
    pub(super) resolutions: Vec<Resolution>,
}

#[derive(Clone, Debug)]
pub(super) struct Closing {
    pub(super) queen: Square,
    pub(super) square: Square,
    /// Such as `in row 3`.
    pub(super) how: String,
}

impl Told {
    pub(super) fn new(kind: Kind, words: impl Into<String>) -> Self {
        Self { kind, words: words.into(), ..Self::default() }
    }
}
