//! Boards as a SAT solver gives them: models, or lists of the true variables, in the plain numbering.

use nq_sat_board::Shape;
use nq_sat_decode::{Model, Transcript};
use nq_sat_formats::ReadOptions;
use serde_json::json;

/// No smaller board has a solution, so fewer bare numbers are something else.
const FEWEST_QUEENS: usize = 4;

/// The text with JSON in place of a solver's lines, if it has models. All other lines stay, for the
/// readers to judge. Unlike `decode`, this keeps the boards that are no solutions.
pub(super) fn as_json(text: &str, options: &ReadOptions) -> Option<String> {
    let has_false_ones = text.lines().any(has_negation) || text.contains("false");
    let (mut answer, mut rest) = (String::new(), String::new());
    for line in text.lines().map(str::trim) {
        let is_numbers = line.chars().all(|c| c.is_ascii_digit() || " \t,-[]()".contains(c));
        if is_numbers && !has_false_ones && numbers(line).count() >= FEWEST_QUEENS {
            // Each line of true variables is a board.
            let variables = numbers(line).filter(|&it| it != 0).map(|it| format!("{it} "));
            answer += &format!("{}0\n", String::from_iter(variables));
        } else if (is_numbers && has_false_ones) || is_of_a_solver(line) {
            answer.extend([line, "\n"]);
        } else {
            rest += line;
        }
        rest.push('\n');
    }
    let Ok(Transcript::Models(models)) = Transcript::parse(&answer) else { return None };
    let shape =
        options.shape.or_else(|| size_shown(&models[0], has_false_ones).map(Shape::from))?;
    let (Shape { height, width }, area) = (shape, shape.area());
    for model in &models {
        let variables = model.true_variables().iter().map(|variable| variable.index());
        // Bare numbers that stay in the upper half, or leave the board, are more likely a bad list of columns.
        if !has_false_ones && !(area / 2..area).contains(&variables.clone().max()?) {
            return None;
        }
        let square = |index: usize| [index / width as usize + 1, index % width as usize + 1];
        let queens = Vec::from_iter(variables.filter(|&index| index < area).map(square));
        rest += &format!("{}\n", json!({"height": height, "width": width, "queens": queens}));
    }
    Some(rest)
}

fn numbers(line: &str) -> impl Iterator<Item = i64> {
    line.split([' ', '\t', ',', '[', ']', '(', ')']).filter_map(|word| word.parse().ok())
}

/// A list of columns may write -1 for an open row, but nothing lower.
fn has_negation(line: &str) -> bool {
    numbers(line).any(|number| number < -1)
}

fn is_of_a_solver(line: &str) -> bool {
    let first = line.split_whitespace().next().unwrap_or_default().to_ascii_lowercase();
    ["c", "s", "v", "o", "sat", "satisfiable", "unsat"].contains(&first.as_str())
        || ["true", "false", "define-fun", "(model"].iter().any(|word| line.contains(word))
        || has_negation(line)
}

/// A model lists n² variables, or n true ones of which each is in its own row.
fn size_shown(model: &Model, has_false_ones: bool) -> Option<u32> {
    let variables = model.true_variables();
    let n = variables.len();
    let fills_rows = variables.iter().enumerate().all(|(row, it)| it.index() / n == row);
    let listed = model.board_size().filter(|_| has_false_ones);
    listed.or((n >= FEWEST_QUEENS && fills_rows).then_some(n as u32))
}
