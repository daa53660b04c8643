//! Whether a puzzle has no solution, one or several, and why.

use std::io::{self, Write};

use nq_sat_board::{Crowd, Puzzle, Square};
use nq_sat_formats::Format;
use nq_sat_run::Settings;
use nq_sat_tools::{Explanation, behind_crowd};
use serde::Serialize;

use crate::{Result, Style, crowd, json};

/// Showing that no square behind a crowd is spare takes a solution for each. From so many lines on
/// those are hard puzzles themselves, unless the board is this small.
const LARGE_CROWD: usize = 12;
const SMALL_BOARD: u32 = 16;

/// Behind more blocked squares than this, the crowd tells a person more than their list does.
const FEW_SQUARES: usize = 64;

/// How much to explain. Start from `ExplainOptions::default()`.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ExplainOptions {
    /// The report is for a person, so a crowd is reason enough where its culprits are many.
    pub for_reading: bool,
}

/// What [`explain`] found.
#[derive(Clone, Debug)]
pub struct ExplainReport {
    puzzle: Puzzle,
    explanation: Explanation,
    crowd: Option<Crowd>,
    is_minimal: bool,
}

/// Explains a puzzle. A stop is an error.
pub fn explain(
    puzzle: &Puzzle,
    options: ExplainOptions,
    settings: &Settings,
) -> Result<ExplainReport> {
    settings.check(&[])?;
    let crowd = Crowd::find(puzzle, &settings.stop);
    let as_it_is = crowd.as_ref().filter(|_| puzzle.n() > SMALL_BOARD).and_then(|crowd| {
        let behind = behind_crowd(puzzle, crowd);
        let are_many = options.for_reading && behind.blocked().len() > FEW_SQUARES;
        (are_many || crowd.lines.len() >= LARGE_CROWD).then_some(behind)
    });
    let is_minimal = as_it_is.is_none();
    let explanation = match as_it_is {
        Some(culprits) => Explanation::None { culprits },
        None => nq_sat_tools::explain(puzzle, settings)?,
    };
    Ok(ExplainReport { puzzle: puzzle.clone(), explanation, crowd, is_minimal })
}

#[derive(Serialize)]
#[serde(tag = "verdict", rename_all = "lowercase")]
enum Json {
    None {
        culprits: json::Board,
        #[serde(skip_serializing_if = "Option::is_none")]
        minimal: Option<bool>,
        #[serde(skip_serializing_if = "Option::is_none")]
        crowd: Option<crowd::Json>,
    },
    Unique {
        solutions: [Vec<u32>; 1],
    },
    Several {
        solutions: [Vec<u32>; 2],
        forced: Vec<[u32; 2]>,
    },
}

impl ExplainReport {
    /// The verdict with its witnesses.
    pub fn explanation(&self) -> &Explanation {
        &self.explanation
    }

    /// Rows or columns that share too few lines, if that is why there is no solution.
    pub fn crowd(&self) -> Option<&Crowd> {
        self.crowd.as_ref()
    }

    /// False if the culprits are all that is behind a large crowd, and some may be spare.
    pub fn is_minimal(&self) -> bool {
        self.is_minimal
    }

    /// Whether the puzzle has a solution.
    pub fn is_solvable(&self) -> bool {
        !matches!(self.explanation, Explanation::None { .. })
    }

    /// The report for programs, on one line.
    pub fn to_json(&self) -> String {
        json::line(&match &self.explanation {
            Explanation::None { culprits } => Json::None {
                culprits: culprits.into(),
                minimal: (!self.is_minimal).then_some(false),
                crowd: self
                    .crowd
                    .as_ref()
                    .filter(|_| !self.is_minimal)
                    .map(|crowd| crowd::json(crowd, self.puzzle.n())),
            },
            Explanation::Unique(solution) => Json::Unique { solutions: [json::columns(solution)] },
            Explanation::Several { solutions, forced } => Json::Several {
                solutions: solutions.each_ref().map(json::columns),
                forced: json::squares(forced),
            },
        })
    }

    /// The report for people.
    pub fn write_text(&self, style: &Style, out: &mut dyn Write) -> io::Result<()> {
        match &self.explanation {
            Explanation::None { culprits } => {
                let crowd =
                    self.crowd.as_ref().map(|crowd| crowd::in_words(crowd, culprits.n(), style));
                match (self.is_minimal, crowd) {
                    // Past the size of a drawn board, the culprits would be one endless line.
                    (false, Some(crowd)) if Format::default_for(culprits.n()) != Format::BOARD => {
                        return writeln!(out, "none: {crowd}.");
                    }
                    (false, Some(crowd)) => writeln!(out, "none: {crowd}.")?,
                    (_, crowd) => {
                        writeln!(out, "none: {}", accusation(culprits, style))?;
                        crowd.map_or(Ok(()), |crowd| writeln!(out, "In the puzzle, {crowd}."))?;
                    }
                }
                style.draw_puzzle(culprits, out)
            }
            Explanation::Unique(solution) => {
                writeln!(out, "unique: the puzzle has exactly one solution.")?;
                style.draw_solution(&self.puzzle, solution, out)
            }
            Explanation::Several { solutions, forced } => {
                writeln!(out, "several: the puzzle has more than one solution. Here are two.")?;
                for solution in solutions {
                    style.draw_solution(&self.puzzle, solution, out)?;
                }
                match style.squares(forced, self.puzzle.n()).as_str() {
                    "" => writeln!(out, "\nNo square is forced."),
                    forced => writeln!(out, "\nForced: every solution has a queen on {forced}."),
                }
            }
        }
    }
}

fn accusation(culprits: &Puzzle, style: &Style) -> String {
    let named = |squares: &[Square], one: &str, many: &str| {
        (!squares.is_empty()).then(|| {
            format!(
                "{} {}",
                if squares.len() == 1 { one } else { many },
                style.squares(squares, culprits.n())
            )
        })
    };
    let queens = named(culprits.givens(), "the queen on", "the queens on");
    let blocked = named(culprits.blocked(), "the blocked square", "the blocked squares");
    let who = queens.into_iter().chain(blocked).collect::<Vec<_>>().join(" together with ");
    match culprits.givens().len() + culprits.blocked().len() {
        0 => format!("even the empty {0}x{0} board has no solution.", culprits.n()),
        1 => format!("no solution fits {who}, whatever else is on the board."),
        _ => format!(
            "no solution fits {who}. With any one of these taken away, some solution fits the others."
        ),
    }
}
