//! The classic rules as clauses.

use std::io;

use nq_sat_board::Direction;
use nq_sat_board::Label;

use crate::sink::at_least_one;
use crate::{Amo, ClauseSink, Lit, Numbering, Quota, Remark, Subject};

pub(crate) const ROWS_AND_COLUMNS: [Direction; 2] = [Direction::Row, Direction::Column];
pub(crate) const DIAGONALS: [Direction; 2] = [Direction::Falling, Direction::Rising];

fn lines(
    numbering: &Numbering,
    directions: [Direction; 2],
) -> impl Iterator<Item = (Vec<Lit>, Subject)> {
    directions.into_iter().flat_map(move |direction| {
        numbering.lines(direction).map(move |line| {
            let first = line.first().and_then(|first| numbering.square(first.var()));
            let label = first.map(|first| Label::Line(direction, first));
            (line, label.map_or(Subject::ClosedLine, Subject::Rule))
        })
    })
}

pub(crate) fn emit(numbering: &Numbering, amo: Amo, sink: &mut dyn ClauseSink) -> io::Result<()> {
    let at_most_one = |line: &[Lit], name, sink: &mut dyn ClauseSink| {
        if line.len() > 1 {
            sink.rule(Remark::new(name, Quota::AtMost(1)));
        }
        amo.encode(line, sink);
        sink.status()
    };
    for (line, name) in lines(numbering, ROWS_AND_COLUMNS) {
        sink.rule(Remark::new(name, Quota::AtLeast(1)));
        at_least_one(&line, sink);
        at_most_one(&line, name, sink)?;
    }
    // No at-least-one here: there are 2n − 1 diagonals each way and only n queens.
    lines(numbering, DIAGONALS).try_for_each(|(diagonal, name)| at_most_one(&diagonal, name, sink))
}
