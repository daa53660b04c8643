//! The verifier of the classic rules. It takes time in n, not in n², and knows of no engine.

use std::collections::HashMap;

use fixedbitset::FixedBitSet;

use crate::{Col, Direction, Fault, Row, Setup, Square};

/// The column of each row's queen, if the queens are a solution.
pub(crate) fn columns(setup: &Setup, queens: &[Square]) -> Option<Vec<Col>> {
    let n = setup.shape.height as usize;
    if queens.len() != n {
        return None;
    }
    // Bits 1, 2, 4 and 8 mark the rows, columns, rising and falling diagonals that are held.
    // A listing checks millions of small boards, for which the heap is slow.
    let (mut small, mut large) = ([0u8; 128], Vec::new());
    let held = small.get_mut(..2 * n).unwrap_or_else(|| {
        large = vec![0; 2 * n];
        &mut large
    });
    let mut columns = vec![Col(0); n];
    for queen in queens {
        let (row, col) = (queen.row.0 as usize, queen.col.0 as usize);
        if row >= n || col >= n {
            return None;
        }
        for (line, bit) in [(row, 1), (col, 2), (row + col, 4), (n + row - col, 8)] {
            if held[line] & bit != 0 {
                return None;
            }
            held[line] |= bit;
        }
        columns[row] = queen.col;
    }
    let has_queen = |square: &Square| columns[square.row.0 as usize] == square.col;
    let fits = setup.givens.iter().all(has_queen) && !setup.blocked.iter().any(has_queen);
    fits.then_some(columns)
}

/// Every fault of some queens. Of several queens on a line, each is paired with its neighbour.
pub(crate) fn faults(setup: &Setup, queens: &[Square]) -> impl Iterator<Item = Fault> + use<> {
    let (mut queens, outside): (Vec<_>, Vec<_>) =
        queens.iter().partition(|&&queen| setup.shape.contains(queen));
    queens.sort_unstable();
    let mut found: Vec<_> = outside.into_iter().map(Fault::OffBoard).collect();
    found.extend(clashes(setup, &queens));
    let lost = setup.givens.iter().filter(|given| queens.binary_search(given).is_err());
    found.extend(lost.copied().map(Fault::LostGiven));
    let is_empty = move |row: &Row| queens.binary_search_by_key(row, |queen| queen.row).is_err();
    found.into_iter().chain((0..setup.shape.height).map(Row).filter(is_empty).map(Fault::EmptyRow))
}

/// The attacks among sorted queens on the board, and those of them that stand on blocked squares.
pub(crate) fn clashes(setup: &Setup, queens: &[Square]) -> impl Iterator<Item = Fault> {
    let n = setup.shape.height;
    let attacks = Direction::ALL.into_iter().flat_map(move |way| attacks(n, queens, way));
    let blocked = queens.iter().copied().filter(|queen| setup.blocked.binary_search(queen).is_ok());
    attacks.chain(blocked.map(Fault::Blocked))
}

fn attacks(n: u32, queens: &[Square], direction: Direction) -> impl Iterator<Item = Fault> {
    // Bits find the shared lines first, which keeps the map small among millions of queens.
    let mut held = FixedBitSet::with_capacity(2 * n as usize);
    let lines = queens.iter().map(|queen| queen.line(direction, n));
    let mut last: HashMap<usize, Option<Square>> =
        lines.filter(|&line| held.put(line)).map(|line| (line, None)).collect();
    queens.iter().filter_map(move |&queen| {
        let neighbour = last.get_mut(&queen.line(direction, n))?.replace(queen)?;
        Some(Fault::Attack(neighbour, queen, direction))
    })
}
