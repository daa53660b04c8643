//! Counts the dominations that a symmetry keeps. It branches on the cycles that cover the hardest square, and once
//! all squares are covered any other cycles will do.

use std::collections::HashMap;

use nq_sat_board::{Label, Stop, Stopped, Symmetry, System};

use super::cycles::{Cycles, Lengths, ways_to_take};
use super::tree::Numbers;

/// Their sum over some symmetries. It is `None` if one has more cycles than a set has bits.
pub(super) fn count(
    system: &System,
    symmetries: &[Symmetry],
    stop: &Stop,
) -> Result<Option<u128>, Stopped> {
    let numbers = Numbers::new(system);
    let all: Vec<_> = symmetries.iter().map(|&it| Cycles::of(it, system, &numbers)).collect();
    if all.iter().any(|cycles| cycles.all.len() > 128) {
        return Ok(None);
    }
    let mut sum = 0u128;
    for cycles in all {
        let mut of_length = [0; 5];
        for (place, cycle) in cycles.all.iter().enumerate() {
            of_length[cycle.len()] |= 1 << place;
        }
        let covers = system.constraints.iter().filter(|each| each.label != Label::Total);
        let set_of = |need: Vec<u32>| need.into_iter().map(|cycle| 1u128 << cycle).sum();
        let needs: Vec<_> = cycles.needs(covers, &numbers).into_iter().map(set_of).collect();
        let mut search = Search { cycles: &cycles, of_length, ways: HashMap::new(), stop };
        sum = sum.saturating_add(search.ways(
            &needs,
            u128::MAX,
            system.queens.unwrap_or(0) as usize,
        )?);
    }
    Ok(Some(sum))
}

struct Search<'a> {
    cycles: &'a Cycles,
    of_length: [u128; 5],
    /// The ways to fill free cycles with so many queens, once they are worked out.
    ways: HashMap<(Lengths, usize), u128>,
    stop: &'a Stop,
}

impl Search<'_> {
    /// The ways to put so many queens on open cycles, so that each need has one of its cycles.
    fn ways(&mut self, needs: &[u128], mut open: u128, queens: usize) -> Result<u128, Stopped> {
        let Some(mut choices) =
            needs.iter().map(|need| need & open).min_by_key(|it| it.count_ones())
        else {
            let free = self.of_length.map(|cycles| (cycles & open).count_ones() as usize);
            return Ok(*self
                .ways
                .entry((free, queens))
                .or_insert_with(|| ways_to_take(free, queens)));
        };
        self.stop.check()?;
        let (mut ways, mut unmet) = (0u128, Vec::with_capacity(needs.len()));
        while choices != 0 {
            let cycle = choices.trailing_zeros();
            (choices, open) = (choices & (choices - 1), open & !(1 << cycle));
            let Some(left) = queens.checked_sub(self.cycles.all[cycle as usize].len()) else {
                continue;
            };
            if left == 0 {
                ways = ways.saturating_add(needs.iter().all(|need| need >> cycle & 1 == 1).into());
                continue;
            }
            unmet.clear();
            unmet.extend(needs.iter().filter(|&need| need >> cycle & 1 == 0));
            ways = ways.saturating_add(self.ways(&unmet, open, left)?);
        }
        Ok(ways)
    }
}
