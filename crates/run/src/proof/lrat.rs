//! Turns the lemmas of a proof into LRAT, in which each names the clauses that force it.
//!
//! It propagates the negation of a lemma until a clause is false, and walks back from that conflict. So
//! one writer serves every engine whose lemmas follow by unit propagation, and checks them on its way.
//! What holds without an assumption becomes a unit clause at once, so no reason is ever deleted.

use std::collections::HashMap;
use std::io::{self, BufWriter, Write};

use nq_sat_board::Stop;
use nq_sat_encode::{ClauseSink, Lit};

/// Takes the formula as a [`ClauseSink`], and then the lemmas.
pub(super) struct Lrat<'a> {
    out: BufWriter<&'a mut dyn Write>,
    stop: &'a Stop,
    /// That of the latest clause. The formula's count from 1.
    last_id: u64,
    /// Unit clauses, and an empty one, that wait for the formula to be whole.
    units: Vec<(Option<Lit>, u64)>,
    /// The formula's clauses that repeat a literal, without the repeats. Checkers refuse such a hint, so each
    /// is derived anew once the formula is whole.
    cleaned: Vec<(Vec<Lit>, u64)>,
    /// For each literal: what it implies through binary clauses, and the longer clauses that watch it.
    implied: Vec<Vec<(Lit, u64)>>,
    watching: Vec<Vec<usize>>,
    long: Vec<(Vec<Lit>, u64)>,
    free_places: Vec<usize>,
    /// The places of long lemmas, by their sorted literals.
    lemmas: HashMap<Vec<Lit>, Vec<usize>>,
    is_true: Vec<bool>,
    trail: Vec<Lit>,
    /// For each variable that has a value.
    reasons: Vec<Reason>,
    is_needed: Vec<bool>,
    is_refuted: bool,
}

#[derive(Clone, Copy)]
enum Reason {
    Assumed,
    Unit(u64),
    /// With the clause's other literal.
    Binary(u64, Lit),
    Long(usize),
}

/// A false clause, and the literal that it could not force.
type Conflict = (Reason, Lit);

impl<'a> Lrat<'a> {
    pub(super) fn new(out: &'a mut dyn Write, stop: &'a Stop) -> Self {
        Self {
            out: BufWriter::with_capacity(1 << 16, out),
            stop,
            last_id: 0,
            units: Vec::new(),
            cleaned: Vec::new(),
            implied: Vec::new(),
            watching: Vec::new(),
            long: Vec::new(),
            free_places: Vec::new(),
            lemmas: HashMap::new(),
            is_true: Vec::new(),
            trail: Vec::new(),
            reasons: Vec::new(),
            is_needed: Vec::new(),
            is_refuted: false,
        }
    }

    /// Adds a clause that follows from those so far by unit propagation.
    pub(super) fn add(&mut self, lemma: &[Lit]) -> io::Result<()> {
        self.settle()?;
        if self.is_refuted || lemma.iter().any(|&it| self.holds(it)) {
            return Ok(());
        }
        let key = sorted(lemma);
        let open = Vec::from_iter(key.iter().copied().filter(|&it| !self.holds(!it)));
        let root = self.trail.len();
        open.iter().for_each(|&it| self.assign(!it, Reason::Assumed));
        let conflict = self.propagate(root).err();
        let conflict =
            conflict.ok_or_else(|| io::Error::other("a lemma of the proof does not follow"))?;
        let hints = self.hints(conflict);
        self.trail.drain(root..).for_each(|it| self.is_true[it.code()] = false);
        self.write_step(&open, &hints)?;
        if let Some(place) = self.keep(open) {
            self.lemmas.entry(key).or_default().push(place);
        }
        Ok(())
    }

