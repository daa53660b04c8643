//! Turns the events of any engine into steps for people.

use std::collections::HashMap;
use std::io;

use nq_sat_board::{Fault, Puzzle, Rules, Solution, Square};
use nq_sat_encode::Legend;
use nq_sat_engines::textbook::BoardStep;
use nq_sat_run::{Engine, Event, FalseModel, Tracer};

use super::marks::Marks;
use super::medium::{Ending, Traced};
use super::names::Names;
use super::on_board::OnBoard;
use super::on_formula::OnFormula;
use super::on_walk::OnWalk;
use super::told::{Kind, Told};
use crate::draw::style::{Style, counted};

enum Teller<'a> {
    Board(OnBoard<'a>),
    Formula(OnFormula<'a>),
    Walk(OnWalk<'a>),
}

pub(super) struct Narrator<'a> {
    pub(super) names: Names<'a>,
    pub(super) marks: Marks,
    pub(super) learns: bool,
    teller: Teller<'a>,
    before: Kind,
    solutions: usize,
    /// The number of each solution so far, where a layout may show one several times.
    numbers: Option<HashMap<Solution, usize>>,
    choices: u64,
    rejections: u64,
    failures: u64,
}

impl<'a> Narrator<'a> {
    pub(super) fn new(
        tracer: &'a Tracer,
        legend: Option<&'a Legend>,
        numbering: &'a str,
        style: &Style,
    ) -> io::Result<Self> {
        let (names, learns) =
            (Names::new(&tracer.puzzle, legend, style), tracer.engine == Engine::Cdcl);
        let mut marks = Marks::new(&tracer.puzzle);
        let teller = match (tracer.formula.as_ref(), tracer.heuristic()) {
            (_, Some(heuristic)) => Teller::Walk(OnWalk::new(names, heuristic)),
            (Some(formula), _) => {
                Teller::Formula(OnFormula::new(names, formula, numbering, learns)?)
            }
            _ => Teller::Board(OnBoard::new(names, tracer.engine == Engine::Forward, &mut marks)),
        };
        let (before, solutions, choices, rejections, failures) = Default::default();
        let numbers = legend.and_then(|it| it.numbering().layout()).map(|_| HashMap::new());
        Ok(Self {
            names,
            numbers,
            marks,
            learns,
            teller,
            before,
            solutions,
            choices,
            rejections,
            failures,
        })
    }

    /// The name of the method, and how it works.
    fn method(&self) -> [&'static str; 2] {
        match &self.teller {
            Teller::Board(teller) => teller.method(),
            Teller::Formula(teller) => teller.method(),
            Teller::Walk(teller) => teller.heuristic.words,
        }
    }

    pub(super) fn is_local(&self) -> bool {
        matches!(self.teller, Teller::Walk(_))
    }

    /// The number that stands beside a step: its level, or the attacks of a local search.
    pub(super) fn gauge(&self) -> u64 {
        match &self.teller {
            Teller::Walk(teller) => teller.attacks,
            _ => self.marks.level() as u64,
        }
    }

    /// Such as `DPLL: 4 queens on a 4x4 board`.
    pub(super) fn heading(&self) -> String {
        format!("{}: {}", self.method()[0], task(self.names.puzzle))
    }

    pub(super) fn introduction(&self) -> &'static str {
        self.method()[1]
    }

    /// How to read a clause, if the engine has any.
    pub(super) fn key(&self) -> Option<String> {
        match &self.teller {
            Teller::Formula(teller) => Some(teller.key()),
            _ => None,
        }
    }

    /// `None` for an event that is told with the next.
    pub(super) fn tell(&mut self, event: Event) -> Option<Told> {
        let (before, marks) = (self.before, &mut self.marks);
        let told = match (event, &mut self.teller) {
            (Event::Board(step), Teller::Board(teller)) => teller.tell(step, before, marks),
            (Event::Solver(step), Teller::Formula(teller)) => teller.tell(step, before, marks),
            (Event::Local(step, generation), Teller::Walk(teller)) => {
                teller.tell(step, generation, marks)?
            }
            (Event::Solution(board), teller) => {
                let next = self.solutions + 1;
                let number = self
                    .numbers
                    .as_mut()
                    .map_or(next, |it| *it.entry(board.clone()).or_insert(next));
                self.solutions = self.solutions.max(number);
                if let Teller::Formula(teller) = teller {
                    teller.note_solution(number);
                }
                let queens: Vec<_> = board.queens().collect();
                let words = match queens.len() {
                    _ if number < next => format!("these values show solution {number} again"),
                    0 => "no queen is needed".into(),
                    1 => format!("a queen on {} obeys every rule", self.names.squares(&queens)),
                    _ => format!("the queens on {} obey every rule", self.names.squares(&queens)),
                };
                Told::new(Kind::Solution, words)
            }
            _ if self.solutions > 0 => {
                Told::new(Kind::End, "nothing is left to try, so there is no other solution")
            }
            (_, Teller::Formula(teller)) if teller.is_own() => {
                Told::new(Kind::End, "nothing is left to try, so the formula has no model")
            }
            _ => Told::new(Kind::End, "nothing is left to try, so there is no solution"),
        };
        self.choices += u64::from(matches!(told.kind, Kind::Place | Kind::Guess));
        self.rejections += u64::from(matches!(event, Event::Board(BoardStep::Reject { .. })));
        self.failures += u64::from(matches!(told.kind, Kind::DeadEnd | Kind::Conflict));
        self.before = told.kind;
        Some(told)
    }

    /// The last step of a wrong formula, which is about the squares at fault.
    pub(super) fn tell_false(&self, model: &FalseModel) -> Told {
        let words = format!("every clause is true, but {}", model.fault.describe(&self.names));
        let regions = model.puzzle.regions();
        // A house is at fault for its queens, or for all its squares if it has none.
        let house = |is_in: &dyn Fn(&Square) -> bool| {
            let queens = Vec::from_iter(model.queens.iter().copied().filter(is_in));
            if queens.is_empty() {
                model.puzzle.shape().squares().filter(is_in).collect()
            } else {
                queens
            }
        };
        let involved = match model.fault {
            Fault::Attack(one, other, _) | Fault::Knight(one, other) | Fault::Touch(one, other) => {
                vec![one, other]
            }
            Fault::Blocked(on)
            | Fault::LostGiven(on)
            | Fault::OnPawn(on)
            | Fault::Undominated(on) => vec![on],
            Fault::EmptyRow(row) | Fault::Row(row, ..) => house(&|on| on.row == row),
            Fault::Column(col, ..) => house(&|on| on.col == col),
            Fault::Region(region, ..) => {
                house(&|&on| regions.and_then(|map| map.of(on)) == Some(region))
            }
            Fault::Total(..) => model.queens.clone(),
            Fault::OffBoard(_) => Vec::new(),
        };
        Told { involved, ..Told::new(Kind::Wrong, words) }
    }

    /// The last words: what was found, and what it took.
    pub(super) fn summary(&self, ending: Ending) -> String {
        let work = match &self.teller {
            Teller::Walk(teller) => teller.work(),
            Teller::Formula(_) => {
                let guesses = if self.choices == 1 { "guess" } else { "guesses" };
                format!("{} {guesses} and {}", self.choices, counted(self.failures, "conflict"))
            }
            Teller::Board(teller) => {
                let queens = counted(self.choices, "queen");
                if teller.looks_ahead {
                    format!("{queens} placed and {}", counted(self.failures, "dead end"))
                } else {
                    let squares = counted(self.choices + self.rejections, "square");
                    format!("{squares} tested and {queens} placed")
                }
            }
        };
        let found = counted(self.solutions, "solution");
        let unfinished =
            |why: String| format!("Not finished: {why}, with {found} so far, after {work}.");
        let ending = match ending {
            Ending::Traced(ending) => ending,
            Ending::FalseModel(model) => {
                let fault = model.fault.describe(&self.names);
                return format!("The formula is wrong: in its model {fault}. That took {work}.");
            }
        };
        let is_own = matches!(&self.teller, Teller::Formula(teller) if teller.is_own());
        match ending {
            Traced::NoSolution if is_own => format!("The formula has no model, after {work}."),
            Traced::Solved => format!("Found {found}, after {work}."),
            Traced::NoSolution if self.is_local() => "No solution: the givens clash.".into(),
            Traced::NoSolution => format!("No solution, after {work}."),
            Traced::Limit(steps) => unfinished(format!("the limit is {}", counted(steps, "step"))),
            Traced::Stopped(why) => unfinished(why.to_string()),
        }
    }
}

fn task(puzzle: &Puzzle) -> String {
    let (queens, rules) = (counted(puzzle.queens().unwrap_or(0), "queen"), puzzle.rules());
    let rules = if rules == Rules::QUEENS { String::new() } else { format!(", {rules} rules") };
    format!("{queens} on the {} board{rules}", puzzle.shape())
}
