//! The text of a journal, version 1. docs/cluster.md describes it for users.
//!
//! ```text
//! nq-sat-journal 1 n=12 fundamental=0 cut=colours pieces=31 queens=5,2;4,4 blocked= 1f2e3d4c
//! shard 3/64 5a6b7c8d
//! piece 17 1024 9e0f1a2b
//! ```
//!
//! Each line ends with the CRC-32 of the text before its last space.

use std::collections::BTreeMap;
use std::io::{BufRead, Read};
use std::path::Path;

use nq_sat_board::{Puzzle, Square};
use nq_sat_engines::search::Counter;

use crate::{Cause, Error, Shard};

const MAGIC: &str = "nq-sat-journal ";
const VERSION: &str = "1";

/// Past the header no line comes near this. A longer one is damage, and is not held in memory.
const LONGEST_RECORD: u64 = 1 << 16;

/// Finished pieces, by their numbers.
pub(crate) type Subtotals = BTreeMap<u64, u128>;

/// How a count was cut: by which method, and into how many pieces.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cut {
    pub(crate) method: String,
    pub(crate) pieces: u64,
}

impl Cut {
    pub(crate) fn of(counter: &Counter) -> Self {
        Self { method: counter.method().into(), pieces: counter.pieces() }
    }
}

/// The count that a journal belongs to. Two are the same exactly if their text is.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Header {
    text: String,
    pub(crate) cut: Cut,
}

#[derive(Debug, Default)]
pub(super) struct Contents {
    /// `None` if the first line is missing or torn.
    pub(super) header: Option<Header>,
    pub(super) shards: Vec<Shard>,
    pub(super) pieces: Subtotals,
    /// The bytes up to the end of the last good line.
    pub(super) length: u64,
    /// What there is of a torn first line.
    pub(super) torn_header: Vec<u8>,
}

pub(super) fn refusal(path: &Path, cause: impl ToString) -> Error {
    Error::refused(format!("{}: {}", path.display(), cause.to_string()))
}

pub(super) fn damage(path: &Path, cause: impl ToString) -> Error {
    Error::Refused(Cause::DamagedJournal, format!("{}: {}", path.display(), cause.to_string()))
}

fn sealed(text: &str) -> String {
    format!("{text} {:08x}\n", crc32fast::hash(text.as_bytes()))
}

fn unsealed(line: &[u8]) -> Option<&str> {
    let line = str::from_utf8(line).ok()?.strip_suffix('\n')?;
    let (text, checksum) = line.trim_end().rsplit_once(' ')?;
    (checksum == format!("{:08x}", crc32fast::hash(text.as_bytes()))).then_some(text)
}

pub(super) fn shard_line(shard: Shard) -> String {
    sealed(&format!("shard {shard}"))
}

pub(super) fn piece_line(piece: u64, subtotal: u128) -> String {
    sealed(&format!("piece {piece} {subtotal}"))
}

fn list(squares: &[Square]) -> String {
    squares.iter().map(Square::to_string).collect::<Vec<_>>().join(";")
}

impl Header {
    /// Other rules add their fields at the end.
    pub(crate) fn new(puzzle: &Puzzle, fundamental: bool, cut: Cut) -> Self {
        let shape = puzzle.shape();
        let n = shape.side().map_or(shape.to_string(), |n| n.to_string());
        let (fundamental, Cut { method, pieces }) = (u8::from(fundamental), &cut);
        let (queens, blocked) = (list(puzzle.givens()), list(puzzle.blocked()));
        let mut text = format!(
            "{MAGIC}{VERSION} n={n} fundamental={fundamental} cut={method} pieces={pieces} queens={queens} blocked={blocked}"
        );
        if !puzzle.is_classic() {
            let (rules, k) = (puzzle.rules(), puzzle.queens().unwrap_or(0));
            text += &format!(" rules={rules} k={k} pawns={}", list(puzzle.pawns()));
        }
        if let Some(map) = puzzle.regions() {
            let number = |square| map.of(square).map_or(0, |region| region + 1).to_string();
            text += &format!(" regions={}", Vec::from_iter(shape.squares().map(number)).join(","));
        }
        Self { text, cut }
    }

    pub(super) fn line(&self) -> String {
        sealed(&self.text)
    }

