//! Whether a problem under any rules has no solution, one or several, and why.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use nq_sat_board::Square;
use nq_sat_rules::{Board, Known, Label, Problem, Setup, Variant};
use nq_sat_run::problem::{enumerate, has_model, solve};
use nq_sat_run::{Error, Settings};

use crate::ask::Result;
use crate::culprits::{Demand, join, split};
use crate::forced::forced;
use crate::minimise::minimise;
use crate::{Explanation, explain};

/// What [`explain_problem`] found. It is an [`Explanation`] under any rules.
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

impl From<Explanation> for Verdict {
    fn from(explanation: Explanation) -> Self {
        match explanation {
            Explanation::None { culprits } => {
                Self::None { culprits: culprits.into(), regions: Vec::new() }
            }
            Explanation::Unique(solution) => Self::Unique(solution.into()),
            Explanation::Several { solutions, forced } => {
                Self::Several { boards: solutions.map(Board::from), forced }
            }
        }
    }
}

/// Explains a problem. A stop is [`Error::Stopped`].
pub fn explain_problem(problem: &Problem, settings: &Settings) -> Result<Verdict> {
    let variant = match problem {
        Problem::Classic(puzzle) => return Ok(explain(puzzle, settings)?.into()),
        Problem::Variant(variant) => variant,
    };
    let Some(first) = solve(problem, settings)? else { return culprits(variant, settings) };
    // A change to the puzzle must not change how many queens are the fewest.
    let queens = variant
        .setup()
        .queens
        .or(variant.queens().is_none().then(|| first.queens().count() as u32));
    let with = |givens: &[Square], blocked: &[Square]| {
        edited(variant, |setup| {
            setup.queens = queens;
            setup.givens.extend(givens);
            setup.blocked.extend(blocked);
        })
        .map(Problem::from)
    };
    // One listing shows that a solution is unique far sooner than a question for each queen.
    let mut second = None;
    let listed = enumerate(&with(&[], &[])?, false, settings, &mut |board| {
        second = Some(board.kept()).filter(|board| *board != first);
        if second.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    let Some(second) = second else { return Ok(listed.exact().map(|_| Verdict::Unique(first))?) };
    let is_found =
        |queen: &Square| second.contains(*queen) && problem.givens().binary_search(queen).is_err();
    let in_both = first.queens().filter(is_found).collect();
    let (forced, _) =
        forced(in_both, &mut |forced, avoided| solve(&with(forced, avoided)?, settings))?;
    let mut boards = [first, second];
    boards.sort_unstable();
    Ok(Verdict::Several { boards, forced })
}

fn edited(variant: &Variant, edit: impl FnOnce(&mut Setup)) -> Result<Variant> {
    variant.edited(edit).map_err(|error| Error::Internal(error.to_string()))
}

fn culprits(variant: &Variant, settings: &Settings) -> Result<Verdict> {
    let Setup { givens, blocked, regions: map, .. } = variant.setup();
    let with = |demands: &[Demand]| {
        edited(variant, |setup| (setup.givens, setup.blocked) = split(demands))
    };
    let is_hopeless = |demands: &[Demand]| match variant.queens() {
        Some(_) => Ok(solve(&with(demands)?.into(), settings)?.is_none()),
        None => Ok(!has_model(&with(demands)?, variant.constraints(), settings)?),
    };
    let mut demands = join(givens, blocked);
    demands.retain(|&(square, is_given)| {
        is_given || !map.as_ref().is_some_and(|map| map.is_hole(square))
    });
    // A clash among many givens is found without a search for each.
    let clashes =
        |demands: &[Demand]| Ok(Problem::from(with(demands)?).conflicts().next().is_some());
    if clashes(&demands)? {
        demands = minimise(demands, |rest, _| clashes(rest))?;
    }
    let demands = minimise(demands, |rest, _| is_hopeless(rest))?;
    let (culprits, mut regions) = (with(&demands)?, Vec::new());
    if let Some(map) = map
        && demands.is_empty()
        && !matches!(variant.known(), Some(Known::Impossible(_)))
    {
        // Small regions make the plainest reason, so the large ones are tried for spare first.
        let size =
            |region: &u32| map.shape().squares().filter(|&on| map.of(on) == Some(*region)).count();
        regions.extend(0..map.shape().height);
        regions.sort_by_cached_key(|region| Reverse(size(region)));
        regions = minimise(regions, |kept, _| {
            let mut constraints = variant.constraints();
            constraints.retain(
                |each| !matches!(each.label, Label::Region(region) if !kept.contains(&region)),
            );
            Ok(!has_model(&culprits, constraints, settings)?)
        })?;
        regions.sort_unstable();
    }
    Ok(Verdict::None { culprits: culprits.into(), regions })
}
