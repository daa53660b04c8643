//! How many solutions have a queen on each square.

use nq_sat_api::count::{PerSquareFormat, PerSquareReport};
use nq_sat_api::settings::Stop;
use pyo3::prelude::*;

use crate::error::Result;
use crate::text;
use crate::values::one_of;

/// What count(per_square=True) found. Printing it gives the table, and a notebook shows a heat map.
#[pyclass(frozen, module = "nq_sat")]
pub(crate) struct PerSquare(pub(crate) PerSquareReport);

#[pymethods]
impl PerSquare {
    /// How many solutions there are.
    #[getter]
    fn count(&self) -> u128 {
        self.0.counts().count
    }

    /// How many of them have a queen on each square, row by row from the top.
    #[getter]
    fn squares(&self) -> Vec<Vec<u128>> {
        self.0.counts().squares.clone()
    }

    /// The text of a format: "matrix", "json" or "svg".
    #[pyo3(signature = (format="matrix"))]
    fn draw(&self, format: &str) -> Result<String> {
        let format = one_of("format", format, PerSquareFormat::NAMED.iter().copied())?;
        text::text(&Stop::default(), |out| Ok(self.0.write(format, out)?))
    }

    fn __str__(&self) -> Result<String> {
        text::printed(|out| self.0.write(PerSquareFormat::Matrix, out))
    }

    fn __repr__(&self) -> String {
        format!("<PerSquare of {}>", nq_sat_api::front::counted(self.count(), "solution"))
    }

    /// The heat map, for a notebook.
    fn _repr_svg_(&self) -> Result<String> {
        self.draw("svg")
    }
}
