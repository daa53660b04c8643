//! An audit in words.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::io::{self, Write};

use nq_sat_board::{Direction, Puzzle};
use nq_sat_encode::Numbering;
use nq_sat_tools::{Audit, Clause, FalseBoard, LostSolution, Rule};

use crate::Style;

/// How many clauses are shown of those that each lose a solution.
const MOST_CLAUSES: usize = 20;

pub(super) fn soundness(found: &Audit, style: &Style, out: &mut dyn Write) -> io::Result<()> {
    match (&found.false_board, found.sound) {
        (Some(witness), _) => false_board(witness, style, out),
        (None, Some(_)) if found.has_no_model => {
            writeln!(out, "sound: yes, but only because the CNF has no model at all.")
        }
        (None, Some(_)) => writeln!(out, "sound: yes. Every model is a solution."),
        (None, None) => writeln!(out, "sound: unknown."),
    }
}

pub(super) fn completeness(
    empty: &Puzzle,
    found: &Audit,
    style: &Style,
    out: &mut dyn Write,
) -> io::Result<()> {
    match (&found.lost_solution, found.complete, found.stopped) {
        (Some(lost), ..) => lost_solution(empty, lost, style, out),
        (None, Some(_), _) => writeln!(out, "complete: yes. Every solution is a model."),
        (None, None, Some(_)) => writeln!(out, "complete: unknown."),
        (None, None, None) => writeln!(
            out,
            "complete: unknown. There are too many solutions to try each, and a sample loses none; \
             audit the same encoder at n = 12 or less."
        ),
    }
}

fn false_board(witness: &FalseBoard, style: &Style, out: &mut dyn Write) -> io::Result<()> {
    let breach = match (witness.rule, &witness.squares[..]) {
        (Rule::AtLeastOne(Direction::Row), [square, ..]) => {
            format!("row {} has no queen", square.row)
        }
        (Rule::AtLeastOne(_), [square, ..]) => format!("column {} has no queen", square.col),
        (_, queens) => {
            format!("the queens on {} attack each other", style.squares(queens, witness.board.n()))
        }
    };
    writeln!(out, "sound: no. The CNF allows this board, in which {breach}.")?;
    style.draw_puzzle(&witness.board.clone().into(), out)?;
    writeln!(out, "\nThe rule that is missing, in whole or in part: {}.\n", witness.rule)
}

fn lost_solution(
    empty: &Puzzle,
    lost: &LostSolution,
    style: &Style,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "complete: no. The CNF loses this solution.")?;
    style.draw_solution(&empty.clone().into(), &(&lost.solution).into(), out)?;
    let numbering = Numbering::new(empty, false).map_err(io::Error::other)?;
    // A faulty loop writes the same clause again and again.
    let mut distinct: Vec<(&Clause, usize)> = Vec::new();
    let literals = |clause: &Clause| clause.literals.iter().copied().collect::<BTreeSet<_>>();
    let mut places = HashMap::new();
    for clause in &lost.clauses {
        let place = *places.entry(literals(clause)).or_insert(distinct.len());
        match distinct.get_mut(place) {
            Some((_, repeats)) => *repeats += 1,
            None => distinct.push((clause, 0)),
        }
    }
    let (heading, most) = match (distinct.len(), lost.each_alone) {
        (0, _) => return Ok(()),
        (1, _) => ("This clause loses it:", 1),
        (_, true) => ("Each of these clauses loses it:", MOST_CLAUSES),
        (all, false) => (
            "These clauses lose it together, as no values of their helper variables satisfy them all:",
            all,
        ),
    };
    writeln!(out, "\n{heading}")?;
    for &(clause, repeats) in distinct.iter().take(most) {
        let again = if repeats > 0 { "; it stands again further down" } else { "" };
        let words = in_words(clause, &numbering, empty.n(), style);
        writeln!(out, "  line {}: {clause}{words}{again}", clause.line)?;
    }
    if distinct.len() > most {
        writeln!(out, "  and more")?;
    }
    Ok(())
}

/// What a clause over squares of one sign says.
fn in_words(clause: &Clause, numbering: &Numbering, n: u32, style: &Style) -> String {
    let squares: Option<Vec<_>> =
        clause.literals.iter().map(|literal| numbering.square(literal.var())).collect();
    let (mut squares, mut seen) = (squares.unwrap_or_default(), HashSet::new());
    squares.retain(|&square| seen.insert(square));
    let (named, all) = (style.squares(&squares, n), clause.literals.len());
    match (squares.len(), clause.literals.iter().filter(|literal| literal.is_positive()).count()) {
        (0, _) => String::new(),
        (1, 0) if all > 1 => format!("   pairs {named} with itself, and so forbids that square"),
        (1, 0) => format!("   forbids {named}"),
        (_, 0) => format!("   forbids having {named}"),
        (1, positive) if positive == all => format!("   needs a queen on {named}"),
        (_, positive) if positive == all => format!("   needs a queen among {named}"),
        _ => String::new(),
    }
}
