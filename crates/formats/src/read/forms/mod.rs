//! The table of input forms.

use super::Form;

mod asp;
mod csplib;
mod fen;
mod grid;
mod json;
mod list;
mod minizinc;
mod squares;
mod values;

pub(super) use json::detect as is_json;

impl Form {
    /// Every form, in the order in which they are tried: the most distinctive first.
    pub const ALL: &[Self] = &[
        json::FORM,
        csplib::FORM,
        asp::FORM,
        fen::FORM,
        minizinc::FORM,
        values::FORM,
        grid::FORM,
        squares::FORM,
        list::FORM,
    ];

    /// The form of this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|form| form.name == name)
    }
}
