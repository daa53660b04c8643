//! What the script of the page gets. game.js has the same types. A square is its place, row by row.

use nq_sat_board::Square;
use nq_sat_rules::{Constraint, Problem};
use serde::Serialize;

use super::worked::Worked;
use crate::hint::{Shown, Words};
use crate::{Result, Style, json};

#[derive(Serialize)]
pub(super) struct Puzzle {
    n: u32,
    /// What a browser keeps the position under.
    key: String,
    caption: String,
    rules: String,
    queens: usize,
    givens: Vec<usize>,
    blocked: Vec<usize>,
    limits: Vec<Limit>,
    steps: Vec<Step>,
}

#[derive(Serialize)]
struct Limit {
    most: u32,
    squares: Vec<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Step {
    level: u8,
    queens: Vec<usize>,
    closed: Vec<usize>,
    sentences: Vec<String>,
    result: Vec<usize>,
    cause: Vec<usize>,
    would_stand: Vec<usize>,
    would_close: Vec<usize>,
}

fn places(puzzle: &Problem, squares: &[Square]) -> Vec<usize> {
    squares.iter().map(|&square| puzzle.shape().index(square)).collect()
}

impl Puzzle {
    pub(super) fn new(worked: &Worked) -> Result<Self> {
        let (puzzle, style) = (worked.puzzle, Style::default());
        let mut words = Words::new(puzzle, &style);
        words.is_ascii = true;
        let step = |step: &nq_sat_hints::Step| {
            let shown = Shown::of(step);
            Step {
                level: step.level(),
                queens: places(puzzle, &step.queens),
                closed: places(puzzle, &step.closed),
                sentences: words.sentences(step),
                result: places(puzzle, &shown.result),
                cause: places(puzzle, &shown.cause),
                would_stand: places(puzzle, &shown.would_stand),
                would_close: places(puzzle, &shown.would_close),
            }
        };
        let limits = puzzle.as_variant()?.constraints().into_iter();
        let limit =
            |it: Constraint| Some(Limit { most: it.most?, squares: places(puzzle, &it.squares) });
        Ok(Self {
            n: puzzle.shape().height,
            key: json::problem(puzzle),
            caption: worked.caption(),
            rules: worked.rules(),
            queens: worked.solution.len(),
            givens: places(puzzle, puzzle.givens()),
            blocked: places(puzzle, puzzle.blocked()),
            limits: limits.filter_map(limit).collect(),
            steps: worked.steps.iter().map(step).collect(),
        })
    }
}
