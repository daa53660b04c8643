//! The released items of `nq-sat-tools`.

use std::fmt::{Debug, Display};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::time::Duration;

use nq_sat_board::{Direction, Puzzle, PuzzleError, Solution, Square, Stopped};
use nq_sat_encode::{Amo, Lit};
use nq_sat_run::{Error, Settings, SolverCommand, Timing};
use nq_sat_tools::{
    Audit, Clause, Cnf, CnfError, Explanation, FalseBoard, GenerateError, LostSolution, Rule,
    Trial, audit, compare, explain, generate_diagonals, generate_unique,
};

use super::{has, is};

has!(Audit: Clone + Debug + Default + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
fn audit_fields(this: Audit) {
    let Audit {
        sound,
        complete,
        false_board,
        lost_solution,
        has_no_model,
        models_outnumber_boards,
        stopped,
        ..
    } = this;
    let _: Option<bool> = sound;
    let _: Option<bool> = complete;
    let _: Option<FalseBoard> = false_board;
    let _: Option<LostSolution> = lost_solution;
    let _: bool = has_no_model;
    let _: bool = models_outnumber_boards;
    let _: Option<Stopped> = stopped;
}

has!(Clause: Clone + Debug + Display + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
fn clause_fields(this: Clause) {
    let Clause { line, literals } = this;
    let _: usize = line;
    let _: Vec<Lit> = literals;
}

has!(Cnf: Clone + Debug + Default + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
const _: fn(&str) -> Result<Cnf, CnfError> = Cnf::parse;
const _: fn(&Cnf) -> usize = Cnf::variables;
const _: fn(&Cnf) -> &[String] = Cnf::warnings;

has!(CnfError: Clone + Debug + Display + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe + std::error::Error);

has!(FalseBoard: Clone + Debug + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
fn false_board_fields(this: FalseBoard) {
    let FalseBoard { board, rule, squares, .. } = this;
    let _: Puzzle = board;
    let _: Rule = rule;
    let _: Vec<Square> = squares;
}

has!(LostSolution: Clone + Debug + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
fn lost_solution_fields(this: LostSolution) {
    let LostSolution { solution, clauses, each_alone, .. } = this;
    let _: Solution = solution;
    let _: Vec<Clause> = clauses;
    let _: bool = each_alone;
}

has!(Rule: Clone + Copy + Debug + Display + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
fn rule_variants(this: Rule) {
    match this {
        Rule::AtMostOne(a) => is::<Direction>(a),
        Rule::AtLeastOne(a) => is::<Direction>(a),
    }
}

const _: fn(&Cnf, u32, &Settings) -> Result<Audit, Error> = audit;

has!(Trial<'static>: Clone + Debug + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
fn trial_fields<'a>(this: Trial<'a>) {
    let Trial { n, amo, solver, timing, .. } = this;
    let _: u32 = n;
    let _: Amo = amo;
    let _: Option<&'a SolverCommand> = solver;
    let _: Timing = timing;
}

fn call_compare<'a>(
    puzzles: &'a [Puzzle],
    amos: &'a [Amo],
    solvers: &'a [Option<SolverCommand>],
    timeout: Option<Duration>,
    settings: &'a Settings,
) -> Result<impl Iterator<Item = Result<Trial<'a>, Error>>, Error> {
    compare(puzzles, amos, solvers, timeout, settings)
}

has!(Explanation: Clone + Debug + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
fn explanation_variants(this: Explanation) {
    match this {
        Explanation::None { culprits } => is::<Puzzle>(culprits),
        Explanation::Unique(a) => is::<Solution>(a),
        Explanation::Several { solutions, forced } => {
            is::<([Solution; 2], Vec<Square>)>((solutions, forced))
        }
    }
}

const _: fn(&Puzzle, &Settings) -> Result<Explanation, Error> = explain;

has!(GenerateError: Debug + Display + From<Error> + From<PuzzleError> + Send + Sync + Unpin + std::error::Error);
fn generate_error_variants(this: GenerateError) {
    match this {
        GenerateError::Impossible(a) => is::<String>(a),
        GenerateError::Puzzle(a) => is::<PuzzleError>(a),
        GenerateError::Run(a) => is::<Error>(a),
        _ => {}
    }
}

const _: fn(u32, Option<u32>, u64, &Settings) -> Result<Puzzle, GenerateError> = generate_diagonals;

const _: fn(u32, u64, &Settings) -> Result<Puzzle, GenerateError> = generate_unique;
