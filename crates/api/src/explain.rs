//! Whether a puzzle has no solution, one or several, and why.

use std::io::{self, Write};

use nq_sat_board::Crowd;
use nq_sat_formats::Format;
use nq_sat_rules::Problem;
use nq_sat_run::Settings;
use nq_sat_tools::{Verdict, behind_crowd, explain_problem};
use serde::Serialize;
use serde_json::value::RawValue;

use crate::blame::accusation;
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
    problem: Problem,
    verdict: Verdict,
    crowd: Option<Crowd>,
    is_minimal: bool,
}

/// Explains a puzzle. A stop is an error.
pub fn explain(
    problem: &Problem,
    options: ExplainOptions,
    settings: &Settings,
) -> Result<ExplainReport> {
    settings.check_for(problem, &[])?;
    let crowd = problem.classic().and_then(|puzzle| Crowd::find(puzzle, &settings.stop));
    let large = problem.classic().filter(|puzzle| puzzle.n() > SMALL_BOARD);
    let as_it_is = large.zip(crowd.as_ref()).and_then(|(puzzle, crowd)| {
        let behind = behind_crowd(puzzle, crowd);
        let are_many = options.for_reading && behind.blocked().len() > FEW_SQUARES;
        (are_many || crowd.lines.len() >= LARGE_CROWD).then_some(behind)
    });
    let is_minimal = as_it_is.is_none();
    let verdict = match as_it_is {
        Some(culprits) => Verdict::None { culprits: culprits.into(), regions: Vec::new() },
        None => explain_problem(problem, settings)?,
    };
    Ok(ExplainReport { problem: problem.clone(), verdict, crowd, is_minimal })
}

#[derive(Serialize)]
#[serde(tag = "verdict", rename_all = "lowercase")]
enum Json {
    None {
        culprits: Box<RawValue>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        regions: Vec<u32>,
        #[serde(skip_serializing_if = "Option::is_none")]
        minimal: Option<bool>,
        #[serde(skip_serializing_if = "Option::is_none")]
        crowd: Option<crowd::Json>,
    },
    Unique {
        solutions: [json::Queens; 1],
    },
    Several {
        solutions: [json::Queens; 2],
        forced: Vec<[u32; 2]>,
    },
}

impl ExplainReport {
    /// The verdict with its witnesses.
    pub fn verdict(&self) -> &Verdict {
        &self.verdict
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
        !matches!(self.verdict, Verdict::None { .. })
    }

    /// The report for programs, on one line.
    pub fn to_json(&self) -> String {
        json::line(&match &self.verdict {
            Verdict::None { culprits, regions } => Json::None {
                culprits: json::problem(culprits),
                regions: regions.iter().map(|region| region + 1).collect(),
                minimal: (!self.is_minimal).then_some(false),
                crowd: self
                    .crowd
                    .as_ref()
                    .filter(|_| !self.is_minimal)
                    .map(|crowd| crowd::json(crowd, self.problem.shape().height)),
            },
            Verdict::Unique(solution) => {
                Json::Unique { solutions: [json::queens(&self.problem, solution)] }
            }
            Verdict::Several { boards, forced } => Json::Several {
                solutions: boards.each_ref().map(|board| json::queens(&self.problem, board)),
                forced: json::squares(forced),
            },
        })
    }

    /// The report for people.
    pub fn write_text(&self, style: &Style, out: &mut dyn Write) -> io::Result<()> {
        match &self.verdict {
            Verdict::None { culprits, regions } => {
                let crowd = self
                    .crowd
                    .as_ref()
                    .map(|crowd| crowd::in_words(crowd, culprits.shape().height, style));
                match (self.is_minimal, crowd) {
                    // Past the size of a drawn board, the culprits would be one endless line.
                    (false, Some(crowd))
                        if Format::default_for_problem(culprits) != Format::BOARD =>
                    {
                        return writeln!(out, "none: {crowd}.");
                    }
                    (false, Some(crowd)) => writeln!(out, "none: {crowd}.")?,
                    (_, crowd) => {
                        writeln!(out, "none: {}", accusation(culprits, regions, style))?;
                        crowd.map_or(Ok(()), |crowd| writeln!(out, "In the puzzle, {crowd}."))?;
                    }
                }
                style.draw_puzzle(culprits, out)
            }
            Verdict::Unique(solution) => {
                writeln!(out, "unique: the puzzle has exactly one solution.")?;
                style.draw_solution(&self.problem, solution, out)
            }
            Verdict::Several { boards, forced } => {
                writeln!(out, "several: the puzzle has more than one solution. Here are two.")?;
                for solution in boards {
                    style.draw_solution(&self.problem, solution, out)?;
                }
                match style.squares(forced, self.problem.shape().height).as_str() {
                    "" => writeln!(out, "\nNo square is forced."),
                    forced => writeln!(out, "\nForced: every solution has a queen on {forced}."),
                }
            }
        }
    }
}
