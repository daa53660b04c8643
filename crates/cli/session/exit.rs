//! The exit codes.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Exit {
    Yes = 0,
    No = 1,
    Error = 2,
    Unknown = 3,
}

/// Yes, no, or not decided.
impl From<Option<bool>> for Exit {
    fn from(verdict: Option<bool>) -> Self {
        verdict.map_or(Self::Unknown, |yes| if yes { Self::Yes } else { Self::No })
    }
}
