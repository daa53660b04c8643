//! Someone's own formula, read so that any job can solve it.

use std::sync::Arc;

use nq_sat_board::Puzzle;
use nq_sat_encode::{ClauseList, Numbering};
use nq_sat_formats::ReadOptions;
use nq_sat_run::{Cause, Error, FalseModel, Instance, OwnFormula, Result, Settings};

use crate::audit::cnf::Cnf;
use crate::audit::map::Map;
use crate::audit::options::AuditOptions;
use crate::audit::reason;
use crate::audit::sizes::no_size;
use crate::audit::turned::is_same_when_turned;
use crate::audit::understand::{NotUnderstood, understand};
use crate::decode::Numbered;
use crate::draw::format::with_queens;
use crate::draw::style::{Style, counted};
use crate::read::input::Input;
use crate::read::{Marks, empty_puzzle};

/// What a formula is about, as far as it does not show that itself.
#[derive(Clone, Debug, Default)]
pub struct FormulaOptions {
    /// The size, the rules and the number of queens.
    pub terms: ReadOptions,
    /// The puzzle that the clauses are meant to state, in place of the empty board.
    pub puzzle: Option<Puzzle>,
    /// A grid with the variable of each square.
    pub map: Option<Input>,
    /// Its givens and blocked squares add a unit clause each. Its pawns are part of the rules.
    pub marks: Marks,
    /// Whether the answer is about single squares even without marks, as a count for each square is.
    pub names_squares: bool,
}

/// A formula that is ready for a job.
#[derive(Clone, Debug)]
pub struct ReadFormula {
    /// The clauses, with their puzzle.
    pub formula: OwnFormula,
    /// Whether a map, a header or comments state the numbering. If not, see [`check_orientation`].
    pub is_stated: bool,
    /// It names squares as the marks do.
    pub style: Style,
    /// What a strict solver would object to, such as wrong counts in the `p` line.
    pub warnings: Vec<String>,
    /// The size and the numbering in words, as far as they were found and are not the plain ones.
    pub found: Option<String>,
}

/// Whether a text is DIMACS CNF, and so no puzzle.
pub fn is_formula(input: &Input) -> bool {
    Cnf::is_in(&input.text)
}

/// Reads anyone's DIMACS CNF. The puzzle and the numbering are those of its nq-sat header, or else
/// those that [`audit()`](crate::audit()) finds.
///
/// ```
/// use nq_sat_api::own::{FormulaOptions, read_formula};
/// use nq_sat_api::{Input, Puzzle, Settings, count};
///
/// let options = FormulaOptions { puzzle: Some(Puzzle::empty(1)?), ..Default::default() };
/// let settings = Settings::default();
/// let read = read_formula(Input::new("mine", "p cnf 1 1\n1 0\n"), &options, &settings)?;
/// assert_eq!(count(&read.formula, &Default::default(), &settings)?.exact()?, 1);
/// # Ok::<(), nq_sat_api::Error>(())
/// ```
///
/// # Errors
/// After a stop, past a limit, if the text is no CNF, if no size or no numbering is found, if the
/// options contradict the header, or if they name squares and it is unknown which way up the board is.
pub fn read_formula(
    cnf: Input,
    options: &FormulaOptions,
    settings: &Settings,
) -> Result<ReadFormula> {
    let Input { name, text, .. } = cnf;
    let cnf = Cnf::read(&name, &text)?;
    drop(text);
    read(cnf, options, settings)
}

/// The same for clauses that are held in memory, of which the k-th counts as line k. `began_as` is the numbering
/// of the formula that they began as, if that was ours.
///
/// # Errors
/// As [`read_formula`].
pub fn formula_of_clauses(
    name: &str,
    clauses: ClauseList,
    began_as: Option<&Numbered>,
    options: &FormulaOptions,
    settings: &Settings,
) -> Result<ReadFormula> {
    read(Cnf::of_clauses(name, clauses, began_as.map(Numbered::header)), options, settings)
}

fn read(cnf: Cnf, options: &FormulaOptions, settings: &Settings) -> Result<ReadFormula> {
    let (name, settings) = (&cnf.name.clone(), &settings.automatic());
    let named = options.named_puzzle(name, cnf.stated_puzzle())?;
    let is_size_found = named.is_none();
    let assignment = AuditOptions::new(named, options.map.as_ref())?.under(&options.terms);
    let unread = |cause| Error::in_input(name, cause);
    let understood = understand(&cnf, &assignment, settings);
    // A slip that is known by name explains more.
    if !matches!(understood, Ok(Err(NotUnderstood::Mistake(..)))) {
        cnf.check_meant().map_err(|cause| Error::in_input(name, cause))?;
    }
    let found = match understood? {
        Ok(found) => found,
        Err(NotUnderstood::Mistake(it, n)) => {
            return Err(unread(reason::mistake(it, n, &Style::default())));
        }
        Err(NotUnderstood::NoNumbering(shape)) => {
            let message = format!("{name}: {}", reason::no_numbering(shape));
            return Err(Error::Refused(Cause::NoNumbering, message));
        }
    };
    let numbering = found.numbering();
    check_variables(&cnf, &numbering, &found.puzzle).map_err(unread)?;
    let warnings = cnf.warnings().iter().map(|it| format!("{name}: {it}")).collect();
    let is_told = cnf.stated_puzzle().is_some() || assignment.grid.is_some();
    let words = what_was_found(&found.map, is_size_found).filter(|_| !is_told);
    let [givens, blocked, _] = options.marks.squares(found.puzzle.shape())?;
    let names_squares = options.names_squares || !givens.is_empty() || !blocked.is_empty();
    if names_squares
        && !found.is_stated()
        && !is_same_when_turned(cnf.list(), &numbering, &found.puzzle, settings)?
    {
        return Err(no_orientation(name));
    }
    let encoding = cnf.stated_encoding();
    let encoded_as = cnf
        .stated_puzzle()
        .cloned()
        .zip(cnf.stated_options())
        .filter(|_| assignment.grid.is_none());
    let clauses = found.clauses_with(cnf, &numbering, &givens, &blocked);
    let (puzzle, style) = options.marks.put_on(found.puzzle.clone(), None)?;
    let mut formula = OwnFormula::new(puzzle, numbering, clauses)?;
    (formula.encoding, formula.encoded_as) = (encoding, encoded_as.map(Arc::new));
    formula.numbering = found.map.to_string();
    Ok(ReadFormula {
        formula,
        is_stated: found.is_stated(),
        style,
        warnings,
        found: words.map(|it| format!("{name}: {it}")),
    })
}

