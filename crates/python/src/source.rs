//! An argument that is a file, or the text of one.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use nq_sat_api::Input;
use nq_sat_api::front::ensure_memory;
use nq_sat_api::read::{is_address, load_text};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::error::{Result, bad, of_file};

const NO_FILE: &str = "the text, which names no file";

pub(crate) enum Source {
    Path(PathBuf),
    Text(&'static str, Vec<u8>),
}

impl Source {
    /// `None` for what is neither a path, a string nor bytes. A string is a path, unless it has a line
    /// break, or names no file and has a space or a comma or is an address.
    pub(crate) fn of(value: &Bound<PyAny>) -> Result<Option<Self>> {
        if value.is_instance_of::<PyBytes>() {
            return Self::text(value).map(Some);
        } else if value.hasattr("__fspath__")? {
            return Ok(Some(Self::Path(value.extract()?)));
        }
        let Ok(string) = value.cast::<PyString>() else { return Ok(None) };
        let text = string.to_string_lossy();
        let may_be_text = text.contains([' ', ',']) || is_address(&text);
        if text.contains(['\n', '\r']) {
            Self::text(value).map(Some)
        } else if may_be_text && !Path::new(&*text).exists() {
            Self::copied(NO_FILE, text.as_bytes()).map(Some)
        } else {
            Ok(Some(Self::Path(value.extract()?)))
        }
    }

    /// The file or the text of an argument that can be nothing else.
    pub(crate) fn needed(value: &Bound<PyAny>) -> Result<Self> {
        Self::of(value)?.map_or_else(|| Ok(Self::Path(value.extract()?)), Ok)
    }

    /// A string, or bytes in any encoding that a file may have.
    pub(crate) fn text(value: &Bound<PyAny>) -> Result<Self> {
        match value.cast::<PyBytes>() {
            Ok(bytes) => Self::copied("the text", bytes.as_bytes()),
            Err(_) => Self::copied("the text", value.extract::<&str>()?.as_bytes()),
        }
    }

    fn copied(name: &'static str, bytes: &[u8]) -> Result<Self> {
        ensure_memory(3 * bytes.len() as u64, "the text")?;
        Ok(Self::Text(name, bytes.into()))
    }

    /// Its file, under a name that holds if the working directory changes.
    pub(crate) fn path(&self) -> Option<PathBuf> {
        match self {
            Self::Path(path) => std::path::absolute(path).ok(),
            Self::Text(..) => None,
        }
    }

    /// Whether it is a text only for want of such a file.
    pub(crate) fn may_be_mistyped(&self) -> bool {
        matches!(self, Self::Text(NO_FILE, _))
    }

    /// It may take long, or wait for a pipe.
    pub(crate) fn load(self) -> Result<Input> {
        self.load_with(|name, file, length| Ok(Input::new(name, load_text(file, length)?)))
    }

    pub(crate) fn load_header_or_formula(self) -> Result<Input> {
        self.load_with(|name, file, length| Input::of_header_or_formula(name, file, length))
    }

    pub(crate) fn load_formula(self) -> Result<Input> {
        self.load_with(|name, file, length| Input::of_formula(name, file, length))
    }

    fn load_with(
        self,
        load: fn(&str, &mut dyn Read, Option<u64>) -> io::Result<Input>,
    ) -> Result<Input> {
        match self {
            Self::Text(name, bytes) => load(name, &mut &bytes[..], Some(bytes.len() as u64))
                .map_err(|error| bad(format!("{name}: {error}"))),
            Self::Path(path) => {
                let mut file = File::open(&path).map_err(|error| of_file(&path, error))?;
                let length = file.metadata().ok().filter(|it| it.is_file()).map(|it| it.len());
                load(&path.to_string_lossy(), &mut file, length).map_err(|it| of_file(&path, it))
            }
        }
    }
}
