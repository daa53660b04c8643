//! Why a puzzle cannot be made.

use crate::{Shape, Square};

/// Why a puzzle cannot be made. `rules` is the name of its rule set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's own line says what its fields are")]
pub enum PuzzleError {
    /// The side of a classic board is 0, or above 100,000,000.
    #[error("the board size is outside the limit: choose an N from 1 to 100,000,000")]
    ClassicSize,
    /// A side is 0, or above the most that these rules take.
    #[error("the {shape} board is outside the limit: {}, a side is from 1 to {most}", under(rules))]
    Size { shape: Shape, rules: &'static str, most: u32 },
    /// A square lies outside the board.
    #[error("square {square} is off the {shape} board")]
    OffBoard { square: Square, shape: Shape },
    /// These rules need a square board.
    #[error("the {rules} rules need a square board, and this one is {shape}")]
    NotSquare { shape: Shape, rules: &'static str },
    /// These rules have no pawns.
    #[error("the {rules} rules have no pawns")]
    Pawns { rules: &'static str },
    /// These rules have no stars.
    #[error("the {rules} rules have no stars, which are for regions")]
    Stars { rules: &'static str },
    /// The number of stars is 0.
    #[error("a region puzzle has at least one star")]
    NoStars,
    /// With regions the stars give the number of queens.
    #[error("under the regions rules the number of queens follows from the stars")]
    Queens,
    /// These rules have no regions.
    #[error("the puzzle has regions, which the {rules} rules do not")]
    Regions { rules: &'static str },
    /// The regions rules have no map.
    #[error("the regions rules need a map of the regions")]
    NoMap,
    /// A map has another size than its board.
    #[error("the map is {map}, not {shape}")]
    MapSize { map: Shape, shape: Shape },
    /// A map of side n has another number of regions.
    #[error(
        "too {} regions: the map has {found}, and a {n}x{n} board needs {n}",
        if found > n { "many" } else { "few" }
    )]
    RegionCount { found: u32, n: u32 },
}

fn under(rules: &str) -> String {
    match rules {
        "queens" => "for a rectangle, with pawns or with another number of queens".into(),
        _ => format!("under the {rules} rules"),
    }
}
