//! The library's errors as Python's, with advice in this front end's own keywords.

use std::io;
use std::path::Path;

use nq_sat_api::board::PuzzleError;
use nq_sat_api::draw::CannotDraw;
use nq_sat_api::error::{Cause, OutOfMemory};
use nq_sat_api::front::{Name, describe};
use nq_sat_api::read::ReadErrorKind;
use nq_sat_api::{self as api, Error};
use pyo3::exceptions::{PyOSError, PyRuntimeError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(
    nq_sat,
    Stopped,
    PyTimeoutError,
    "The time, the steps or the memory ran out, or a solver gave up. The answer is unknown."
);

const WHICH_CARDS: &str = "a card needs a Vulkan or a Metal driver, which containers, MIG slices and AMD's \
    Instinct cards often lack; the program vulkaninfo lists the cards that have Vulkan";

const BUILD_FOR_GPU: &str =
    "install it again with `pip install . -C build-args=--features=gpu`, or give device='cpu'";
const TRY_AUDIT: &str = "nq_sat.audit names the rules that it lacks";

pub(crate) type Result<T> = std::result::Result<T, Raise>;

/// What becomes an exception. It can be made on any thread.
pub(crate) enum Raise {
    Stop(api::error::Stopped),
    Python(PyErr),
}

/// A `ValueError`.
pub(crate) fn bad(cause: impl ToString) -> Raise {
    Raise::Python(PyValueError::new_err(cause.to_string()))
}

pub(crate) fn internal() -> Raise {
    Raise::Python(PyRuntimeError::new_err("internal error, so no answer is given"))
}

/// An error of this file, as `open` would raise it.
pub(crate) fn of_file(path: &Path, error: io::Error) -> Raise {
    match (error.raw_os_error(), error.get_ref()) {
        (Some(code), _) if cfg!(unix) => {
            let words = error.to_string().replace(&format!(" (os error {code})"), "");
            Raise::Python(PyOSError::new_err((code, words, path.as_os_str().to_owned())))
        }
        (_, Some(cause)) if cause.is::<api::error::Stopped>() => error.into(),
        (_, Some(cause)) => bad(format!("{}: {cause}", path.display())),
        _ => Raise::Python(
            io::Error::new(error.kind(), format!("{}: {error}", path.display())).into(),
        ),
    }
}

impl From<Raise> for PyErr {
    fn from(raise: Raise) -> Self {
        match raise {
            Raise::Stop(why) => Stopped::new_err(format!("{why}; the answer is unknown")),
            Raise::Python(error) => error,
        }
    }
}

impl From<PyErr> for Raise {
    fn from(error: PyErr) -> Self {
        Self::Python(error)
    }
}

impl From<Error> for Raise {
    fn from(error: Error) -> Self {
        match error {
            Error::Stopped(why) => Self::Stop(why),
            Error::File(path, error) => of_file(&path, error),
            // A writer can only refuse with an I/O error.
            Error::Io(error) => match error.downcast() {
                Ok(why) => Self::Stop(why),
                Err(error) if error.kind() == io::ErrorKind::Other => bad(error),
                Err(error) => Self::Python(error.into()),
            },
            Error::Refused(Cause::NotForGpu | Cause::SoftwareGpu, _) => {
                bad(format!("{error}; give device='cpu'"))
            }
            Error::Failed(Cause::GpuNotBuilt, _) => {
                Self::Python(PyRuntimeError::new_err(format!("{error}; {BUILD_FOR_GPU}")))
            }
            Error::Failed(Cause::NoGpu, _) => {
                Self::Python(PyRuntimeError::new_err(format!("{error}; {WHICH_CARDS}")))
            }
            Error::Failed(..) => Self::Python(PyRuntimeError::new_err(error.to_string())),
            Error::FalseModel(ref model) => {
                bad(format!("{error}; {TRY_AUDIT}\n{}", api::own::draw_false_model(model)))
            }
            _ => match (describe(&error, keyword), advice(&error)) {
                (Some(in_keywords), _) => bad(in_keywords),
                (_, Some(advice)) => bad(format!("{error}; {advice}")),
                _ => bad(error),
            },
        }
    }
}

macro_rules! through_error {
    ($($cause:ty),*) => {$(
        impl From<$cause> for Raise {
            fn from(cause: $cause) -> Self {
                Error::from(cause).into()
            }
        }
    )*};
}
through_error!(api::error::Stopped, io::Error, OutOfMemory, CannotDraw, PuzzleError);

fn keyword(name: Name) -> String {
    match name {
        Name::Option(name) => format!("{name}="),
        Name::Choice(name, value) => format!("{name}='{value}'"),
        Name::Heading("pawn") => "pawns".into(),
        Name::Heading(name) => name.into(),
        Name::Job("all") => "solutions()".into(),
        Name::Job(method) => format!("{method}()"),
    }
}

fn advice(error: &Error) -> Option<&'static str> {
    Some(match error {
        Error::Read(_, cause) => match cause.kind() {
            ReadErrorKind::SeveralBoards => "parse them one by one; Puzzle.check takes many",
            ReadErrorKind::SizeNeeded => "give size=",
            ReadErrorKind::BaseNeeded => "give base=0 if the list counts from 0, else base=1",
            ReadErrorKind::MayCountFromZero => "give base=0 if it counts from 0",
            ReadErrorKind::MayBeQueens => "form='grid' reads it as a queen",
            ReadErrorKind::DiagonalsNeeded => "give diagonals=M or diagonals='all'",
            ReadErrorKind::Formula => {
                "nq_sat.Formula reads one in DIMACS, and nq_sat.audit tests it"
            }
            ReadErrorKind::SolverAnswer => "nq_sat.decode turns it into boards",
            ReadErrorKind::Journal => "nq_sat.merge adds it up",
            ReadErrorKind::NotSquare => "if it is meant as a rectangle, give size=(height, width)",
            _ => return None,
        },
        Error::Puzzle(PuzzleError::NoMap) => "give regions=, or read a file",
        Error::Draw(CannotDraw::NotOneARow) => "try the json format",
        _ => match error.about()? {
            Cause::NoNumbering => "state the layout with map=",
            Cause::NoOrientation => {
                "make the Formula with map=, which is 'plain' if square (r, c), from the top left, is variable (r - 1) * n + c"
            }
            Cause::ModelOfOwnFormula => TRY_AUDIT,
            Cause::NoSize => "give n=",
            Cause::NoModelSize | Cause::ModelOfGuessedSize(_) => {
                "give cnf= with the formula that was solved, or n="
            }
            Cause::FormulaNeedsQueens => {
                "give the puzzle queens=; without it solve() finds the fewest, and opb() asks for them"
            }
            Cause::TooManyClauses => "try amo='product' or a smaller board",
            Cause::PiecesNeedQueens => {
                "give the puzzle queens=; without it solve() finds the fewest"
            }
            Cause::TooWide | Cause::TooManyRows => "try engine='sat'",
            Cause::Loses => "try the json format",
            _ => return None,
        },
    })
}
