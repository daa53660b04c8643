//! What counts the pieces of a count.

use std::str::FromStr;

/// What counts the pieces of a count, written `cpu`, `gpu` or `gpu:K`. Their subtotals do not depend on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
