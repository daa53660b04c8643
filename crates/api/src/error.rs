//! What can go wrong in a job.

use std::io;

use nq_sat_board::{OutOfMemory, PuzzleError, Stopped};
use nq_sat_decode::DecodeError;
use nq_sat_encode::{CannotEncode, HeaderError, TooLarge};
use nq_sat_formats::{CannotDraw, Format, Part, ReadError};
use nq_sat_hints::HintError;
use nq_sat_rules::{ProblemError, Shape};
use nq_sat_run::Conflict;
use nq_sat_tools::{CnfError, GenerateError, GradeError, GridError, NoDiagonals};

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Why a job has no report. `input` is the name of the [`Input`](crate::Input) at fault.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's own line says what its fields are")]
pub enum Error {
    /// The work was stopped. This says nothing about the puzzle.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// The settings cannot work together, or not for this job.
    #[error(transparent)]
    Conflict(#[from] Conflict),
    /// A size or a square is impossible.
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    /// The rules do not have what the puzzle uses.
    #[error(transparent)]
    Problem(#[from] ProblemError),
    /// The problem has no formula.
    #[error(transparent)]
    Encode(CannotEncode),
    /// An option that shapes clauses was given for a language that has none.
    #[error(
        "OPB and SMT-LIB have no clauses, so they take no encoding, projection or symmetry breaking"
    )]
    NoClauses,
    /// A formula is past a limit.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// The work would not fit in memory.
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
    /// A text is not a puzzle or a board.
    #[error("{input}: {cause}")]
    Read { input: String, cause: ReadError },
    /// A text is not a square, for that part of a puzzle.
    #[error("among {part}: {cause}")]
    Square { part: Part, cause: ReadError },
    /// A formula's header is missing or damaged.
    #[error("{input}: {cause}")]
    Header { input: String, cause: HeaderError },
    /// A text is not DIMACS CNF.
    #[error("{input}: {cause}")]
    Cnf { input: String, cause: CnfError },
    /// A number in a clause or a model is 0, or too large.
    #[error(
        "{input}: {number} is no literal; {}",
        if *number == 0 { "variables start at 1, and a list needs no closing 0" } else { "the limit is 2^28 variables" }
    )]
    Literal { input: String, number: i64 },
    /// Some literals contradict each other, or are no solution.
    #[error("{}", .0.cause())]
    Literals(DecodeError),
    /// A text is not a grid of variables.
    #[error("{input}: {cause}")]
    Map { input: String, cause: GridError },
    /// A formula or a map does not suit an audit.
    #[error("{input}: {cause}")]
    Grade { input: String, cause: GradeError },
    /// A formula has a slip of notation, or is of another puzzle than the one that was named.
    #[error("{input}: {cause}")]
    Formula { input: String, cause: String },
    /// It is not known which variable of a formula is which square.
    #[error("{input}: {}", crate::audit::reason::no_numbering(*shape))]
    NoNumbering { input: String, shape: Shape },
    /// Squares of a formula are asked about, and its clauses cannot show which way up its board is.
    #[error(
        "{input}: nothing states which variable is which square, and that matters here: a turn or a reflection of the board may change what the formula allows"
    )]
    NoOrientation { input: String },
    /// Never given, since an audit takes any rules.
    #[error("an audit is for the classic rules alone: n queens on an n x n board, without pawns")]
    AuditOfOtherRules,
    /// Two files of a class show boards of these sizes, so one of them does not answer the assignment.
    #[error("{} is of the {} board, and {} of the {} board", files[0], shapes[0], files[1], shapes[1])]
    TwoSizes { files: [String; 2], shapes: [Shape; 2] },
    /// Two files of a class state different puzzles of one size.
    #[error("{} and {} state different puzzles", files[0], files[1])]
    TwoPuzzles { files: [String; 2] },
    /// A text is not a solver's answer.
    #[error("{input}: {cause}")]
    Answer { input: String, cause: DecodeError },
    /// A model is no solution of the board whose size came from there.
    #[error("{input}: {cause}")]
    Model { input: String, cause: DecodeError, size: SizeFrom },
    /// A solver's "no" is false, or is the answer to another formula.
    #[error("{input}: {cause}")]
    Refuted { input: String, cause: String },
    /// Nothing tells the size of a model's board.
    #[error("{input}: the model does not list exactly n * n variables, so the size is unknown")]
    UnknownSize { input: String },
    /// A format is past a limit.
    #[error(transparent)]
    Draw(#[from] CannotDraw),
    /// This format would lose that part of the puzzle.
    #[error("the {} format would lose {}", .0.name(), .1)]
    Loses(Format, Part),
    /// A text is not the CSV of a race.
    #[error("{input}: line {line}: {cause}")]
    Sheet { input: String, line: u64, cause: String },
    /// A puzzle of a race is past the limit of one of its engines.
    #[error("{input}: {cause}")]
    PastLimit { input: String, cause: nq_sat_run::Error },
    /// A formula of a race has a model that is no solution.
    #[error("{input}: {cause}")]
    Raced { input: String, cause: nq_sat_run::Error },
    /// An outside solver or a formula of a race has lost a solution of its puzzle.
    #[error("{input}: {cause}")]
    LostSolution { input: String, cause: String },
    /// Two runs of a race have found different things, so one of them is wrong.
    #[error("{input}: the verdicts disagree: {}, and {}", findings[0], findings[1])]
    Disagreement { input: String, findings: [String; 2] },
    /// A race has encodings or solvers for an engine that is not in it.
    #[error("no engine of the race takes those encodings or solvers")]
    RaceWithoutSat,
    /// A trace, a page or a number of puzzles is past a limit.
    #[error("{what} up to the limit of {most}")]
    TooMany { what: &'static str, most: u64 },
    /// The puzzles of a kind began to repeat.
    #[error("found only {} of this kind and size", crate::counted(found, "puzzle"))]
    TooFewPuzzles { found: u64 },
    /// The puzzle of this number, from 1, cannot be played.
    #[error("puzzle {number} has no solution, so it cannot be played")]
    Unplayable { number: usize },
    /// A puzzle has no hints, or none of a grade could be set.
    #[error(transparent)]
    Hint(HintError),
    /// What was asked of a new puzzle does not go together.
    #[error(transparent)]
    Kind(#[from] NoSuchKind),
    /// There is no such puzzle to generate.
    #[error(transparent)]
    Generate(GenerateError),
    /// So many diagonals cannot be blocked.
    #[error(transparent)]
    NoDiagonals(#[from] NoDiagonals),
    /// An outside solver said that there are no more solutions, and there is one.
    #[error("the solver's listing missed a solution, so no count is given")]
    MissedSolution,
    /// An engine, a solver or a journal failed.
    #[error(transparent)]
    Run(nq_sat_run::Error),
    /// A file is not written.
    #[error(transparent)]
    File(#[from] crate::FileError),
    /// A report or a proof could not be written.
    #[error(transparent)]
    Io(#[from] io::Error),
    #[doc(hidden)]
    #[error("the options `{0}` and `{1}` cannot go together")]
    Apart(&'static str, &'static str),
    /// A thousand instances in a row had the other verdict.
    #[error("that verdict is too rare: after {found} with it, a thousand in a row had the other")]
    RareVerdict { found: u64 },
}

/// Why a [`Wanted`](crate::Wanted) puzzle is of no kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoSuchKind {
    /// It has rules that nothing sets puzzles for.
    #[error("new puzzles have the queens rules or the regions rules")]
    Rules,
    /// It has stars and no regions.
    #[error("stars need the regions rules")]
    Stars,
    /// It is a benchmark, and has what only a puzzle for people has.
    #[error("a board of blocked diagonals has no regions, stars or grade")]
    Benchmark,
    /// It is no benchmark, and has a number of diagonals.
    #[error("a number of diagonals is for a board of blocked diagonals")]
    Diagonals,
    /// A verdict was asked for, and every puzzle of the kind has a solution.
    #[error("only a board of blocked diagonals has a choice of verdicts")]
    Verdict,
}

/// Where the size of a model's board came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SizeFrom {
    /// The header of the formula.
    Header,
    /// The caller, who gave this n.
    Caller(u32),
    /// The number of variables in the model. Helper variables can add up to a square number too.
    Model(u32),
    /// A formula without a header.
    Formula,
}

impl From<nq_sat_run::Error> for Error {
    fn from(error: nq_sat_run::Error) -> Self {
        match error {
            nq_sat_run::Error::Stopped(why) => Self::Stopped(why),
            nq_sat_run::Error::TooLarge(error) => Self::TooLarge(error),
            nq_sat_run::Error::Memory(error) => Self::Memory(error),
            nq_sat_run::Error::Encode(error) => error.into(),
            other => Self::Run(other),
        }
    }
}

impl From<GenerateError> for Error {
    fn from(error: GenerateError) -> Self {
        match error {
            GenerateError::Puzzle(error) => error.into(),
            GenerateError::Run(error) => error.into(),
            other => Self::Generate(other),
        }
    }
}

impl From<CannotEncode> for Error {
    fn from(error: CannotEncode) -> Self {
        match error {
            CannotEncode::TooLarge(error) => error.into(),
            other => Self::Encode(other),
        }
    }
}

impl From<HintError> for Error {
    fn from(error: HintError) -> Self {
        match error {
            HintError::Problem(error) => error.into(),
            HintError::Run(error) => error.into(),
            other => Self::Hint(other),
        }
    }
}
