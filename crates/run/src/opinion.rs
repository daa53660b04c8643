//! A second opinion on an outside solver's "no". Its boards are verified, but nothing shows that it has
//! missed none, so our own engines get a moment to find one.

use std::time::Duration;

use nq_sat_board::Solution;

use crate::{Cause, Error, Monitor, Result, Settings, SolverCommand};

const TIME: Duration = Duration::from_secs(1);

/// The most queens that a message lists.
const MOST_NAMED: usize = 32;

/// What our own engines make of a claim that there is no board, or no other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Opinion {
    /// There is none.
    Agrees,
    /// This is one.
    Finds(Solution),
    /// The time was too short, or the puzzle too large.
    Undecided,
}

impl Opinion {
    /// `find` looks for a board that was missed, under settings that choose its engine and end it in time.
    pub(crate) fn of(
        settings: &Settings,
        find: impl FnOnce(&Settings) -> Result<Option<Solution>>,
    ) -> Result<Self> {
        let own = Settings {
            interruptible: true,
            stop: settings.stop.child(Some(TIME)),
            monitor: Monitor::default(),
            ..settings.automatic()
        };
        match find(&own) {
            Ok(Some(board)) => Ok(Self::Finds(board)),
            Ok(None) => Ok(Self::Agrees),
            Err(error @ (Error::FalseModel(_) | Error::Failed(Cause::Internal, _))) => Err(error),
            Err(_) => Ok(settings.stop.check().map(|()| Self::Undecided)?),
        }
    }

    /// A board that was missed is the solver's error. A claim that stays open is said to be its word.
    pub(crate) fn hold_against(
        self,
        solver: &SolverCommand,
        claim: &str,
        monitor: &Monitor,
    ) -> Result<()> {
        match self {
            Self::Agrees => {}
            Self::Undecided => monitor.warn(format!(
                "that {claim} is the word of solver `{solver}`; nq-sat's own engines could not decide it in a second"
            )),
            Self::Finds(board) => {
                return Err(solver.blame(format!("says that {claim}, but {}", counterexample(&board))));
            }
        }
        Ok(())
    }
}

/// The end of a sentence that refutes a claim by this board.
pub fn counterexample(board: &Solution) -> String {
    let queens = Vec::from_iter(board.queens().take(MOST_NAMED + 1).map(|on| format!("({on})")));
    if (1..=MOST_NAMED).contains(&queens.len()) {
        format!("this is a solution: {}", queens.join(" "))
    } else {
        "nq-sat has found a solution that it missed".into()
    }
}
