//! The table of commands, one file each.

use anyhow::Result;

use crate::session::{Exit, Session};

macro_rules! commands {
    ($($module:ident::$name:ident,)*) => {
        #[derive(clap::Subcommand)]
        pub(crate) enum Command {
            $($name($module::$name),)*
        }

        impl Command {
            pub(crate) fn run(self, session: &Session) -> Result<Exit> {
                match self {
                    $(Self::$name(command) => command.run(session),)*
                }
            }
        }
    };
}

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

commands! {
    encode::Encode,
    decode::Decode,
    solve::Solve,
    all::All,
    count::Count,
    check::Check,
    explain::Explain,
    hint::Hint,
    generate::Generate,
    draw::Draw,
    trace::Trace,
    audit::Audit,
    compare::Compare,
    merge::Merge,
    completions::Completions,
    man::Man,
}
