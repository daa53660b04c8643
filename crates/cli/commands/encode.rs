use anyhow::Result;
use nq_sat_api::encode::{Card, Language, Projection, formula_notes, projection_note};
use nq_sat_api::front::{amos, cards};
use nq_sat_api::{EncodeOptions, encode};

use crate::args::{AmoArg, PuzzleArgs, Takes, one_of};
use crate::message;
use crate::session::{Exit, Session};

/// Write the puzzle as DIMACS CNF, OPB or SMT-LIB
///
/// Square (r, c) is variable (r - 1) * width + c, and helper variables follow. Givens and blocked
/// squares are unit clauses.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nq-sat encode 8 -o q8.cnf
  nq-sat encode 100 --amo sequential --break-symmetry
  nq-sat encode 4 --annotate
  nq-sat encode 8 --rules dominate --queens 5 --card network
  nq-sat encode map.txt --format opb
  nq-sat encode puzzle.txt --compact")]
pub(crate) struct Encode {
    /// The language of the formula [default: dimacs]
    #[arg(long, value_parser = one_of(Language::NAMED.iter().copied()))]
    format: Option<Language>,

    /// Say in comments what each variable stands for, and which rule each group of clauses states
    #[arg(long)]
    annotate: bool,

    /// The cardinality encoding, for rules such as "exactly K queens" [default: totalizer; network above 100 queens]
    #[arg(long, value_name = "KIND", value_parser = one_of(cards()), hide_short_help = true, help_heading = "Clauses")]
    card: Option<Card>,

    /// The at-most-one encoding; auto is pairwise up to n = 30, and commander above
    #[arg(long, value_name = "KIND", default_value = "auto", value_parser = one_of(amos()), help_heading = "Clauses")]
    amo: AmoArg,

    /// Number only the squares that are still open; decode then needs --cnf
    #[arg(long, hide_short_help = true, help_heading = "Clauses")]
    compact: bool,

    /// Drop some mirror images and rotations, and keep a solution of every symmetry class
    #[arg(long, hide_short_help = true, help_heading = "Clauses")]
    break_symmetry: bool,

    /// Which lines name the squares for model counters: `c ind`, `c p show`, both or none
    /// [default: show; both where --amo gives a board several models]
    #[arg(long, value_name = "LINES", value_parser = one_of(Projection::NAMED.iter().copied()), hide_short_help = true, help_heading = "Clauses")]
    projection: Option<Projection>,

    #[command(flatten)]
    puzzle: PuzzleArgs,
}

impl Encode {
    pub(super) fn run(self, session: &Session) -> Result<Exit> {
        let Self { amo, compact, break_symmetry, projection, card, annotate, .. } = self;

        let language = session.answer().format(self.format, Language::NAMED)?.unwrap_or_default();
        let loaded = self.puzzle.load(Takes::One, None, session)?;
        let notation = loaded[0].style.notation;
        let options =
            EncodeOptions { amo, compact, break_symmetry, projection, card, annotate, notation };
        let encoded = encode(loaded[0].instance.puzzle(), language, options)?;
        let notes = encoded.formula().map(|formula| formula_notes(formula, options));
        notes.into_iter().flatten().for_each(message::note);
        if self.card.is_some() && encoded.formula().is_some_and(|formula| formula.card().is_none())
        {
            message::note(
                "no rule of this puzzle counts to two or more, so --card changes nothing; see --amo",
            );
        }
        if let Some(note) = encoded.formula().and_then(|it| projection_note(it, options)) {
            message::note(format_args!("{note}; choose with --projection"));
        }
        session.answer().ends_with_its_reader();
        encoded.write(session.answer())?;
        Ok(Exit::Yes)
    }
}
