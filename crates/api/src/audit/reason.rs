//! A verdict in one line.

use nq_sat_board::{Direction, Group};
use nq_sat_tools::{Grade, IgnoredClue, Map, Mistake, Rule, Source};

use crate::Style;

pub(super) fn mistake(mistake: Mistake, asked: u32) -> String {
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
        _ => "a square is variable 0 in the map; 0 ends a clause, so variables start at 1".into(),
    }
}

pub(super) fn no_numbering(n: u32) -> String {
    format!("no numbering was found with one variable for each square of the {n}x{n} board")
}

/// A rule, and its transpose if the author's rows may be our columns.
pub(super) fn rule(rule: Rule, grade: &Grade) -> String {
    let source = grade.map.as_ref().map(Map::source);
    let is_guessed = matches!(source, Some(Source::Numbers | Source::Clauses));
    let is_symmetric = Group::of(&grade.puzzle).members().iter().any(|it| it.transpose);
    let (Rule::AtMostOne(direction) | Rule::AtLeastOne(direction)) = rule;
    let other = match direction {
        Direction::Row if is_guessed && is_symmetric => "column",
        Direction::Column if is_guessed && is_symmetric => "row",
        _ => return rule.to_string(),
    };
    format!("{rule} (each {other}, if the numbering goes down the columns first)")
}

pub(super) fn ignored(clue: &IgnoredClue, style: &Style) -> String {
    let square = style.squares(&[clue.square], clue.board.n());
    if clue.is_given {
        format!("the given queen on {square} is missing")
    } else {
        format!("a queen stands on {square}, which is blocked")
    }
}

pub(super) fn of(grade: &Grade, style: &Style) -> Option<String> {
    let (found, n) = (&grade.audit, grade.puzzle.n());
    if let Some(slip) = grade.mistake {
        return Some(mistake(slip, n));
    }
    let lost =
        found.lost_solution.as_ref().map(|lost| match (&lost.clauses[..], lost.lacks_variable) {
            (_, Some(square)) => {
                format!("it is the formula of a puzzle that fixes {}", style.squares(&[square], n))
            }
            ([first, ..], _) if found.has_no_model && lost.each_alone => {
                format!("it has no model at all, and line {} loses a solution", first.line)
            }
            _ if found.has_no_model => "it has no model at all".into(),
            ([first, ..], _) if lost.each_alone => format!("line {} loses a solution", first.line),
            ([first, rest @ ..], _) => {
                format!("line {} and {} more lose a solution", first.line, rest.len())
            }
            _ => "it loses a solution".into(),
        });
    let mut faults = Vec::new();
    if let Some(witness) = &found.false_board {
        let rule = rule(witness.rule, grade);
        faults.push(format!("it lacks all or part of a rule, and perhaps others: {rule}"));
    }
    if let Some(clue) = &found.ignored_clue {
        faults.push(format!("it allows a board in which {}", ignored(clue, style)));
    }
    faults.extend(lost);
    Some(match (grade.is_right(), found.stopped) {
        (Some(true), _) => return None,
        (Some(false), _) => faults.join(", and "),
        (None, Some(why)) => why.to_string(),
        (None, None) if grade.map.is_none() => no_numbering(n),
        (None, None) => "it is sound, and a sample of the solutions loses none".into(),
    })
}
