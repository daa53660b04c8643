//! The board below a hint, as text.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, Write};

use nq_sat_board::{Puzzle, Square};
use nq_sat_formats::print_marked;

use super::logic::step::Step;
use super::shown::Shown;
use crate::draw::style::Style;

/// A mark, what it means, and its squares.
type Layer<'a> = (&'static str, &'a str, &'a [Square]);

/// The position so far.
pub(super) struct Marks<'a> {
    puzzle: &'a Puzzle,
    queens: Vec<Square>,
    closed: Vec<Square>,
}

impl<'a> Marks<'a> {
    pub(super) fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, queens: puzzle.givens().to_vec(), closed: puzzle.blocked().to_vec() }
    }

    /// Draws the step, and takes it.
    pub(super) fn show_step(
        &mut self,
        step: &Step,
        style: &Style,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let Shown { mut look_at, would_stand, would_close, .. } = Shown::of(step);
        look_at.retain(|square| !self.queens.contains(square));
        let (closing, meaning) =
            if step.level() == 4 { ("[?]", "the supposed queen") } else { ("[x]", "closes") };
        let layers = [
            ("[Q]", "a new queen", &step.queens[..]),
            (closing, meaning, &step.closed),
            (" q ", "a queen that would follow", &would_stand),
            (" o ", if step.level() == 4 { "the dead end" } else { "the reason" }, &look_at),
            (" - ", "would close", &would_close),
        ];
        self.show(&layers, style, out)?;
        self.queens.extend(&step.queens);
        self.closed.extend(&step.closed);
        Ok(())
    }

    pub(super) fn show_mistake(
        &self,
        queens: &[Square],
        crosses: &[Square],
        style: &Style,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let layers = [("!Q!", "a queen to blame", queens), ("!x!", "a cross to blame", crosses)];
        self.show(&layers, style, out)
    }

    /// Earlier layers cover later ones.
    fn show(&self, layers: &[Layer], style: &Style, out: &mut dyn Write) -> io::Result<()> {
        let old = [(" Q ", "", &self.queens[..]), (" x ", "closed before", &self.closed)];
        let layers = [layers, &old].concat();
        let mut marks = HashMap::new();
        for (mark, _, squares) in layers.iter().rev() {
            marks.extend(squares.iter().map(|&on| (on, *mark)));
        }
        writeln!(out)?;
        let mark = |square| marks.get(&square).copied().unwrap_or(" . ");
        print_marked(self.puzzle, &mark, style.notation, style.colour, out)?;
        let seen: BTreeSet<_> = marks.values().collect();
        let key =
            layers.iter().filter(|(mark, meaning, _)| seen.contains(mark) && !meaning.is_empty());
        let key: Vec<_> =
            key.map(|(mark, meaning, _)| format!("{} {meaning}", mark.trim())).collect();
        if key.is_empty() { Ok(()) } else { writeln!(out, "   {}", key.join("   ")) }
    }
}
