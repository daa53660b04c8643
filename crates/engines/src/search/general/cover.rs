//! The search for domination. A queen's *gain* is the weight of the squares that it would newly cover.
//!
//! The best gains must add up to what is left, which ends most branches and rules out the weak
//! squares. It branches on whichever are fewer: the queens that cover the hardest square, or the
//! queens strong enough to be the best of the rest. Each is dropped once it has been tried.

use nq_sat_board::{Label, Stopped, System};

use super::tree::{Numbers, Position, Set, Squares, Tree};
use super::walk::{Errand, Walk};

/// A queen inside the board covers at most eight squares of its edge, so those weigh more.
const EDGE_WEIGHT: u32 = 3;

pub(super) struct Cover<const W: usize> {
    squares: Squares<W>,
    /// The undominated squares that a queen on each open one covers, and the reverse.
    covers: Vec<Set<W>>,
    covered_by: Vec<Set<W>>,
    edge: Set<W>,
    queens: u32,
    /// Whether queens may attack each other, so that any will do once all is dominated.
    may_attack: bool,
}

/// An open square, with its gain in the high half so that the best sorts last.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate(u32);

impl Candidate {
    fn new(square: u32, gain: u32) -> Self {
        Self(gain << 16 | square)
    }

    fn gain(self) -> u32 {
        self.0 >> 16
    }

    fn square(self) -> u32 {
        self.0 & 0xffff
    }
}

#[derive(Clone, Copy)]
struct Node<const W: usize> {
    open: Set<W>,
    undominated: Set<W>,
    left: u32,
}

impl<const W: usize> Cover<W> {
    pub(super) fn new(system: &System, numbers: &Numbers, queens: u32) -> Self {
        let needed = system.constraints.iter().filter(|each| each.most.is_none());
        let covered_by: Vec<Set<W>> =
            needed.clone().map(|cover| numbers.of_all(&cover.squares).collect()).collect();
        let mut covers = vec![Set::EMPTY; system.open.len()];
        for (covered, queens) in (0..).zip(&covered_by) {
            queens.iter().for_each(|queen| covers[queen as usize].insert(covered));
        }
        let is_inside = |square| {
            [(-1, -1), (1, 1)].iter().all(|&step| system.shape.step(square, step).is_some())
        };
        let edge = (0..)
            .zip(needed)
            .filter(|(_, cover)| matches!(cover.label, Label::Cover(square) if !is_inside(square)));
        let edge = edge.map(|(covered, _)| covered).collect();
        let may_attack = system.constraints.iter().all(|each| each.most != Some(1));
        let squares = Squares::new(system, numbers);
        Self { squares, covers, covered_by, edge, queens, may_attack }
    }

    #[inline(always)]
    fn after(&self, node: &Node<W>, queen: u32) -> Node<W> {
        Node {
            open: node.open - self.squares.closes[queen as usize],
            undominated: node.undominated - self.covers[queen as usize],
            left: node.left - 1,
        }
    }

    fn at(&self, position: &Position) -> Node<W> {
        let root = Node {
            open: self.squares.open_at(position),
            undominated: (0..self.covered_by.len() as u32).collect(),
            left: self.queens,
        };
        position.queens.iter().fold(root, |node, &queen| self.after(&node, queen))
    }

    #[inline(always)]
    fn is_settled(&self, node: &Node<W>) -> bool {
        self.may_attack && node.undominated.is_empty()
    }

    /// The open squares from which one queen covers all that is left.
    #[inline(always)]
    fn finishers(&self, node: &Node<W>) -> Set<W> {
        let mut last = node.open;
        for square in node.undominated.iter() {
            last = last & self.covered_by[square as usize];
            if last.is_empty() {
                break;
            }
        }
        last
    }

    #[inline(always)]
    fn weight(&self, squares: Set<W>) -> u32 {
        squares.len() + (EDGE_WEIGHT - 1) * (squares & self.edge).len()
    }

    /// Puts the squares that are strong enough at the start of `room`, the best first, and closes
    /// the others. Returns their number.
    ///
    /// Gains only shrink, so most of those from `before` need no second look.
    #[inline(always)]
    fn rank(&self, node: &mut Node<W>, before: &[Candidate], room: &mut [Candidate]) -> usize {
        let (needed, others) = (self.weight(node.undominated), node.left - 1);
        let (mut count, mut best) = (0, 0);
        for old in before {
            if old.gain() + old.gain().max(best) * others < needed {
                break;
            }
            let gain = self.weight(self.covers[old.square() as usize] & node.undominated);
            let is_open = node.open.contains(old.square());
            room[count] = Candidate::new(old.square(), gain);
            count += usize::from(is_open);
            best = best.max(gain * u32::from(is_open));
        }
        if best * node.left < needed {
            return 0;
        }
        let count = retain(&mut room[..count], |each| each.gain() + best * others >= needed);
        let ranked = &mut room[..count];
        ranked.sort_unstable_by(|a, b| b.cmp(a));
        let of_others: u32 = ranked.iter().take(others as usize).map(|each| each.gain()).sum();
        let count = ranked.partition_point(|each| each.gain() + of_others >= needed);
        if count < node.left as usize {
            return 0;
        }
        node.open = ranked[..count].iter().map(|each| each.square()).collect();
        count
    }

