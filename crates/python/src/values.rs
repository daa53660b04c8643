//! Numbers and names, as arguments.

use std::num::NonZeroU64;

use nq_sat_api::board::Shape;
use nq_sat_api::encode::{Amo, Card};
use nq_sat_api::front::{amos, cards, engines, named};
use nq_sat_api::read::Base;
use nq_sat_api::settings::Engine;
use nq_sat_api::{Puzzle, Rules};
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use crate::error::{Result, bad};

/// Any integer. One that is out of range is a `ValueError` like any other bad value, and no
/// `OverflowError`.
#[derive(Clone, Copy)]
pub(crate) struct Int(pub(crate) i128);

impl FromPyObject<'_, '_> for Int {
    type Error = PyErr;

    fn extract(value: Borrowed<PyAny>) -> PyResult<Self> {
        if let Ok(small) = value.extract::<i64>() {
            return Ok(Self(small.into()));
        }
        match value.extract::<i128>() {
            Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => {
                Ok(Self(if value.lt(0)? { i128::MIN } else { i128::MAX }))
            }
            other => other.map(Self),
        }
    }
}

impl Int {
    pub(crate) fn whole(self, name: &str) -> Result<u64> {
        u64::try_from(self.0).or(Err(bad(format!("{name} must be from 0 to 2**64 - 1"))))
    }

    pub(crate) fn positive(self, name: &str) -> Result<NonZeroU64> {
        let number = u64::try_from(self.0).ok().and_then(NonZeroU64::new);
        number.ok_or_else(|| bad(format!("{name} must be from 1 to 2**64 - 1")))
    }

    /// A number of pieces. One that is too large for any board is no error.
    pub(crate) fn pieces(self, name: &str) -> Result<u32> {
        u32::try_from(self.0.min(u32::MAX.into()))
            .or(Err(bad(format!("{name} cannot be negative"))))
    }

    pub(crate) fn side(self) -> Result<u32> {
        Ok(Puzzle::empty(self.0.try_into().unwrap_or(0))?.shape().height)
    }

    /// What is past the type is past any limit too.
    pub(crate) fn clamped(self) -> i64 {
        self.0.clamp(i64::MIN.into(), i64::MAX.into()) as i64
    }
}

/// Converts a keyword, if it was given.
pub(crate) fn given<A, B>(
    value: Option<A>,
    convert: impl FnOnce(A) -> Result<B>,
) -> Result<Option<B>> {
    value.map(convert).transpose()
}

/// `8` or `(6, 8)`.
pub(crate) fn shape(size: &Bound<PyAny>) -> Result<Shape> {
    if size.is_instance_of::<PyTuple>() || size.is_instance_of::<PyList>() {
        let [height, width] = size.extract::<[Int; 2]>()?;
        return Ok(Shape { height: height.side()?, width: width.side()? });
    }
    let wrong = format!("a size is an int or (height, width), not {}", size.get_type().name()?);
    Ok(size.extract::<Int>().or(Err(PyTypeError::new_err(wrong)))?.side()?.into())
}

/// The entry of this name in one of the library's tables.
pub(crate) fn one_of<T>(
    keyword: &str,
    name: &str,
    entries: impl IntoIterator<Item = (&'static str, T)>,
) -> Result<T> {
    let mut names = Vec::new();
    for (known, entry) in entries {
        if known == name {
            return Ok(entry);
        }
        names.push(known);
    }
    let name = nq_sat_api::front::inert(name);
    Err(bad(format!("{keyword} cannot be '{name:.40}'; it is one of {}", names.join(", "))))
}

pub(crate) fn rules(name: &str) -> Result<Rules> {
    one_of("rules", name, named(Rules::ALL, Rules::name))
}

/// `None` is `auto`.
pub(crate) fn engine(name: &str) -> Result<Option<Engine>> {
    one_of("engine", name, engines())
}

/// `None` is `auto`.
pub(crate) fn amo(name: &str) -> Result<Option<Amo>> {
    one_of("amo", name, amos())
}

pub(crate) fn card(name: &str) -> Result<Card> {
    one_of("card", name, cards())
}

pub(crate) fn base(base: Int) -> Result<Base> {
    match base.0 {
        0 => Ok(Base::Zero),
        1 => Ok(Base::One),
        _ => Err(bad("base must be 0 or 1")),
    }
}
