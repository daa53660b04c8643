//! The board as the search by lines sees it: transposed or not, and mirrored in each of four ways.

use nq_sat_board::{Puzzle, Square, System};

use super::frame::{Frame, MAX_SIDE};

/// For each column, some rows.
pub(super) type Grid = [u64; MAX_SIDE as usize];

pub(super) struct View {
    pub(super) size: Frame,
    /// By whether top and bottom are exchanged, and then by whether left and right are.
    pub(super) images: [[Image; 2]; 2],
}

pub(super) struct Image {
    pub(super) open: Grid,
    /// Each as its row and its column.
    pub(super) givens: Vec<(u32, u32)>,
    /// For each column, the numbers of its open squares.
    pub(super) numbers: Vec<[u32; MAX_SIDE as usize]>,
}

impl View {
    pub(super) fn new(puzzle: &Puzzle, system: &System, is_transposed: bool) -> Self {
        let turned = |down, across| if is_transposed { (across, down) } else { (down, across) };
        let (height, width) = turned(system.shape.height, system.shape.width);
        let image = |flips_rows: bool, flips_cols: bool| {
            let seen = |square: &Square| {
                let (row, col) = turned(square.row.0, square.col.0);
                (
                    if flips_rows { height - 1 - row } else { row },
                    if flips_cols { width - 1 - col } else { col },
                )
            };
            let mut image = Image {
                open: [0; MAX_SIDE as usize],
                givens: puzzle.givens().iter().map(seen).collect(),
                numbers: vec![[0; MAX_SIDE as usize]; width as usize],
            };
            for (number, square) in (0..).zip(&system.open) {
                let (row, col) = seen(square);
                image.open[col as usize] |= 1 << row;
                image.numbers[col as usize][row as usize] = number;
            }
            image
        };
        let images = [false, true]
            .map(|flips_rows| [false, true].map(|flips_cols| image(flips_rows, flips_cols)));
        Self { size: Frame { height, width }, images }
    }
}
