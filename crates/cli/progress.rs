//! The progress bar. There is one terminal, so there is one bar.
//!
//! It is not indicatif's, which pads its line to the margin: the `^C` that a terminal echoes then
//! wraps, and a stale bar stays on the screen.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use nq_sat_api::count::Pieces;
use nq_sat_api::settings::Monitor;

const APPEARS_AFTER: Duration = Duration::from_secs(1);
const WIDTH: usize = 24;
const CLEAR_LINE: &str = "\r\x1b[K";

struct State {
    shown: String,
    ended: bool,
}

static STATE: Mutex<State> = Mutex::new(State { shown: String::new(), ended: false });

impl State {
    fn show(&mut self, line: String) {
        if line != self.shown {
            let _ = io::stderr().write_all(format!("{CLEAR_LINE}{line}").as_bytes());
            self.shown = line;
        }
    }
}

fn cleared() -> MutexGuard<'static, State> {
    let mut state = STATE.lock().unwrap_or_else(PoisonError::into_inner);
    state.show(String::new());
    state
}

pub(crate) fn update(monitor: &Monitor, elapsed: Duration) {
    let can_redraw =
        || io::stderr().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
    // Without statistics no engine has started: the user may still be typing the puzzle.
    if elapsed < APPEARS_AFTER || !can_redraw() || monitor.stats().is_empty() {
        return;
    }
    if let Ok(mut state) = STATE.try_lock()
        && !state.ended
    {
        state.show(line(monitor.progress(), elapsed.as_secs_f64()));
    }
}

fn line(progress: Option<f64>, seconds: f64) -> String {
    let Some(done) = progress.filter(|&done| done > 0.0) else {
        return format!("[{:^WIDTH$}] {}", "working", roughly(seconds));
    };
    let bar = "=".repeat((done * WIDTH as f64) as usize);
    let left = roughly(seconds * (1.0 - done) / done);
    let percent = (100.0 * done).floor();
    format!("[{bar:WIDTH$}] {percent:.0}% in {}, about {left} left", roughly(seconds))
}

/// Fewer say little about the time of the others.
const FEWEST_PIECES: f64 = 20.0;

/// How far a count had got when it was stopped after so many seconds.
pub(crate) fn so_far(progress: Option<f64>, pieces: Option<Pieces>, seconds: f64) -> String {
    let before = pieces.map_or(0.0, |pieces| pieces.resumed as f64 / pieces.own.max(1) as f64);
    let percent = |fraction: f64| match 100.0 * fraction {
        tiny if tiny < 0.001 => "less than 0.001%".into(),
        small if small < 1.0 => format!("{small:.3}%"),
        percent => format!("{:.0}%", percent.floor()),
    };
    match (progress.filter(|&done| done > 0.0), pieces) {
        // The first pieces to finish are the smallest.
        (Some(done), Some(Pieces { own, resumed, .. }))
            if done < 0.01 && done * ((own - resumed) as f64) < FEWEST_PIECES =>
        {
            let done = percent(before + (1.0 - before) * done);
            format!(
                "{done} of the work is done, too little in this run to tell how long the rest would take"
            )
        }
        (Some(done), _) => format!(
            "{} of the work is done, and the rest would take about {}",
            percent(before + (1.0 - before) * done),
            roughly((seconds * (1.0 - done) / done).max(1.0))
        ),
        (None, Some(Pieces { own, resumed, threads, .. })) => format!(
            "{resumed} of {own} pieces are done, none in this run, so the rest would take more than {}",
            roughly(seconds * (own - resumed) as f64 / threads as f64)
        ),
        (None, None) => {
            "too little of the work is done to tell how long the rest would take".into()
        }
    }
}

fn roughly(seconds: f64) -> String {
    let units = [(31_557_600.0, "years"), (86_400.0, "days"), (3_600.0, "h"), (60.0, "min")];
    let (length, unit) =
        units.into_iter().find(|(length, _)| seconds >= 2.0 * length).unwrap_or((1.0, "s"));
    match seconds / length {
        huge if huge >= 1e7 => format!("{huge:.0e} {unit}"),
        amount => format!("{amount:.0} {unit}"),
    }
}

/// Keeps the bar out of the way of a message.
pub(crate) fn suspend(write: impl FnOnce()) {
    let _held = cleared();
    write();
}

/// Removes the bar for good.
pub(crate) fn end() {
    cleared().ended = true;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_follows_from_the_fraction_done() {
        assert_eq!(
            line(Some(0.25), 100.0),
            "[======                  ] 25% in 100 s, about 5 min left"
        );
        assert_eq!(line(None, 7_200.0), "[        working         ] 2 h");
        assert_eq!(
            so_far(Some(0.2), None, 60.0),
            "20% of the work is done, and the rest would take about 4 min"
        );
    }
}
