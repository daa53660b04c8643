//! A file that waits under a temporary name, in the directory where it belongs.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// As many as the kernel follows.
const MOST_LINKS: usize = 40;

/// Dropping it removes the file.
#[derive(Debug)]
pub(super) struct Staged(TempPath);

impl Staged {
    pub(super) fn new(path: &Path) -> io::Result<(File, Self)> {
        let target = behind_links(path)?;
        // Opening checks the permission to write, which a rename would not.
        let old = match File::options().append(true).open(&target) {
            Ok(old) => Some(old.metadata()?.permissions()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let directory = target.parent().filter(|parent| !parent.as_os_str().is_empty());
        let directory = directory.unwrap_or(Path::new("."));
        // The library's own error would name the temporary file.
        let mut code = None;
        let create =
            |path: &Path| File::create_new(path).inspect_err(|error| code = error.raw_os_error());
        let made = tempfile::Builder::new().prefix(".nq-sat-").make_in(directory, create);
        let cause =
            |error: io::Error| code.map_or(error.kind().into(), io::Error::from_raw_os_error);
        let (file, temporary) = made.map_err(cause)?.into_parts();
        old.map(|permissions| file.set_permissions(permissions)).transpose()?;
        Ok((file, Self(temporary)))
    }

    pub(super) fn sync(&self) -> io::Result<()> {
        nq_sat_run::sync_data(&File::options().append(true).open(&self.0)?)
    }

    pub(super) fn keep(self, path: &Path) -> io::Result<()> {
        Ok(self.0.persist(behind_links(path)?)?)
    }

    /// It goes beside the file that a link leads to, which may be on another disk than the link.
    pub(super) fn keep_as_partial(mut self, path: &Path) -> io::Result<PathBuf> {
        let first = behind_links(path)?.with_added_extension("partial");
        let (mut name, mut number) = (first.clone(), 1);
        while let Err(refused) = self.0.persist_noclobber(&name) {
            if refused.error.kind() != io::ErrorKind::AlreadyExists {
                return Err(refused.error);
            }
            number += 1;
            (self.0, name) = (refused.path, first.with_added_extension(number.to_string()));
        }
        Ok(name)
    }
}

/// Whether a path leads to something that is written to and not replaced.
pub(super) fn is_stream(path: &Path) -> io::Result<bool> {
    if path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    Ok(fs::metadata(path).is_ok_and(|file| !file.is_file()) || is_open(&behind_links(path)?))
}

/// Whether it names a file that is open already, as /dev/stdout does.
fn is_open(path: &Path) -> bool {
    path.starts_with("/proc") || path.starts_with("/dev/fd")
}

/// The file, old or new, that a path leads to.
pub(super) fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_path_buf();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(target) if !is_open(&path) => {
                path = path.parent().unwrap_or(Path::new("")).join(target);
            }
            _ => return Ok(path),
        }
    }
    Err(io::Error::other("too many symbolic links"))
}
