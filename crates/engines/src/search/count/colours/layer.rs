//! The colourings with one number of black queens, cut into pieces.

use super::colour::Board;
use super::colouring::{Part, Parts};
use super::lines::Lines;

#[derive(Debug)]
pub(super) struct Layer {
    /// Every choice for each part. Of the even rows only those that may lead their orbit.
    choices: Parts<Vec<Lines>>,
    /// How many choices of rows there are without that cut.
    row_choices: f64,
    black: Lengths,
    white: Lengths,
}

/// The estimated placements of a colour's two lists, for one choice of rows.
#[derive(Clone, Copy, Debug)]
struct Lengths {
    on_even_cols: f64,
    on_odd_cols: f64,
}

impl Layer {
    pub(super) fn all(board: &Board) -> Vec<Self> {
        let lines = board.lines;
        let (black, white) = (&board.black, &board.white);
        let [even_even, odd_odd, odd_even, even_odd] =
            [&black.stored, &black.streamed, &white.stored, &white.streamed]
                .map(|side| side.quarter.estimate_lists());
        let layer = |even: usize| {
            // The white queens of the even rows fill the odd columns that black ones leave.
            let odd = (even + lines[Part::OddCols]).checked_sub(lines[Part::EvenRows])?;
            if odd > lines[Part::OddRows].min(lines[Part::OddCols]) {
                return None;
            }
            let mut choices = Parts::new(|part| {
                Lines::choices(if part.is_odd() { odd } else { even }, lines[part])
            });
            let row_choices = (choices[Part::EvenRows].len() * choices[Part::OddRows].len()) as f64;
            choices[Part::EvenRows]
                .retain(|&rows| board.orbits.ties(rows, Part::EvenRows, &[rows])[0].is_some());
            Some(Self {
                choices,
                row_choices,
                black: Lengths { on_even_cols: even_even[even], on_odd_cols: odd_odd[odd] },
                white: Lengths {
                    on_even_cols: odd_even[lines[Part::OddRows] - odd],
                    on_odd_cols: even_odd[lines[Part::EvenRows] - even],
                },
            })
        };
        (0..=lines[Part::EvenRows].min(lines[Part::EvenCols])).filter_map(layer).collect()
    }

    pub(super) fn choices(&self, part: Part) -> &[Lines] {
        &self.choices[part]
    }

    pub(super) fn longest_list(&self) -> f64 {
        let lists = [self.black, self.white].map(|it| it.on_even_cols.max(it.on_odd_cols));
        if self.choices[Part::EvenRows].is_empty() { 0.0 } else { lists[0].max(lists[1]) }
    }

    pub(super) fn column_choices(&self) -> f64 {
        (self.choices[Part::EvenCols].len() * self.choices[Part::OddCols].len()) as f64
    }

    /// As if every pair were tested, without symmetry. It chooses the cut of a count, so it must never change.
    pub(super) fn estimate_nanoseconds(&self, block: usize) -> f64 {
        let Self { black, white, .. } = *self;
        let [even, odd] =
            [Part::EvenCols, Part::OddCols].map(|part| self.choices[part].len() as f64);
        let lanes = 8.0 * odd.min(black.on_odd_cols).min(white.on_odd_cols) + 128.0;
        let pairs = |it: Lengths| {
            (it.on_even_cols + even.min(it.on_even_cols) * 8.0) * (it.on_odd_cols + lanes)
        };
        let listed = black.on_even_cols
            + white.on_odd_cols
            + white.on_even_cols
            + black.on_odd_cols
            + 4.0 * (even + odd);
        self.row_choices * ((pairs(black) + pairs(white)) / 128.0 + 15.0 * listed / block as f64)
    }

    fn blocks(&self, part: Part, block: usize) -> usize {
        self.choices[part].len().div_ceil(block)
    }

    pub(super) fn pieces(&self, block: usize) -> u64 {
        self.blocks(Part::EvenRows, block) as u64 * self.blocks(Part::OddRows, block) as u64
    }

    /// Neighbouring even sets lead alike, and so need the same columns. Odd sets are taken from all over
    /// their list, so that the pieces of one even block cost alike.
    pub(super) fn piece(&self, piece: u64, block: usize) -> Parts<Vec<Lines>> {
        let odd_blocks = self.blocks(Part::OddRows, block);
        let (even_block, odd_block) = (piece as usize / odd_blocks, piece as usize % odd_blocks);
        Parts::new(|part| {
            let all = self.choices[part].iter().copied();
            match part {
                Part::EvenRows => all.skip(even_block * block).take(block).collect(),
                Part::OddRows => all.skip(odd_block).step_by(odd_blocks).collect(),
                Part::EvenCols | Part::OddCols => all.collect(),
            }
        })
    }
}
