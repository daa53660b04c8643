//! The `nq-sat` command.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::{CommandFactory, FromArgMatches, Parser};

mod abandon;
mod advice;
mod args;
mod batch;
mod class;
mod commands;
mod input;
mod message;
mod progress;
mod session;
mod signals;
mod slips;
mod supervisor;

use session::{Exit, Session};

const AFTER_HELP: &str = "\
Examples:
  nq-sat solve 8                     one solution
  nq-sat encode 8 -o q8.cnf          the formula, for any SAT solver
  nq-sat all 8 --fix b4 --fix d5     every solution with two queens given
  nq-sat trace 4                     a SAT solver at work, step by step
  nq-sat count 1..16                 how many there are, for each size
  nq-sat solve 8 --rules dominate    domination: the fewest queens that attack every square
  nq-sat generate 8 --rules regions  a puzzle of coloured regions, as in LinkedIn's Queens
  nq-sat explain puzzle.txt          none, one or several, and why

`nq-sat COMMAND -h` has the usual flags of a command, and --help all of them.

Exit codes:
  0  answered
  1  the answer is no
  2  error
  3  unknown: the work was stopped, or a solver gave up";

/// Encode, solve, count and explain n-queens puzzles, with every answer verified
#[derive(Parser)]
#[command(name = "nq-sat", version, after_help = AFTER_HELP, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,

    /// Write the answer to FILE. Its extension chooses the format, and only a finished answer replaces an old FILE
    #[arg(short, long, global = true, value_name = "FILE", display_order = 900, help_heading = None)]
    output: Option<PathBuf>,
}

fn main() -> ExitCode {
    let exit = match parse() {
        Ok((cli, timeout)) => supervisor::run(Session::new(timeout), move |session| {
            session.answer().open(cli.output.as_deref(), session.files())?;
            cli.command.run(Cli::command, session)
        }),
        Err(error) => usage(&error),
    };
    ExitCode::from(exit as u8)
}

/// The time-out of any command covers the whole run, also the wait for a pipe to open.
fn parse() -> Result<(Cli, Option<Duration>), clap::Error> {
    let matches = Cli::command().try_get_matches()?;
    let timeout =
        matches.subcommand().and_then(|(_, flags)| flags.try_get_one("timeout").ok()?.copied());
    Ok((Cli::from_arg_matches(&matches)?, timeout))
}

fn usage(error: &clap::Error) -> Exit {
    if error.use_stderr() {
        // Not through clap, which would echo the control characters of an argument.
        message::plain(error.render().to_string().trim_end());
        return Exit::Error;
    }
    match error.print().and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            message::error(format_args!("cannot write the answer: {error}"));
            Exit::Error
        }
        _ => Exit::Yes,
    }
}
