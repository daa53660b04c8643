//! The solutions that a symmetry keeps. By Burnside's lemma the number of classes is their mean over all the
//! symmetries, so classes need not be found one by one.

use nq_sat_board::{Label, Stop, Stopped, Symmetry, System};

use super::cycles::Cycles;
use super::tree::Numbers;
use super::{dense, kept_covers};

/// With more, the symmetric solutions are no longer few, and the search breaks the symmetries soon enough.
const MOST_PEACEFUL_QUEENS: u32 = 4;

/// How many solutions each symmetry keeps, if the system is a domination with so many queens that those can be
/// summed without a search.
pub fn dense_counts(system: &System, symmetries: &[Symmetry], stop: &Stop) -> Option<Vec<u128>> {
    if !dense::is_dense(system) {
        return None;
    }
    let numbers = Numbers::new(system);
    symmetries
        .iter()
        .map(|&it| dense::kept(system, &numbers, &Cycles::of(it, system, &numbers), stop))
        .collect()
}

/// The sum of the solutions that these symmetries keep, if the system asks only for a few queens that do not attack
/// each other, or for many that dominate a small board. The identity would take far longer than a count does.
///
/// # Errors
/// After a stop.
pub fn symmetric_count(
    system: &System,
    symmetries: &[Symmetry],
    stop: &Stop,
) -> Result<Option<u128>, Stopped> {
    let lines = system.constraints.iter().filter(|each| each.label != Label::Total);
    let Some(queens) = system.queens else { return Ok(None) };
    if lines.clone().all(|line| line.most.is_none()) && queens + 1 >= system.shape.shorter_side() {
        return kept_covers::count(system, symmetries, stop);
    } else if queens > MOST_PEACEFUL_QUEENS || lines.clone().any(|line| line.most != Some(1)) {
        return Ok(None);
    }
    let (numbers, mut lines_of) = (Numbers::new(system), vec![Vec::new(); system.open.len()]);
    for (line, constraint) in (0..).zip(lines.clone()) {
        numbers.of_all(&constraint.squares).for_each(|square| lines_of[square as usize].push(line));
    }
    let mut board = Board { lines_of, is_taken: vec![false; lines.count()], stop };
    let mut sum = 0;
    for &symmetry in symmetries {
        let mut cycles = Cycles::of(symmetry, system, &numbers).all;
        cycles.retain(|cycle| cycle.len() <= queens as usize && board.is_peaceful(cycle));
        cycles.sort_by_key(|cycle| std::cmp::Reverse(cycle.len()));
        sum += board.ways(&cycles, queens as usize)?;
    }
    Ok(Some(sum))
}

struct Board<'a> {
    lines_of: Vec<Vec<u32>>,
    is_taken: Vec<bool>,
    stop: &'a Stop,
}

impl Board<'_> {
    fn lines(&self, cycle: &[u32]) -> impl Iterator<Item = usize> {
        cycle.iter().flat_map(|&square| &self.lines_of[square as usize]).map(|&line| line as usize)
    }

    fn is_peaceful(&self, cycle: &[u32]) -> bool {
        self.lines(cycle)
            .enumerate()
            .all(|(place, line)| self.lines(cycle).take(place).all(|other| other != line))
    }

    fn set_taken(&mut self, cycle: &[u32], is_taken: bool) {
        for &line in cycle.iter().flat_map(|&square| &self.lines_of[square as usize]) {
            self.is_taken[line as usize] = is_taken;
        }
    }

    /// The ways to put so many queens on some of these cycles, which are sorted with the longest first.
    fn ways(&mut self, cycles: &[Vec<u32>], queens: usize) -> Result<u128, Stopped> {
        if queens == 0 {
            return Ok(1);
        }
        self.stop.check()?;
        let mut ways = 0;
        for place in cycles.partition_point(|cycle| cycle.len() > queens)..cycles.len() {
            let cycle = &cycles[place];
            if self.lines(cycle).all(|line| !self.is_taken[line]) {
                self.set_taken(cycle, true);
                ways += self.ways(&cycles[place + 1..], queens - cycle.len())?;
                self.set_taken(cycle, false);
            }
        }
        Ok(ways)
    }
}
