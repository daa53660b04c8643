//! An engine at work, step by step.

use std::io::Write;
use std::num::NonZeroU64;
use std::ops::ControlFlow::{Break, Continue};

use nq_sat_board::Stopped;
use nq_sat_rules::Problem;
use nq_sat_run::{Error as RunError, Event, Need, Settings, Tracer};

use crate::{Error, Result, Style};

mod ending;
mod json;
mod marks;
mod medium;
mod names;
mod narrator;
mod on_board;
mod on_formula;
mod on_walk;
mod page;
mod sentences;
mod text;
mod told;

pub use ending::Traced;
use medium::Medium;
use narrator::Narrator;

/// The longest side of a board that is told in words, and of one on a page.
const MAX_SIDE: u32 = 1_000;
const MAX_PAGE_SIDE: u32 = 100;

/// A browser holds all of a page in memory.
const MAX_PAGE_STEPS: u64 = 1_000_000;

/// Who a trace is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TraceFormat {
    /// Sentences, clauses and boards.
    #[default]
    Text,
    /// One event a line.
    Json,
    /// One page that needs no other file.
    Html,
}

impl TraceFormat {
    /// Each format with its name.
    pub const NAMED: &[(&str, Self)] =
        &[("text", Self::Text), ("json", Self::Json), ("html", Self::Html)];
}

/// What to trace. Start from `TraceOptions::default()`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TraceOptions {
    /// Go on after a solution, until the search is exhausted.
    pub all: bool,
    /// The most events.
    pub limit: NonZeroU64,
    /// The format.
    pub format: TraceFormat,
    /// What the page calls the puzzle, such as the name of its file.
    pub title: Option<String>,
}

impl Default for TraceOptions {
    fn default() -> Self {
        let limit = const { NonZeroU64::new(100_000).unwrap() };
        Self { all: false, limit, format: TraceFormat::default(), title: None }
    }
}

/// Writes the steps of the engine that the settings name, or of `dpll`, as it makes them. What has
/// been written is whole, however the trace ends.
pub fn trace(
    problem: &Problem,
    options: &TraceOptions,
    style: &Style,
    settings: &Settings,
    out: &mut dyn Write,
) -> Result<Traced> {
    let mut settings = settings.clone();
    settings.engine.get_or_insert(Tracer::DEFAULT);
    settings.needs.extend(options.all.then_some(Need::Exhaust));
    settings.check_for(problem, &[Need::Trace])?;
    check_limits(problem, options)?;
    let tracer = Tracer::new(problem, &settings)?;
    let narrator = || Narrator::new(&tracer, style);
    let mut medium: Box<dyn Medium> = match options.format {
        TraceFormat::Text => Box::new(text::Text::begin(narrator()?, out)?),
        TraceFormat::Json => Box::new(json::Lines { givens: problem.givens(), out }),
        TraceFormat::Html => {
            Box::new(page::Page::begin(narrator()?, options.title.as_deref(), out)?)
        }
    };
    let (mut events, mut ending, mut written) = (0, Traced::NoSolution, Ok(()));
    let ran = tracer.run(&mut |event| {
        if events == options.limit.get() {
            ending = Traced::Limit(events);
            return Break(());
        } else if medium.is_full() {
            ending = Traced::Stopped(Stopped::Memory);
            return Break(());
        }
        events += 1;
        written = medium.event(event);
        let is_solution = matches!(event, Event::Solution(_));
        if is_solution {
            ending = Traced::Solved;
        }
        if written.is_err() || (is_solution && !options.all) { Break(()) } else { Continue(()) }
    });
    written?;
    match ran {
        Err(RunError::Stopped(why)) => ending = Traced::Stopped(why),
        other => other?,
    }
    medium.end(ending)?;
    Ok(ending)
}

fn check_limits(problem: &Problem, options: &TraceOptions) -> Result<()> {
    let (side, is_page) = (problem.shape().longer_side(), options.format == TraceFormat::Html);
    let (what, most) = match () {
        _ if is_page && side > MAX_PAGE_SIDE => ("a page takes sides", MAX_PAGE_SIDE.into()),
        _ if is_page && options.limit.get() > MAX_PAGE_STEPS => {
            ("a page takes a number of steps", MAX_PAGE_STEPS)
        }
        _ if side > MAX_SIDE => ("a trace takes sides", MAX_SIDE.into()),
        _ => return Ok(()),
    };
    Err(Error::TooMany { what, most })
}
