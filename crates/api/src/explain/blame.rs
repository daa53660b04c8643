//! Why there is no solution, in words.

use std::collections::BTreeSet;

use nq_sat_board::{Known, Puzzle, Square};

use crate::draw::style::{Style, counted, listed_up_to};

/// `the queen on a1 together with the crosses on b2 and c3`. `nouns` are for one other square, and for many.
pub(crate) fn together(
    queens: &[Square],
    others: &[Square],
    nouns: [&str; 2],
    list: impl Fn(&[Square]) -> String,
) -> String {
    let mut parts = Vec::new();
    for (squares, [one, many]) in [(queens, ["queen on", "queens on"]), (others, nouns)] {
        match squares {
            [] => {}
            [_] => parts.push(format!("the {one} {}", list(squares))),
            _ => parts.push(format!("the {many} {}", list(squares))),
        }
    }
    parts.join(" together with ")
}

pub(crate) fn accusation(culprits: &Puzzle, regions: &[u32], style: &Style) -> String {
    let is_hole = |square: &Square| culprits.regions().is_some_and(|map| map.is_hole(*square));
    let blocked: Vec<_> =
        culprits.blocked().iter().copied().filter(|square| !is_hole(square)).collect();
    let list = |squares: &[Square]| style.squares(squares, culprits.shape().height);
    let who = together(culprits.givens(), &blocked, ["blocked square", "blocked squares"], list);
    match culprits.givens().len() + blocked.len() {
        0 if culprits.is_classic() => {
            format!("even the empty {} board has no solution.", culprits.shape())
        }
        0 => of_the_rules(culprits, regions, style),
        1 => format!("no solution fits {who}, whatever else is on the board."),
        _ => format!(
            "no solution fits {who}. With any one of these taken away, some solution fits the others."
        ),
    }
}

/// Why a board has no solution even without givens and blocked squares.
fn of_the_rules(bare: &Puzzle, regions: &[u32], style: &Style) -> String {
    let (setup, shape) = (bare.setup(), bare.shape());
    if let Some(Known::Impossible(reason)) = Known::of(bare) {
        return format!("{reason}.");
    }
    let queens = counted(setup.stars.or(bare.queens()).unwrap_or(0), "queen");
    let map = setup.regions.as_ref();
    let names = map.map(|map| {
        listed_up_to(regions.len(), regions, |&it| map.word(it).map_or(map.name(it), String::from))
    });
    let board = if setup.pawns.is_empty() {
        format!("the {shape} board")
    } else {
        format!("this {shape} board with its pawns")
    };
    if let Some((names, lines)) = names.as_ref().zip(confined(bare, regions, style)) {
        return format!(
            "regions {names} need {queens} each, and lie within {lines}, where there is room for fewer."
        );
    }
    match (names, regions.len()) {
        (Some(_), 0) => format!(
            "whatever the regions, the rows and columns of this {shape} board{} cannot have {queens} each.",
            if setup.blocked.is_empty() { "" } else { ", with its holes," }
        ),
        (Some(name), 1) => {
            format!("region {name} cannot have {queens} while each row and column has as many.")
        }
        (Some(names), _) => format!(
            "regions {names} cannot have {queens} each while each row and column has as many. Without any one of them, the others can."
        ),
        _ if bare.rules().is_domination() && bare.rules().keeps_rows_apart() => {
            format!("{queens} cannot dominate {board} unless two attack each other.")
        }
        _ if bare.rules().is_domination() => format!("{queens} cannot dominate {board}."),
        _ => format!("{board} has no room for {queens} under the {} rules.", bare.rules()),
    }
}

/// The rows or the columns in which these regions lie, if they are fewer than the regions.
fn confined(bare: &Puzzle, regions: &[u32], style: &Style) -> Option<String> {
    let (map, notation) = (bare.setup().regions.as_ref()?, style.notation);
    let is_inside = |&square: &Square| map.of(square).is_some_and(|it| regions.contains(&it));
    let squares = bare.shape().squares().filter(is_inside);
    let (rows, cols): (BTreeSet<_>, BTreeSet<_>) =
        squares.map(|square| (square.row, square.col)).unzip();
    let rows = Vec::from_iter(rows.into_iter().map(|row| notation.row(row, bare.shape().height)));
    let cols = Vec::from_iter(cols.into_iter().map(|col| notation.col(col)));
    let mut ways = [(notation.row_word(), rows), ("column", cols)].into_iter();
    let (noun, lines) = ways.find(|(_, lines)| lines.len() < regions.len())?;
    let plural = if lines.len() > 1 { "s" } else { "" };
    Some(format!("{noun}{plural} {}", listed_up_to(lines.len(), &lines, String::clone)))
}
