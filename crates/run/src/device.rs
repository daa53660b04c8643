//! What counts the pieces of a count, and why a GPU may not.

use std::str::FromStr;

/// What counts the pieces of a count, written `cpu`, `gpu` or `gpu:K`. Their shares do not depend on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Device {
    /// The threads of the settings.
    #[default]
    Cpu,
    /// The card of this number, from 0, while one thread counts a sample again. Without a number it is the
    /// first card that is no software. It needs the feature `gpu`.
    Gpu(Option<u32>),
}

/// A text is not the name of a [`Device`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a device is cpu, gpu, or gpu:K for card K, counted from 0")]
#[non_exhaustive]
pub struct UnknownDevice;

impl FromStr for Device {
    type Err = UnknownDevice;

    fn from_str(text: &str) -> Result<Self, UnknownDevice> {
        match (text, text.strip_prefix("gpu:")) {
            ("cpu", _) => Ok(Self::Cpu),
            ("gpu", _) => Ok(Self::Gpu(None)),
            (_, Some(number)) => number.parse().map(Some).map(Self::Gpu).or(Err(UnknownDevice)),
            _ => Err(UnknownDevice),
        }
    }
}

/// Why a count on a GPU has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GpuError {
    /// The feature `gpu` is off.
    #[error("this nq-sat was built without GPU support")]
    NotBuilt,
    /// No driver offers the card.
    #[error("{0}")]
    NoCard(String),
    /// The only card is a program on the CPU, and was not named by its number.
    #[error("the only GPU is {0}, which is software, and far slower than counting on the CPU")]
    Software(String),
    /// The kernel cannot take the puzzle, or the way in which its count is cut.
    #[error("{0}")]
    Refused(String),
    /// An overflow, work that was cut short, or a lost device. That piece is not recorded.
    #[error("{0}, so no answer is given")]
    Failed(String),
    /// The CPU found another share for a piece, or the GPU's is impossible. All that this run had
    /// recorded is taken back.
    #[error(
        "{0}, so nothing of this run is kept, and what this GPU counted earlier is in doubt too"
    )]
    Miscount(String),
}
