//! The lines of a typed file, sorted once into data, titles and comments.

use std::ops::Range;

use nq_sat_board::ensure_memory;

use super::words::integer;
use super::{ReadError, Result};

mod around;
mod record;
mod sort;

use around::{CLOSING, is_file_labels};
pub(super) use around::{
    YEARS, has_boxed_cells, is_comment, is_decoration, is_filler, is_other_data, is_prose,
    split_label,
};
pub(super) use record::{Kind, Record};
use sort::{Labelled, Sorted, Sorter};

/// A form is recognised by this many records of data, so that one damaged line is outvoted.
const SAMPLE: usize = 8;

pub(super) struct Lines<'a> {
    text: &'a str,
    stored: Vec<Stored>,
}

/// A [`Sorted`] in half its size, since a file may have millions. Bare lines have no kind.
struct Stored {
    line: u32,
    kind: Option<Kind>,
    text: Range<u32>,
    label: Range<u32>,
}

impl<'a> Lines<'a> {
    /// Beside plain data, a line such as `Givens: b4, d5` is a title. Without any, it is the data.
    pub(super) fn sort(text: &'a str) -> Result<Self> {
        if u32::try_from(text.len() + 1).is_err() {
            return Err(ReadError::new("the text is past the limit of 4 GiB"));
        }
        let lines = Self::with(text, Labelled::Title)?;
        if lines.data().any(|record| has_content(&record)) {
            return Ok(lines);
        }
        drop(lines);
        Self::with(text, Labelled::Data)
    }

    fn with(text: &'a str, labelled: Labelled) -> Result<Self> {
        let place = |part: &str| {
            let start =
                if part.is_empty() { 0 } else { part.as_ptr().addr() - text.as_ptr().addr() };
            start as u32..(start + part.len()) as u32
        };
        let mut stored = Vec::new();
        for sorted in Sorter::new(text, labelled) {
            if stored.len() == stored.capacity() {
                ensure_memory(2 * size_of_val(&stored[..]) as u64, "the file's lines")
                    .map_err(ReadError::memory)?;
            }
            let (line, kind, text, label) = match sorted {
                Sorted::One(Record { line, kind, text, label }) => (line, Some(kind), text, label),
                Sorted::Bare(line, run) => (line, None, run, ""),
            };
            stored.push(Stored { line: line as u32, kind, text: place(text), label: place(label) });
        }
        Ok(Self { text, stored })
    }

    pub(super) fn records(&self) -> impl Iterator<Item = Record<'a>> + Clone {
        let part = |place: &Range<u32>| &self.text[place.start as usize..place.end as usize];
        self.stored.iter().flat_map(move |stored| {
            let (line, label) = (stored.line as usize, part(&stored.label));
            let (text, run) = match stored.kind {
                Some(_) => (part(&stored.text), ""),
                None => ("", part(&stored.text)),
            };
            let one = stored.kind.map(|kind| Record { line, kind, text, label });
            one.into_iter().chain((line..).zip(run.split_terminator('\n')).map(bare_record))
        })
    }

    pub(super) fn data(&self) -> impl Iterator<Item = Record<'a>> + Clone {
        self.records().filter(Record::is_data)
    }

    /// Whether a record in brackets is the last in the brackets around those.
    pub(super) fn closes_list(&self, record: &Record) -> bool {
        let end = record.text.as_ptr().addr() - self.text.as_ptr().addr() + record.text.len();
        let mut rest = self.text.get(end + 1..).unwrap_or_default();
        loop {
            rest = rest.trim_start_matches([' ', '\t', '\n', ',', ';']);
            if !rest.starts_with(['#', '%', '/']) {
                return record.kind == Kind::Group && rest.starts_with(CLOSING);
            }
            rest = rest.split_once('\n').map_or("", |(_, below)| below);
        }
    }

    /// The first records of data, by which a form is recognised.
    pub(super) fn sample(&self) -> Vec<Record<'a>> {
        self.data().take(SAMPLE).collect()
    }
}

fn bare_record((line, text): (usize, &str)) -> Record<'_> {
    let kind = if text.bytes().all(|byte| byte == b' ') { Kind::Blank } else { Kind::Data };
    Record { line, kind, text, label: "" }
}

/// A rule, the labels of the files and a lone count stand beside labelled data too.
fn has_content(record: &Record) -> bool {
    let is_count = record.kind == Kind::Data && integer(record.text.trim()).is_some();
    !is_decoration(record.text) && !is_file_labels(record.text) && !is_count
}
