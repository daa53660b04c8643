//! A solution of every empty classic board from n = 4.

use nq_sat_board::Square;

/// Two staircases of knight's moves, and for an odd n a queen in the last corner.
///
/// Hoffman, Loessi and Moore, "Constructions for the Solution of the m Queens Problem" (1969).
pub fn staircase(n: u32) -> impl Iterator<Item = Square> {
    let even = n & !1;
    let half = even / 2;
    let shifted = move |row: u32| (2 * row + half - 1) % even;
    let col = move |row: u32| match (even % 6 == 2, row < half) {
        _ if row == even => row,
        (false, true) => 2 * row + 1,
        (false, false) => 2 * (row - half),
        (true, true) => shifted(row),
        (true, false) => even - 1 - shifted(even - 1 - row),
    };
    (0..n).map(move |row| Square::new(row, col(row)))
}
