//! What the script of the page gets. game.js has the same types. A square is its place, row by row.

use nq_sat_board::{Constraint, Direction, Label, Puzzle, Square};
use serde::Serialize;

use super::worked::Worked;
use crate::draw::style::Style;
use crate::hint::words::Words;
use crate::hint::{House, Reason, Step};
use crate::json;
use crate::page::region_names;

#[derive(Serialize)]
pub(super) struct PuzzleData {
    n: u32,
    /// What a browser keeps the position under.
    key: String,
    caption: String,
    rules: String,
    queens: usize,
    givens: Vec<usize>,
    blocked: Vec<usize>,
    regions: Vec<(usize, String)>,
    /// Rows, columns and regions come first. A step names such a house by its place.
    limits: Vec<Limit>,
    always: Vec<usize>,
    never: Vec<usize>,
    steps: Vec<StepData>,
}

#[derive(Serialize)]
struct Limit {
    most: u32,
    squares: Vec<usize>,
    /// Empty unless it is a house.
    noun: &'static str,
    name: String,
}

/// The facts of a step above level 1. The script words them.
#[derive(Serialize)]
#[serde(tag = "reason", rename_all = "lowercase")]
enum StepData {
    Starves { marks: Vec<usize>, house: usize },
    Confined { marks: Vec<usize>, inner: Vec<usize>, outer: Vec<usize> },
    Refuted { marks: Vec<usize>, chain: Vec<Link> },
    Placed { marks: Vec<usize> },
    Closed { marks: Vec<usize> },
}

/// Without squares to close, the house gets its queens.
#[derive(Serialize)]
struct Link {
    house: usize,
    closed: Vec<usize>,
}

fn places(puzzle: &Puzzle, squares: &[Square]) -> Vec<usize> {
    squares.iter().map(|&square| puzzle.shape().index(square)).collect()
}

/// The order in which `hint` looks at houses.
fn family(label: Label) -> Option<u8> {
    match label {
        Label::Line(Direction::Row, _) => Some(0),
        Label::Line(Direction::Column, _) => Some(1),
        Label::Region(_) => Some(2),
        _ => None,
    }
}

impl PuzzleData {
    pub(super) fn new(worked: &Worked) -> Self {
        let (puzzle, style) = (worked.puzzle, Style::default());
        let mut words = Words::new(puzzle, &style);
        words.is_ascii = true;
        let mut constraints = Constraint::of(puzzle);
        constraints.retain(|it| it.most.is_some());
        constraints.sort_by_key(|it| family(it.label).unwrap_or(u8::MAX));
        let mut limits = Vec::new();
        for it in &constraints {
            let (noun, name) =
                family(it.label).map(|_| words.noun_and_name(it.label)).unwrap_or_default();
            limits.push(Limit {
                most: it.most.unwrap_or(0),
                squares: places(puzzle, &it.squares),
                noun,
                name,
            });
        }
        let steps = &worked.steps;
        Self {
            n: puzzle.shape().height,
            key: json::puzzle(puzzle),
            caption: worked.caption(),
            rules: worked.rules(),
            queens: worked.solution.len(),
            givens: places(puzzle, puzzle.givens()),
            blocked: places(puzzle, puzzle.blocked()),
            regions: region_names(puzzle),
            limits,
            always: steps.iter().flat_map(|step| places(puzzle, &step.queens)).collect(),
            never: steps.iter().flat_map(|step| places(puzzle, &step.closed)).collect(),
            steps: steps
                .iter()
                .filter_map(|step| StepData::new(step, puzzle, &constraints))
                .collect(),
        }
    }
}

impl StepData {
    fn new(step: &Step, puzzle: &Puzzle, constraints: &[Constraint]) -> Option<Self> {
        let place_of =
            |label: &Label| constraints.iter().take_while(|it| it.label != *label).count();
        let house = |house: &House| place_of(&house.label);
        let link = |link: &Step| match &link.reason {
            Reason::Tight(it) => Some(Link { house: house(it), closed: Vec::new() }),
            Reason::Starves(it) => {
                Some(Link { house: house(it), closed: places(puzzle, &link.closed) })
            }
            _ => None,
        };
        let marks =
            places(puzzle, if step.queens.is_empty() { &step.closed } else { &step.queens });
        Some(match &step.reason {
            Reason::Attacked { .. } | Reason::Tight(_) => return None,
            Reason::Starves(it) => Self::Starves { marks, house: house(it) },
            Reason::Confined { inner, outer } => Self::Confined {
                marks,
                inner: inner.iter().map(house).collect(),
                outer: outer.iter().map(place_of).collect(),
            },
            Reason::Refuted { chain, .. } => {
                Self::Refuted { marks, chain: chain.iter().filter_map(link).collect() }
            }
            Reason::Search if step.queens.is_empty() => Self::Closed { marks },
            Reason::Search => Self::Placed { marks },
        })
    }
}