    /// Squares of which every solution has one.
    #[inline(always)]
    fn choices_among(&self, node: &Node<W>, ranked: &[Candidate]) -> Set<W> {
        let needed = self.weight(node.undominated);
        let can_lead = |&i: &usize| {
            ranked[i..].iter().take(node.left as usize).map(|each| each.gain()).sum::<u32>()
                >= needed
        };
        let strong = (0..ranked.len()).take_while(can_lead).count();
        let mut hardest = u32::MAX;
        for square in node.undominated.iter() {
            let queens = self.covered_by[square as usize] & node.open;
            hardest = hardest.min(queens.len() << 16 | square);
        }
        match self.covered_by.get(usize::from(hardest as u16)) {
            Some(&queens) if hardest >> 16 < strong as u32 => queens & node.open,
            _ => ranked[..strong].iter().map(|each| each.square()).collect(),
        }
    }

    fn descend(
        &self,
        mut node: Node<W>,
        before: &[Candidate],
        room: &mut [Candidate],
        fraction: f64,
        walk: &mut Walk,
    ) {
        walk.path.with(
            #[inline(always)]
            || {
                if self.is_settled(&node) {
                    walk.work(60 * W);
                    let free = Vec::from_iter(node.open.iter());
                    return walk.found_with_some_of(node.left as usize, &free);
                }
                let count = self.rank(&mut node, before, room);
                walk.work(60 * W + count * 8 * W);
                if count == 0 {
                    return;
                }
                let (ranked, room) = room.split_at_mut(count);
                let choices = self.choices_among(&node, ranked);
                let (start, fraction) = (walk.done, fraction / f64::from(choices.len()));
                let squares = ranked.iter().map(|each| each.square());
                let queens = squares.filter(|&queen| choices.contains(queen));
                for (tried, queen) in (1..=choices.len()).zip(queens) {
                    let next = self.after(&node, queen);
                    walk.queens.push(queen);
                    match next.left {
                        1 => walk.found_with_one_of(self.finishers(&next)),
                        _ => self.descend(next, ranked, room, fraction, walk),
                    }
                    walk.queens.pop();
                    node.open.remove(queen);
                    walk.done = start + fraction * f64::from(tried);
                    if walk.ended.is_some() {
                        return;
                    }
                }
            },
        );
    }

    /// Every square, with a gain that is too high.
    fn unranked(&self) -> Vec<Candidate> {
        self.squares.all.iter().map(|square| Candidate::new(square, u16::MAX.into())).collect()
    }
}

/// Moves what is kept to the start, without a branch, and returns how much that is.
#[inline(always)]
fn retain(all: &mut [Candidate], keep: impl Fn(Candidate) -> bool) -> usize {
    let mut kept = 0;
    for i in 0..all.len() {
        let each = all[i];
        all[kept] = each;
        kept += usize::from(keep(each));
    }
    kept
}

impl<const W: usize> Tree for Cover<W> {
    fn choices(&self, position: &Position) -> Option<Vec<u32>> {
        let mut node = self.at(position);
        if node.left <= 3 || self.is_settled(&node) {
            return None;
        }
        let mut ranked = self.unranked();
        let count = self.rank(&mut node, &self.unranked(), &mut ranked);
        ranked.truncate(count);
        let choices = self.choices_among(&node, &ranked);
        let squares = ranked.iter().map(|each| each.square());
        Some(squares.filter(|&queen| choices.contains(queen)).collect())
    }

    fn fits(&self, queens: &[u32]) -> bool {
        self.squares.fit(queens)
    }

    fn walk(&self, position: &Position, errand: Errand) -> Result<(), Stopped> {
        let (node, mut walk) = (self.at(position), Walk::new(&position.queens, errand));
        let mut room = vec![Candidate::default(); self.covers.len() * node.left as usize];
        match node.left {
            0 if node.undominated.is_empty() => walk.found(),
            0 => {}
            1 => walk.found_with_one_of(self.finishers(&node)),
            _ => self.descend(node, &self.unranked(), &mut room, 1.0, &mut walk),
        }
        walk.finish()
    }
}
