//! The released items of `nq-sat-encode`.

use std::fmt::{Debug, Display};
use std::io;
use std::io::Write;
use std::iter::Sum;
use std::ops::Add;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use nq_sat_board::{Direction, OpenSquares, OutOfMemory, Puzzle, Square};
use nq_sat_encode::{
    Amo, ClauseSink, DimacsWriter, Formula, Header, HeaderError, Lit, MAX_CLAUSES, MAX_VARIABLES,
    Numbering, Options, Size, TooLarge, UnknownAmo, Var,
};

use super::{has, is};

has!(Amo: Clone + Copy + Debug + Display + Eq + FromStr<Err = UnknownAmo> + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
const _: Amo = Amo::PAIRWISE;
const _: Amo = Amo::SEQUENTIAL;
const _: Amo = Amo::LADDER;
const _: Amo = Amo::COMMANDER;
const _: Amo = Amo::PRODUCT;
const _: Amo = Amo::BINARY;
const _: Amo = Amo::BIMANDER;
const _: &[Amo] = Amo::ALL;
const _: fn(Amo) -> &'static str = Amo::name;
const _: fn(Amo, &[Lit], &mut dyn ClauseSink) = Amo::encode;
const _: fn(Amo, u32) -> Size = Amo::size;

has!(UnknownAmo: Clone + Debug + Display + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe + std::error::Error);

has!(DimacsWriter<Vec<u8>>: ClauseSink + Debug + Send + Sync + Unpin + Write);
fn dimacs_writer_new<W: Write>(out: W) -> DimacsWriter<W> {
    DimacsWriter::new(out)
}

has!(Formula: Clone + Debug + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
const _: fn(&Puzzle, Options) -> Result<Formula, TooLarge> = Formula::new;
const _: fn(OpenSquares, Option<Amo>) -> Result<Formula, TooLarge> = Formula::of_open;
const _: fn(&Formula) -> &Numbering = Formula::numbering;
const _: fn(&Formula) -> Amo = Formula::amo;
const _: fn(&Formula) -> Size = Formula::size;
const _: fn(&Formula, &mut dyn ClauseSink) -> io::Result<()> = Formula::emit;
const _: fn(&Formula, &[Vec<Lit>], &mut dyn ClauseSink) -> io::Result<()> = Formula::emit_with;
fn formula_write_dimacs(this: &Formula, out: impl Write) -> io::Result<()> {
    Formula::write_dimacs(this, out)
}
fn formula_write_dimacs_with(this: &Formula, more: &[Vec<Lit>], out: impl Write) -> io::Result<()> {
    Formula::write_dimacs_with(this, more, out)
}

has!(Options: Clone + Copy + Debug + Default + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
const _: fn(Option<Amo>) -> Options = Options::with_amo;
fn options_fields(this: Options) {
    let Options { amo, compact, break_symmetry, .. } = this;
    let _: Option<Amo> = amo;
    let _: bool = compact;
    let _: bool = break_symmetry;
}

has!(Header: Clone + Debug + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
const _: fn(&Header) -> &Puzzle = Header::puzzle;
const _: fn(&Header) -> Options = Header::options;
const _: fn(&str) -> Result<Header, HeaderError> = Header::parse;

has!(HeaderError: Clone + Debug + Display + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe + std::error::Error);

has!(Numbering: Clone + Debug + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
const _: fn(&Puzzle, bool) -> Result<Numbering, TooLarge> = Numbering::new;
const _: fn(&Numbering) -> usize = Numbering::squares;
const _: fn(&Numbering) -> bool = Numbering::has_every_square;
const _: fn(&Numbering, Var) -> Option<Square> = Numbering::square;
const _: fn(&Numbering, Square) -> Option<Lit> = Numbering::queen_on;
fn numbering_blocking_clause(
    this: &Numbering,
    queens: impl IntoIterator<Item = Square>,
) -> Vec<Lit> {
    Numbering::blocking_clause(this, queens)
}
const _: fn(&Numbering, Direction) -> Box<dyn Iterator<Item = Vec<Lit>> + '_> = Numbering::lines;

struct Own;
impl ClauseSink for Own {
    fn new_variable(&mut self) -> Lit {
        unreachable!()
    }
    fn clause(&mut self, _: &[Lit]) {
        unreachable!()
    }
    fn status(&mut self) -> io::Result<()> {
        unreachable!()
    }
}
const _: &dyn ClauseSink = &Own;

const _: u64 = MAX_CLAUSES;

const _: u64 = MAX_VARIABLES;

has!(Size: Add<Output = Size> + Clone + Copy + Debug + Default + Eq + PartialEq + RefUnwindSafe + Send + Sum + Sync + Unpin + UnwindSafe);
const _: fn(Size) -> Result<Size, TooLarge> = Size::checked;
fn size_fields(this: Size) {
    let Size { variables, clauses } = this;
    let _: u64 = variables;
    let _: u64 = clauses;
}

has!(TooLarge: Clone + Debug + Display + Eq + From<OutOfMemory> + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe + std::error::Error);
fn too_large_variants(this: TooLarge) {
    match this {
        TooLarge::Variables => {}
        TooLarge::Clauses(a) => is::<u64>(a),
        TooLarge::Memory(a) => is::<OutOfMemory>(a),
        _ => {}
    }
}

const _: fn(nq_sat_encode::Lit) -> varisat::Lit = |same| same;

const _: fn(nq_sat_encode::Var) -> varisat::Var = |same| same;
