//! The one way to a file that nq-sat writes. It knows what the run reads, and never replaces that.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use nq_sat_run::{Error, Result};

mod extension;
mod staged;

pub use extension::format_of_name;
use staged::Staged;

/// The files that one run reads and writes. What it writes waits under a temporary name until it is kept,
/// and is removed if it never is.
#[derive(Debug, Default)]
pub struct Files(Mutex<State>);

#[derive(Debug, Default)]
struct State {
    inputs: HashSet<PathBuf>,
    outputs: HashSet<PathBuf>,
    staged: HashMap<PathBuf, Staged>,
    /// Those that this run has made, the deepest first.
    directories: Vec<PathBuf>,
}

impl Files {
    /// Takes note of a file that the run reads.
    ///
    /// # Errors
    /// If the run is also to write it.
    pub fn add_input(&self, path: &Path) -> Result<()> {
        let Some(place) = place_of(path) else { return Ok(()) };
        let mut state = self.state();
        if state.outputs.contains(&place) {
            return Err(is_input(path));
        }
        state.inputs.insert(place);
        Ok(())
    }

    /// Takes note of a file that the run will write or remove. That alone is for a journal, which grows in place.
    ///
    /// # Errors
    /// If the run reads it, or has something else to write there.
    pub fn add_output(&self, path: &Path) -> Result<()> {
        let Some(place) = place_of(path) else { return Ok(()) };
        let mut state = self.state();
        if state.inputs.contains(&place) {
            return Err(is_input(path));
        } else if !state.outputs.insert(place) {
            return Err(Error::refused(format!(
                "one output would overwrite another in {}; choose another place",
                path.display()
            )));
        }
        Ok(())
    }

    /// A file that [`Self::keep`] moves to `path`. A device or a pipe is opened itself.
    ///
    /// # Errors
    /// As [`Self::add_output`], and if `path` is a directory or could not be written.
    pub fn create(&self, path: &Path) -> Result<File> {
        self.add_output(path)?;
        // Without the lock, since a pipe opens only once it has a reader.
        if staged::is_stream(path).map_err(Error::of_file(path))? {
            return File::options().append(true).open(path).map_err(Error::of_file(path));
        }
        let mut state = self.state();
        let (file, staged) = Staged::new(path).map_err(Error::of_file(path))?;
        state.staged.insert(path.into(), staged);
        Ok(file)
    }

    /// Puts a file of [`Self::create`] in its place.
    ///
    /// # Errors
    /// If it cannot be saved or moved. The old one then stands.
    pub fn keep(&self, path: &Path) -> Result<()> {
        self.keep_all(&[(path.into(), path.into())], &[])
    }

    /// Keeps an unfinished file beside its place: as `PATH.partial`, or else `PATH.partial.2` and so on.
    /// It gives that name, or `None` for a device or a pipe.
    ///
    /// # Errors
    /// If it cannot be moved.
    pub fn keep_as_partial(&self, path: &Path) -> Result<Option<PathBuf>> {
        let mut state = self.state();
        let Some(staged) = state.staged.remove(path) else { return Ok(None) };
        staged.keep_as_partial(path).map(Some).map_err(Error::of_file(path))
    }

    /// Removes all that was not kept.
    pub fn discard(&self) {
        let mut state = self.state();
        state.staged.clear();
        for directory in state.directories.drain(..) {
            // One in which something was kept is not empty, and stays.
            let _ = fs::remove_dir(directory);
        }
    }

    /// Makes a directory, with those above it.
    pub(crate) fn create_directory(&self, path: &Path) -> Result<()> {
        self.add_output(path)?;
        let mut state = self.state();
        let is_new = |path: &&Path| !path.as_os_str().is_empty() && !path.exists();
        state.directories.extend(path.ancestors().take_while(is_new).map(Path::to_path_buf));
        fs::create_dir_all(path).map_err(Error::of_file(path))
    }

    /// Removes the `old` files, and gives each new one the second of its paths. All happens under one lock,
    /// so that a stop cannot leave half of a set.
    pub(crate) fn keep_all(&self, new: &[(PathBuf, PathBuf)], old: &[PathBuf]) -> Result<()> {
        let mut state = self.state();
        for (path, _) in new {
            // A network file system may report a full disk only now, while the old files still stand.
            if let Some(staged) = state.staged.get(path)
                && (path.exists() || !old.is_empty())
            {
                staged.sync().map_err(Error::of_file(path))?;
            }
        }
        for path in old {
            fs::remove_file(path).map_err(Error::of_file(path))?;
        }
        for (path, name) in new {
            if let Some(staged) = state.staged.remove(path) {
                staged.keep(name).map_err(Error::of_file(name))?;
            }
        }
        Ok(())
    }

    /// The files must still be cleaned up after a panic.
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Files {
    fn drop(&mut self) {
        self.discard();
    }
}

/// Where a path leads, through its links, whether or not the file is there. A device or a pipe, which
/// holds nothing that could be lost, has no place.
fn place_of(path: &Path) -> Option<PathBuf> {
    if path.exists() && !path.is_file() {
        return None;
    }
    let path = std::path::absolute(staged::behind_links(path).ok()?).ok()?;
    let by_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(by_folder)
}

fn is_input(path: &Path) -> Error {
    Error::refused(format!(
        "the output would overwrite {}, which is an input; choose another place",
        path.display()
    ))
}
