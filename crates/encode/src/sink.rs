//! Where clauses go.

use std::io;

use crate::{Lit, Meaning, Remark};

/// Takes clauses and hands out variables. A DIMACS file and a solver each are one.
pub trait ClauseSink {
    /// The positive literal of the next variable. The first one is DIMACS variable 1.
    fn new_variable(&mut self) -> Lit;

    /// Takes a clause. A failure is kept for [`Self::status`].
    fn clause(&mut self, literals: &[Lit]);

    /// Whether to go on. It is asked once for each line of the board.
    ///
    /// # Errors
    /// If a clause was lost, as on a full disk, or the work is stopped.
    fn status(&mut self) -> io::Result<()>;

    /// Hears what the next clauses say, for a formula that is annotated.
    fn remark(&mut self, _: &str) {}

    /// Hears which rule the next clauses state.
    fn rule(&mut self, _: Remark) {}

    /// Hears what a literal of a helper variable stands for.
    fn means(&mut self, _: Lit, _: Meaning) {}
}

/// A new variable that stands for this.
pub(crate) fn helper(meaning: Meaning, sink: &mut dyn ClauseSink) -> Lit {
    let helper = sink.new_variable();
    sink.means(helper, meaning);
    helper
}

/// New variables for one of these literals or more, for two or more, and so on.
pub(crate) fn counter(up_to: usize, literals: &[Lit], sink: &mut dyn ClauseSink) -> Vec<Lit> {
    (1..=up_to).map(|least| helper(Meaning::AtLeast(least, literals), sink)).collect()
}

/// The clause of those literals that are there.
pub(crate) fn clause_of(literals: [Option<Lit>; 3], sink: &mut dyn ClauseSink) {
    let (mut clause, mut length) = ([Lit::from_index(0, true); 3], 0);
    for literal in literals.into_iter().flatten() {
        clause[length] = literal;
        length += 1;
    }
    sink.clause(&clause[..length]);
}

/// A literal that is true exactly if one of these is.
pub(crate) fn any_of(literals: &[Lit], sink: &mut dyn ClauseSink) -> Lit {
    if let [only] = literals {
        return *only;
    }
    let any = helper(Meaning::AtLeast(1, literals), sink);
    literals.iter().for_each(|&literal| sink.clause(&[!literal, any]));
    sink.clause(&[&[!any], literals].concat());
    any
}

pub(crate) fn at_least_one(literals: &[Lit], sink: &mut dyn ClauseSink) {
    if literals.is_empty() {
        // Some proof checkers refuse a formula with an empty clause.
        let impossible = helper(Meaning::Impossible, sink);
        sink.clause(&[impossible]);
        sink.clause(&[!impossible]);
    } else {
        sink.clause(literals);
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use varisat::{ExtendFormula, Solver};

    use super::*;
    use crate::Size;

    pub(crate) fn new_variables(count: usize, sink: &mut dyn ClauseSink) -> Vec<Lit> {
        (0..count).map(|_| sink.new_variable()).collect()
    }

    #[derive(Default)]
    pub(crate) struct Recorder(pub(crate) Solver<'static>, pub(crate) Size);

    impl ClauseSink for Recorder {
        fn new_variable(&mut self) -> Lit {
            self.1.variables += 1;
            self.0.new_lit()
        }

        fn clause(&mut self, literals: &[Lit]) {
            self.1.clauses += 1;
            self.0.add_clause(literals);
        }

        fn status(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
}
