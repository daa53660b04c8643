//! Whether a puzzle has no solution, one or several, and why.

use std::ops::ControlFlow;

use nq_sat_board::{Crowd, Puzzle, Solution, Square};
use nq_sat_run::{Result, Settings, SolveOptions, enumerate, solve};

use super::culprits::culprits;

/// Whether there is no solution, one or several, with the witnesses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// There is no solution.
    None {
        /// The puzzle with a part of its givens and blocked squares. It has no solution either,
        /// and gains one when any of them is taken away. Pawns and holes are never to blame.
        culprits: Puzzle,
        /// Where none of them is to blame: regions that cannot all have their queens, although they
        /// can without any one of them.
        regions: Vec<u32>,
    },
    /// There is exactly this one.
    Unique(Solution),
    /// There are two or more.
    Several {
        /// Two of them, the lesser first.
        boards: [Solution; 2],
        /// The squares, givens aside, that hold a queen in every solution.
        forced: Vec<Square>,
    },
}

/// The caller has looked for a crowd already.
pub(crate) fn verdict_of(
    puzzle: &Puzzle,
    crowd: Option<&Crowd>,
    settings: &Settings,
) -> Result<Verdict> {
    let first =
        if crowd.is_some() { None } else { solve(puzzle, SolveOptions::default(), settings)? };
    let Some(first) = first else {
        let (culprits, regions) = culprits(puzzle, crowd, settings)?;
        return Ok(Verdict::None { culprits, regions });
    };
    let mut puzzle = puzzle.clone();
    let mut second = None;
    if !puzzle.is_classic() {
        if puzzle.queens().is_none() {
            // A change to the puzzle must not change how many queens are the fewest.
            let queens = Some(first.queens().len() as u32);
            puzzle = puzzle.edited(|setup| setup.queens = queens)?;
        }
        // Here one listing shows that a solution is unique far sooner than a question for each queen.
        second = another(&puzzle, &first, settings)?;
        if second.is_none() {
            return Ok(Verdict::Unique(first));
        }
    }
    let mut in_all: Vec<_> = first.queens().collect();
    in_all.retain(|&queen| !puzzle.is_given(queen));
    if let Some(second) = &second {
        in_all.retain(|&queen| second.contains(queen));
    }
    let (forced, other) = forced(&puzzle, in_all, settings)?;
    let Some(second) = second.or(other) else { return Ok(Verdict::Unique(first)) };
    let mut boards = [first, second];
    boards.sort_unstable();
    Ok(Verdict::Several { boards, forced })
}

fn another(puzzle: &Puzzle, first: &Solution, settings: &Settings) -> Result<Option<Solution>> {
    let mut second = None;
    let listed = enumerate(puzzle, false, settings, &mut |board| {
        if board.queens().eq(first.queens()) {
            return ControlFlow::Continue(());
        }
        second = Some(board.clone());
        ControlFlow::Break(())
    })?;
    if second.is_none() {
        listed.exact()?;
    }
    Ok(second)
}

/// The queens of `in_all` that every solution has, sorted, and a solution that lacks one, if there is any.
fn forced(
    puzzle: &Puzzle,
    mut in_all: Vec<Square>,
    settings: &Settings,
) -> Result<(Vec<Square>, Option<Solution>)> {
    let (mut forced, mut second) = (Vec::new(), None);
    // Each solution rules out the candidates that it avoids, so ever more are blocked at once.
    let mut step = 1;
    while !in_all.is_empty() {
        let avoided = &in_all[in_all.len().saturating_sub(step)..];
        let question = puzzle.clone().with(&forced, avoided)?;
        match solve(&question, SolveOptions::default(), settings)? {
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
