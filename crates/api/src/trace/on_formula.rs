//! Tells the steps of `dpll` and `cdcl`.

use std::io;

use nq_sat_board::{Naming, Square};
use nq_sat_encode::{Formula, Lit};
use nq_sat_engines::textbook::{Clause, SolverStep};

use super::marks::{Mark, Marks};
use super::names::Names;
use super::origins::{Origin, Origins};
use super::spelled::Spelled;
use super::told::{Kind, Told};
use super::trail::Trail;
use crate::draw::style::{counted, listed_up_to};

pub(super) struct OnFormula<'a> {
    names: Names<'a>,
    origins: Origins<'a>,
    has_helpers: bool,
    learns: bool,
    learned: usize,
    /// Whether a clause forbids a solution, which what is learned may then rest on.
    has_blocked: bool,

    trail: Trail,
    /// The clause of the last conflict.
    conflict: Vec<Lit>,
    /// That of someone's own formula, in words.
    numbering: &'a str,
    /// Under a layout the board follows from the values.
    spelled: Option<Box<Spelled<'a>>>,
}

impl<'a> OnFormula<'a> {
    pub(super) fn new(
        names: Names<'a>,
        formula: &'a Formula,
        numbering: &'a str,
        learns: bool,
    ) -> io::Result<Self> {
        let origins = Origins::new(formula, names.puzzle)?;
        let spelled = formula.numbering().layout().map(|layout| Box::new(Spelled::new(layout)));
        let has_helpers = match formula.list() {
            Some(own) if spelled.is_some() => {
                own.literals().iter().any(|it| names.meaning(it.var()).is_none())
            }
            Some(own) => own.literals().iter().any(|&it| names.square_of(it).is_none()),
            None => origins.variables > formula.numbering().squares(),
        };
        let (learned, has_blocked, trail, conflict) = Default::default();
        Ok(Self {
            names,
            origins,
            has_helpers,
            learns,
            learned,
            has_blocked,
            trail,
            conflict,
            numbering,
            spelled,
        })
    }

    /// Whether the clauses are someone's own.
    pub(super) fn is_own(&self) -> bool {
        self.origins.own.is_some()
    }

    pub(super) fn method(&self) -> [&'static str; 2] {
        if self.learns {
            [
                "CDCL",
                "It guesses a value, and follows what that forces. From each conflict it learns a \
                 clause by resolution, without the literals that are false at level 0, and jumps back to the first level at which that clause forces something.",
            ]
        } else {
            [
                "DPLL",
                "It guesses a value, and follows what that forces. After a conflict it reverses the \
                 latest guess that it has not yet tried both ways.",
            ]
        }
    }

    /// How to read a clause.
    pub(super) fn key(&self) -> String {
        let Origins { variables, clauses, .. } = self.origins;
        let first = self.names.square(Square::new(0, 0));
        let (reading, helpers) = match self.spelled.as_deref() {
            Some(Spelled { layout, .. }) => (
                format!(
                    "The layout is {}: {}. #1 means that variable 1 is true, ¬#1 that it is false",
                    layout.name, layout.words
                ),
                " A variable that is not part of the layout is a helper.",
            ),
            None => (
                format!(
                    "{}{first} means a queen on that square, ¬{first} no queen",
                    self.own_numbering()
                ),
                " A number after # is a helper variable.",
            ),
        };
        let helpers = if self.has_helpers { helpers } else { "" };
        format!(
            "The formula has {} and {}. {reading}, and ∨ \"or\".{helpers} Once all of a clause but one literal is false, \
             it forces that one.",
            counted(variables, "variable"),
            counted(clauses, "clause")
        )
    }

    /// A sentence that lets someone find their own variables on the board.
    fn own_numbering(&self) -> String {
        let shape = self.names.puzzle.shape();
        let corner = [(0, 0), (0, 1), (1, 0)].map(|(row, col)| Square::new(row, col));
        let named = |square: Square| {
            let queen = self.names.queen_on(Some(square).filter(|&it| shape.contains(it))?)?;
            Some(format!("{} is {queen}", self.names.square(square)))
        };
        let examples = Vec::from_iter(corner.into_iter().filter_map(named));
        match (self.numbering, &examples[..]) {
            ("", _) => String::new(),
            (numbering, []) => format!("Its numbering is {numbering}. "),
            (numbering, _) => format!(
                "Its numbering is {numbering}, so that {}. ",
                listed_up_to(3, &examples, String::clone)
            ),
        }
    }

    pub(super) fn note_solution(&mut self, number: usize) {
        if self.learns {
            self.origins.add_one(Origin::Blocking(number));
            self.has_blocked = true;
        }
    }

