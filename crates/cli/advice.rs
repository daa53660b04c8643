//! What to try next, in this front end's own flags. The libraries name only the cause.

use std::io;

use nq_sat_api::options::{Name, describe};
use nq_sat_api::{
    CannotDraw, CannotEncode, Engine, Error, GpuError, GradeError, HintError, Monitor, NoDiagonals,
    ProblemError, ReadError, ReadErrorKind, RunError, SizeFrom, Stopped, TooLarge,
    draw_false_model,
};

use crate::slips;

const TRY_AUDIT: &str = "`nq-sat audit` names the rules that it lacks";
const NAME_THE_SIZE: &str = "give --cnf FILE with the formula that was solved, or -n N";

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
        .or_else(|| error.downcast_ref().and_then(on_drawing))
        .or_else(|| error.downcast_ref().and_then(on_size));
    fixed.map(String::from)
}

fn on_job(error: &Error) -> Option<String> {
    Some(match error {
        Error::Read { cause, .. } => on_reading(cause)?.into(),
        Error::Draw(cause) => on_drawing(cause)?.into(),
        Error::TooLarge(cause) => on_size(cause)?.into(),
        Error::Io(cause) => advice(cause)?,
        Error::NoNumbering { .. } => "give the variable of each square with --map FILE".into(),
        Error::NoOrientation { .. } => {
            "give --map FILE, or --map plain if square (r, c), from the top left, is variable (r - 1) * n + c".into()
        }
        Error::Refuted { .. } => "the solver is wrong, or this is its answer to another formula".into(),
        Error::Run(RunError::FalseModel(model))
        | Error::Raced { cause: RunError::FalseModel(model), .. } => {
            format!("{TRY_AUDIT}\n{}", draw_false_model(model))
        }
        Error::Grade { cause: GradeError::UnknownSize, .. } => "give -n N".into(),
        Error::Grade { cause: GradeError::Problem(ProblemError::NoMap), .. } => {
            "give it with --puzzle FILE".into()
        }
        Error::TwoSizes { .. } => "give the size N of the assignment, as -n N".into(),
        Error::TwoPuzzles { .. } => {
            "give the assignment with --puzzle FILE, which `nq-sat draw` can write".into()
        }
        Error::UnknownSize { .. } => NAME_THE_SIZE.into(),
        Error::Model { size: SizeFrom::Model(n), .. } => {
            format!("this takes n = {n}; if that is wrong, {NAME_THE_SIZE}")
        }
        Error::Model { size: SizeFrom::Caller(_), .. } => {
            "for another numbering or other rules, give --cnf FILE with the formula".into()
        }
        Error::Model { size: SizeFrom::Formula, .. } => TRY_AUDIT.into(),
        Error::Problem(ProblemError::NoMap) => "give it as FILE".into(),
        Error::Problem(ProblemError::Stars { .. }) => {
            "for another number of queens, give --queens K".into()
        }
        Error::Encode(CannotEncode::NeedsQueens) => {
            "give --queens K; without it `solve` finds the fewest, and `encode --format opb` asks for them".into()
        }
        Error::Encode(CannotEncode::TooWide(_)) => "try --format dimacs".into(),
        Error::NoClauses => {
            "--amo, --card, --projection and --break-symmetry go with --format dimacs".into()
        }
        Error::Run(RunError::Gpu(cause)) => on_gpu(cause)?.into(),
        Error::Run(RunError::TooWide(_)) => "try --engine sat".into(),
        Error::Run(RunError::PiecesNeedQueens) => {
            "give --queens K; `solve` finds the fewest".into()
        }
        Error::Run(RunError::PastLimit { .. }) => "try a smaller board, or another --engine".into(),
        Error::Hint(HintError::NotFound(_)) => {
            "try a larger N, fewer stars, another --difficulty or another --seed".into()
        }
        Error::Hint(HintError::OtherRules | HintError::TooLarge(..)) => {
            "`solve`, `explain` and `draw --format svg` take any puzzle".into()
        }
        Error::TooFewPuzzles { .. } => "try a smaller --count, or a larger N".into(),
        Error::RareVerdict { .. } => "more --diagonals make unsat likelier, and fewer sat".into(),
        Error::Unplayable { .. } => "`explain` says why".into(),
        Error::RaceWithoutSat => "--solver needs sat in --engine, and --amo needs sat, dpll or cdcl".into(),
        Error::PastLimit { .. } => "race it apart, and join the CSV files for --from-csv".into(),
        Error::Loses(..) => "try --format json, which holds all of a puzzle".into(),
        Error::NoDiagonals(NoDiagonals::TooLarge) => "try --kind unique".into(),
        Error::NoDiagonals(NoDiagonals::TooMany { most, .. }) => {
            format!("try --diagonals {most} or fewer, or a larger N")
        }
        Error::Run(RunError::Solver { command, .. })
            if command.contains(',') && !command.contains(' ') =>
        {
            "give --solver once for each".into()
        }
        Error::Run(RunError::Journal { is_damaged: true, .. }) => {
            "move it away, and count that shard anew".into()
        }
        Error::Run(RunError::Solver { command, .. }) => slips::for_other_flag(command)?,
        Error::Run(RunError::TooManyRows(_)) => "give more queens, or try --engine sat".into(),
        _ => return None,
    })
}

fn on_gpu(error: &GpuError) -> Option<&'static str> {
    Some(match error {
        GpuError::NotBuilt => {
            "install it again with `cargo install --locked --path . --features gpu`, or give --device cpu"
        }
        GpuError::NoCard(_) => {
            "a card needs its Vulkan, Metal or Direct3D 12 driver, and --device cpu needs none"
        }
        GpuError::Software(_) => "give --device cpu, or --device gpu:0 to test with it",
        GpuError::Refused(_) => "give --device cpu",
        GpuError::Failed(_) => "a journal stays good, and --device cpu can go on from it",
        GpuError::Miscount(_) => "count its shards again on another card, or with --device cpu",
        _ => return None,
    })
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
        CannotDraw::NoQueens(_) => "`draw` writes it",
        CannotDraw::Sheet => "try --limit 1000",
        _ => return None,
    })
}

fn on_size(error: &TooLarge) -> Option<&'static str> {
    Some(match error {
        TooLarge::Variables => {
            "try a smaller board, `encode --compact` if many queens are given, or \
             `solve --engine hybrid`"
        }
        TooLarge::Clauses(_) => "try --amo product or a smaller board",
        _ => return None,
    })
}