    /// Forgets a lemma. Short ones and the formula's own clauses stay, since they cost little.
    pub(super) fn delete(&mut self, lemma: &[Lit]) -> io::Result<()> {
        self.settle()?;
        let key = sorted(lemma);
        let Some(mut places) = self.lemmas.remove(&key).filter(|_| !self.is_refuted) else {
            return Ok(());
        };
        if let Some(place) = places.pop() {
            let (clause, id) = std::mem::take(&mut self.long[place]);
            clause[..2].iter().for_each(|it| self.watching[it.code()].retain(|&at| at != place));
            self.free_places.push(place);
            writeln!(self.out, "{} d {id} 0", self.last_id)?;
        }
        if !places.is_empty() {
            self.lemmas.insert(key, places);
        }
        Ok(())
    }

    /// Ends with the empty clause.
    pub(super) fn finish(mut self) -> io::Result<()> {
        self.add(&[])?;
        self.out.flush()
    }

    fn holds(&self, literal: Lit) -> bool {
        self.is_true[literal.code()]
    }

    fn assign(&mut self, literal: Lit, reason: Reason) {
        self.is_true[literal.code()] = true;
        self.reasons[literal.index()] = reason;
        self.trail.push(literal);
    }

    /// Keeps the latest clause, and gives its place if it is long.
    fn keep(&mut self, clause: Vec<Lit>) -> Option<usize> {
        let id = self.last_id;
        match clause[..] {
            [] | [_] => self.units.push((clause.first().copied(), id)),
            [a, b] => {
                self.implied[(!a).code()].push((b, id));
                self.implied[(!b).code()].push((a, id));
            }
            [a, b, ..] => {
                let place = self.free_places.pop().unwrap_or(self.long.len());
                self.long.resize(self.long.len().max(place + 1), Default::default());
                self.long[place] = (clause, id);
                self.watching[a.code()].push(place);
                self.watching[b.code()].push(place);
                return Some(place);
            }
        }
        None
    }

    /// Follows the new unit clauses, and writes one for each literal that they force.
    fn settle(&mut self) -> io::Result<()> {
        for (clause, id) in std::mem::take(&mut self.cleaned) {
            self.write_step(&clause, &[id])?;
            self.keep(clause);
        }
        let (root, mut refutation) = (self.trail.len(), None);
        for (unit, id) in std::mem::take(&mut self.units) {
            match unit {
                None => refutation = Some(vec![id]),
                Some(unit) if self.holds(!unit) => {
                    refutation = Some(self.hints((Reason::Unit(id), unit)))
                }
                Some(unit) if !self.holds(unit) => self.assign(unit, Reason::Unit(id)),
                Some(_) => {}
            }
        }
        if refutation.is_none() {
            refutation = self.propagate(root).err().map(|conflict| self.hints(conflict));
        }
        if let Some(hints) = refutation {
            self.is_refuted = true;
            return self.write_step(&[], &hints);
        }
        for place in root..self.trail.len() {
            let literal = self.trail[place];
            let reason = self.reasons[literal.index()];
            if let Reason::Unit(_) = reason {
                continue;
            }
            let causes = self.literals_of(&reason).iter().filter(|&&it| it != literal);
            let mut hints: Vec<_> = causes.map(|it| self.id_of(self.reasons[it.index()])).collect();
            hints.push(self.id_of(reason));
            self.write_step(&[literal], &hints)?;
            self.reasons[literal.index()] = Reason::Unit(self.last_id);
        }
        Ok(())
    }

    /// Follows the trail from this place on.
    fn propagate(&mut self, mut next: usize) -> Result<(), Conflict> {
        while let Some(&literal) = self.trail.get(next) {
            next += 1;
            for arrow in 0..self.implied[literal.code()].len() {
                let (forced, id) = self.implied[literal.code()][arrow];
                self.force(forced, Reason::Binary(id, !literal))?;
            }
            let (lost, mut watcher) = (!literal, 0);
            while let Some(&place) = self.watching[lost.code()].get(watcher) {
                let (clause, is_true) = (&mut self.long[place].0, &self.is_true);
                if clause[0] == lost {
                    clause.swap(0, 1);
                }
                let other = clause[0];
                if !is_true[other.code()]
                    && let Some(spare) = (2..clause.len()).find(|&i| !is_true[(!clause[i]).code()])
                {
                    clause.swap(1, spare);
                    self.watching[clause[1].code()].push(place);
                    self.watching[lost.code()].swap_remove(watcher);
                } else {
                    self.force(other, Reason::Long(place))?;
                    watcher += 1;
                }
            }
        }
        Ok(())
    }

