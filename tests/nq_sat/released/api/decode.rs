//! The released items of `nq-sat-decode`.

use std::fmt::{Debug, Display};
use std::panic::{RefUnwindSafe, UnwindSafe};

use nq_sat_board::{Puzzle, Solution};
use nq_sat_decode::{DecodeError, Decoder, Model, Transcript};
use nq_sat_encode::{TooLarge, Var};

use super::{has, is};

has!(Decoder: Clone + Debug + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
const _: fn(Puzzle, bool) -> Result<Decoder, TooLarge> = Decoder::new;
const _: fn(&Decoder) -> &Puzzle = Decoder::puzzle;
const _: fn(&Decoder, &Model) -> Result<Solution, DecodeError> = Decoder::decode;

has!(Model: Clone + Debug + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
const _: fn(&Model) -> &[Var] = Model::true_variables;
const _: fn(&Model) -> Option<u32> = Model::board_size;

has!(Transcript: Clone + Debug + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
const _: fn(&str) -> Result<Transcript, DecodeError> = Transcript::parse;
fn transcript_variants(this: Transcript) {
    match this {
        Transcript::Models(a) => is::<Vec<Model>>(a),
        Transcript::Unsat => {}
        Transcript::GaveUp => {}
        Transcript::Silent => {}
    }
}

has!(DecodeError: Clone + Debug + Display + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe + std::error::Error);