    /// The error for a journal with this header where `wanted` was expected.
    pub(super) fn mismatch(&self, wanted: &Self) -> String {
        let [found, wanted] =
            [self, wanted].map(|it| it.text.split(' ').chain(["the classic rules"]));
        let fields = found.zip(wanted).filter(|(a, b)| a != b);
        let cause = fields
            .min_by_key(|(field, _)| field.starts_with("cut=") || field.starts_with("pieces="));
        let (found, wanted) = cause.unwrap_or_default();
        format!("the journal is of another puzzle or count: it has {found:.60}, not {wanted:.60}")
    }

    fn parse(text: &str) -> Result<Self, String> {
        let version = text.split(' ').nth(1).unwrap_or_default();
        if version != VERSION {
            return Err(format!(
                "this nq-sat reads journals of version {VERSION}, not {version:.20}"
            ));
        }
        let field = |name| text.split(' ').find_map(|field| field.strip_prefix(name));
        let pieces = field("pieces=").and_then(|pieces| pieces.parse().ok());
        let pieces = pieces.ok_or("line 1: the header has no `pieces=`")?;
        let method = field("cut=").unwrap_or_default().into();
        Ok(Self { text: text.into(), cut: Cut { method, pieces } })
    }
}

/// A piece that appears twice counts once, and must agree.
pub(super) fn add_piece(pieces: &mut Subtotals, piece: u64, subtotal: u128) -> Result<(), String> {
    match *pieces.entry(piece).or_insert(subtotal) {
        known if known == subtotal => Ok(()),
        known => Err(format!(
            "piece {piece} was counted as both {known} and {subtotal}, so one run went wrong"
        )),
    }
}

/// A kill cuts a line short. A power cut may also garble its end, or leave zeros.
fn may_be_torn(line: &[u8]) -> bool {
    let begins = |word: &[u8]| word.iter().zip(line.trim_ascii_end()).all(|(a, b)| a == b);
    !line.ends_with(b"\n") || line.starts_with(&[0]) || begins(b"piece ") || begins(b"shard ")
}

/// Reads a journal. Only its last line may be torn.
pub(super) fn read(path: &Path, mut input: impl BufRead) -> Result<Contents, Error> {
    let damaged = |number: u64| {
        damage(path, format!("line {number}: the journal is damaged: its checksum is wrong"))
    };
    let mut line = Vec::new();
    let mut read_line = |line: &mut Vec<u8>, most| {
        (&mut input).take(most).read_until(b'\n', line).map_err(|error| refusal(path, error))
    };
    read_line(&mut line, MAGIC.len() as u64)?;
    if !MAGIC.as_bytes().starts_with(&line) {
        return Err(refusal(path, "line 1: this is not a journal of nq-sat"));
    }
    read_line(&mut line, 1 << 28)?;
    if !line.ends_with(b"\n") {
        return Ok(Contents { torn_header: line, ..Contents::default() });
    }
    let text = unsealed(&line).ok_or_else(|| damaged(1))?;
    let header = Header::parse(text).map_err(|cause| refusal(path, cause))?;
    let mut contents = Contents { length: line.len() as u64, ..Contents::default() };
    for number in 2.. {
        line.clear();
        read_line(&mut line, LONGEST_RECORD)?;
        let Some(text) = unsealed(&line) else {
            if !may_be_torn(&line) || read_line(&mut line, 1)? > 0 {
                return Err(damaged(number));
            }
            break;
        };
        let added = contents.add(text, &header);
        added.map_err(|cause| refusal(path, format!("line {number}: {cause}")))?;
        contents.length += line.len() as u64;
    }
    Ok(Contents { header: Some(header), ..contents })
}

impl Contents {
    fn add(&mut self, text: &str, header: &Header) -> Result<(), String> {
        let malformed = || format!("`{text:.40}` is not a record of this journal");
        match text.split(' ').collect::<Vec<_>>()[..] {
            ["shard", shard] => self.shards.push(shard.parse().map_err(|_| malformed())?),
            ["piece", piece, subtotal] => {
                let piece = piece.parse().ok().filter(|&piece| piece < header.cut.pieces);
                let (piece, subtotal) = piece.zip(subtotal.parse().ok()).ok_or_else(malformed)?;
                add_piece(&mut self.pieces, piece, subtotal)?;
            }
            // Finished journals of one count may be joined with `cat`.
            _ if text == header.text => {}
            _ => return Err(malformed()),
        }
        Ok(())
    }
}
