//! An explanation in words, as JSON and as a picture.

use std::io::{self, Write};
use std::iter;

use nq_sat_board::{Crowd, Puzzle, Square};
use nq_sat_formats::{Format, Panel, Sign};

use super::verdict::Verdict;
use crate::draw::figure;
use crate::draw::style::Style;
use crate::explain::blame::accusation;
use crate::explain::crowd;
use crate::json;

/// What [`explain()`](crate::explain()) found.
#[derive(Clone, Debug)]
pub struct ExplainReport {
    pub(super) puzzle: Puzzle,
    pub(super) verdict: Verdict,
    pub(super) crowd: Option<Crowd>,
    pub(super) is_minimal: bool,
}

impl ExplainReport {
    /// The verdict with its witnesses.
    pub fn verdict(&self) -> &Verdict {
        &self.verdict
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
        let queens = |board| json::line(&json::queens(&self.puzzle, board));
        match &self.verdict {
            Verdict::None { culprits, regions } => {
                let mut keys = format!(r#""verdict":"none","culprits":{}"#, json::puzzle(culprits));
                if !regions.is_empty() {
                    let numbers = Vec::from_iter(regions.iter().map(|region| region + 1));
                    keys += &format!(r#","regions":{}"#, json::line(&numbers));
                }
                if let (false, Some(crowd)) = (self.is_minimal, &self.crowd) {
                    let crowd = json::line(&crowd::json(crowd, self.puzzle.shape().height));
                    keys += &format!(r#","minimal":false,"crowd":{crowd}"#);
                }
                format!("{{{keys}}}")
            }
            Verdict::Unique(only) => {
                format!(r#"{{"verdict":"unique","solutions":[{}]}}"#, queens(only))
            }
            Verdict::Several { boards, forced } => {
                let ([first, second], forced) =
                    (boards.each_ref().map(queens), json::line(&json::squares(forced)));
                format!(
                    r#"{{"verdict":"several","solutions":[{first},{second}],"forced":{forced}}}"#
                )
            }
        }
    }

    /// The report for people.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_text(&self, style: &Style, out: &mut dyn Write) -> io::Result<()> {
        let sentences = self.sentences(style);
        match &self.verdict {
            Verdict::None { culprits, .. } => {
                writeln!(out, "{}", sentences.join("\n"))?;
                // Past the size of a drawn board, the culprits would be one endless line.
                if self.is_minimal || Format::default_for_puzzle(culprits) == Format::BOARD {
                    style.draw_puzzle(culprits, out)?;
                }
                Ok(())
            }
            Verdict::Unique(solution) => {
                writeln!(out, "{}", sentences[0])?;
                style.draw_solution(&self.puzzle, solution, out)
            }
            Verdict::Several { boards, .. } => {
                writeln!(out, "{}", sentences[0])?;
                boards.iter().try_for_each(|it| style.draw_solution(&self.puzzle, it, out))?;
                writeln!(out, "\n{}", sentences[1])
            }
        }
    }

    /// The report as SVG, unless the board is too large to make out.
    pub fn figure(&self, style: &Style) -> Option<String> {
        if !figure::is_legible(&self.puzzle) {
            return None;
        }
        let words = self.sentences(style);
        let panels = match &self.verdict {
            Verdict::None { culprits, regions } => {
                let map = culprits.regions();
                let is_blamed = |&on: &Square| {
                    map.and_then(|map| map.of(on)).is_some_and(|it| regions.contains(&it))
                };
                let blamed = culprits.shape().squares().filter(is_blamed);
                let signs = blamed.map(|on| (Sign::Blame, on)).collect();
                vec![Panel { puzzle: culprits, signs, words }]
            }
            Verdict::Unique(solution) => vec![figure::solved(&self.puzzle, solution, words)],
            Verdict::Several { boards, forced } => {
                let panel = |(board, sentence)| {
                    let mut panel = figure::solved(&self.puzzle, board, vec![sentence]);
                    panel.signs.extend(figure::signs(&[(Sign::Ring, forced)]));
                    panel
                };
                boards.iter().zip(words).map(panel).collect()
            }
        };
        figure::of_panels(&panels, style)
    }

    /// The verdict, and then any more that there is to say.
    fn sentences(&self, style: &Style) -> Vec<String> {
        let n = self.puzzle.shape().height;
        match &self.verdict {
            Verdict::None { culprits, regions } => {
                match self.crowd.as_ref().map(|crowd| crowd::in_words(crowd, n, style)) {
                    Some(crowd) if !self.is_minimal => vec![format!("none: {crowd}.")],
                    crowd => iter::once(format!("none: {}", accusation(culprits, regions, style)))
                        .chain(crowd.map(|crowd| format!("In the puzzle, {crowd}.")))
                        .collect(),
                }
            }
            Verdict::Unique(_) => vec!["unique: the puzzle has exactly one solution.".into()],
            Verdict::Several { forced, .. } => vec![
                "several: the puzzle has more than one solution. Here are two.".into(),
                match style.squares(forced, n).as_str() {
                    "" => "No square is forced.".into(),
                    forced => format!("Forced: every solution has a queen on {forced}."),
                },
            ],
        }
    }
}
