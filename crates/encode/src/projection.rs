//! The comments that tell a model counter to count boards, and not the values of helpers too.

use std::io::{self, Write};

use crate::DimacsWriter;

/// Which lines list the square variables. No line suits every counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Projection {
    /// `c ind`, the only one that CryptoMiniSat knows before 5.11.11.
    Ind,
    /// `c p show`, of the model counting competition, and the only one that d4 and GPMC know.
    Show,
    /// Both, which CryptoMiniSat from 5.11.22 and Ganak refuse.
    Both,
    /// Neither.
    None,
}

impl Projection {
    /// Each choice with its name.
    pub const NAMED: &[(&str, Self)] =
        &[("ind", Self::Ind), ("show", Self::Show), ("both", Self::Both), ("none", Self::None)];

    pub(crate) fn write(
        self,
        squares: usize,
        out: &mut DimacsWriter<impl Write>,
    ) -> io::Result<()> {
        for (line, start) in [(Self::Ind, "c ind "), (Self::Show, "c p show ")] {
            if self == line || self == Self::Both {
                write!(out, "{start}")?;
                (1..=squares as u32).for_each(|variable| out.number(false, variable));
                writeln!(out, "0")?;
            }
        }
        Ok(())
    }
}
