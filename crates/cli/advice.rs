//! What to try next, in this front end's own flags. The libraries name only the cause.

use std::io;

use nq_sat_api::Error;
use nq_sat_api::board::PuzzleError;
use nq_sat_api::draw::CannotDraw;
use nq_sat_api::error::{Cause, Stopped};
use nq_sat_api::front::{Name, describe};
use nq_sat_api::own::draw_false_model;
use nq_sat_api::read::{ReadError, ReadErrorKind};
use nq_sat_api::settings::{Engine, Monitor};

use crate::slips;

const TRY_AUDIT: &str = "`nq-sat audit` names the rules that it lacks";
const NAME_THE_SIZE: &str = "give --cnf FILE with the formula that was solved, or -n N";

const WHICH_CARDS: &str = "\
A card needs a Vulkan or a Metal driver, and `vulkaninfo --summary` lists the cards that have Vulkan.
In a container, an NVIDIA card has Vulkan only if NVIDIA_DRIVER_CAPABILITIES includes `graphics`.
Most MIG slices have no Vulkan, and Mesa's Vulkan leaves out AMD's Instinct cards.";

/// The error with all its causes, and then any advice.
pub(crate) fn advised(error: &anyhow::Error) -> String {
    if let Some(reworded) = error.downcast_ref().and_then(|error| describe(error, flag)) {
        return reworded;
    }
    match error.chain().find_map(advice) {
        Some(advice) => format!("{error:#}; {advice}"),
        None => format!("{error:#}"),
    }
}

/// For a count that was stopped.
pub(crate) fn on_stop(why: Stopped, monitor: &Monitor) -> Option<String> {
    let stats = monitor.stats();
    let ran = |engine: &&Engine| stats.contains(&("engine", engine.name().into()));
    let engine = Engine::ALL.iter().find(ran)?;
    let has_budget = engine.tuning().iter().any(|setting| setting.key == "memory");
    (why == Stopped::Memory && has_budget).then(|| {
        format!("--engine search needs little memory, and --set memory=MB gives {engine} more")
    })
}

fn flag(name: Name) -> String {
    match name {
        Name::Option("n") => "-n".into(),
        Name::Option(name) | Name::Heading(name) => format!("--{}", name.replace('_', "-")),
        Name::Choice(name, value) => format!("--{name} {value}"),
        Name::Job(command) => format!("`{command}`"),
    }
}

