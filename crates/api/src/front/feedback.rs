//! The files of a class: the map beside each formula, and the report for each author.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::Write;
use std::path::{Component, Path, PathBuf};

use nq_sat_run::{Error, Result};

use super::{Files, inert};
use crate::audit::AuditReport;
use crate::draw::style::Style;

/// `FILE.map` beside `FILE.cnf`, if there is one.
pub fn map_beside(cnf: &Path) -> Option<PathBuf> {
    Some(cnf.with_extension("map")).filter(|map| cnf != "-" && map != cnf && map.is_file())
}

/// Writes the whole report of each row into a directory. None is kept until all are written.
#[derive(Debug)]
pub struct Feedback<'a> {
    files: &'a Files,
    paths: Vec<PathBuf>,
    written: Vec<(PathBuf, PathBuf)>,
}

impl<'a> Feedback<'a> {
    /// For rows of these names. The report on `ada.cnf` is `ada.txt`, and where two files have one name,
    /// that on `ada/queens.cnf` is `ada-queens.txt`.
    ///
    /// # Errors
    /// If the directory cannot be made.
    pub fn new(directory: &Path, names: &[String], files: &'a Files) -> Result<Self> {
        files.create_directory(directory)?;
        let mut uses = HashMap::<_, usize>::new();
        for name in names {
            *uses.entry(last_parts(name, 1).to_lowercase()).or_default() += 1;
        }
        let (mut paths, mut taken) = (Vec::new(), HashSet::new());
        for name in names {
            let is_shared = uses[&last_parts(name, 1).to_lowercase()] > 1;
            let wanted = last_parts(name, if is_shared { 2 } else { 1 });
            let (mut free, mut number) = (wanted.clone(), 1);
            while !taken.insert(free.to_lowercase()) {
                number += 1;
                free = format!("{wanted}-{number}");
            }
            paths.push(directory.join(free + ".txt"));
        }
        Ok(Self { files, paths, written: Vec::new() })
    }

    /// Writes the report of the row at this place, or the reason why it has none.
    ///
    /// # Errors
    /// If its file has other content, is an input, or cannot be written.
    pub fn add(
        &mut self,
        place: usize,
        graded: Result<&AuditReport, &str>,
        style: &Style,
    ) -> Result<()> {
        let (path, mut text) = (&self.paths[place], Vec::new());
        match graded {
            Ok(report) => {
                report.write_text(style, &mut text)?;
                for warning in report.warnings() {
                    writeln!(text, "warning: {}.", inert(warning))?;
                }
            }
            Err(error) => writeln!(text, "error: {}.", inert(error))?,
        }
        if path.exists() {
            if path.is_file() && fs::read(path).map_err(Error::of_file(path))? == text {
                return Ok(());
            }
            return Err(Error::refused(format!(
                "{} is there already, with other content; remove it, or choose another directory",
                path.display()
            )));
        }
        self.files.create(path)?.write_all(&text).map_err(Error::of_file(path))?;
        self.written.push((path.clone(), path.clone()));
        Ok(())
    }

    /// Puts the reports in their places.
    ///
    /// # Errors
    /// If one cannot be moved.
    pub fn keep(self) -> Result<()> {
        self.files.keep_all(&self.written, &[])
    }
}

/// So many of the last parts of a path, without its extension and joined by dashes.
fn last_parts(name: &str, count: usize) -> String {
    let path = Path::new(if name == "-" { "input" } else { name }).with_extension("");
    let parts = path.components().filter(|it| matches!(it, Component::Normal(_)));
    let parts: Vec<_> = parts.map(|it| it.as_os_str().to_string_lossy()).collect();
    parts[parts.len().saturating_sub(count)..].join("-")
}
