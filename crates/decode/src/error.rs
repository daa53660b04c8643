//! What can be wrong.

/// What is wrong with a solver's output.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct DecodeError {
    line: usize,
    cause: String,
}

impl DecodeError {
    /// What is wrong, without the line.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    pub(crate) fn new(line: usize, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into() }
    }
}
