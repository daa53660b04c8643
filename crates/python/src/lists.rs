//! Collections on their way in and out. Rust aborts when an allocation fails, so whatever grows
//! with a user's input asks first.

use nq_sat_api::front::ensure_memory;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::error::{Result, bad};
use crate::values::Int;

/// Python frees a list without looking for signals, and would take over a second for a longer one.
const MOST_ITEMS: u64 = 20_000_000;

/// After so many items other threads get a turn, and signals are looked for.
const TURN: usize = 1 << 14;

/// More than an item of a user's takes, with what is made of it.
const BYTES_PER_ITEM: usize = 128;

/// To be called for each of many items.
pub(crate) fn take_turns(py: Python, done: usize) -> PyResult<()> {
    if done % TURN == TURN - 1 {
        py.detach(|| ());
        py.check_signals()?;
    }
    Ok(())
}

pub(crate) fn push<T>(items: &mut Vec<T>, item: T, bytes_each: usize) -> Result<()> {
    if items.len() == items.capacity() {
        ensure_memory((2 * items.len() * bytes_each) as u64, "the list")?;
    }
    items.push(item);
    Ok(())
}

/// The items of an iterable, which may be endless.
pub(crate) fn gather<'py, T>(
    iterable: &Bound<'py, PyAny>,
    mut convert: impl FnMut(&Bound<'py, PyAny>) -> Result<T>,
) -> Result<Vec<T>> {
    let mut items = Vec::new();
    for item in iterable.try_iter()? {
        check_length(items.len() as u64 + 1, "items")?;
        take_turns(iterable.py(), items.len())?;
        push(&mut items, convert(&item?)?, BYTES_PER_ITEM.min(4 * size_of::<T>()))?;
    }
    Ok(items)
}

pub(crate) fn literals(iterable: &Bound<PyAny>) -> Result<Vec<i64>> {
    gather(iterable, |literal| match literal.extract::<Int>() {
        Ok(number) => Ok(number.clamped()),
        Err(_) => Err(bad(format!("{} is not a literal, which is an int", shown(literal)?))),
    })
}

/// The start of a value, for an error.
pub(crate) fn shown(value: &Bound<PyAny>) -> Result<String> {
    Ok(format!("{:.40}", value.repr()?.to_string_lossy()))
}

pub(crate) fn check_length(length: u64, noun: &str) -> Result<()> {
    match length {
        ..=MOST_ITEMS => Ok(()),
        _ => Err(bad(format!("{length} {noun} are past the limit of {MOST_ITEMS} for a list"))),
    }
}

/// A list of so many items, which take so many bytes in all.
pub(crate) fn list<'py, T: IntoPyObject<'py>>(
    py: Python<'py>,
    (length, bytes): (usize, usize),
    items: impl Iterator<Item = Result<T>>,
) -> Result<Bound<'py, PyList>> {
    check_length(length as u64, "items")?;
    ensure_memory(bytes as u64, "the list")?;
    let (list, _paused) =
        (PyList::empty(py), (length > TURN).then(|| Paused::new(py)).transpose()?);
    for (done, item) in items.enumerate() {
        take_turns(py, done)?;
        list.append(item?)?;
    }
    Ok(list)
}

/// Hides a new list of ints, or of such lists, from the collector of cycles, as Python does a tuple of
/// ints. Each visit to a formula takes longer than making it. A user who ties one into a cycle only leaks it.
#[allow(unsafe_code, reason = "PyO3 has no safe form of this call")]
pub(crate) fn untracked(list: Bound<PyList>) -> Bound<PyList> {
    // SAFETY: the thread is attached and the list is alive. Both this call and the freeing of a list
    // look first whether it is tracked.
    unsafe { pyo3::ffi::PyObject_GC_UnTrack(list.as_ptr().cast()) };
    list
}

/// Holds off the collector of cycles, which would walk a growing list again and again, and hears no
/// signal meanwhile.
struct Paused<'py>(Option<Bound<'py, PyModule>>);

impl<'py> Paused<'py> {
    fn new(py: Python<'py>) -> PyResult<Self> {
        let collector = py.import("gc")?;
        let was_on = collector.call_method0("isenabled")?.is_truthy()?;
        collector.call_method0("disable")?;
        Ok(Self(was_on.then_some(collector)))
    }
}

impl Drop for Paused<'_> {
    fn drop(&mut self) {
        self.0.iter().for_each(|collector| drop(collector.call_method0("enable")));
    }
}
