//! Right answers that share no code with the product. Everything here counts from 1.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

/// The column of each row's queen.
pub(crate) type Board = Vec<u32>;
pub(crate) type At = (u32, u32);

/// OEIS A000170 and A002562, from n = 1.
pub(crate) const ALL: [u64; 14] = [1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596];
pub(crate) const FUNDAMENTAL: [u64; 14] = [1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752];

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Case {
    pub(crate) n: u32,
    pub(crate) queens: BTreeSet<At>,
    pub(crate) blocked: BTreeSet<At>,
}

pub(crate) fn attacks(a: At, b: At) -> bool {
    a.0 == b.0 || a.1 == b.1 || a.0.abs_diff(b.0) == a.1.abs_diff(b.1)
}

/// One of the eight symmetries: so many quarter turns, then from 4 on a mirror.
fn image(symmetry: u32, n: u32, square: At) -> At {
    let (row, col) = (0..symmetry % 4).fold(square, |(row, col), _| (col, n + 1 - row));
    (row, if symmetry < 4 { col } else { n + 1 - col })
}

impl Case {
    pub(crate) fn empty(n: u32) -> Self {
        Self { n, ..Self::default() }
    }

    pub(crate) fn of(puzzle: &nq_sat_board::Puzzle) -> Self {
        let set = |squares: &[nq_sat_board::Square]| {
            squares.iter().map(|s| (s.row.0 + 1, s.col.0 + 1)).collect()
        };
        Self {
            n: puzzle.shape().height,
            queens: set(puzzle.givens()),
            blocked: set(puzzle.blocked()),
        }
    }

    /// Reads the shape of `--format json`.
    pub(crate) fn from_json(json: &serde_json::Value) -> Self {
        let set = |key| {
            json.get(key)
                .map(|list| serde_json::from_value(list.clone()).unwrap())
                .unwrap_or_default()
        };
        Self {
            n: json["n"].as_u64().unwrap() as u32,
            queens: set("queens"),
            blocked: set("blocked"),
        }
    }

    pub(crate) fn puzzle(&self) -> nq_sat_board::Puzzle {
        let list = |set: &BTreeSet<At>| {
            set.iter().map(|&(r, c)| nq_sat_board::Square::new(r - 1, c - 1)).collect()
        };
        nq_sat_board::Puzzle::new(self.n, list(&self.queens), list(&self.blocked)).unwrap()
    }

    /// The puzzle as arguments.
    pub(crate) fn args(&self) -> String {
        let flags = |flag, set: &BTreeSet<At>| {
            set.iter().map(|(r, c)| format!(" --{flag} {r},{c}")).collect::<String>()
        };
        format!("{}{}{}", self.n, flags("fix", &self.queens), flags("block", &self.blocked))
    }

    pub(crate) fn is_solved_by(&self, board: &[u32]) -> bool {
        let has = |&(row, col): &At| board[row as usize - 1] == col;
        let distinct = |line: fn(i64, i64) -> i64| {
            (1..).zip(board).map(|(row, &col)| line(row, col.into())).collect::<BTreeSet<_>>().len()
                == board.len()
        };
        board.len() == self.n as usize
            && board.iter().all(|col| (1..=self.n).contains(col))
            && distinct(|_, col| col)
            && distinct(|row, col| row + col)
            && distinct(|row, col| row - col)
            && self.queens.iter().all(has)
            && !self.blocked.iter().any(has)
    }

    /// Every solution, in lexicographic order.
    pub(crate) fn solutions(&self) -> Vec<Board> {
        let mut boards = vec![Board::new()];
        for row in 1..=self.n {
            let allowed = |&col: &u32| {
                !self.blocked.contains(&(row, col))
                    && self
                        .queens
                        .iter()
                        .all(|&given| given == (row, col) || !attacks(given, (row, col)))
            };
            let cols: Vec<_> = (1..=self.n).filter(allowed).collect();
            let extend = |board: &Board| {
                let free = cols
                    .iter()
                    .filter(|&&col| (1..).zip(board).all(|(r, &c)| !attacks((r, c), (row, col))));
                free.map(|&col| [board, &[col][..]].concat()).collect::<Vec<_>>()
            };
            boards = boards.iter().flat_map(extend).collect();
        }
        boards
    }

    pub(crate) fn symmetries(&self) -> Vec<u32> {
        let keeps = |g, set: &BTreeSet<At>| {
            set.iter().all(|&square| set.contains(&image(g, self.n, square)))
        };
        (0..8).filter(|&g| keeps(g, &self.queens) && keeps(g, &self.blocked)).collect()
    }

    /// The least member of the class of each board, without repeats.
    pub(crate) fn classes(&self, boards: &[Board]) -> Vec<Board> {
        let symmetries = self.symmetries();
        let least = |board: &Board| {
            let moved = |&g: &u32| {
                (1..)
                    .zip(board)
                    .map(|(row, &col)| image(g, self.n, (row, col)))
                    .collect::<BTreeSet<_>>()
            };
            symmetries.iter().map(moved).min().unwrap().into_iter().map(|(_, col)| col).collect()
        };
        boards.iter().map(least).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The puzzle without one of its queens or blocked squares, for each of them.
    pub(crate) fn each_without_one(&self) -> Vec<Self> {
        let without = |set: &BTreeSet<At>, gone: &At| {
            set.iter().filter(|square| *square != gone).copied().collect()
        };
        let queens = self
            .queens
            .iter()
            .map(|gone| Self { queens: without(&self.queens, gone), ..self.clone() });
        queens
            .chain(
                self.blocked
                    .iter()
                    .map(|gone| Self { blocked: without(&self.blocked, gone), ..self.clone() }),
            )
            .collect()
    }
}

/// Puzzles with a few givens, which may attack each other, and blocked squares. Half are closed
/// under a random subgroup of the symmetries.
pub(crate) fn cases(sizes: std::ops::RangeInclusive<u32>) -> impl Strategy<Value = Case> {
    sizes.prop_flat_map(|n| {
        let squares = |most| prop::collection::btree_set((1..=n, 1..=n), 0..=most);
        let plain = (squares(3), squares(n as usize * 3), Just([0, 0]));
        let symmetric =
            (prop_oneof![3 => squares(0), 1 => squares(1)], squares(3), [0..8u32, 0..8]);
        prop_oneof![plain, symmetric].prop_map(move |(queens, blocked, generators)| {
            let close =
                |set: BTreeSet<At>| {
                    generators.iter().cycle().take(8).fold(set, |set, &g| {
                        set.iter().flat_map(|&s| [s, image(g, n, s)]).collect()
                    })
                };
            Case { n, queens: close(queens), blocked: close(blocked) }
        })
    })
}

/// Runs a property on the same values every time.
pub(crate) fn for_seeded<S: Strategy>(count: u32, values: S, property: impl Fn(S::Value)) {
    let config = Config {
        cases: count,
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let holds = |value| {
        property(value);
        Ok(())
    };
    runner.run(&values, holds).unwrap_or_else(|failure| panic!("{failure}"));
}

pub(crate) fn board_of(solution: &nq_sat_board::Solution) -> Board {
    solution.queens().map(|queen| queen.col.0 + 1).collect()
}
