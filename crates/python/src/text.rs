//! What the library writes, as a string or as a file.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use nq_sat_api::front::{Files, ensure_memory};
use nq_sat_api::settings::Stop;

use crate::error::{Result, internal, of_file};

/// A writer that ends with the work.
pub(crate) struct Watched<'a, W>(W, &'a Stop);

impl<W: Write> Write for Watched<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.check().map_err(io::Error::other)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

struct Buffer(Vec<u8>);

impl Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.capacity() - self.0.len() < bytes.len() {
            // It doubles, and Python gets a copy.
            let wanted = 4 * (self.0.len() + bytes.len()) as u64;
            ensure_memory(wanted, "the text").map_err(io::Error::other)?;
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(crate) fn text(
    stop: &Stop,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<String> {
    let mut out = Watched(Buffer(Vec::new()), stop);
    write(&mut out)?;
    String::from_utf8(out.0.0).or(Err(internal()))
}

/// For `str`, which ends in no line break.
pub(crate) fn printed(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<String> {
    Ok(trimmed(text(&Stop::default(), |out| Ok(write(out)?))?))
}

pub(crate) fn trimmed(mut text: String) -> String {
    text.truncate(text.trim_end().len());
    text
}

/// Replaces the file only once all of it is written.
pub(crate) fn file(
    path: &Path,
    files: &Files,
    stop: &Stop,
    write: impl FnOnce(Watched<File>) -> io::Result<()>,
) -> Result<()> {
    write(Watched(files.create(path)?, stop)).map_err(|error| of_file(path, error))?;
    Ok(files.keep(path)?)
}
