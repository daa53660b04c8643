//! The lines of a plot, and how they are told apart without colour too.

use std::collections::HashMap;

use plotters::style::RGBColor;

use crate::race::run::Entrant;
use crate::race::sample::Sample;
use crate::race::twins::Distinct;

const LONGEST_LABEL: usize = 48;

/// Okabe and Ito's colours, which stay apart for colour-blind readers, and three of Paul Tol's.
const COLOURS: [RGBColor; 10] = [
    RGBColor(0, 0, 0),
    RGBColor(230, 159, 0),
    RGBColor(0, 114, 178),
    RGBColor(0, 158, 115),
    RGBColor(213, 94, 0),
    RGBColor(86, 180, 233),
    RGBColor(204, 121, 167),
    RGBColor(153, 153, 51),
    RGBColor(51, 34, 136),
    RGBColor(136, 34, 85),
];

/// The lengths of a dash and of a gap, where a gap of 0 is a solid line.
const DASHES: [(i32, i32); 7] = [(1, 0), (9, 5), (2, 4), (16, 4), (5, 9), (5, 3), (12, 10)];

/// The corners of each marker but the first, which is a circle.
const MARKERS: [&[(i32, i32)]; 5] = [
    &[],
    &[(-4, -4), (4, -4), (4, 4), (-4, 4)],
    &[(0, -6), (5, 4), (-5, 4)],
    &[(0, -6), (5, 0), (0, 6), (-5, 0)],
    &[(0, 6), (5, -4), (-5, -4)],
];

#[derive(Clone, Copy)]
pub(super) struct Look {
    pub(super) colour: RGBColor,
    pub(super) dash: (i32, i32),
    pub(super) marker: &'static [(i32, i32)],
    pub(super) is_filled: bool,
}

impl Look {
    /// Of a point that is on no line.
    pub(super) fn of_point(kind: usize) -> Self {
        Self {
            colour: COLOURS[[2, 4, 0][kind]],
            dash: DASHES[0],
            marker: MARKERS[kind],
            is_filled: kind == 0,
        }
    }
}

pub(super) struct Series {
    pub(super) label: String,
    pub(super) look: Look,
    /// A place along the x axis, and seconds, which are infinite where there is no verdict.
    pub(super) points: Vec<(f64, f64)>,
}

/// One for each entrant, the best first. An entrant's look follows from its place in the race. Where there
/// are too many for a colour each, colour and marker tell the encoding, and the dashes the solver.
pub(super) fn all(
    Distinct { runs, twins }: &Distinct,
    describe: impl Fn(&Sample) -> (Vec<(f64, f64)>, String),
) -> Vec<Series> {
    let entrants: Vec<_> = Sample::of_each(runs).iter().map(Sample::entrant).collect();
    let kind_of = |it: &Entrant| {
        let is_own = entrants.len() <= COLOURS.len() || it.encoding().is_empty();
        if is_own { it.label() } else { it.encoding() }
    };
    let kinds = places(entrants.iter().map(|it| kind_of(it)));
    let with_encodings = entrants.iter().filter(|it| !it.encoding().is_empty());
    let solvers = places(with_encodings.map(|it| it.family()));
    let series = |sample: Sample| {
        let own = sample.entrant();
        let (kind, dash) = (kinds[&kind_of(own)], solvers.get(&own.family()).copied().unwrap_or(0));
        let look = Look {
            colour: COLOURS[kind % COLOURS.len()],
            dash: DASHES[(dash + kind / COLOURS.len()) % DASHES.len()],
            marker: MARKERS[kind % MARKERS.len()],
            is_filled: (kind / MARKERS.len()).is_multiple_of(2),
        };
        let (points, remark) = describe(&sample);
        let alike =
            twins.get(&own.label()).map(|it| format!("; same formula as {} more", it.len()));
        Series {
            label: shortened(own.label()) + &remark + &alike.unwrap_or_default(),
            look,
            points,
        }
    };
    Sample::ranked(runs).into_iter().map(series).collect()
}

/// Numbers the names in the order in which they first come.
fn places(names: impl Iterator<Item = String>) -> HashMap<String, usize> {
    let mut places = HashMap::new();
    for name in names {
        let next = places.len();
        places.entry(name).or_insert(next);
    }
    places
}

/// Commands of one solver differ in their last flags.
pub(super) fn shortened(label: String) -> String {
    let letters: Vec<_> = label.chars().collect();
    let half = LONGEST_LABEL / 2;
    if letters.len() > LONGEST_LABEL {
        letters[..half].iter().chain(&['…']).chain(&letters[letters.len() + 1 - half..]).collect()
    } else {
        label
    }
}
