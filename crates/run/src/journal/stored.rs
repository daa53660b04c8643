//! Opens a journal. A file that is refused is not changed.

use std::fs::{File, OpenOptions};
use std::io::{BufReader, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use nq_sat_board::Puzzle;

use super::format;
use super::format::{Contents, Cut, Header, Subtotals, damage, refusal};
use super::writer::Journal;
use crate::{Result, Shard};

const IN_USE: &str = "the journal is in use by another process";

/// A journal as it was found.
pub(crate) struct Stored {
    path: PathBuf,
    /// Locked. A journal that does not exist yet is made only once the count is sure to start.
    found: Option<(File, Contents)>,
}

impl Stored {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let found = path.exists().then(|| lock_and_read(path)).transpose()?;
        Ok(Self { path: path.into(), found })
    }

    /// How the count was cut and what is done of it, if the journal is of this count.
    pub(crate) fn cut_of(&self, puzzle: &Puzzle, fundamental: bool) -> Option<(&Cut, &Subtotals)> {
        let (_, contents) = self.found.as_ref()?;
        let header = contents.header.as_ref()?;
        let is_same = *header == Header::new(puzzle, fundamental, header.cut.clone());
        is_same.then_some((&header.cut, &contents.pieces))
    }

    pub(crate) fn refusal(&self, cause: &str) -> crate::Error {
        refusal(&self.path, cause)
    }

    /// Goes on with the journal, and returns the pieces that it holds.
    pub(crate) fn resume(self, header: &Header, shard: Shard) -> Result<(Journal, Subtotals)> {
        let Self { path, found } = self;
        let (mut file, contents) = found.map_or_else(|| lock_and_read(&path), Ok)?;
        let mut lines = match &contents.header {
            Some(found) if found != header => return Err(refusal(&path, found.mismatch(header))),
            Some(_) => String::new(),
            None if header.line().as_bytes().starts_with(&contents.torn_header) => header.line(),
            None => {
                return Err(damage(&path, "line 1: the journal is of another puzzle, or damaged"));
            }
        };
        if !contents.shards.contains(&shard) {
            lines += &format::shard_line(shard);
        }
        if file.metadata().is_ok_and(|file| file.len() != contents.length) {
            file.set_len(contents.length).map_err(|error| refusal(&path, error))?;
        }
        file.seek(SeekFrom::End(0)).map_err(|error| refusal(&path, error))?;
        Ok((Journal::begin(path, file, lines)?, contents.pieces))
    }
}

fn lock_and_read(path: &Path) -> Result<(File, Contents)> {
    // Not to append, since Windows would then refuse to cut off a torn line. The lock is enough.
    let mut options = File::options();
    let file = open_locked(path, options.read(true).write(true).create(true).truncate(false))?;
    if !file.metadata().is_ok_and(|file| file.is_file()) {
        return Err(refusal(path, "a journal must be a regular file"));
    }
    let contents = format::read(path, BufReader::new(&file))?;
    Ok((file, contents))
}

#[cfg(not(windows))]
fn open_locked(path: &Path, options: &mut OpenOptions) -> Result<File> {
    use std::fs::TryLockError;

    let file = options.open(path).map_err(|error| refusal(path, error))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(refusal(path, IN_USE)),
        Err(TryLockError::Error(error)) => {
            Err(refusal(path, format!("the journal cannot be locked: {error}")))
        }
    }
}

/// A lock would keep `merge` from reading, so this shuts out only other writers.
#[cfg(windows)]
fn open_locked(path: &Path, options: &mut OpenOptions) -> Result<File> {
    const FILE_SHARE_READ: u32 = 1;
    const SHARING_VIOLATION: i32 = 32;

    let file =
        std::os::windows::fs::OpenOptionsExt::share_mode(options, FILE_SHARE_READ).open(path);
    file.map_err(|error| match error.raw_os_error() {
        Some(SHARING_VIOLATION) => refusal(path, IN_USE),
        _ => refusal(path, error),
    })
}
