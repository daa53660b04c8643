//! The audits of a class, or of an encoder at several sizes.

use std::path::{Path, PathBuf};

use nq_sat_api::audit::AuditReport;
use nq_sat_api::front::{ClassFormat, ClassReport, Feedback, Files, counted, map_beside};
use nq_sat_api::own::Encoder;
use nq_sat_api::settings::Stop;
use nq_sat_api::{self as api, AuditOptions, Settings, Style};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::error::{Raise, Result};
use crate::findings::Audit;
use crate::source::Source;
use crate::text;

/// What audit found of several files, or of an encoder at each size. It is true only if all are right.
///
/// Printing it gives the table. Iterating gives each Audit, or None for a row that has an error.
#[pyclass(frozen, module = "nq_sat")]
pub(crate) struct Grades {
    rows: Vec<Row>,
    right: Option<bool>,
}

struct Row {
    name: String,
    size: Option<u32>,
    graded: std::result::Result<AuditReport, String>,
}

/// Whose work is graded.
pub(crate) enum Work {
    Files(Vec<PathBuf>),
    Encoder(Encoder, Vec<u32>),
}

impl Grades {
    pub(crate) fn of(
        work: &Work,
        options: &AuditOptions,
        into: Option<&Path>,
        settings: &Settings,
    ) -> Result<Self> {
        let mut rows = Vec::new();
        let mut add = |name, size, graded: Result<AuditReport>| -> Result<()> {
            settings.stop.check()?;
            rows.push(Row { name, size, graded: graded.map_err(message) });
            Ok(())
        };
        match work {
            Work::Files(paths) => {
                for path in paths {
                    add(path.to_string_lossy().into(), None, of_file(path, options, settings))?;
                }
            }
            Work::Encoder(encoder, sizes) => {
                for &n in sizes {
                    add(
                        ClassReport::name_of_size(n),
                        Some(n),
                        encoder.audit(n, options, settings).map_err(Raise::from),
                    )?;
                }
            }
        }
        let mut grades = Self { rows, right: None };
        let class = grades.write(ClassFormat::Text, &mut std::io::sink())?;
        grades.right = class.are_right().filter(|&right| !right || !class.has_error());
        if let Some(directory) = into {
            let (files, names) =
                (Files::default(), Vec::from_iter(grades.rows.iter().map(|row| row.name.clone())));
            let mut feedback = Feedback::new(directory, &names, &files)?;
            for (place, row) in grades.rows.iter().enumerate() {
                feedback.add(
                    place,
                    row.graded.as_ref().map_err(String::as_str),
                    &Style::default(),
                )?;
            }
            feedback.keep()?;
        }
        Ok(grades)
    }

    fn write(&self, format: ClassFormat, out: &mut dyn std::io::Write) -> Result<ClassReport> {
        let mut class = ClassReport::new(format, self.rows.iter().map(|row| row.name.as_str()));
        for Row { name, size, graded } in &self.rows {
            let (graded, style) = (graded.as_ref().map_err(String::as_str), Style::default());
            match *size {
                Some(n) => class.add_size(n, graded, &style, out)?,
                None => class.add(name, graded, &style, out)?,
            }
        }
        Ok(class)
    }

    fn written(&self, format: ClassFormat) -> Result<String> {
        text::text(&Stop::default(), |out| self.write(format, out).map(drop))
    }
}

pub(crate) fn of_file(
    path: &Path,
    options: &AuditOptions,
    settings: &Settings,
) -> Result<AuditReport> {
    let cnf = Source::Path(path.into()).load_formula()?;
    Ok(match map_beside(path) {
        Some(map) => {
            api::audit(cnf, &options.clone().with_map(&Source::Path(map).load()?)?, settings)?
        }
        None => api::audit(cnf, options, settings)?,
    })
}

fn message(error: Raise) -> String {
    Python::attach(|py| PyErr::from(error).value(py).to_string())
}

#[pymethods]
impl Grades {
    /// False if any is wrong, True if all are right, and else None.
    #[getter]
    fn right(&self) -> Option<bool> {
        self.right
    }

    /// A dict for each row, with the keys of the JSON, as a DataFrame takes them.
    #[getter]
    fn rows<'py>(&self, py: Python<'py>) -> Result<Vec<Bound<'py, PyAny>>> {
        let loads = py.import("json")?.getattr("loads")?;
        self.to_json()?.lines().map(|line| Ok(loads.call1((line,))?)).collect()
    }

    /// A line of JSON for each row.
    fn to_json(&self) -> Result<String> {
        self.written(ClassFormat::Json)
    }

    /// The table for a spreadsheet.
    fn to_csv(&self) -> Result<String> {
        self.written(ClassFormat::Csv)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        let audits = self.rows.iter().map(|row| row.graded.clone().ok().map(Audit));
        Ok(PyList::new(py, audits)?.try_iter()?.into_any())
    }

    fn __len__(&self) -> usize {
        self.rows.len()
    }

    fn __bool__(&self) -> bool {
        self.right == Some(true)
    }

    fn __str__(&self) -> Result<String> {
        self.written(ClassFormat::Text).map(text::trimmed)
    }

    fn __repr__(&self) -> String {
        let right = self
            .rows
            .iter()
            .filter(|row| row.graded.as_ref().is_ok_and(|it| it.is_right() == Some(true)));
        format!("<Grades of {}: {} right>", counted(self.rows.len(), "formula"), right.count())
    }
}
