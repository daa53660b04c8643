//! What the name of a file says about its format.

use std::path::Path;

use nq_sat_run::{Error, Result};

/// Extensions that are not the name of their format.
const OTHER_NAMES: [(&str, &str); 5] =
    [("cnf", "dimacs"), ("htm", "html"), ("jsonl", "json"), ("ndjson", "json"), ("smt", "smt2")];

/// Other programs open a file with such an extension as that format.
const FORMATS: [&str; 20] = [
    "bz2", "csv", "dimacs", "fen", "gif", "gz", "html", "jpeg", "jpg", "json", "opb", "pdf", "png",
    "smt2", "svg", "wcnf", "xlsx", "xml", "xz", "zip",
];

/// The one of these formats that the extension of `path` names, or `None` if it names no format at all.
///
/// # Errors
/// If it names another format.
pub fn format_of_name<T: Copy>(path: &Path, formats: &[(&str, T)]) -> Result<Option<T>> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let other_name = OTHER_NAMES.iter().find(|(short, _)| *short == extension);
    let name = other_name.map_or(extension.as_str(), |(_, name)| name);
    match formats.iter().find(|(known, _)| *known == name) {
        Some(&(_, format)) => Ok(Some(format)),
        None if FORMATS.contains(&name) => Err(Error::refused(format!(
            "the name {} promises a format that this answer does not have; choose another extension, such as .txt",
            path.display()
        ))),
        None => Ok(None),
    }
}
