//! Counts one piece: builds its lists and tables, and weighs each colouring by its orbit.

use nq_sat_board::{Square, Stop, Stopped, Symmetry};

use super::orbits::{Colouring, Mask, Orbits};
use super::pairs::{Diagonals, Fill, SLICES_AT_ONCE, Table, Tally};
use super::quarter::{List, Placements, Quarter};
use super::set::Set;
use crate::VectorPath;

pub(super) struct Piece<'a> {
    pub(super) quarters: &'a [[Quarter; 2]; 2],
    pub(super) orbits: &'a Orbits,
    /// The choices of black even rows and of black odd rows; likewise the columns.
    pub(super) rows: [Vec<Set>; 2],
    pub(super) cols: &'a [Vec<Set>; 2],
    pub(super) fundamental: bool,
    pub(super) path: VectorPath,
    pub(super) stop: &'a Stop,
}

/// One choice of the black rows of one parity. Black queens stand on these rows, in the columns of
/// the same parity. White queens stand on the other rows, in the columns of the other parity.
struct Half {
    rows: Set,
    /// By the parity of their columns.
    placements: [Placements; 2],
    /// What must be taken from a set of black columns to name each list's columns.
    complement: [Set; 2],
}

impl Half {
    fn list(&self, parity: usize, black_cols: Set) -> List<'_> {
        self.placements[parity].on(black_cols ^ self.complement[parity])
    }
}

/// A placement of one colour, or of the whole board.
type Queens = Vec<Square>;

/// A set of lines that may still lead, and the symmetries that it leaves undecided.
type Candidate = (Set, Mask);

