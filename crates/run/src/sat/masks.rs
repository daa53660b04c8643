//! Unit propagation on a small formula, with a bit for each literal.
//!
//! What a literal implies by itself is worked out once. After that it is one OR to set the literal and all that
//! follows through binary clauses, however many helpers lie on the way. The few longer clauses are simply all
//! looked at, unless they are satisfied.

use nq_sat_encode::{ClauseList, Lit, Var};

use super::Propagator;
use super::values::Values;

const MOST_VARIABLES: usize = 1_024;

/// They are the bits of one word.
const MOST_LONG_CLAUSES: usize = 64;

/// A literal and its negation have neighbouring bits, of which this has the first.
const FIRST_OF_PAIR: u64 = u64::MAX / 3;

/// Some literals, as the words of a state that have any, each with its place.
type Literals = Vec<(usize, u64)>;

/// A *state* is a word of the long clauses that are satisfied, and then the words of the literals that are false.
pub(super) struct Masks {
    root: Propagator,
    variables: usize,
    long: Vec<Literals>,
    rows: Vec<Literals>,
    /// For each literal the state in which it alone is assumed, or nothing until that is needed.
    alone: Vec<Vec<u64>>,
    state: Vec<u64>,
    /// The states at the marks, one after another.
    saved: Vec<u64>,
}

fn bit(literal: Lit) -> (usize, u64) {
    (1 + literal.code() / 64, 1 << (literal.code() % 64))
}

fn literals(all: &[Lit]) -> Literals {
    let mut words = Literals::new();
    for (place, bit) in all.iter().copied().map(bit) {
        match words.iter_mut().find(|word| word.0 == place) {
            Some(word) => word.1 |= bit,
            None => words.push((place, bit)),
        }
    }
    words
}

impl Masks {
    /// `None` if the clauses are too many, or refute themselves.
    pub(super) fn new(variables: usize, clauses: &ClauseList, rows: &[Vec<Lit>]) -> Option<Self> {
        let long = clauses.iter().filter(|clause| clause.len() > 2);
        if variables > MOST_VARIABLES || long.clone().count() > MOST_LONG_CLAUSES {
            return None;
        }
        let mut masks = Self {
            root: Propagator::new(variables, clauses.iter()),
            variables,
            long: long.map(literals).collect(),
            rows: rows.iter().map(|row| literals(row)).collect(),
            alone: vec![Vec::new(); 2 * variables],
            state: Vec::new(),
            saved: Vec::new(),
        };
        masks.state = masks.state_of(&[])?;
        Some(masks)
    }

    fn state_of(&mut self, assumed: &[Lit]) -> Option<Vec<u64>> {
        if !self.root.assume(assumed) {
            return None;
        }
        let mut state = vec![0; 1 + self.variables.div_ceil(32)];
        let mut is_true = state.clone();
        for &literal in self.root.true_literals() {
            state[bit(!literal).0] |= bit(!literal).1;
            is_true[bit(literal).0] |= bit(literal).1;
        }
        state[0] = u64::MAX;
        for (number, clause) in self.long.iter().enumerate() {
            if clause.iter().all(|&(place, bits)| is_true[place] & bits == 0) {
                state[0] &= !(1 << number);
            }
        }
        Some(state)
    }

    /// Sets what the literal implies by itself. False if some variable now has both values.
    fn set(&mut self, literal: Lit) -> bool {
        if self.alone[literal.code()].is_empty() {
            let refuted = || vec![u64::MAX; 2];
            self.alone[literal.code()] = self.state_of(&[literal]).unwrap_or_else(refuted);
        }
        let (alone, mut both) = (&self.alone[literal.code()], 0);
        self.state[0] |= alone[0];
        for (word, more) in self.state[1..].iter_mut().zip(&alone[1..]) {
            *word |= more;
            both |= *word & *word >> 1;
        }
        both & FIRST_OF_PAIR == 0
    }

    /// Whether a long clause has no more than one literal that is not false, and which that is.
    fn last_chance(&self, clause: &Literals) -> Option<Option<Lit>> {
        let mut last = None;
        for &(place, bits) in clause {
            let open = bits & !self.state[place];
            if open != 0 {
                if last.is_some() || open & (open - 1) != 0 {
                    return None;
                }
                last = Some(Lit::from_code(64 * (place - 1) + open.trailing_zeros() as usize));
            }
        }
        Some(last)
    }
}

impl Values for Masks {
    fn implies(&self, literal: Lit) -> bool {
        let (place, bit) = bit(!literal);
        self.state[place] & bit != 0
    }

    fn open_in(&self, place: usize, _: &[Lit]) -> usize {
        let open = |&(place, bits): &(usize, u64)| {
            let is_set = (self.state[place] | self.state[place] >> 1) & FIRST_OF_PAIR;
            (bits & !(is_set | is_set << 1)).count_ones() as usize
        };
        self.rows[place].iter().map(open).sum()
    }

    fn add(&mut self, mut literal: Lit) -> bool {
        while self.set(literal) {
            let (mut unsatisfied, mut unit) = (!self.state[0], None);
            while unsatisfied != 0 && unit.is_none() {
                unit = self.last_chance(&self.long[unsatisfied.trailing_zeros() as usize]);
                unsatisfied &= unsatisfied - 1;
            }
            match unit {
                None => return true,
                Some(None) => return false,
                Some(Some(last)) => literal = last,
            }
        }
        false
    }

    fn completes(&mut self) -> bool {
        for place in 1..self.state.len() {
            loop {
                let open = !(self.state[place] | self.state[place] >> 1) & FIRST_OF_PAIR;
                let index = 32 * (place - 1) + open.trailing_zeros() as usize / 2;
                if open == 0 || index >= self.variables {
                    break;
                }
                let (before, variable) = (self.mark(), Var::from_index(index));
                if !self.add(variable.negative()) {
                    self.undo_to(before);
                    if !self.add(variable.positive()) {
                        return false;
                    }
                }
            }
        }
        true
    }

    fn mark(&mut self) -> usize {
        self.saved.extend_from_slice(&self.state);
        self.saved.len()
    }

    fn undo_to(&mut self, mark: usize) {
        let start = mark - self.state.len();
        self.state.copy_from_slice(&self.saved[start..mark]);
        self.saved.truncate(start);
    }
}
