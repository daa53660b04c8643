//! Whether a puzzle has no solution, one or several, and why.

use std::io::{self, Write};

use nq_sat_board::{Puzzle, Square};
use nq_sat_run::Settings;
use nq_sat_tools::Explanation;
use serde::Serialize;

use crate::{Result, Style, json};

/// What [`explain`] found.
#[derive(Clone, Debug)]
pub struct ExplainReport {
    puzzle: Puzzle,
    explanation: Explanation,
}

/// Explains a puzzle. A stop is an error.
pub fn explain(puzzle: &Puzzle, settings: &Settings) -> Result<ExplainReport> {
    settings.check(&[])?;
    let explanation = nq_sat_tools::explain(puzzle, settings)?;
    Ok(ExplainReport { puzzle: puzzle.clone(), explanation })
}

#[derive(Serialize)]
#[serde(tag = "verdict", rename_all = "lowercase")]
enum Json {
    None { culprits: json::Board },
    Unique { solutions: [Vec<u32>; 1] },
    Several { solutions: [Vec<u32>; 2], forced: Vec<[u32; 2]> },
}

impl ExplainReport {
    /// The verdict with its witnesses.
    pub fn explanation(&self) -> &Explanation {
        &self.explanation
    }

    /// Whether the puzzle has a solution.
    pub fn is_solvable(&self) -> bool {
        !matches!(self.explanation, Explanation::None { .. })
    }

    /// The report for programs, on one line.
    pub fn to_json(&self) -> String {
        json::line(&match &self.explanation {
            Explanation::None { culprits } => Json::None { culprits: culprits.into() },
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
                writeln!(out, "none: {}", accusation(culprits, style))?;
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
