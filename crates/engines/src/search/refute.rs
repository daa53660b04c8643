//! A search that logs each branch that failed.
//!
//! It forces a queen exactly where unit propagation on the pairwise formula does. So the negated
//! decisions of each failed branch, in this order, are a DRAT proof against that formula.

use nq_sat_board::Square;

use crate::search::Search;
use crate::search::backtrack::Node;

/// One step of a refutation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lemma<'a> {
    /// No solution has all of these queens. The last step has none.
    Add(&'a [Square]),
    /// An earlier step is no longer needed.
    Delete(&'a [Square]),
}

/// Logs why the search has no solution and returns true, or returns false once it meets one.
///
/// # Errors
/// The first error of `log`, which is called often enough to watch a stop.
pub fn refute<E>(search: &Search, log: &mut dyn FnMut(Lemma) -> Result<(), E>) -> Result<bool, E> {
    refute_below(search.0.clone(), &mut search.0.queens.clone(), log)
}

fn refute_below<E>(
    mut node: Node,
    decisions: &mut Vec<Square>,
    log: &mut dyn FnMut(Lemma) -> Result<(), E>,
) -> Result<bool, E> {
    let choices = loop {
        if node.open_rows == 0 {
            return Ok(false);
        }
        let choices = node.look_ahead().map_or(Vec::new(), |ahead| node.choices(&ahead));
        match choices[..] {
            [forced] => node = node.after(forced),
            _ => break choices,
        }
    };
    for &queen in &choices {
        decisions.push(queen);
        if !refute_below(node.after(queen), decisions, log)? {
            return Ok(false);
        }
        decisions.pop();
    }
    log(Lemma::Add(decisions))?;
    // Nothing may follow the empty clause.
    if !decisions.is_empty() {
        for &queen in &choices {
            log(Lemma::Delete(&[&decisions[..], &[queen]].concat()))?;
        }
    }
    Ok(true)
}
