//! The reason of a step, as a player would say it.

use nq_sat_board::{Direction, Label, Puzzle, Square};

use super::logic::step::{House, Reason, Step};
use crate::draw::style::{Style, counted, listed_up_to};

/// More squares than this are only marked on the board.
const MOST_NAMED: usize = 4;

pub(crate) struct Words<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) style: &'a Style,
    /// Whether regions that have emoji for names go by letters, as in a picture.
    pub(crate) is_ascii: bool,
}

fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `one queen`, `2 more queens`.
fn queens(needs: u32, has: u32) -> String {
    let more = if has > 0 { "more " } else { "" };
    if needs == 1 { format!("one {more}queen") } else { format!("{needs} {more}queens") }
}

impl<'a> Words<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle, style: &'a Style) -> Self {
        Self { puzzle, style, is_ascii: false }
    }

    fn has_one_star(&self) -> bool {
        self.puzzle.has_one_queen_a_row()
    }

    /// As the board beside the sentence is labelled.
    pub(crate) fn square(&self, square: Square) -> String {
        self.style.notation.in_sentence(square, self.puzzle.shape().height)
    }

    pub(super) fn squares(&self, squares: &[Square]) -> String {
        listed_up_to(squares.len(), squares, |&square| self.square(square))
    }

    /// Such as `region` and `C`.
    pub(crate) fn noun_and_name(&self, house: Label) -> (&'static str, String) {
        let (notation, n) = (self.style.notation, self.puzzle.shape().height);
        match (house, self.puzzle.regions()) {
            (Label::Line(Direction::Row, on), _) => (notation.row_word(), notation.row(on.row, n)),
            (Label::Line(_, on), _) => ("column", notation.col(on.col)),
            (Label::Region(region), Some(map)) => {
                let name = if self.is_ascii { map.ascii_name(region) } else { map.name(region) };
                ("region", map.word(region).map_or(name, String::from))
            }
            _ => unreachable!("a house is a row, a column or a region of the map"),
        }
    }

    /// `row 3`, or `rows 3 and 4`. The houses are of one kind.
    fn houses(&self, houses: &[Label]) -> String {
        let mut names: Vec<_> = houses.iter().map(|&house| self.noun_and_name(house).1).collect();
        names.sort_by_key(|name| (name.len(), name.clone()));
        let names = listed_up_to(names.len(), &names, String::clone);
        let plural = if houses.len() > 1 { "s" } else { "" };
        format!("{}{plural} {names}", self.noun_and_name(houses[0]).0)
    }

    /// One sentence or two, and for level 4 one for each link of its chain.
    pub(crate) fn sentences(&self, step: &Step) -> Vec<String> {
        vec![match &step.reason {
            Reason::Attacked { queen, full } => self.attacked(*queen, full),
            Reason::Tight(house) => capital(&self.tight(house, &step.queens)),
            Reason::Starves(house) => self.starves(house, &step.closed),
            Reason::Confined { inner, outer } => self.confined(inner, outer),
            Reason::Refuted { chain, spoiled, starved, .. } => {
                return self.refuted(&step.closed, chain, *spoiled, starved);
            }
            Reason::Search if step.queens.is_empty() => {
                let closed = self.any_of(&step.closed);
                format!("Only a search shows it: no solution has a queen on {closed}.")
            }
            Reason::Search => {
                let queens = self.squares(&step.queens);
                format!("Only a search shows it: a queen must go on {queens}.")
            }
        }]
    }

    fn any_of(&self, squares: &[Square]) -> String {
        match squares.len() {
            ..=MOST_NAMED => self.squares(squares).replace(" and ", " or "),
            many => format!("any of the {many} squares marked to close"),
        }
    }

    fn attacked(&self, queen: Square, full: &[Label]) -> String {
        let queen = self.square(queen);
        let named = listed_up_to(full.len(), full, |&house| self.houses(&[house]));
        match full.len() {
            _ if self.puzzle.regions().is_none() => {
                format!("The queen on {queen} closes the squares that it attacks.")
            }
            0 => format!("The queen on {queen} closes the squares that it touches."),
            _ if self.has_one_star() => {
                format!(
                    "The queen on {queen} closes the rest of {named}, and any square that it touches."
                )
            }
            _ => format!(
                "The queen on {queen} completes {named}. It closes the rest there, and any square that it touches."
            ),
        }
    }

    fn tight(&self, house: &House, placed: &[Square]) -> String {
        let (name, open) = (self.houses(&[house.label]), self.squares(&house.open));
        let start = if self.has_one_star() {
            format!("{name} has only {open} left")
        } else {
            format!("{name} needs {} and has only {open} left", queens(house.needs, house.has))
        };
        match house.needs {
            1 => format!("{start}, so a queen goes there."),
            all if placed.len() == all as usize => format!("{start}, so a queen goes on each."),
            _ => format!("{start}, so a queen goes on {}.", self.squares(placed)),
        }
    }

    fn starves(&self, house: &House, closed: &[Square]) -> String {
        let (name, too_little) = (self.houses(&[house.label]), self.too_little(house));
        let closed = self.any_of(closed);
        match house.open.len() {
            ..=MOST_NAMED => format!(
                "{} has only {} left. A queen on {closed} would leave it {too_little}.",
                capital(&name),
                self.squares(&house.open)
            ),
            _ => format!("A queen on {closed} would leave {name} {too_little}."),
        }
    }

    fn too_little(&self, house: &House) -> String {
        match house.needs {
            _ if self.has_one_star() => "no square".into(),
            1 => "no square for its last queen".into(),
            needs => format!("too little room for the {needs} queens that it needs"),
        }
    }

    fn confined(&self, inner: &[House], outer: &[Label]) -> String {
        let labels: Vec<_> = inner.iter().map(|house| house.label).collect();
        let (these, those) = (capital(&self.houses(&labels)), self.houses(outer));
        let needs = counted(inner.iter().map(|house| house.needs).sum::<u32>(), "queen");
        let their = match (self.has_one_star(), inner.len()) {
            (true, _) => "Their queens".into(),
            (false, 1) => format!("The {needs} that it needs"),
            (false, _) => format!("The {needs} that they need"),
        };
        format!(
            "{these} can only use squares of {those}. {their} will fill {those}, so the other squares there close."
        )
    }

    fn refuted(
        &self,
        supposed: &[Square],
        chain: &[Step],
        spoiled: Option<(Label, Square)>,
        starved: &House,
    ) -> Vec<String> {
        let link = |link: &Step| match &link.reason {
            Reason::Tight(house) => format!("Then {}", self.tight(house, &link.queens)),
            Reason::Starves(house) => {
                let left = match house.open.len() {
                    ..=MOST_NAMED => self.squares(&house.open),
                    many => counted(many, "square"),
                };
                format!(
                    "Then {} is down to {left}. That closes {}, where a queen would leave it {}.",
                    self.houses(&[house.label]),
                    self.squares(&link.closed),
                    self.too_little(house)
                )
            }
            _ => self.sentences(link).join(" "),
        };
        let supposed = self.squares(supposed);
        let (house, too_little) = (self.houses(&[starved.label]), self.too_little(starved));
        let end = format!("That leaves {house} {too_little}, so {supposed} cannot have a queen.");
        let start = format!("Suppose that {supposed} has a queen.");
        let why = spoiled.map(|(full, lost)| {
            format!("That completes {}, which closes {}.", self.houses(&[full]), self.square(lost))
        });
        [start].into_iter().chain(chain.iter().map(link)).chain(why).chain([end]).collect()
    }
}
