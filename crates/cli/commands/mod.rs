//! The commands, one file each.

use anyhow::Result;

use crate::session::{Exit, Session};

mod all;
mod audit;
mod check;
mod compare;
mod completions;
mod count;
mod decode;
mod draw;
mod encode;
mod explain;
mod generate;
mod hint;
mod man;
mod merge;
mod solve;
mod trace;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Encode(encode::Encode),
    Decode(decode::Decode),
    Solve(solve::Solve),
    All(all::All),
    Count(count::Count),
    Check(check::Check),
    Explain(explain::Explain),
    Hint(hint::Hint),
    Generate(generate::Generate),
    Draw(draw::Draw),
    Trace(trace::Trace),
    Audit(audit::Audit),
    Compare(compare::Compare),
    Merge(merge::Merge),
    Completions(completions::Completions),
    Man(man::Man),
}

impl Command {
    /// `whole` describes every command, for those that print that.
    pub(crate) fn run(self, whole: fn() -> clap::Command, session: &Session) -> Result<Exit> {
        match self {
            Self::Encode(command) => command.run(session),
            Self::Decode(command) => command.run(session),
            Self::Solve(command) => command.run(session),
            Self::All(command) => command.run(session),
            Self::Count(command) => command.run(session),
            Self::Check(command) => command.run(session),
            Self::Explain(command) => command.run(session),
            Self::Hint(command) => command.run(session),
            Self::Generate(command) => command.run(session),
            Self::Draw(command) => command.run(session),
            Self::Trace(command) => command.run(session),
            Self::Audit(command) => command.run(session),
            Self::Compare(command) => command.run(session),
            Self::Merge(command) => command.run(session),
            Self::Completions(command) => command.run(whole(), session),
            Self::Man(command) => command.run(whole(), session),
        }
    }
}
