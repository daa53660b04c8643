//! Equally many queens in each row, column and region, and no two touch, even at a corner.
//! With one queen each this is the puzzle called Queens, and with more it is Star Battle.

use super::lines;
use super::survey::Survey;
use crate::{Col, Constraint, Direction, Fault, Known, Label, Row, Setup, Square};

pub(super) fn constraints(setup: &Setup) -> Vec<Constraint> {
    let (shape, stars) = (setup.shape, setup.stars.unwrap_or(1));
    let lines = [Direction::Row, Direction::Column].map(|way| lines::stretches(setup, way));
    let lines = lines.into_iter().flatten().map(|line| (line.label, line.squares));
    let regions = setup.regions.iter().flat_map(|map| {
        let squares =
            move |region| shape.squares().filter(move |&square| map.of(square) == Some(region));
        (0..shape.height).map(move |region| (Label::Region(region), squares(region).collect()))
    });
    let blocks = shape.squares().filter_map(|corner| {
        let block =
            [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().map(|step| shape.step(corner, step));
        Some(Constraint::at_most_one(Label::Block(corner), block.collect::<Option<_>>()?))
    });
    let houses =
        lines.chain(regions).map(|(label, squares)| Constraint::exactly(stars, label, squares));
    houses.chain(blocks).collect()
}

pub(super) fn faults(board: &Survey) -> Vec<Fault> {
    let (n, stars) = (board.setup.shape.height, board.setup.stars.unwrap_or(1));
    let touching = board.pairs([(0, 1), (1, -1), (1, 0), (1, 1)]);
    let mut faults: Vec<_> = touching.map(|(a, b)| Fault::Touch(a, b)).collect();
    let mut count = |house_of: &dyn Fn(Square) -> Option<u32>,
                     fault: fn(u32, u32, u32) -> Fault| {
        let mut queens = vec![0; n as usize];
        for house in board.queens.iter().filter_map(|&queen| house_of(queen)) {
            queens[house as usize] += 1;
        }
        let wrong = (0..).zip(queens).filter(|&(_, has)| has != stars);
        faults.extend(wrong.map(|(house, has)| fault(house, has, stars)));
    };
    count(&|queen| Some(queen.row.0), |row, has, needs| Fault::Row(Row(row), has, needs));
    count(&|queen| Some(queen.col.0), |col, has, needs| Fault::Column(Col(col), has, needs));
    count(&|queen| board.setup.regions.as_ref()?.of(queen), Fault::Region);
    faults
}

pub(super) fn known(setup: &Setup) -> Option<Known> {
    let (n, needed) = (setup.shape.height, 2 * u64::from(setup.stars.unwrap_or(1)));
    let room = n.div_ceil(2);
    (n > 1 && needed > room.into()).then(|| {
        Known::Impossible(format!(
            "two rows side by side need {needed} queens, and have room for only {room} that do not touch"
        ))
    })
}
