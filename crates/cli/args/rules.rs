//! Flags that say what a solution is.

use clap::Args;
use nq_sat_api::front::{counted, named};
use nq_sat_api::read::Marks;
use nq_sat_api::{Puzzle, ReadOptions, Rules};

use super::values::{one_of, queens};
use crate::message;

#[derive(Args)]
#[command(next_help_heading = "Puzzle")]
pub(crate) struct RulesArgs {
    /// The rule set [default: the one that FILE names, or queens]
    #[arg(long, value_parser = one_of(named(Rules::ALL, Rules::name)))]
    rules: Option<Rules>,

    /// How many queens [default: the shorter side; to dominate, the fewest that can]
    #[arg(long, value_name = "K", value_parser = queens)]
    queens: Option<u32>,

    /// How many queens each row, column and region of a region puzzle has [default: 1]
    #[arg(long, value_name = "K", value_parser = queens)]
    stars: Option<u32>,

    /// Place a pawn, which takes no queen and cuts the lines through it
    #[arg(long, value_name = "SQUARE", hide_short_help = true)]
    pawn: Vec<String>,
}

impl RulesArgs {
    pub(crate) fn are_unset(&self) -> bool {
        matches!(self, Self { rules: None, queens: None, stars: None, pawn } if pawn.is_empty())
    }

    /// The pawns.
    pub(crate) fn marks(&self) -> Marks {
        Marks { pawns: self.pawn.clone(), ..Marks::default() }
    }

    pub(crate) fn add_to(&self, options: ReadOptions) -> ReadOptions {
        ReadOptions { rules: self.rules, queens: self.queens, stars: self.stars, ..options }
    }
}

pub(crate) fn note_guessed_map(name: &str, map: &Puzzle) {
    let stars = counted(map.queens().unwrap_or(0) / map.shape().height, "star");
    message::note(format_args!(
        "{name}: reading a map of regions, with {stars}; --stars K sets the number of stars, and --rules regions confirms that the file is a map"
    ));
}
