//! A file of several puzzles, each of which is answered in turn.

use std::io::Write;

use anyhow::Result;

use crate::args::Loaded;
use crate::session::{Exit, Session, stop_in};
use crate::{advice, message};

/// A puzzle without an answer gets the line that `instead` makes of the word `error` or `unknown` and
/// the cause, so that the lines stay in step. The exit is the first of 2, 1 and 3 that any has earned.
pub(crate) fn answer_each(
    puzzles: &[Loaded],
    session: &Session,
    answer: impl Fn(&Loaded) -> Result<Exit>,
    instead: impl Fn(&str, &str) -> String,
) -> Result<Exit> {
    let (mut out, mut exits) = (session.answer(), Vec::new());
    session.work().will_write_after_a_stop();
    for puzzle in puzzles {
        let name = &puzzle.name;
        match answer(puzzle) {
            Ok(exit) => exits.push(exit),
            Err(_) if let Err(why) = session.work().stop.check() => {
                message::note(format_args!("{name} and the puzzles after it are not answered"));
                if !exits.contains(&Exit::Error) && !exits.contains(&Exit::No) {
                    return Err(why.into());
                }
                message::note(why);
                out.is_unfinished();
                break;
            }
            Err(_) if out.exit_if_cut().is_some() => break,
            Err(error) => {
                let is_stop = stop_in(&error).is_some();
                let cause = advice::advised(&error);
                message::error(format_args!("{name}: {cause}"));
                exits.push(if is_stop { Exit::Unknown } else { Exit::Error });
                let _ =
                    writeln!(out, "{}", instead(if is_stop { "unknown" } else { "error" }, &cause));
            }
        }
        // The session tells of a failed write, and a closed pipe must not lose the exits so far.
        if out.flush().is_err() {
            break;
        }
        out.has_finished("answers");
    }
    exits.extend(out.exit_if_cut());
    if exits.contains(&Exit::Yes) || exits.contains(&Exit::No) {
        out.keep_whatever_the_exit();
    }
    let worst =
        [Exit::Error, Exit::No, Exit::Unknown].into_iter().find(|exit| exits.contains(exit));
    Ok(worst.unwrap_or(Exit::Yes))
}
