use std::io::Write;
use std::num::NonZeroU64;

use anyhow::Result;
use nq_sat_api::error::{Need, Stopped};
use nq_sat_api::front::counted;
use nq_sat_api::settings::Engine;
use nq_sat_api::trace::{TraceFormat, Traced};
use nq_sat_api::{Error, TraceOptions, trace};

use crate::args::{
    ChanceArgs, FormulaArgs, Loaded, MethodArgs, PuzzleArgs, Takes, TimeoutArg, one_of, positive,
};
use crate::session::{Exit, Session};
use crate::{advice, message};

/// Show an engine at work, step by step
///
/// The trace ends at the first solution. Exit 1 means that there is no solution. Exit 3 means that --limit,
/// --timeout or Ctrl-C came first; the steps so far are kept.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nq-sat trace 4
  nq-sat trace mine.cnf --engine cdcl
  nq-sat trace 6 --engine backtrack --all --format json
  nq-sat trace --engine hill-climb --start 2,4,7,4,8,5,5,2
  nq-sat trace 8 --engine cdcl --format html -o lecture.html")]
pub(crate) struct Trace {
    /// The solving method [default: dpll]
    #[arg(long, help_heading = "Engine", value_parser = one_of(Engine::ALL.iter().filter(|engine| engine.meets(Need::Trace)).map(|&engine| (engine.name(), engine))))]
    engine: Option<Engine>,

    /// Go on after each solution, until the search is exhausted
    #[arg(long)]
    all: bool,

    /// End after so many steps
    #[arg(long, value_name = "STEPS", default_value_t = TraceOptions::default().limit, value_parser = positive)]
    limit: NonZeroU64,

    /// The format of the trace; html is a page for a browser [default: text]
    #[arg(long, value_parser = one_of(TraceFormat::NAMED.iter().copied()))]
    format: Option<TraceFormat>,

    #[command(flatten)]
    puzzle: PuzzleArgs,

    #[command(flatten)]
    method: MethodArgs,

    #[command(flatten)]
    timeout: TimeoutArg,

    #[command(flatten)]
    chance: ChanceArgs,

    #[command(flatten)]
    formula: FormulaArgs,
}

impl Trace {
    pub(super) fn run(mut self, session: &Session) -> Result<Exit> {
        let format = session.answer().format(self.format, TraceFormat::NAMED)?;
        // A page must get its end after a stop.
        let mut settings = session.work().interruptible(self.chance.add_to(self.method.add_to(
            session.work().settings(),
            None,
            session,
        )));
        settings.engine = self.engine;
        settings.start = self.puzzle.read_start(&self.chance, session)?;
        let Loaded { instance, style, .. } =
            self.puzzle.load(Takes::One, Some((&self.formula, &settings)), session)?.remove(0);
        let options = TraceOptions {
            all: self.all,
            limit: self.limit,
            format: format.unwrap_or_default(),
            title: self.puzzle.file_name(),
        };
        let mut out = session.answer();
        out.ends_soon_after_its_reader();
        let traced = trace(&*instance, &options, &style, &settings, &mut out);
        if let Err(error @ Error::FalseModel(_)) = traced {
            out.keep_whatever_the_exit();
            let _ = out.flush();
            message::error(advice::advised(&error.into()));
            return Ok(Exit::Error);
        }
        let traced = traced?;
        // A limit ends the same command at the same step each time, so that trace is its whole answer.
        if let Traced::Stopped(Stopped::Timeout | Stopped::Interrupted) = traced {
            out.has_finished("steps");
        } else {
            out.keep_whatever_the_exit();
        }
        let unfinished = match traced {
            Traced::Solved => return Ok(Exit::Yes),
            Traced::NoSolution => return Ok(Exit::No),
            Traced::Limit(steps) => {
                format!("the limit of {} is reached, and --limit raises it", counted(steps, "step"))
            }
            Traced::Stopped(why) => why.to_string(),
        };
        message::note(format_args!("{unfinished}; the trace is not finished"));
        Ok(Exit::Unknown)
    }
}
