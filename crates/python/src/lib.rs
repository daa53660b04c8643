//! The Python module: arguments in, objects out, and no decisions of its own. One file a job.
//!
//! The doc comments of what Python sees are its docstrings. `package/nq_sat/_native.pyi` has the types.

#![allow(clippy::too_many_arguments, reason = "each is a keyword in Python")]

use pyo3::prelude::*;

mod audit;
mod board;
mod check;
mod compare;
mod count;
mod decode;
mod draw;
mod encoder;
mod error;
mod explain;
mod findings;
mod formula;
mod generate;
mod grades;
mod hint;
mod lists;
mod map;
mod method;
mod own;
mod per_square;
mod puzzle;
mod read;
mod solutions;
mod solve;
mod source;
mod squares;
mod text;
mod trace;
mod values;
mod work;

#[pymodule]
mod _native {
    use nq_sat_api::Rules;
    use nq_sat_api::encode::Amo;
    use nq_sat_api::settings::Engine;
    use pyo3::prelude::*;
    use pyo3::types::PyTuple;

    #[pymodule_export]
    use crate::{
        audit::audit,
        board::Board,
        check::Check,
        compare::{Race, compare},
        count::{count_sizes, merge},
        decode::decode,
        draw::draw,
        error::Stopped,
        explain::Explanation,
        findings::Audit,
        formula::Formula,
        generate::generate,
        grades::Grades,
        hint::{Hint, Step},
        per_square::PerSquare,
        puzzle::Puzzle,
        read::{parse, read},
        solutions::Solutions,
        trace::Trace,
    };

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        let names = |names: Vec<&str>| PyTuple::new(module.py(), names);
        module.add("ENCODINGS", names(Amo::ALL.iter().map(|it| it.name()).collect())?)?;
        module.add("ENGINES", names(Engine::ALL.iter().map(|it| it.name()).collect())?)?;
        module.add("RULES", names(Rules::ALL.iter().map(|it| it.name()).collect())?)?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
