//! An audit in words.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::io::{self, Write};

use nq_sat_board::{Label, Puzzle, Square};
use nq_sat_encode::{Layout, Lit};

use super::cnf::Clause;
use super::findings::{BrokenRule, LostBoard};
use super::grade::Graded;
use super::map::Map;
use super::reason;
use crate::draw::format::with_queens;
use crate::draw::style::{Style, counted};

/// How many clauses are shown of those that each lose a solution.
const MOST_CLAUSES: usize = 20;

pub(super) fn soundness(grade: &Graded, style: &Style, out: &mut dyn Write) -> io::Result<()> {
    let found = &grade.audit;
    if let Some(clue) = &found.ignored_clue {
        let fault = reason::ignored(clue, &grade.puzzle, style);
        allowed_board(&clue.board, &grade.puzzle, &fault, style, out)?;
        return writeln!(out);
    }
    match (found.broken_rules.first(), found.sound) {
        (Some(witness), _) => false_board(witness, grade, style, out),
        (None, Some(_)) if found.has_no_model => {
            writeln!(out, "sound: yes, since the CNF has no model.")
        }
        (None, Some(_)) => writeln!(out, "sound: yes. Every model is a solution."),
        (None, None) => writeln!(out, "sound: unknown."),
    }
}

pub(super) fn completeness(
    grade: &Graded,
    is_fundamental: bool,
    style: &Style,
    out: &mut dyn Write,
) -> io::Result<()> {
    let found = &grade.audit;
    match (&found.lost_board, found.complete, found.stopped) {
        (Some(lost), ..) => {
            let images = if is_fundamental { ", and all that are symmetric to it" } else { "" };
            writeln!(out, "complete: no. The CNF loses this solution{images}.")?;
            lost_solution(grade, lost, style, out)
        }
        (None, Some(_), _) if is_fundamental => {
            writeln!(out, "complete: yes. Each symmetry class has a model.")
        }
        (None, Some(_), _) => writeln!(out, "complete: yes. Every solution is a model."),
        (None, None, stopped) if stopped.is_some() || found.gave_up => {
            writeln!(out, "complete: unknown.")
        }
        (None, None, _) => writeln!(
            out,
            "complete: unknown. There are too many solutions to try each, and the formula keeps all of a sample; \
             audit the same encoder at n = 12 or less."
        ),
    }
}

fn allowed_board(
    board: &[Square],
    puzzle: &Puzzle,
    fault: &str,
    style: &Style,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "sound: no. The CNF allows this board, in which {fault}.")?;
    style.draw_puzzle(&with_queens(puzzle, board), out)
}

fn fault(witness: &BrokenRule, puzzle: &Puzzle, style: &Style) -> String {
    let (place, n) = (style.label(witness.label, puzzle), puzzle.shape().height);
    let (queens, count) = (style.squares(&witness.queens, n), witness.queens.len());
    match witness.label {
        Label::Cover(square) => format!("no queen sees {}", style.squares(&[square], n)),
        Label::Total => {
            format!("there {} {}", if count == 1 { "is" } else { "are" }, counted(count, "queen"))
        }
        Label::Block(_) => format!("the queens on {queens} touch"),
        _ if count == 0 => format!("{place} has no queen"),
        _ if witness.is_upper && !puzzle.rules().has_stars() => {
            format!("the queens on {queens} attack each other")
        }
        _ => format!("{place} has {}", counted(count, "queen")),
    }
}

fn false_board(
    witness: &BrokenRule,
    grade: &Graded,
    style: &Style,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (puzzle, found) = (&grade.puzzle, &grade.audit);
    allowed_board(&witness.board, puzzle, &fault(witness, puzzle, style), style, out)?;
    if found.broken_rules.len() == 1 {
        let rule = reason::rule(witness, grade);
        writeln!(out, "\nThe rule that is missing, in whole or in part: {rule}.")?;
    } else {
        writeln!(out, "\nThe rules that are missing, in whole or in part:")?;
        for broken in &found.broken_rules {
            let (rule, example) = (reason::rule(broken, grade), fault(broken, puzzle, style));
            write!(out, "  {rule}: in one model {example}")?;
            if reason::would_follow(broken, grade) {
                write!(out, " (optional: it follows once the other rules hold)")?;
            }
            writeln!(out)?;
        }
    }
    if found.may_lack_more {
        writeln!(out, "Some other rule was not decided.")?;
    }
    writeln!(out)
}

fn lost_solution(
    grade: &Graded,
    lost: &LostBoard,
    style: &Style,
    out: &mut dyn Write,
) -> io::Result<()> {
    let n = grade.puzzle.shape().height;
    style.draw_solution(&grade.puzzle, &lost.board, out)?;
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
        let words = match grade.map.as_ref().and_then(|map| map.layout.as_ref()) {
            Some(layout) => spelled_out(clause, layout, style),
            None => in_words(clause, &numbering, n, style),
        };
        writeln!(out, "  line {}: {clause}{words}{again}", clause.line)?;
    }
    if distinct.len() > most {
        writeln!(out, "  and more")?;
    }
    if distinct.len() > 1 && !lost.each_alone {
        writeln!(out, "One common cause is that two rules use the same helper variables.")?;
    }
    Ok(())
}

/// What a clause over squares of one sign says.
fn in_words(clause: &Clause, numbering: &HashMap<Lit, Square>, n: u32, style: &Style) -> String {
    let square = |&literal: &Lit| numbering.get(&literal).or(numbering.get(&!literal)).copied();
    let squares: Option<Vec<_>> = clause.literals.iter().map(square).collect();
    let (mut squares, mut seen) = (squares.unwrap_or_default(), HashSet::new());
    squares.retain(|&square| seen.insert(square));
    let (named, all) = (style.squares(&squares, n), clause.literals.len());
    match (
        squares.len(),
        clause.literals.iter().filter(|literal| numbering.contains_key(literal)).count(),
    ) {
        (0, _) => String::new(),
        (1, 0) if all > 1 => format!("   pairs {named} with itself, and so forbids that square"),
        (1, 0) => format!("   forbids {named}"),
        (_, 0) => format!("   forbids having {named}"),
        (1, positive) if positive == all => format!("   needs a queen on {named}"),
        (_, positive) if positive == all => format!("   needs a queen among {named}"),
        (2, 1) if all == 2 => {
            let is_needed = |at: usize| numbering.contains_key(&clause.literals[at]);
            let [given, needed] = if is_needed(1) { [0, 1] } else { [1, 0] }
                .map(|at| style.squares(&squares[at..=at], n));
            format!("   a queen on {given} needs a queen on {needed}")
        }
        _ => String::new(),
    }
}

/// What a clause says that denies the terms of some squares, and nothing else.
fn spelled_out(clause: &Clause, layout: &Layout, style: &Style) -> String {
    let squares = layout.forbidden_by(&clause.literals);
    let named = style.squares(&squares, layout.shape().height);
    match squares.len() {
        0 => String::new(),
        1 => format!("   forbids {named}"),
        _ => format!("   forbids having {named}"),
    }
}
