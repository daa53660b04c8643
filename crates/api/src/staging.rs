//! Files that replace the old ones only when the work has succeeded.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// As many as the kernel follows.
const MOST_LINKS: usize = 40;

/// What a job has made and not yet handed over. Dropping it takes all of that back.
#[derive(Debug, Default)]
pub struct Staging {
    files: Vec<(TempPath, PathBuf)>,
    /// The deepest first.
    directories: Vec<PathBuf>,
}

impl Staging {
    /// A file that [`Self::commit`] moves to `path`. A device or a pipe is opened itself.
    ///
    /// # Errors
    /// If `path` is a directory, or could not be written.
    pub fn file(&mut self, path: &Path) -> io::Result<File> {
        let Some(target) = replaceable(path)? else {
            return File::options().append(true).open(path);
        };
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
        self.files.push((temporary, target));
        Ok(file)
    }

    /// Gives the latest file another place to go to, if there is one.
    pub fn redirect(&mut self, path: &Path) -> bool {
        self.files.last_mut().map(|(_, target)| *target = path.into()).is_some()
    }

    /// Makes a directory, with those above it.
    ///
    /// # Errors
    /// If the system refuses.
    pub fn directory(&mut self, path: &Path) -> io::Result<()> {
        let new =
            path.ancestors().take_while(|path| !path.as_os_str().is_empty() && !path.exists());
        self.directories.extend(new.map(Path::to_path_buf));
        fs::create_dir_all(path)
    }

    /// Puts every file in its place.
    ///
    /// # Errors
    /// If one cannot be saved or moved. Those before it stay in their places.
    pub fn commit(&mut self) -> io::Result<()> {
        for (temporary, target) in self.files.drain(..) {
            // A network file system may report a full disk only now, while the old file still stands.
            if target.exists() {
                nq_sat_run::sync_data(&File::options().append(true).open(&temporary)?)?;
            }
            temporary.persist(target)?;
        }
        self.directories.clear();
        Ok(())
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        self.files.clear();
        self.directories.iter().for_each(|directory| drop(fs::remove_dir(directory)));
    }
}

/// The regular file, old or new, that a path leads to through its links.
fn replaceable(path: &Path) -> io::Result<Option<PathBuf>> {
    if path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    if fs::metadata(path).is_ok_and(|file| !file.is_file()) {
        return Ok(None);
    }
    let mut path = path.to_path_buf();
    for _ in 0..MOST_LINKS {
        // These name a file that is open already, as /dev/stdout does.
        if path.starts_with("/proc") || path.starts_with("/dev/fd") {
            return Ok(None);
        }
        let Ok(target) = fs::read_link(&path) else { return Ok(Some(path)) };
        path = path.parent().unwrap_or(Path::new("")).join(target);
    }
    Err(io::Error::other("too many symbolic links"))
}
