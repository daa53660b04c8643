//! What each entrant solves, in a race that has an encoder or a formula.
//!
//! Someone's formula is of the whole board, and is made before the clock starts. So ours are too: by themselves
//! they would leave out every square that the givens close.

use std::collections::HashMap;

use nq_sat_board::{Puzzle, Setup};
use nq_sat_encode::{Amo, EncodeOptions, Formula};
use nq_sat_run::{Cause, Error, OwnFormula, Result, Settings};

use super::run::Entrant;
use crate::audit::understand::with_clues;
use crate::own::{Encoder, clauses_of};

/// Our formula of the whole board, and its clauses.
pub(super) fn ours(puzzle: &Puzzle, settings: &Settings) -> Result<(Formula, OwnFormula)> {
    let options =
        EncodeOptions { amo: settings.amo, card: settings.card, ..EncodeOptions::default() };
    let formula = Formula::of(puzzle, options)?;
    let own = OwnFormula::new(
        puzzle.clone(),
        formula.numbering().clone(),
        clauses_of(&formula, &settings.stop)?,
    )?;
    Ok((formula, own))
}

/// An encoder, and what it has written.
#[derive(Debug)]
pub(super) struct Called {
    pub(super) encoder: Encoder,
    /// Only the latest formula is kept, since all count against the peak memory of a run.
    latest: Option<(Puzzle, OwnFormula)>,
    failures: HashMap<u32, String>,
}

impl Called {
    pub(super) fn new(encoder: Encoder) -> Self {
        Self { encoder, latest: None, failures: HashMap::new() }
    }

    /// Its formula of the empty board, with the givens and the blocked squares added through its layout.
    pub(super) fn formula(&mut self, puzzle: &Puzzle, settings: &Settings) -> Result<OwnFormula> {
        let (empty, n) = (empty_board(puzzle)?, puzzle.shape().height);
        if let Some(failure) = self.failures.get(&n) {
            return Err(Error::Failed(Cause::Other, failure.clone()));
        }
        let base = match self.latest.take().filter(|(of, _)| *of == empty) {
            Some((_, base)) => base,
            None => self.encoder.formula(&empty, settings).inspect_err(|error| {
                self.failures.insert(n, error.to_string());
            })?,
        };
        let (_, base) = self.latest.insert((empty, base));
        let (numbering, variables) =
            (base.formula().numbering(), base.formula().size().variables as usize);
        let clauses = with_clues(
            base.clauses().clone(),
            variables,
            numbering,
            &[],
            [puzzle.givens(), puzzle.blocked()],
        );
        OwnFormula::new(puzzle.clone(), numbering.clone(), clauses)
    }
}

/// The board that an encoder is to write for a puzzle.
pub(super) fn empty_board(puzzle: &Puzzle) -> Result<Puzzle> {
    if puzzle.shape().side().is_none()
        || puzzle.regions().is_some()
        || !puzzle.pawns().is_empty()
        || puzzle.queens().is_none()
    {
        return Err(Error::refused(
            "an encoder gets only n, so it needs a square board without regions or pawns, and a known number of queens",
        ));
    }
    let mut setup = Setup::empty(puzzle.shape());
    setup.queens = puzzle.setup().queens;
    Ok(Puzzle::under(puzzle.rules(), setup)?)
}

/// A row must say whose encoding it has.
pub(super) fn check_names(encoders: &[Encoder], label: Option<&str>) -> Result<()> {
    let mut taken: Vec<_> =
        Amo::ALL.iter().map(|amo| amo.name()).chain([Entrant::FILE]).chain(label).collect();
    for Encoder { name, .. } in encoders {
        if taken.contains(&name.as_str()) {
            return Err(Error::refused(format!(
                "another encoding is called `{name}` too; give the encoder a name of its own"
            )));
        }
        taken.push(name);
    }
    Ok(())
}
