//! `backtrack` and `forward`.

use nq_sat_board::{Puzzle, Square};
use nq_sat_textbook::{BoardStep, BoardWatcher, Flow, backtrack, forward};

use super::follower::{Audience, Follower, Tally, first};
use crate::event::Event;
use crate::listing::Listing;
use crate::method::{Completion, Counting, Method, Tracing};
use crate::{Result, Settings};

/// They recurse once for each, and `forward` keeps the squares of every row at every depth.
const MAX_OPEN_ROWS: u32 = 128;

const NO_CHOICE: &str = "this engine keeps the textbook's order, so the seed changes nothing";

pub(crate) const BACKTRACK: Method = method::<false>();
pub(crate) const FORWARD: Method = method::<true>();

const fn method<const LOOKS_AHEAD: bool>() -> Method {
    Method {
        max_open_rows: Some(MAX_OPEN_ROWS),
        only_by_name: true,
        takes: &[],
        tuning: &[],
        admits: |_, settings| {
            settings.seed.inspect(|_| settings.monitor.warn(NO_CHOICE));
            Ok(())
        },
        announce: |_| {},
        solve: Some(solve::<LOOKS_AHEAD>),
        solve_first: Some(solve::<LOOKS_AHEAD>),
        list: Some(list::<LOOKS_AHEAD>),
        count: Some(Counting::ByListing(list::<LOOKS_AHEAD>)),
        prove: None,
        prove_no_other: None,
        trace: Some(Tracing::Board {
            looks_ahead: LOOKS_AHEAD,
            run: |puzzle, settings, watch| {
                run::<LOOKS_AHEAD>(puzzle, settings, Audience::Steps(&puzzle.clone().into(), watch))
            },
        }),
        general: None,
    }
}

fn solve<const LOOKS_AHEAD: bool>(puzzle: &Puzzle, settings: &Settings) -> Result<Completion> {
    first(|audience| run::<LOOKS_AHEAD>(puzzle, settings, audience))
}

fn list<const LOOKS_AHEAD: bool>(
    puzzle: &Puzzle,
    settings: &Settings,
    listing: &mut Listing,
) -> Result<()> {
    let emit = &mut |queens| listing.add_each(queens);
    run::<LOOKS_AHEAD>(puzzle, settings, Audience::Solutions(emit))
}

fn run<const LOOKS_AHEAD: bool>(
    puzzle: &Puzzle,
    settings: &Settings,
    audience: Audience,
) -> Result<()> {
    let mut follower = Follower::new(audience, settings);
    let _ = match LOOKS_AHEAD {
        true => forward(puzzle, &mut follower),
        false => backtrack(puzzle, &mut follower),
    };
    follower.finish(LOOKS_AHEAD)
}

impl BoardWatcher for Follower<'_, '_> {
    #[inline]
    fn step(&mut self, step: BoardStep) -> Flow {
        let tally = match step {
            BoardStep::Place(_) => Tally::Decision,
            BoardStep::Reject { .. } => Tally::Step,
            BoardStep::Wipeout(_) => Tally::Conflict,
            BoardStep::Remove(_) => Tally::Nothing,
        };
        self.see(Event::Board(step), tally)
    }

    fn solution(&mut self, queens: &[Square]) -> Flow {
        self.see_solution(queens.to_vec())
    }
}
