//! Text that a user brought.

use std::io::{self, Read};

use nq_sat_encode::read_header;
use nq_sat_formats::{ReadError, Reading, load_header, load_text};
use nq_sat_run::{Error, Result};

use crate::audit::cnf::CnfError;
use crate::audit::strict::Strict;

const HEADER_STARTS_WITHIN: usize = 1 << 16;

/// A larger formula takes more than the second that a solver's "no" is checked for.
const WHOLE_UP_TO_BYTES: u64 = 16 << 20;

/// A text, and what to call it in an error or a note.
#[derive(Clone, Debug)]
pub struct Input {
    pub(crate) name: String,
    pub(crate) text: String,
    /// What a strict solver makes of the bytes that the text came from, if they were seen.
    pub(crate) as_saved: Option<Option<CnfError>>,
    pub(crate) is_whole: bool,
}

impl Input {
    /// The text of a file should come from [`load_text`].
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), as_saved: None, is_whole: true }
    }

    /// Loads a formula for an audit, which also judges the way in which it was saved.
    ///
    /// # Errors
    /// As [`load_text`].
    pub fn of_formula(
        name: impl Into<String>,
        file: impl Read,
        length: Option<u64>,
    ) -> io::Result<Self> {
        let mut strict = Strict::new(file);
        let text = load_text(&mut strict, length)?;
        Ok(Self { as_saved: Some(strict.fault()), ..Self::new(name, text) })
    }

    /// Loads a formula for [`Numbered::by_text`](crate::decode::Numbered::by_text). A large one of ours is loaded only
    /// as far as the end of its header.
    ///
    /// # Errors
    /// As [`load_text`].
    pub fn of_header_or_formula(
        name: impl Into<String>,
        mut file: impl Read,
        length: Option<u64>,
    ) -> io::Result<Self> {
        let mut top = Vec::new();
        file.by_ref().take(WHOLE_UP_TO_BYTES).read_to_end(&mut top)?;
        let is_large = top.len() as u64 == WHOLE_UP_TO_BYTES;
        let is_ours = || -> io::Result<bool> {
            let start = load_text(&top[..HEADER_STARTS_WITHIN], None)?;
            Ok(!read_header(&start).is_err_and(|it| it.is_missing))
        };
        let file = Read::chain(&top[..], file);
        if is_large && is_ours()? {
            return Ok(Self { is_whole: false, ..Self::new(name, load_header(file)?) });
        }
        Ok(Self::new(name, load_text(file, length)?))
    }

    /// What it is called.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Puts the name before the error, or before each note.
    pub(crate) fn named<T>(&self, reading: Result<Reading<T>, ReadError>) -> Result<Reading<T>> {
        let mut reading = reading.map_err(|cause| Error::Read(self.name.clone(), cause))?;
        reading.notes.iter_mut().for_each(|note| *note = format!("{}: {note}", self.name));
        Ok(reading)
    }
}