    pub(super) fn tell(&mut self, step: SolverStep, before: Kind, marks: &mut Marks) -> Told {
        let names = self.names;
        match step {
            SolverStep::Decide(literal, _) => {
                marks.open_level();

                self.trail.add(literal, marks.level(), &[]);
                let placed = self.mark(literal, [Mark::GuessedClosed, Mark::GuessedQueen], marks);
                let is_reversed = before == Kind::Undo && !self.learns;
                let how = if is_reversed { "the other way: suppose" } else { "suppose" };
                let words = format!("{how} that {}{placed}", names.fact(literal));
                Told { literal: Some(literal), ..Told::new(Kind::Guess, words) }
            }
            SolverStep::Propagate(literal, clause) => {
                self.trail.add(literal, marks.level(), clause.literals);
                let placed = self.mark(literal, [Mark::Closed, Mark::Queen], marks);
                let origin = self.origins.of(clause, &names);
                let closing = names.closing(literal, clause.literals, origin);
                let words = match &closing {
                    Some(it) => names.closes(it.queen, &[it.square], &it.how),
                    None => names.forced(literal, clause.literals, origin) + &placed,
                };
                self.about(
                    clause,
                    Some(literal),
                    Told { closing, ..Told::new(Kind::Forced, words) },
                )
            }
            SolverStep::Conflict(clause) => self.conflict(clause),
            SolverStep::Learn(clause) => {
                self.learned += 1;
                self.origins.add_one(Origin::Learned(self.learned));
                let scope = if self.has_blocked { "in any further solution, " } else { "" };
                let words =
                    format!("clause {}: {scope}{}", self.learned, names.lesson(clause.literals));
                let resolutions = self.trail.resolutions(&self.conflict);
                self.about(clause, None, Told { resolutions, ..Told::new(Kind::Learn, words) })
            }
            SolverStep::Backjump(level) => {
                marks.back_to(level);
                let undone = self.trail.back_to(level);
                let what = match undone[..] {
                    [only] => format!("the guess {}", names.literal(only)),
                    _ => format!("{} guesses", undone.len()),
                };
                let words = if self.learns && before != Kind::Learn {
                    format!("restart: take back {what}, and keep what was learned")
                } else {
                    format!("take back {what} and all that followed")
                };
                Told::new(Kind::Undo, words)
            }
        }
    }

    fn conflict(&mut self, clause: Clause) -> Told {
        let (names, literals) = (self.names, clause.literals);
        self.conflict = literals.to_vec();
        let is_square = |literal| names.square_of(literal).is_some();
        let has_helper = self.spelled.is_none() && !literals.iter().all(|&it| is_square(it));
        let behind = if has_helper { self.trail.behind(literals, is_square) } else { Vec::new() };
        let mut queens = Vec::from_iter(
            behind.into_iter().filter(|it| it.is_positive()).filter_map(|it| names.square_of(it)),
        );
        queens.sort_unstable();
        let mut words = names.broken(literals, self.origins.of(clause, &names), &queens);
        let forbidden = self.forbidden_by(literals);
        if !forbidden.is_empty() {
            words += &format!(": it forbids having {}", names.squares(&forbidden));
        } else if has_helper {
            words += &format!(": {}", names.falsified(literals));
        }
        let mut told = self.about(clause, None, Told::new(Kind::Conflict, words));
        queens.retain(|queen| !told.involved.contains(queen));
        told.involved.extend(queens);
        told
    }

    /// Under a layout it gives the words for the queens that now stand.
    fn mark(&self, literal: Lit, by_sign: [Mark; 2], marks: &mut Marks) -> String {
        let puzzle = self.names.puzzle;
        // These squares show by themselves that they have no queen.
        let is_shut = |on| puzzle.is_blocked(on) || puzzle.pawns().binary_search(&on).is_ok();
        let decided = match &self.spelled {
            Some(spelled) => spelled.decided(literal, &self.trail),
            None => {
                Vec::from_iter(self.names.square_of(literal).map(|it| (it, literal.is_positive())))
            }
        };
        let mut placed = Vec::new();
        for (square, has_queen) in decided {
            let is_known = self.spelled.is_some() && marks.of(square) != Mark::Open;
            if !is_known && (has_queen || !is_shut(square)) {
                // One guess at a bit closes half a row, and none of those squares was guessed.
                let is_effect = self.spelled.is_some() && !has_queen;
                marks.set(
                    square,
                    if is_effect { Mark::Closed } else { by_sign[usize::from(has_queen)] },
                );
                placed.extend((has_queen && self.spelled.is_some()).then_some(square));
            }
        }
        if placed.is_empty() {
            String::new()
        } else {
            format!("; that puts a queen on {}", self.names.squares(&placed))
        }
    }

    fn forbidden_by(&self, clause: &[Lit]) -> Vec<Square> {
        self.spelled.as_ref().map_or(Vec::new(), |it| it.layout.forbidden_by(clause))
    }

    fn about(&self, clause: Clause, literal: Option<Lit>, told: Told) -> Told {
        let others = clause.literals.iter().filter(|&&other| Some(other) != literal);
        let squares = others.filter_map(|&other| self.names.square_of(other));
        let involved = squares.chain(self.forbidden_by(clause.literals)).collect();
        Told { literal, clause: Some(clause.literals.to_vec()), involved, ..told }
    }
}
