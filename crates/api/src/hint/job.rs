//! The next step that logic allows, with its reason.

use std::io::{self, Write};

use nq_sat_board::Puzzle;
use nq_sat_run::{Result, Settings};
use serde::Serialize;

use super::logic::hints::Hints;
use super::logic::step::{Grade, Step};
use super::marks::Marks;
use super::mistake::WrongPosition;
use super::shown::Shown;
use super::words::Words;
use super::{panels, shown};
use crate::draw::figure;
use crate::draw::style::Style;
use crate::json;

/// How to give hints.
#[derive(Clone, Debug, Default)]
pub struct HintOptions {
    /// Give every step up to the solution, and the grade.
    pub all: bool,
    /// The puzzle as it was set. Only what the position adds to it is then blamed for a mistake.
    pub puzzle: Option<Puzzle>,
}

/// What [`hint`] found.
#[derive(Clone, Debug)]
pub struct HintReport {
    position: Puzzle,
    steps: Vec<Step>,
    ending: HintEnding,
}

/// What comes after the steps of a [`HintReport`].
#[derive(Clone, Debug)]
pub enum HintEnding {
    /// More steps, perhaps, which were not asked for.
    More,
    /// Nothing, and no step came before: the position is a solution.
    Solved,
    /// Nothing more is forced, and this is the grade of the position.
    Graded(Grade),
    /// The position has no solution, so it has no steps.
    Wrong(Box<WrongPosition>),
}

/// The easiest step from a position. Its givens are the queens so far, and its blocked squares the crosses.
///
/// # Errors
/// If the rules or the size have no hints, and after a stop.
pub fn hint(position: &Puzzle, options: &HintOptions, settings: &Settings) -> Result<HintReport> {
    let report = |steps, ending| Ok(HintReport { position: position.clone(), steps, ending });
    let Some(mut hints) = Hints::new(position, settings)? else {
        let wrong = WrongPosition::of(position, options.puzzle.as_ref(), settings)?;
        return report(Vec::new(), HintEnding::Wrong(Box::new(wrong)));
    };
    if hints.is_solved() && !options.all {
        return report(Vec::new(), HintEnding::Solved);
    }
    let mut steps = Vec::new();
    while let Some(step) = hints.step()? {
        steps.push(step);
        if !options.all {
            return report(steps, HintEnding::More);
        }
    }
    report(steps, HintEnding::Graded(hints.grade()))
}

#[derive(Serialize)]
struct JsonStep {
    level: u8,
    queens: Vec<[u32; 2]>,
    closed: Vec<[u32; 2]>,
    because: String,
    look_at: Vec<[u32; 2]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    chain: Vec<JsonStep>,
}

impl JsonStep {
    fn new(step: &Step, words: &Words) -> Self {
        Self {
            level: step.level(),
            queens: json::squares(&step.queens),
            closed: json::squares(&step.closed),
            because: words.sentences(step).join(" "),
            look_at: json::squares(&Shown::of(step).look_at),
            chain: shown::chain(step).iter().map(|link| Self::new(link, words)).collect(),
        }
    }
}

impl HintReport {
    /// The steps, in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// What comes after them.
    pub fn ending(&self) -> &HintEnding {
        &self.ending
    }

    /// Whether the position has a solution.
    pub fn is_solvable(&self) -> bool {
        !matches!(self.ending, HintEnding::Wrong(_))
    }

    /// The report for programs: a line for each step, and one for an ending.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        // JSON counts from 1, so its sentences do too.
        let style = Style::default();
        let words = Words::new(&self.position, &style);
        for step in &self.steps {
            writeln!(out, "{}", json::line(&JsonStep::new(step, &words)))?;
        }
        match &self.ending {
            HintEnding::More => Ok(()),
            HintEnding::Solved => writeln!(out, r#"{{"solved":true}}"#),
            HintEnding::Graded(grade) => writeln!(out, r#"{{"grade":"{}"}}"#, grade.name()),
            HintEnding::Wrong(wrong) => writeln!(out, "{}", wrong.to_json(&words)),
        }
    }

    /// The report for people, with a board for each step.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_text(&self, style: &Style, out: &mut dyn Write) -> io::Result<()> {
        let (words, mut marks) = (Words::new(&self.position, style), Marks::new(&self.position));
        let is_whole = !matches!(self.ending, HintEnding::More);
        for (number, step) in (1..).zip(&self.steps) {
            if is_whole {
                write!(out, "Step {number}, level {}. ", step.level())?
            } else {
                write!(out, "Level {}. ", step.level())?
            }
            writeln!(out, "{}", words.sentences(step).join("\n  "))?;
            marks.show_step(step, style, out)?;
            if is_whole {
                writeln!(out)?;
            }
        }
        if let Some(last) = self.last_words(style) {
            writeln!(out, "{last}")?;
        }
        match &self.ending {
            HintEnding::Wrong(wrong) => {
                marks.show_mistake(&wrong.queens, &wrong.crosses, style, out)
            }
            _ => Ok(()),
        }
    }

    /// Why a step of this report holds.
    pub fn because(&self, step: &Step, style: &Style) -> String {
        Words::new(&self.position, style).sentences(step).join(" ")
    }

    /// The ending as a sentence, unless more steps may follow.
    pub fn last_words(&self, style: &Style) -> Option<String> {
        Some(match &self.ending {
            HintEnding::More => return None,
            HintEnding::Solved => "The puzzle is solved.".into(),
            HintEnding::Graded(Grade::Ambiguous) => {
                "Nothing more is forced, as there are several solutions. Grade: ambiguous.".into()
            }
            HintEnding::Graded(grade) => format!("The puzzle is solved. Grade: {}.", grade.name()),
            HintEnding::Wrong(wrong) => wrong.sentence(&Words::new(&self.position, style)),
        })
    }

    /// The report as SVG, or only its step of this index.
    pub fn figure(&self, only: Option<usize>, style: &Style) -> Option<String> {
        let mut words = Words::new(&self.position, style);
        words.is_ascii = true;
        let steps = self.steps.iter().enumerate().filter(|(i, _)| only.is_none_or(|it| it == *i));
        let steps = steps.map(|(i, step)| panels::of_step(step, &self.steps[..i], &words));
        let last = match &self.ending {
            _ if only.is_some() => None,
            HintEnding::Wrong(wrong) => Some(panels::of_mistake(wrong, &words)),
            _ => self.last_words(style).map(|last| panels::after(&self.steps, &words, last)),
        };
        figure::of_panels(&Vec::from_iter(steps.chain(last)), style)
    }
}
