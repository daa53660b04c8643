//! An audit in words.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::io::{self, Write};

use nq_sat_board::{Direction, Puzzle, Square};
use nq_sat_encode::Var;
use nq_sat_tools::{Clause, FalseBoard, Grade, LostSolution, Map, Rule};

use super::reason;
use crate::Style;

/// How many clauses are shown of those that each lose a solution.
const MOST_CLAUSES: usize = 20;

pub(super) fn soundness(grade: &Grade, style: &Style, out: &mut dyn Write) -> io::Result<()> {
    let found = &grade.audit;
    if let Some(clue) = &found.ignored_clue {
        allowed_board(&clue.board, &reason::ignored(clue, style), style, out)?;
        return writeln!(out);
    }
    match (&found.false_board, found.sound) {
        (Some(witness), _) => false_board(witness, grade, style, out),
        (None, Some(_)) if found.has_no_model => {
            writeln!(out, "sound: yes, but only because the CNF has no model at all.")
        }
        (None, Some(_)) => writeln!(out, "sound: yes. Every model is a solution."),
        (None, None) => writeln!(out, "sound: unknown."),
    }
}

pub(super) fn completeness(grade: &Grade, style: &Style, out: &mut dyn Write) -> io::Result<()> {
    let found = &grade.audit;
    match (&found.lost_solution, found.complete, found.stopped) {
        (Some(lost), ..) => lost_solution(grade, lost, style, out),
        (None, Some(_), _) => writeln!(out, "complete: yes. Every solution is a model."),
        (None, None, Some(_)) => writeln!(out, "complete: unknown."),
        (None, None, None) => writeln!(
            out,
            "complete: unknown. There are too many solutions to try each, and a sample loses none; \
             audit the same encoder at n = 12 or less."
        ),
    }
}

fn allowed_board(
    board: &Puzzle,
    breach: &str,
    style: &Style,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "sound: no. The CNF allows this board, in which {breach}.")?;
    style.draw_puzzle(&board.clone().into(), out)
}

fn false_board(
    witness: &FalseBoard,
    grade: &Grade,
    style: &Style,
    out: &mut dyn Write,
) -> io::Result<()> {
    let breach = match (witness.rule, &witness.squares[..]) {
        (Rule::AtLeastOne(Direction::Row), [square, ..]) => {
            format!("row {} has no queen", square.row)
        }
        (Rule::AtLeastOne(_), [square, ..]) => format!("column {} has no queen", square.col),
        (_, queens) => {
            format!("the queens on {} attack each other", style.squares(queens, witness.board.n()))
        }
    };
    allowed_board(&witness.board, &breach, style, out)?;
    let rule = reason::rule(witness.rule, grade);
    writeln!(out, "\nThe rule that is missing, in whole or in part: {rule}.\n")
}

fn lost_solution(
    grade: &Grade,
    lost: &LostSolution,
    style: &Style,
    out: &mut dyn Write,
) -> io::Result<()> {
    let n = grade.puzzle.n();
    writeln!(out, "complete: no. The CNF loses this solution.")?;
    style.draw_solution(&grade.puzzle.clone().into(), &(&lost.solution).into(), out)?;
    if let Some(square) = lost.lacks_variable {
        let square = style.squares(&[square], n);
        return writeln!(
            out,
            "\nIt has no variable for {square}, which the puzzle of its header fixes."
        );
    }
    let numbering = grade.map.as_ref().map(Map::squares).unwrap_or_default();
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
        let words = in_words(clause, &numbering, n, style);
        writeln!(out, "  line {}: {clause}{words}{again}", clause.line)?;
    }
    if distinct.len() > most {
        writeln!(out, "  and more")?;
    }
    Ok(())
}

/// What a clause over squares of one sign says.
fn in_words(clause: &Clause, numbering: &HashMap<Var, Square>, n: u32, style: &Style) -> String {
    let squares: Option<Vec<_>> =
        clause.literals.iter().map(|literal| numbering.get(&literal.var()).copied()).collect();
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
