//! Which puzzle a run was on. Its name does not tell: `8` may be a torus, and two names may be one puzzle.

use nq_sat_board::{Puzzle, Square};
use nq_sat_run::{Instance, Result};

/// Such as `queens-8x8` or `dominate-8x8-k5`, with a hash of what stands on the board if anything does.
/// Saved races are joined by it, so it must never change.
pub(super) fn of(puzzle: &Puzzle) -> String {
    let shape = puzzle.shape();
    let mut id = format!("{}-{}x{}", puzzle.rules().name(), shape.height, shape.width);
    if let Some(queens) = puzzle.queens().filter(|_| !puzzle.is_classic()) {
        id += &format!("-k{queens}");
    }
    let lists = [puzzle.givens(), puzzle.blocked(), puzzle.pawns()];
    if lists.iter().all(|squares| squares.is_empty()) && puzzle.regions().is_none() {
        return id;
    }
    let mut numbers = Vec::new();
    for squares in lists {
        numbers.push(squares.len() as u32);
        numbers.extend(squares.iter().flat_map(|square| [square.row.0, square.col.0]));
    }
    if let Some(map) = puzzle.regions() {
        numbers.extend(shape.squares().map(|square| map.of(square).unwrap_or(u32::MAX)));
    }
    format!("{id}-{:016x}", hash(numbers.into_iter().flat_map(u32::to_le_bytes)))
}

/// FNV-1a, which unlike the standard library's hash is the same in every release.
pub(super) fn hash(bytes: impl IntoIterator<Item = u8>) -> u64 {
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, step)
}

/// The puzzle that a formula stands for, in which its unit clauses on squares are givens and blocked squares.
pub(super) fn puzzle_of(instance: &dyn Instance) -> Result<Puzzle> {
    let puzzle = instance.puzzle();
    let Some(own) = instance.own_formula() else { return Ok(puzzle.clone()) };
    let numbering = own.formula().numbering();
    let (mut givens, mut blocked) = (Vec::<Square>::new(), Vec::new());
    if let Some(layout) = numbering.layout() {
        [givens, blocked] = layout.stated(own.clauses());
    }
    for clause in own.clauses().iter() {
        let [unit] = clause else { continue };
        let Some(square) = numbering.square(unit.var()) else { continue };
        if unit.is_positive() {
            givens.push(square);
        } else if puzzle.pawns().binary_search(&square).is_err() {
            blocked.push(square);
        }
    }
    Ok(puzzle.clone().with(&givens, &blocked)?)
}