impl Piece<'_> {
    pub(super) fn count<const LANES: usize>(&self) -> Result<u128, Stopped> {
        let Self { quarters, orbits, .. } = self;
        let leads = |even: Set, place: usize, set: Set| {
            let mut known = [Some(even), None, None, None];
            known[place] = Some(set);
            orbits.undecided(known)
        };
        let needed = |place, sets: &[Set]| -> Vec<Set> {
            let is_needed =
                |&set: &Set| self.rows[0].iter().any(|&even| leads(even, place, set).is_some());
            sets.iter().copied().filter(is_needed).collect()
        };
        let odds = self.halves(1, &needed(2, &self.rows[1]))?;
        let evens = self.halves(0, if odds.is_empty() { &[] } else { &self.rows[0] })?;
        let even_cols: Vec<Vec<Candidate>> = evens
            .iter()
            .map(|even| {
                let sets = self.cols[0].iter().copied().filter(|&set| even.list(0, set).len > 0);
                sets.filter_map(|set| Some((set, leads(even.rows, 1, set)?))).collect()
            })
            .collect();

        // Lanes with lists of like length waste the fewest bits.
        let longest =
            |halves: &[Half], set| halves.iter().map(|half| half.list(1, set).len).sum::<usize>();
        let mut odd_cols = needed(3, &self.cols[1]);
        odd_cols.retain(|&set| longest(&evens, set) > 0 && longest(&odds, set) > 0);
        odd_cols.sort_by_cached_key(|&set| usize::MAX - longest(&evens, set) - longest(&odds, set));

        let n = orbits.n();
        let diagonals =
            [0, 1].map(|parity| Diagonals::new(&quarters[parity][1], &quarters[1 - parity][0], n));
        let mut white = Table::<LANES>::default();
        let mut blacks = vec![Table::<LANES>::default(); odds.len()];
        let mut counts = [Vec::new(), Vec::new()];
        let mut total = 0;
        for lanes in odd_cols.chunks(LANES) {
            let fill = |table: &mut Table<LANES>, half: &Half, parity: usize| {
                let lists: Vec<_> = lanes.iter().map(|&set| half.list(1, set)).collect();
                self.path.run(Fill { table, lists: &lists, diagonals: &diagonals[parity] });
            };
            blacks.iter_mut().zip(&odds).for_each(|(table, odd)| fill(table, odd, 1));
            for (even, even_cols) in evens.iter().zip(&even_cols) {
                fill(&mut white, even, 0);
                let lane_masks: Vec<_> =
                    lanes.iter().map(|&set| leads(even.rows, 3, set)).collect();
                for (odd, black) in odds.iter().zip(&blacks) {
                    let Some(mask) = leads(even.rows, 2, odd.rows) else { continue };
                    self.tally(black, even, even_cols, &mut counts[0])?;
                    self.tally(&white, odd, even_cols, &mut counts[1])?;
                    total += self.weigh([even, odd], mask, even_cols, lanes, &lane_masks, &counts);
                }
            }
        }
        Ok(total)
    }

    fn halves(&self, parity: usize, sets: &[Set]) -> Result<Vec<Half>, Stopped> {
        let half = |&rows: &Set| {
            let [even, odd] = [0, 1].map(|col_parity| {
                let quarter = &self.quarters[parity][col_parity];
                match col_parity == parity {
                    true => Ok((quarter.placements(rows, self.stop)?, 0)),
                    false => Ok((
                        quarter.placements(quarter.other_rows(rows), self.stop)?,
                        quarter.other_cols(0),
                    )),
                }
            });
            let (even, odd) = (even?, odd?);
            Ok(Half { rows, placements: [even.0, odd.0], complement: [even.1, odd.1] })
        };
        sets.iter().map(half).collect()
    }

    /// The placements of one colour, for each set of even columns and each lane.
    fn tally<const LANES: usize>(
        &self,
        table: &Table<LANES>,
        streamed: &Half,
        even_cols: &[Candidate],
        counts: &mut Vec<[u32; LANES]>,
    ) -> Result<(), Stopped> {
        let lists: Vec<_> = even_cols.iter().map(|&(set, _)| streamed.list(0, set)).collect();
        counts.clear();
        counts.resize(lists.len(), [0; LANES]);
        let longest = lists.iter().map(|list| list.len as u64).max().unwrap_or(0);
        for first in (0..table.slices()).step_by(SLICES_AT_ONCE) {
            self.stop.check()?;
            // No puzzle is known to come near this, but a counter that wrapped would go unseen.
            let room = |count: u64| count + longest * 8 * SLICES_AT_ONCE as u64 <= u32::MAX.into();
            let is_safe = room(longest * 8 * first as u64);
            assert!(
                is_safe || counts.iter().flatten().all(|&count| room(count.into())),
                "counter overflow"
            );
            let slices = first..table.slices().min(first + SLICES_AT_ONCE);
            self.path.run(Tally { table, slices, lists: &lists, counts });
        }
        Ok(())
    }

    fn weigh<const LANES: usize>(
        &self,
        halves: [&Half; 2],
        mask: Mask,
        even_cols: &[Candidate],
        lanes: &[Set],
        lane_masks: &[Option<Mask>],
        [black, white]: &[Vec<[u32; LANES]>; 2],
    ) -> u128 {
        let weight = if self.fundamental { 1 } else { self.orbits.order() };
        let mut total = 0;
        for ((&(even_set, even_mask), black), white) in even_cols.iter().zip(black).zip(white) {
            let mut plain = 0;
            for (lane, (&odd_set, lane_mask)) in
                lanes.iter().zip(lane_masks).enumerate().take(LANES)
            {
                let solutions = u64::from(black[lane]) * u64::from(white[lane]);
                match lane_mask {
                    Some(lane_mask) if mask & even_mask & lane_mask == 0 => {
                        plain += u128::from(solutions)
                    }
                    Some(_) if solutions > 0 => {
                        let colouring = [halves[0].rows, even_set, halves[1].rows, odd_set];
                        total += self.weigh_tie(halves, colouring, solutions.into());
                    }
                    _ => {}
                }
            }
            total += plain * u128::from(weight);
        }
        total
    }

    /// The share of a colouring that ties with one of its images on the sets seen so far.
    #[cold]
    fn weigh_tie(&self, halves: [&Half; 2], colouring: Colouring, solutions: u128) -> u128 {
        let orbits = self.orbits;
        let Some(fixing) = orbits.undecided(colouring.map(Some)) else { return 0 };
        let fixing_order = u128::from(fixing.count_ones() + 1);
        if !self.fundamental {
            return solutions * (u128::from(orbits.order()) / fixing_order);
        }
        // Burnside's lemma. No solution is its own mirror image, which leaves the turns.
        let turns = orbits.symmetries(fixing).filter(|symmetry| !symmetry.is_reflection());
        (solutions + turns.map(|turn| self.unchanged_by(turn, halves, colouring)).sum::<u128>())
            / fixing_order
    }

    /// How many solutions of a colouring a turn maps onto themselves.
    fn unchanged_by(&self, turn: Symmetry, halves: [&Half; 2], colouring: Colouring) -> u128 {
        let n = self.orbits.n();
        let placements = |row: usize, col: usize| {
            let list = halves[row].list(col, colouring[1 + 2 * col]);
            let quarter = &self.quarters[row][col];
            (0..list.len).map(move |i| {
                list.get(i).iter().map(|&spot| quarter.square(spot)).collect::<Queens>()
            })
        };
        let is_unchanged = |queens: &Queens, turn: Symmetry| {
            queens.iter().all(|&queen| queens.contains(&turn.apply(queen, n)))
        };
        // A quarter turn, made twice, is the half turn, which keeps each colour to itself.
        let half_turn = Symmetry { transpose: false, reverse_rows: true, reverse_cols: true };
        let [black, white] = [0, 1].map(|parity| {
            let others: Vec<_> = placements(1, 1 - parity).collect();
            let mut both = Vec::new();
            for first in placements(0, parity) {
                let peaceful =
                    |second: &&Queens| first.iter().all(|a| second.iter().all(|b| !a.sees(*b)));
                let joined =
                    others.iter().filter(peaceful).map(|second| [&first[..], second].concat());
                both.extend(joined.filter(|queens| is_unchanged(queens, half_turn)));
            }
            both
        });
        let boards = black
            .iter()
            .flat_map(|black| white.iter().map(move |white| [&black[..], white].concat()));
        boards.filter(|queens| is_unchanged(queens, turn)).count() as u128
    }
}
