//! Runs nq-sat and its peers side by side, checks both answers, and prints the ratios.
//!
//! `cargo bench` runs every group but the slow ones. docs/benchmarks.md explains the arguments.

use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::Parser;

mod answers;
mod counting;
mod domination;
mod harness;
mod large;
mod listing;
mod methods;
mod python;
mod rules;
mod setting;
mod solving;
mod stalls;
mod tools;

use harness::Bench;

type Group = fn(&Bench) -> Result<()>;

/// The name, whether it runs by default, and the work.
const GROUPS: &[(&str, bool, Group)] = &[
    ("encode", true, tools::encode),
    ("all", true, listing::against_picosat),
    ("clasp", true, listing::against_clasp),
    ("taw", true, listing::against_taw),
    ("file", true, listing::from_a_file),
    ("check", true, listing::checking),
    ("listing", true, listing::alone),
    ("puzzles", true, tools::explain_and_generate),
    ("audit", true, tools::audit),
    ("clingo", true, solving::empty_boards),
    ("huge", true, solving::huge_boards),
    ("diagonals", true, solving::diagonals),
    ("blocked", true, solving::blocked),
    ("stalls", true, stalls::reported),
    ("count", true, counting::against_peer),
    ("threads", true, counting::threads),
    ("shards", true, counting::shards),
    ("rules", true, rules::against_clasp),
    ("regions", true, rules::regions),
    ("shortcuts", true, rules::shortcuts),
    ("cliffs", true, rules::cliffs),
    ("dominate", true, domination::within_seconds),
    ("unidom", true, domination::against_unidom),
    ("hints", true, setting::hints),
    ("setting", true, setting::generate),
    ("local", true, methods::local_search),
    ("python", true, python::against_peers),
    ("tenfold", true, large::tenfold),
    ("proofs", false, solving::proofs),
    ("reach", false, methods::reach),
    ("further", false, domination::within_a_minute),
    ("encodings", false, tools::encodings),
    ("engines", false, tools::engines),
    ("sweep", false, stalls::sweep),
    ("release", false, counting::against_release),
    ("hours", false, counting::hours),
    ("open", false, solving::open_instances),
];

#[derive(Parser)]
struct Arguments {
    /// The groups to run
    groups: Vec<String>,

    /// The command of a peer that is not packaged: count, diagonals, release, taw or unidom
    #[arg(long, value_name = "GROUP=COMMAND")]
    peer: Vec<String>,

    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<ExitCode> {
    let Arguments { groups, peer, .. } = Arguments::parse();
    let names: Vec<_> = GROUPS.iter().map(|group| group.0).collect();
    if let Some(unknown) = groups.iter().find(|name| !names.contains(&name.as_str())) {
        bail!("there is no group `{unknown}`; the groups are {}", names.join(", "));
    }
    let bench = Bench::new(&peer)?;
    let mut exit = ExitCode::SUCCESS;
    for &(name, by_default, run) in GROUPS {
        if groups.iter().any(|wanted| wanted == name) || (groups.is_empty() && by_default) {
            println!("\n{name}");
            match run(&bench) {
                Ok(()) => {}
                Err(error) if error.is::<harness::Missing>() => println!("  skipped: {error}"),
                Err(error) => {
                    println!("  FAILED: {error:#}");
                    exit = ExitCode::FAILURE;
                }
            }
        }
    }
    Ok(exit)
}
