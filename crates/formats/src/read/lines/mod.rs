//! The lines of a typed file, sorted once into data, titles and comments.

use nq_sat_board::ensure_memory;

use super::source::offset_of;
use super::words::integer;
use super::{ReadError, Result};

mod around;
mod record;
mod sort;

use around::{CLOSING, is_file_labels};
pub(super) use around::{
    YEARS, declared_size, has_boxed_cells, is_around, is_comment, is_decoration, is_filler,
    is_other_data, is_prose, is_title_of_marks, split_label,
};
pub(super) use record::{Kind, Record};
use sort::{Labelled, Sorted, Sorter};

/// A form is recognised by this many records of data, so that one damaged line is outvoted.
const SAMPLE: usize = 8;

pub(super) struct Lines<'a> {
    text: &'a str,
    stored: Vec<Sorted<'a>>,
    /// Whether some line is a row below a header that names the row and the column.
    pub(super) is_table: bool,
}

impl<'a> Lines<'a> {
    /// Beside plain data, a line such as `Givens: b4, d5` is a title. Without any, it is the data,
    /// and without that too, a board may stand within a sentence. Looking ahead ends at the first data.
    pub(super) fn sort(text: &'a str) -> Result<Self> {
        let is_column = |sorted: &Sorted| matches!(sorted, Sorted::Bare(_, run) if run.bytes().all(|it| it.is_ascii_digit() || it == b'\n'));
        let has_data = |&labelled: &Labelled| {
            let others = Sorter::new(text, labelled).filter(|sorted| !is_column(sorted));
            others.flat_map(Sorted::records).any(|it| has_content(&it))
        };
        // So many numbers on lines of their own are a list.
        let has_list = || {
            let records = Sorter::new(text, Labelled::Title).flat_map(Sorted::records);
            records.filter(Record::is_data).nth(3).is_some()
        };
        let mut labelled = [Labelled::Title, Labelled::Data].into_iter().find(has_data);
        if labelled.is_none() && !has_list() && has_data(&Labelled::Sentence) {
            labelled = Some(Labelled::Sentence);
        }
        let mut sorter = Sorter::new(text, labelled.unwrap_or(Labelled::Data));
        let mut stored = Vec::new();
        for sorted in sorter.by_ref() {
            if stored.len() == stored.capacity() {
                ensure_memory(2 * size_of_val(&stored[..]) as u64, "the file's lines")
                    .map_err(ReadError::memory)?;
            }
            stored.push(sorted);
        }
        Ok(Self { text, stored, is_table: sorter.is_table })
    }

    pub(super) fn records(&self) -> impl Iterator<Item = Record<'a>> + Clone {
        self.stored.iter().copied().flat_map(Sorted::records)
    }

    pub(super) fn data(&self) -> impl Iterator<Item = Record<'a>> + Clone {
        self.records().filter(Record::is_data)
    }

    /// Whether a record in brackets is the last in the brackets around those.
    pub(super) fn closes_list(&self, record: &Record) -> bool {
        let end = offset_of(self.text, record.text) + record.text.len();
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
        let (titles, plain): (Vec<_>, Vec<_>) =
            self.data().take(SAMPLE).partition(Record::may_be_title);
        if plain.is_empty() { titles } else { plain }
    }
}

/// A rule, the labels of the files and a lone count stand beside labelled data too.
fn has_content(record: &Record) -> bool {
    let is_count = record.kind == Kind::Data && integer(record.text.trim()).is_some();
    record.is_data() && !is_decoration(record.text) && !is_file_labels(record.text) && !is_count
}
