//! An engine at work, step by step.

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::ops::ControlFlow::{Break, Continue};

use nq_sat_board::{Puzzle, Stopped};
use nq_sat_encode::Formula;
use nq_sat_run::{Error, Event, Instance, Need, OwnFormula, Result, Settings, Tracer};

use super::json::TraceEvent;
use super::medium::{Ending, Medium, Traced};
use super::narrator::Narrator;
use super::{json, page, text};
use crate::draw::style::Style;

/// The longest side of a board that is told in words, and of one on a page.
const MAX_SIDE: u32 = 1_000;
const MAX_PAGE_SIDE: u32 = 100;

/// A browser holds all of a page in memory.
const MAX_PAGE_STEPS: u64 = 1_000_000;

/// Who a trace is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

/// What to trace.
#[derive(Clone, Debug)]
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
///
/// # Errors
/// If a write fails, the engine has no trace, the puzzle or the page is past a limit, or the
/// caller's formula has a model that is not a solution.
pub fn trace(
    instance: &dyn Instance,
    options: &TraceOptions,
    style: &Style,
    settings: &Settings,
    out: &mut dyn Write,
) -> Result<Traced> {
    let tracer = tracer(instance, options, settings)?;
    let in_words = tracer.formula.as_ref().filter(|_| options.format != TraceFormat::Json);
    let (own, title) = (instance.own_formula(), options.title.as_deref());
    let twin = in_words.and(own).and_then(twin);
    let legend = twin.as_ref().or(in_words).map(Formula::legend).transpose()?;
    let numbering = own.map_or("", |own| &own.numbering);
    let narrator = || Narrator::new(&tracer, legend.as_ref(), numbering, style);
    match options.format {
        TraceFormat::Text => follow(&tracer, options, text::Text::begin(narrator()?, out)?),
        TraceFormat::Html => follow(&tracer, options, page::Page::begin(narrator()?, title, out)?),
        TraceFormat::Json => {
            // One write, so that a stop cuts no line in half.
            let visit = &mut |event: TraceEvent| out.write_all((event.to_json() + "\n").as_bytes());
            follow(&tracer, options, json::Events { givens: instance.puzzle().givens(), visit })
        }
    }
}

/// The formula that `encode` wrote into a file, which knows what the helpers mean. Clauses may have been added or
/// deleted since, but no variables.
fn twin(own: &OwnFormula) -> Option<Formula> {
    let (puzzle, options) = own.encoded_as.as_deref()?;
    Formula::of(puzzle, *options)
        .ok()
        .filter(|it| it.size().variables == own.formula().size().variables)
}

/// Calls `visit` with each step that [`trace`] would write as JSON.
///
/// # Errors
/// If `visit` fails, the engine has no trace, or the puzzle is past a limit.
pub fn trace_events(
    instance: &dyn Instance,
    options: &TraceOptions,
    settings: &Settings,
    visit: &mut dyn FnMut(TraceEvent) -> io::Result<()>,
) -> Result<Traced> {
    let events = json::Events { givens: instance.puzzle().givens(), visit };
    follow(&tracer(instance, options, settings)?, options, events)
}

fn tracer(instance: &dyn Instance, options: &TraceOptions, settings: &Settings) -> Result<Tracer> {
    let mut settings = settings.clone();
    settings.needs.extend(options.all.then_some(Need::Exhaust));
    check_limits(instance.puzzle(), options)?;
    Tracer::new(instance, &settings)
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
        Err(Error::Stopped(why)) => ending = Traced::Stopped(why),
        Err(Error::FalseModel(model)) => {
            medium.end(Ending::FalseModel(&model))?;
            return Err(Error::FalseModel(model));
        }
        other => other?,
    }
    if options.all && ending == Traced::Solved {
        medium.close()?;
    }
    medium.end(Ending::Traced(ending))?;
    Ok(ending)
}

fn check_limits(puzzle: &Puzzle, options: &TraceOptions) -> Result<()> {
    let (side, is_page) = (puzzle.shape().longer_side(), options.format == TraceFormat::Html);
    let (what, most) = if is_page && side > MAX_PAGE_SIDE {
        ("a page takes sides", MAX_PAGE_SIDE.into())
    } else if is_page && options.limit.get() > MAX_PAGE_STEPS {
        ("a page takes a number of steps", MAX_PAGE_STEPS)
    } else if side > MAX_SIDE {
        ("a trace takes sides", MAX_SIDE.into())
    } else {
        return Ok(());
    };
    Err(Error::refused(format!("{what} up to the limit of {most}")))
}
