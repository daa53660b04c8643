//! Several files, with a row for each.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use nq_sat_api::Error;
use nq_sat_api::front::{ClassFormat, ClassReport};
use nq_sat_api::settings::Stop;

use crate::session::{Exit, Session};
use crate::{advice, message};

pub(crate) const FORMATS: [(&str, ClassFormat); 3] =
    [("text", ClassFormat::Text), ("json", ClassFormat::Json), ("csv", ClassFormat::Csv)];

pub(crate) fn format(asked: Option<ClassFormat>, session: &Session) -> Result<ClassFormat> {
    Ok(session.answer().format(asked, &FORMATS)?.unwrap_or(ClassFormat::Text))
}

/// Keeps `-o` off all the inputs, before any is read.
pub(crate) fn protect<'a>(
    inputs: impl Iterator<Item = &'a PathBuf> + Clone,
    session: &Session,
) -> Result<()> {
    let piped = inputs.clone().filter(|path| *path == "-").count();
    ensure!(piped < 2, "only one file can be standard input");
    for path in inputs {
        session.add_input(path)?;
    }
    Ok(())
}

pub(crate) fn names(paths: &[PathBuf]) -> Vec<String> {
    paths.iter().map(|path| path.to_string_lossy().into()).collect()
}

/// A file that cannot be graded gets an error in its row, and the others go on. Without a size the rows
/// wait for the last file, which may show that the files are no class.
pub(crate) fn grade<R>(
    names: &[String],
    format: ClassFormat,
    has_size: bool,
    stop: &Stop,
    session: &Session,
    graded: impl Fn(usize) -> Result<R>,
    mut add: impl FnMut(&mut ClassReport, usize, Result<&R, &str>, &mut dyn Write) -> Result<(), Error>,
) -> Result<Exit> {
    let mut class = ClassReport::new(format, names.iter().map(AsRef::as_ref));
    let mut out = session.answer();
    if !has_size {
        out.hold();
    }
    let (mut graded_any, mut failure) = (false, None);
    for (place, name) in names.iter().enumerate() {
        let report = graded(place).map_err(|error| advice::advised(&error));
        // A stop ends the table, so that no row says "unknown" of a file that had no time.
        if let Err(why) = stop.check() {
            message::note(format_args!("{name} and all after it are not graded"));
            return Err(why.into());
        }
        graded_any |= report.is_ok();
        failure = failure.or(report.as_ref().err().cloned());
        let added = add(&mut class, place, report.as_ref().map_err(String::as_str), &mut out);
        added.inspect_err(|_| out.take_back())?;
        out.flush()?;
        if graded_any {
            out.has_finished("rows");
        }
    }
    // A mistyped name must not cost the old table.
    match failure {
        Some(first) if !graded_any => {
            message::error(format_args!("nothing could be graded; {first}"))
        }
        _ => out.keep_whatever_the_exit(),
    }
    Ok(if class.has_error() { Exit::Error } else { class.are_right().into() })
}
