//! Boards as a SAT solver gives them: models, or lists of the true variables, in the plain numbering.

use nq_sat_board::Square;
use nq_sat_decode::{Model, Transcript};
use nq_sat_formats::ReadOptions;
use nq_sat_rules::{Problem, Rules, Setup, Shape};

/// The boards, if the text has models. Unlike `decode`, this keeps those that are no solutions.
pub(super) fn read(text: &str, options: &ReadOptions) -> Option<Vec<Problem>> {
    let Ok(Transcript::Models(models)) = Transcript::parse(text) else { return None };
    let shape = options.shape().or_else(|| size_shown(&models[0]).map(Shape::from))?;
    let area = shape.area();
    let has_false_ones = text.contains(" -") || text.contains(",-");
    let mut boards = Vec::new();
    for model in &models {
        let variables = model.true_variables().iter().map(|variable| variable.index());
        // Bare numbers that stay in the upper half, or leave the board, are more likely a bad list of columns.
        let last = variables.clone().max().unwrap_or(0);
        if !has_false_ones && !(area / 2..area).contains(&last) {
            return None;
        }
        let mut setup = Setup::empty(shape);
        let width = shape.width as usize;
        for index in variables.filter(|&index| index < area) {
            setup.givens.push(Square::new((index / width) as u32, (index % width) as u32));
        }
        setup.queens = options.queens;
        boards.push(Problem::new(options.rules.unwrap_or(Rules::QUEENS), setup).ok()?);
    }
    Some(boards)
}

/// A model lists n² variables, or n true ones of which each is in its own row.
fn size_shown(model: &Model) -> Option<u32> {
    let variables = model.true_variables();
    let n = variables.len();
    let fills_rows = variables.iter().enumerate().all(|(row, it)| it.index() / n == row);
    model.board_size().or((n > 1 && fills_rows).then_some(n as u32))
}