/// A formula that lacks the variable of an open square is of another board, or cut short.
fn check_variables(cnf: &Cnf, numbering: &Numbering, puzzle: &Puzzle) -> Result<(), String> {
    let is_open = |square| {
        [puzzle.blocked(), puzzle.pawns()].iter().all(|it| it.binary_search(&square).is_err())
    };
    let mut beyond = numbering.variables().filter(|variable| variable.index() >= cnf.variables());
    if beyond.any(|variable| {
        numbering.layout().is_some() || numbering.square(variable).is_some_and(is_open)
    }) {
        return Err(format!(
            "it has {}, and the squares of the {} board go up to variable {}; give the right size, or mend the `p` line",
            counted(cnf.variables(), "variable"),
            puzzle.shape(),
            numbering.highest()
        ));
    }
    Ok(())
}

/// Checks that the squares of a formula can be named although nothing states its numbering.
///
/// # Errors
/// After a stop, or if a turn or a reflection of the board may change what the formula allows.
pub fn check_orientation(name: &str, own: &OwnFormula, settings: &Settings) -> Result<()> {
    if is_same_when_turned(
        own.clauses(),
        own.formula().numbering(),
        own.puzzle(),
        &settings.automatic(),
    )? {
        Ok(())
    } else {
        Err(no_orientation(name))
    }
}

fn no_orientation(name: &str) -> Error {
    let why = "nothing states which variable is which square, and that matters here: a turn or a reflection of the board may change what the formula allows";
    Error::Refused(Cause::NoOrientation, format!("{name}: {why}"))
}

fn what_was_found(map: &Map, is_size_found: bool) -> Option<String> {
    let size = is_size_found.then(|| format!("the board is {}", map.shape()));
    let numbering = match &map.layout {
        Some(layout) => Some(format!("the layout is {}, with {map}", layout.name)),
        None => (!map.is_plain()).then(|| format!("the numbering is {map}")),
    };
    size.into_iter().chain(numbering).reduce(|all, next| format!("{all}, and {next}"))
}

impl FormulaOptions {
    /// The puzzle that the header or these options name, if either does.
    pub(crate) fn named_puzzle(
        &self,
        name: &str,
        header: Option<&Puzzle>,
    ) -> Result<Option<Puzzle>> {
        let pawns =
            Marks { pawns: self.marks.pawns.clone(), base: self.marks.base, ..Marks::default() };
        let puzzle = match (header.or(self.puzzle.as_ref()), self.terms.shape) {
            (Some(puzzle), _) => puzzle.clone(),
            (None, Some(shape)) => empty_puzzle(shape, &self.terms)?,
            (None, None) if pawns.pawns.is_empty() && self.terms.stars.is_none() => {
                return Ok(None);
            }
            (None, None) => {
                return Err(no_size(name));
            }
        };
        let (puzzle, _) = pawns.put_on(puzzle, None)?;
        match header.and_then(|header| self.against(header, &puzzle)) {
            Some(what) => Err(Error::in_input(name, format!("its header has {what}"))),
            None => Ok(Some(puzzle)),
        }
    }

    /// What a header has where these options say otherwise.
    fn against(&self, header: &Puzzle, with_pawns: &Puzzle) -> Option<String> {
        let ReadOptions { rules, queens, stars, .. } = self.terms;
        if self.terms.shape.is_some_and(|shape| shape != header.shape()) {
            Some(format!("the {} board", header.shape()))
        } else if rules.is_some_and(|rules| rules != header.rules()) {
            Some(format!("the {} rules", header.rules().name()))
        } else if queens.is_some_and(|queens| Some(queens) != header.queens())
            || stars.is_some_and(|stars| Some(stars) != header.setup().stars)
        {
            Some("another number of queens".into())
        } else if with_pawns != header || self.puzzle.as_ref().is_some_and(|it| it != header) {
            Some("another puzzle".into())
        } else {
            None
        }
    }
}

/// The board of a model that is not a solution, drawn as text.
pub fn draw_false_model(model: &FalseModel) -> String {
    let mut text = Vec::new();
    // A board too large to draw leaves the sentence that names its fault.
    let _ = Style::default().draw_puzzle(&with_queens(&model.puzzle, &model.queens), &mut text);
    String::from_utf8_lossy(&text).trim_end().into()
}
