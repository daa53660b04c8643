//! Which colourings of a piece need counting: those that may lead their orbit, and may have a solution.

use super::colour::{Board, STORED_COLS, STREAMED_COLS};
use super::colouring::{Part, Parts};
use super::lines::Lines;
use super::orbits::Ties;
use super::spread::Spread;

/// For each choice of a part, its ties, or `None` if it is ruled out.
type Verdicts = Vec<Option<Ties>>;

/// One choice of the black rows, with the columns that can go with it.
pub(super) struct RowChoice {
    /// Only the parts for rows mean anything.
    pub(super) rows: Parts<Lines>,
    pub(super) ties: Ties,
    /// The rows of its tables.
    pub(super) streamed_cols: Vec<(Lines, Ties)>,
    /// The columns of its tables. All choices share them, so some may be ruled out for this one.
    pub(super) stored_cols: Vec<(Lines, Option<Ties>)>,
}

pub(super) struct Plan {
    pub(super) row_choices: Vec<RowChoice>,
    /// For each part, the sets that some choice needs.
    pub(super) needed: Parts<Vec<Lines>>,
}

impl Plan {
    /// `choices` has the sets of each part that the piece has. `None` if all are ruled out.
    pub(super) fn new(board: &Board, choices: &Parts<Vec<Lines>>) -> Option<Self> {
        let judged = judge(board, choices);
        let is_needed = |part: Part, place: usize| {
            judged.iter().any(|(_, verdicts)| verdicts[part][place].is_some())
        };
        let needed = Parts::new(|part| {
            Vec::from_iter((0..choices[part].len()).filter(|&place| is_needed(part, place)))
        });
        let row_choice = |(rows, verdicts): &(Parts<Lines>, Parts<Verdicts>)| {
            let of = |part: Part| {
                needed[part].iter().map(move |&place| (choices[part][place], verdicts[part][place]))
            };
            let ties = of(Part::OddRows).find_map(|(_, ties)| ties)?;
            let streamed = of(STREAMED_COLS).filter_map(|(cols, ties)| Some((cols, ties?)));
            let (streamed_cols, stored_cols) = (streamed.collect(), of(STORED_COLS).collect());
            Some(RowChoice { rows: *rows, ties, streamed_cols, stored_cols })
        };
        let row_choices: Vec<_> = judged.iter().filter_map(row_choice).collect();
        let needed =
            Parts::new(|part| needed[part].iter().map(|&place| choices[part][place]).collect());
        (!row_choices.is_empty()).then_some(Self { row_choices, needed })
    }
}

/// Each choice of rows that has something left of every part, and the verdicts on what can go with it.
fn judge(board: &Board, choices: &Parts<Vec<Lines>>) -> Vec<(Parts<Lines>, Parts<Verdicts>)> {
    let spreads = [&board.black, &board.white].map(|colour| Spread::new(colour, board.n, choices));
    let mut judged = Vec::new();
    for &even_rows in &choices[Part::EvenRows] {
        let leading = Parts::new(|part| board.orbits.ties(even_rows, part, &choices[part]));
        for (&odd_rows, ties) in choices[Part::OddRows].iter().zip(&leading[Part::OddRows]) {
            if ties.is_none() {
                continue;
            }
            let rows =
                Parts::default().with(Part::EvenRows, even_rows).with(Part::OddRows, odd_rows);
            let needs = spreads.each_ref().map(|spread| (spread, spread.needed(rows)));
            let fits = |part: Part, place: usize| match part {
                Part::EvenRows | Part::OddRows => choices[part][place] == rows[part],
                _ => needs.iter().all(|(spread, needed)| spread.reaches(*needed, part, place)),
            };
            let verdicts: Parts<Verdicts> = Parts::new(|part| {
                let ties = &leading[part];
                let is_left = |place: usize| ties[place].is_some() && fits(part, place);
                (0..ties.len()).map(|at| if is_left(at) { ties[at] } else { None }).collect()
            });
            if Part::ALL.iter().all(|&part| verdicts[part].iter().any(Option::is_some)) {
                judged.push((rows, verdicts));
            }
        }
    }
    judged
}
