//! A verdict in one line.

use nq_sat_board::{Direction, Group, Puzzle, Shape};

use super::cnf::CnfError;
use super::findings::{BrokenRule, IgnoredClue, Mistake};
use super::grade::Graded;

use crate::draw::style::{Style, counted};

pub(crate) fn mistake(mistake: Mistake, asked: u32, style: &Style) -> String {
    match mistake {
        Mistake::Size(n, is_right) => {
            let what =
                if is_right == Some(true) { "a right formula, but of" } else { "a formula of" };
            format!("this is {what} the {n}x{n} board, not the {asked}x{asked} one")
        }
        Mistake::Zero(Some(line)) => format!(
            "a square is variable 0, first on line {line}; 0 ends a clause, so variables start at 1"
        ),
        Mistake::OneClause => "the whole file is one clause; each clause must end with 0".into(),
        Mistake::NoModel => "it has no model at all, and the board has solutions".into(),
        Mistake::SharedVariable(squares, variable) => format!(
            "the squares {} share variable {variable}; each square needs its own, such as (row - 1) * {asked} + column",
            style.squares(&squares, asked)
        ),
        Mistake::HelperOnSquare(square, variable, line) => format!(
            "helper variables collide with squares: line {line} takes variable {variable} for a helper, and that is the square {}; number the helpers after the squares, in PySAT with a pool or top_id",
            style.squares(&[square], asked)
        ),
        Mistake::UnusedPatterns => format!(
            "unused bit patterns are not forbidden, so the bits of a row can spell none of the {asked} columns"
        ),
        Mistake::Zero(None) => {
            "a square is variable 0 in the map; 0 ends a clause, so variables start at 1".into()
        }
    }
}

pub(crate) fn no_numbering(shape: Shape) -> String {
    format!(
        "no layout was found that says which variables put a queen on each square of the {shape} board"
    )
}

fn not_judged(grade: &Graded) -> String {
    let why = no_numbering(grade.puzzle.shape());
    match grade.counts {
        Some([models, solutions]) => format!(
            "{why}; the formula has {}, and the board has {}",
            counted(models, "model"),
            counted(solutions, "solution")
        ),
        None => why,
    }
}

pub(super) fn unparsed(error: &CnfError) -> String {
    format!("a strict solver would not parse it, at {error}")
}

/// Whether the puzzle is the same with rows for columns.
fn is_symmetric(puzzle: &Puzzle) -> bool {
    match puzzle.classic() {
        Some(puzzle) => Group::of(&puzzle).members().iter().any(|it| it.transpose),
        None => {
            let squares = puzzle.givens().len() + puzzle.blocked().len() + puzzle.pawns().len();
            squares == 0 && puzzle.regions().is_none() && puzzle.shape().side().is_some()
        }
    }
}

/// A rule, and its transpose if the author's rows may be our columns.
pub(super) fn rule(rule: &BrokenRule, grade: &Graded) -> String {
    let is_guessed = grade.map.as_ref().is_some_and(|map| !map.is_stated());
    let (other, name) = match rule.label.direction() {
        Some(Direction::Row) => (Direction::Column, "column"),
        Some(Direction::Column) => (Direction::Row, "row"),
        _ => return rule.to_string(),
    };
    let is_its_twin =
        |it: &BrokenRule| it.label.direction() == Some(other) && it.is_upper == rule.is_upper;
    if is_guessed
        && is_symmetric(&grade.puzzle)
        && !grade.audit.broken_rules.iter().any(is_its_twin)
    {
        format!("{rule} (each {name}, if the numbering goes down the columns first)")
    } else {
        rule.to_string()
    }
}

/// Whether a rule would hold once the others are mended. With a queen in each row of the classic board, and no
/// two in a column, each column has one. Its author may have left it out on purpose.
pub(super) fn would_follow(rule: &BrokenRule, grade: &Graded) -> bool {
    let mut lower = grade.audit.broken_rules.iter().filter(|it| !it.is_upper);
    let is_the_only_one = !rule.is_upper && lower.nth(1).is_none();
    let is_its_upper =
        |it: &BrokenRule| it.is_upper && it.label.direction() == rule.label.direction();
    grade.puzzle.is_classic()
        && is_the_only_one
        && !grade.audit.may_lack_more
        && grade.audit.broken_rules.iter().any(is_its_upper)
}

/// The rules to mend. Where every line fails alike, the fault is likely in one piece of code.
fn rules_to_mend(grade: &Graded) -> Vec<String> {
    let broken = grade.audit.broken_rules.iter().filter(|it| !would_follow(it, grade));
    let (upper, lower): (Vec<_>, Vec<_>) = broken.clone().partition(|it| it.is_upper);
    if grade.puzzle.is_classic() && upper.len() == 4 {
        let lower = lower.into_iter().map(|it| rule(it, grade));
        return lower
            .chain(["at most one queen in each row, column and diagonal".into()])
            .collect();
    }
    broken.map(|it| rule(it, grade)).collect()
}

pub(super) fn ignored(clue: &IgnoredClue, puzzle: &Puzzle, style: &Style) -> String {
    let square = style.squares(&[clue.square], puzzle.shape().height);
    if clue.is_given {
        format!("the given queen on {square} is missing")
    } else if puzzle.pawns().contains(&clue.square) {
        format!("a queen stands on {square}, which has a pawn")
    } else {
        format!("a queen stands on {square}, which is blocked")
    }
}

pub(super) fn of(grade: &Graded, style: &Style) -> Option<String> {
    let (found, n) = (&grade.audit, grade.puzzle.shape().height);
    if let Some(known) = grade.mistake {
        return Some(mistake(known, n, style));
    }
    let lost =
        found.lost_board.as_ref().map(|lost| match (&lost.clauses[..], lost.lacks_variable) {
            (_, Some(square)) => {
                format!("it is the formula of a puzzle that fixes {}", style.squares(&[square], n))
            }
            ([first, ..], _) if found.has_no_model && lost.each_alone => {
                format!(
                    "it has no model at all, and the clause on line {} loses a solution",
                    first.line
                )
            }
            _ if found.has_no_model => "it has no model at all".into(),
            ([first, ..], _) if lost.each_alone => {
                format!("the clause on line {} loses a solution", first.line)
            }
            ([first, rest @ ..], _) => {
                format!("the clause on line {} and {} more lose a solution", first.line, rest.len())
            }
            _ => "it loses a solution".into(),
        });
    let mut faults = Vec::new();
    let rules = rules_to_mend(grade);
    if !rules.is_empty() {
        let some =
            if rules.len() == 1 { "a rule".into() } else { format!("{} rules", rules.len()) };
        let more = if found.may_lack_more { ", and perhaps others" } else { "" };
        faults.push(format!("it lacks all or part of {some}{more}: {}", rules.join("; ")));
    }
    if let Some(clue) = &found.ignored_clue {
        faults.push(format!("it allows a board in which {}", ignored(clue, &grade.puzzle, style)));
    }
    faults.extend(lost);
    Some(match (grade.is_right(), found.stopped) {
        (Some(true), _) => return None,
        (Some(false), _) => faults.join(", and "),
        (None, Some(why)) => why.to_string(),
        (None, None) if grade.map.is_none() => not_judged(grade),
        (None, None) if found.gave_up => "each board has so many models that the audit gave up; \
             audit the same encoder at n = 6 or less"
            .into(),
        (None, None) => "it is sound, and it keeps every solution of a sample".into(),
    })
}
