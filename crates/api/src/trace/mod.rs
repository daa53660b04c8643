//! An engine at work, step by step.

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::ops::ControlFlow::{Break, Continue};

use nq_sat_board::Stopped;
use nq_sat_encode::Legend;
use nq_sat_rules::Problem;
use nq_sat_run::{Error as RunError, Event, FalseModel, Need, Settings, Tracer};

use crate::{Error, Result, Style};

mod family;
mod json;
mod marks;
mod names;
mod narrator;
mod on_board;
mod on_formula;
mod on_walk;
mod origins;
mod page;
mod sentences;
mod text;
mod told;

pub use json::TraceEvent;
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

/// How a trace ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Traced {
    /// With the first solution, or with all of them.
    Solved,
    /// There is no solution.
    NoSolution,
    /// The search was not over after so many steps, which is the limit.
    Limit(u64),
    /// The work was stopped.
    Stopped(Stopped),
}

/// What its last words are about.
#[derive(Clone, Copy)]
enum Ending<'a> {
    Traced(Traced),
    FalseModel(&'a FalseModel),
}

/// What a trace is written to.
trait Medium {
    fn event(&mut self, event: Event) -> io::Result<()>;

    /// Says that a search which had solutions is exhausted.
    fn close(&mut self) -> io::Result<()> {
        self.event(Event::None)
    }

    fn end(&mut self, ending: Ending) -> io::Result<()>;

    /// Whether it has room for no more events.
    fn is_full(&self) -> bool {
        false
    }
}

/// Writes the steps of the engine that the settings name, or of `dpll`, as it makes them. What has
/// been written is whole, however the trace ends.
///
/// # Errors
/// If a write fails, the engine has no trace, the problem or the page is past a limit, or the
/// caller's formula has a model that is no solution.
pub fn trace(
    problem: &Problem,
    options: &TraceOptions,
    style: &Style,
    settings: &Settings,
    out: &mut dyn Write,
) -> Result<Traced> {
    let tracer = tracer(problem, options, settings)?;
    let in_words = tracer.formula().filter(|_| options.format != TraceFormat::Json);
    let (legend, title) = (in_words.map(Legend::of).transpose()?, options.title.as_deref());
    let narrator = || Narrator::new(&tracer, legend.as_ref(), style);
    match options.format {
        TraceFormat::Text => follow(&tracer, options, text::Text::begin(narrator()?, out)?),
        TraceFormat::Html => follow(&tracer, options, page::Page::begin(narrator()?, title, out)?),
        TraceFormat::Json => {
            // One write, so that a stop cuts no line in half.
            let visit = &mut |event: TraceEvent| out.write_all((event.to_json() + "\n").as_bytes());
            follow(&tracer, options, json::Events { givens: problem.givens(), visit })
        }
    }
}

/// Calls `visit` with each step that [`trace`] would write as JSON.
///
/// # Errors
/// If `visit` fails, the engine has no trace, or the problem is past a limit.
pub fn trace_events(
    problem: &Problem,
    options: &TraceOptions,
    settings: &Settings,
    visit: &mut dyn FnMut(TraceEvent) -> io::Result<()>,
) -> Result<Traced> {
    let events = json::Events { givens: problem.givens(), visit };
    follow(&tracer(problem, options, settings)?, options, events)
}

fn tracer<'a>(
    problem: &'a Problem,
    options: &TraceOptions,
    settings: &Settings,
) -> Result<Tracer<'a>> {
    let mut settings = settings.clone();
    settings.engine.get_or_insert(Tracer::DEFAULT);
    settings.needs.extend(options.all.then_some(Need::Exhaust));
    settings.check_for(problem, &[Need::Trace])?;
    check_limits(problem, options)?;
    Ok(Tracer::new(problem, &settings)?)
}

fn follow(tracer: &Tracer, options: &TraceOptions, mut medium: impl Medium) -> Result<Traced> {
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
        Err(RunError::FalseModel(model)) => {
            medium.end(Ending::FalseModel(&model))?;
            return Err(RunError::FalseModel(model).into());
        }
        other => other?,
    }
    if options.all && ending == Traced::Solved {
        medium.close()?;
    }
    medium.end(Ending::Traced(ending))?;
    Ok(ending)
}

fn check_limits(problem: &Problem, options: &TraceOptions) -> Result<()> {
    let (side, is_page) = (problem.shape().longer_side(), options.format == TraceFormat::Html);
    let (what, most) = if is_page && side > MAX_PAGE_SIDE {
        ("a page takes sides", MAX_PAGE_SIDE.into())
    } else if is_page && options.limit.get() > MAX_PAGE_STEPS {
        ("a page takes a number of steps", MAX_PAGE_STEPS)
    } else if side > MAX_SIDE {
        ("a trace takes sides", MAX_SIDE.into())
    } else {
        return Ok(());
    };
    Err(Error::TooMany { what, most })
}