fn advice(error: &(dyn std::error::Error + 'static)) -> Option<String> {
    if let Some(error) = error.downcast_ref::<io::Error>() {
        return advice(error.get_ref()?);
    } else if let Some(error) = error.downcast_ref() {
        return on_job(error);
    }
    let fixed = (error.downcast_ref().and_then(on_reading))
        .or_else(|| error.downcast_ref().and_then(on_drawing));
    fixed.map(String::from)
}

fn on_job(error: &Error) -> Option<String> {
    Some(match error {
        Error::Read(_, cause) => on_reading(cause)?.into(),
        Error::Draw(cause) => on_drawing(cause)?.into(),
        Error::Io(cause) => advice(cause)?,
        Error::FalseModel(model) => format!("{TRY_AUDIT}\n{}", draw_false_model(model)),
        Error::Puzzle(PuzzleError::NoMap) => "give that map as FILE".into(),
        Error::Puzzle(PuzzleError::Stars { .. }) => {
            "for another number of queens, give --queens K".into()
        }
        _ => on_cause(error.about()?)?,
    })
}

fn on_cause(cause: &Cause) -> Option<String> {
    let fixed = match cause {
        Cause::ModelOfGuessedSize(n) => {
            return Some(format!("this takes n = {n}; if that is wrong, {NAME_THE_SIZE}"));
        }
        Cause::TooManyDiagonals(most) => {
            return Some(format!("try --diagonals {most} or fewer, or a larger N"));
        }
        Cause::Solver(command) | Cause::NoSolver(command) => {
            if !command.contains(',') || command.contains(' ') {
                return slips::for_other_flag(command);
            }
            "give --solver once for each solver"
        }
        Cause::FormulaNeedsQueens => {
            "give --queens K; without it `solve` finds the fewest, and `encode --format opb` asks a solver for the fewest"
        }
        Cause::PiecesNeedQueens => "give --queens K; `solve` finds the fewest",
        Cause::TooManyVariables => {
            "try a smaller board, `encode --compact` if many queens are given, or `solve --engine hybrid`"
        }
        Cause::TooManyClauses => "try --amo product or a smaller board",
        Cause::TooWideForLanguage => "try --format dimacs",
        Cause::NoClauses => {
            "--amo, --card, --projection and --break-symmetry go with --format dimacs"
        }
        Cause::TooManyRows => "give more queens, or try --engine sat",
        Cause::TooWide => "try --engine sat",
        Cause::PastLimit => "try a smaller board, or another --engine",
        Cause::PastLimitInRace => {
            "race that entrant separately, and join the CSV files for --from-csv"
        }
        Cause::RaceWithoutSat => {
            "--solver needs sat in --engine, and --amo needs sat, dpll or cdcl"
        }
        Cause::NoSize => "give -n N",
        Cause::NoMap => "give that map with --puzzle FILE",
        Cause::NoNumbering => "state the layout with --map FILE",
        Cause::NoOrientation => {
            "give --map FILE, or --map plain if square (r, c), from the top left, is variable (r - 1) * n + c"
        }
        Cause::NoModelSize => NAME_THE_SIZE,
        Cause::ModelOfPlainBoard => {
            "for another numbering or other rules, give --cnf FILE with the formula"
        }
        Cause::ModelOfOwnFormula => TRY_AUDIT,
        Cause::Refuted => "the solver is wrong, or this is its answer to another formula",
        Cause::TwoSizes => "give the size N of the assignment, as -n N",
        Cause::TwoPuzzles => {
            "give the assignment with --puzzle FILE, which `nq-sat draw` can write"
        }
        Cause::Loses => "try --format json, which holds all of a puzzle",
        Cause::NoHints => "`solve`, `explain` and `draw --format svg` take any puzzle",
        Cause::Unplayable => "`explain` says why",
        Cause::NotFound => "try a larger N, fewer stars, another --difficulty or another --seed",
        Cause::TooFewPuzzles => "try a smaller --count, or a larger N",
        Cause::RareVerdict => "more --diagonals make unsat likelier, and fewer sat",
        Cause::TooWideForDiagonals => "try --kind unique",
        Cause::DamagedJournal => "move the journal away, and count that shard again",
        Cause::GpuNotBuilt => {
            "install it again with `cargo install --locked --path . --features gpu`, or give --device cpu"
        }
        Cause::NoGpu => return Some(format!("--device cpu needs no card\n{WHICH_CARDS}")),
        Cause::SoftwareGpu => {
            return Some(format!(
                "give --device cpu, or --device gpu:0 to test with it\n{WHICH_CARDS}"
            ));
        }
        Cause::NotForGpu => "give --device cpu",
        Cause::GpuFailed => "a journal stays good, and --device cpu can go on from it",
        Cause::GpuMiscount => "count its shards again on another card, or with --device cpu",
        // `describe` has reworded those that are about options.
        Cause::Apart(..)
        | Cause::Needs(..)
        | Cause::NotForDiagonals
        | Cause::Other
        | Cause::Internal => return None,
    };
    Some(fixed.into())
}

fn on_reading(error: &ReadError) -> Option<&'static str> {
    Some(match error.kind() {
        ReadErrorKind::SeveralBoards => {
            "`check`, `draw`, `count`, `explain` and `compare` read many; to pick the second of JSON lines: \
             sed -n 2p FILE | nq-sat … -"
        }
        ReadErrorKind::SizeNeeded => "N is needed: put it before the file",
        ReadErrorKind::BaseNeeded => "give --base 0 if the list counts from 0, else --base 1",
        ReadErrorKind::MayCountFromZero => "give --base 0 if the file counts from 0",
        ReadErrorKind::MayBeQueens => "--from grid reads it as a queen",
        ReadErrorKind::DiagonalsNeeded => "give --diagonals M or --diagonals all",
        ReadErrorKind::Formula => {
            "`solve`, `all`, `count`, `trace`, `compare` and `audit` take one in DIMACS, and \
             `decode --cnf` one in any format"
        }
        ReadErrorKind::SolverAnswer => "`nq-sat decode FILE` turns it into boards",
        ReadErrorKind::Journal => "`nq-sat merge FILE` adds it up, and `count --journal` goes on",
        ReadErrorKind::UnknownKey => "--rules regions takes a map from among other keys",
        ReadErrorKind::NotSquare => {
            "if it is meant as a rectangle, put its size, HxW, before the file"
        }
        ReadErrorKind::MapNeeded => "give the map as FILE, or to `check` after --puzzle",
        ReadErrorKind::DiagonalsMissing => "--diagonals takes no more than a file lists",
        _ => return None,
    })
}

fn on_drawing(error: &CannotDraw) -> Option<&'static str> {
    Some(match error {
        CannotDraw::Size(_) => "try --format list",
        CannotDraw::NotOneARow | CannotDraw::NotWalled | CannotDraw::NoRegions => {
            "try --format json"
        }
        CannotDraw::NoQueens(_) => "`draw` writes that format",
        CannotDraw::Sheet => "try --limit 1000",
    })
}
