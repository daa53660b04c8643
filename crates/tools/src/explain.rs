//! Whether a problem has no solution, one or several, and why.

use std::ops::ControlFlow;

use nq_sat_board::{Crowd, Square};
use nq_sat_rules::{Board, Problem};
use nq_sat_run::problem::{enumerate, solve};
use nq_sat_run::{Error, Settings};

use crate::ask::Result;
use crate::culprits::culprits;

/// What [`explain_problem`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// There is no solution.
    None {
        /// The problem with a part of its givens and blocked squares. It has no solution either,
        /// and gains one when any of them is taken away. Pawns and holes are never to blame.
        culprits: Problem,
        /// Where none of them is to blame: regions that cannot all have their queens, although they
        /// can without any one of them.
        regions: Vec<u32>,
    },
    /// There is exactly this one.
    Unique(Board<'static>),
    /// There are two or more.
    Several {
        /// Two of them, the lesser first.
        boards: [Board<'static>; 2],
        /// The squares, givens aside, that hold a queen in every solution.
        forced: Vec<Square>,
    },
}

/// Explains a problem under any rules.
///
/// # Errors
/// After a stop, and wherever [`solve`] fails.
pub fn explain_problem(problem: &Problem, settings: &Settings) -> Result<Verdict> {
    let crowd = problem.classic().and_then(|puzzle| Crowd::find(puzzle, &settings.stop));
    explain_with(problem, crowd.as_ref(), settings)
}

/// Explains a problem for a caller who has looked for a crowd already.
#[doc(hidden)]
pub fn explain_with(
    problem: &Problem,
    crowd: Option<&Crowd>,
    settings: &Settings,
) -> Result<Verdict> {
    let first = if crowd.is_some() { None } else { solve(problem, settings)? };
    let Some(first) = first else { return culprits(problem, crowd, settings) };
    let mut problem = problem.clone();
    let mut second = None;
    if let Problem::Variant(variant) = &mut problem {
        if variant.queens().is_none() {
            // A change to the puzzle must not change how many queens are the fewest.
            let queens = Some(first.queens().count() as u32);
            **variant = variant.edited(|setup| setup.queens = queens).map_err(Error::internal)?;
        }
        // Here one listing shows that a solution is unique far sooner than a question for each queen.
        second = another(&problem, &first, settings)?;
        if second.is_none() {
            return Ok(Verdict::Unique(first));
        }
    }
    let mut in_all: Vec<_> = first.queens().collect();
    in_all.retain(|queen| problem.givens().binary_search(queen).is_err());
    if let Some(second) = &second {
        in_all.retain(|&queen| second.contains(queen));
    }
    let (forced, other) = forced(&problem, in_all, settings)?;
    let Some(second) = second.or(other) else { return Ok(Verdict::Unique(first)) };
    let mut boards = [first, second];
    boards.sort_unstable();
    Ok(Verdict::Several { boards, forced })
}

fn another(
    problem: &Problem,
    first: &Board,
    settings: &Settings,
) -> Result<Option<Board<'static>>> {
    let mut second = None;
    let listed = enumerate(problem, false, settings, &mut |board| {
        if board.queens().eq(first.queens()) {
            return ControlFlow::Continue(());
        }
        second = Some(board.kept());
        ControlFlow::Break(())
    })?;
    if second.is_none() {
        listed.exact()?;
    }
    Ok(second)
}

/// The queens of `in_all` that every solution has, sorted, and a solution that lacks one, if there is any.
fn forced(
    problem: &Problem,
    mut in_all: Vec<Square>,
    settings: &Settings,
) -> Result<(Vec<Square>, Option<Board<'static>>)> {
    let (mut forced, mut second) = (Vec::new(), None);
    // Each solution rules out the candidates that it avoids, so ever more are blocked at once.
    let mut step = 1;
    while !in_all.is_empty() {
        let avoided = &in_all[in_all.len().saturating_sub(step)..];
        let question = problem.clone().with(&forced, avoided, &[]).map_err(Error::internal)?;
        match solve(&question, settings)? {
            None if avoided.len() == 1 => forced.extend(in_all.pop()),
            None => step = avoided.len() / 2,
            Some(other) => {
                in_all.retain(|&queen| other.contains(queen));
                second.get_or_insert(other);
                step *= 2;
            }
        }
    }
    forced.sort_unstable();
    Ok((forced, second))
}