    fn force(&mut self, literal: Lit, reason: Reason) -> Result<(), Conflict> {
        if self.holds(!literal) {
            return Err((reason, literal));
        } else if !self.holds(literal) {
            self.assign(literal, reason);
        }
        Ok(())
    }

    /// Those of a reason's clause that it rests on, perhaps with the one that it forces.
    fn literals_of<'b>(&'b self, reason: &'b Reason) -> &'b [Lit] {
        match reason {
            Reason::Assumed | Reason::Unit(_) => &[],
            Reason::Binary(_, other) => std::slice::from_ref(other),
            Reason::Long(place) => &self.long[*place].0,
        }
    }

    /// An assumption has 0.
    fn id_of(&self, reason: Reason) -> u64 {
        match reason {
            Reason::Assumed => 0,
            Reason::Unit(id) | Reason::Binary(id, _) => id,
            Reason::Long(place) => self.long[place].1,
        }
    }

    /// The clauses that lead to a conflict, each a unit once those before it are.
    fn hints(&mut self, (conflict, unforced): Conflict) -> Vec<u64> {
        let (mut is_needed, mut hints) =
            (std::mem::take(&mut self.is_needed), vec![self.id_of(conflict)]);
        is_needed[unforced.index()] = true;
        self.literals_of(&conflict).iter().for_each(|it| is_needed[it.index()] = true);
        for literal in self.trail.iter().rev() {
            if is_needed[literal.index()] {
                let reason = &self.reasons[literal.index()];
                self.literals_of(reason).iter().for_each(|it| is_needed[it.index()] = true);
                is_needed[literal.index()] = false;
                hints.push(self.id_of(*reason));
            }
        }
        self.is_needed = is_needed;
        hints.retain(|&id| id != 0);
        hints.reverse();
        hints
    }

    fn write_step(&mut self, clause: &[Lit], hints: &[u64]) -> io::Result<()> {
        self.status()?;
        self.last_id += 1;
        let literals = clause.iter().map(|it| it.to_dimacs() as i64);
        let start = [self.last_id as i64].into_iter().chain(literals).chain([0]);
        let mut digits = itoa::Buffer::new();
        for number in start.chain(hints.iter().map(|&id| id as i64)) {
            self.out.write_all(digits.format(number).as_bytes())?;
            self.out.write_all(b" ")?;
        }
        self.out.write_all(b"0\n")
    }
}

fn sorted(clause: &[Lit]) -> Vec<Lit> {
    let mut clause = clause.to_vec();
    clause.sort_unstable();
    clause.dedup();
    clause
}

impl ClauseSink for Lrat<'_> {
    fn new_variable(&mut self) -> Lit {
        self.reasons.push(Reason::Assumed);
        self.is_needed.push(false);
        self.is_true.extend([false; 2]);
        self.implied.extend([Vec::new(), Vec::new()]);
        self.watching.extend([Vec::new(), Vec::new()]);
        Lit::from_index(self.reasons.len() - 1, true)
    }

    fn clause(&mut self, literals: &[Lit]) {
        self.last_id += 1;
        let clause = sorted(literals);
        // A literal stands beside its negation, and such a clause forces nothing.
        if clause.windows(2).any(|pair| pair[0] == !pair[1]) {
            return;
        }
        if clause.len() < literals.len() {
            self.cleaned.push((clause, self.last_id));
        } else {
            self.keep(clause);
        }
    }

    fn status(&mut self) -> io::Result<()> {
        self.stop.check().map_err(io::Error::other)
    }
}
