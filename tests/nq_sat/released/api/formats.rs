//! The released items of `nq-sat-formats`.

use std::fmt::{Debug, Display};
use std::io;
use std::io::{Read, Write};
use std::panic::{RefUnwindSafe, UnwindSafe};

use nq_sat_board::{Puzzle, Solution, Square};
use nq_sat_formats::{
    Base, CannotDraw, Diagonals, Form, Format, Printer, ReadError, ReadOptions, Reading, load_text,
    load_text_until, read_boards, read_puzzle, read_square,
};

use super::{has, is};

has!(CannotDraw: Clone + Debug + Display + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe + std::error::Error);
fn cannot_draw_variants(this: CannotDraw) {
    match this {
        CannotDraw::Size(a) => is::<&'static str>(a),
        CannotDraw::Sheet => {}
        _ => {}
    }
}

has!(Format: Clone + Copy + Debug + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
const _: Format = Format::BOARD;
const _: Format = Format::LIST;
const _: Format = Format::MATRIX;
const _: Format = Format::JSON;
const _: Format = Format::FEN;
const _: Format = Format::SVG;
const _: &[Format] = Format::ALL;
const _: fn(Format) -> &'static str = Format::name;
const _: fn(&str) -> Option<Format> = Format::named;
const _: fn(u32) -> Format = Format::default_for;
const _: fn(Format) -> bool = Format::holds_blocked;
const _: fn(Format) -> &'static str = Format::no_solution;
const _: fn(Format) -> Option<usize> = Format::sheet_size;
const _: fn(Format, u32) -> Result<(), CannotDraw> = Format::check_size;

has!(Printer<'static>: Debug + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
fn printer_new<'a>(format: Format, puzzle: &'a Puzzle) -> Result<Printer<'a>, CannotDraw> {
    Printer::new(format, puzzle)
}
fn printer_coloured<'a>(this: Printer<'a>, colour: bool) -> Printer<'a> {
    Printer::coloured(this, colour)
}
fn printer_print<'a>(
    this: &mut Printer<'a>,
    solution: &Solution,
    out: &mut dyn Write,
) -> io::Result<()> {
    Printer::print(this, solution, out)
}
fn printer_print_puzzle<'a>(this: Printer<'a>, out: &mut dyn Write) -> io::Result<()> {
    Printer::print_puzzle(this, out)
}
fn printer_finish<'a>(this: Printer<'a>, out: &mut dyn Write) -> io::Result<()> {
    Printer::finish(this, out)
}

has!(Base: Clone + Copy + Debug + Default + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
fn base_variants(this: Base) {
    match this {
        Base::Zero => {}
        Base::One => {}
    }
}
const _: () = assert!(Base::Zero as u8 == 0 && Base::One as u8 == 1);

has!(Diagonals: Clone + Copy + Debug + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
fn diagonals_variants(this: Diagonals) {
    match this {
        Diagonals::First(a) => is::<usize>(a),
        Diagonals::All => {}
    }
}

has!(Form: Clone + Copy + Debug + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
const _: &[Form] = Form::ALL;
const _: fn(Form) -> &'static str = Form::name;
const _: fn(&str) -> Option<Form> = Form::named;

has!(ReadError: Clone + Debug + Display + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe + std::error::Error);

has!(ReadOptions: Clone + Copy + Debug + Default + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
fn read_options_fields(this: ReadOptions) {
    let ReadOptions { n, form, base, diagonals, .. } = this;
    let _: Option<u32> = n;
    let _: Option<Form> = form;
    let _: Option<Base> = base;
    let _: Option<Diagonals> = diagonals;
}

has!(Reading<Puzzle>: Clone + Debug + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);
fn reading_fields<T>(this: Reading<T>) {
    let Reading { value, notes, .. } = this;
    let _: T = value;
    let _: Vec<String> = notes;
}

const _: fn(&str, &ReadOptions) -> Result<Reading<Vec<Puzzle>>, ReadError> = read_boards;

const _: fn(&str, &ReadOptions) -> Result<Reading<Puzzle>, ReadError> = read_puzzle;

const _: fn(&str, u32, Base) -> Result<Square, ReadError> = read_square;

fn call_load_text(input: impl Read, length: Option<u64>) -> io::Result<String> {
    load_text(input, length)
}

fn call_load_text_until(input: impl Read, prefix: &str) -> io::Result<String> {
    load_text_until(input, prefix)
}
