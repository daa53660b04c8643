//! Tells how a generation's best new child came about.

use nq_sat_board::Naming;
use nq_sat_engines::local::{Board, Generation};
use serde::Serialize;

use super::names::Names;

/// The columns of more queens would fill the screen, so only the words tell of them.
const MOST_SHOWN: usize = 32;

#[derive(Clone, Debug, Serialize)]
pub(super) struct Family {
    pub(super) words: String,
    /// The parents, and then the child.
    pub(super) members: Vec<Member>,
    /// The rows that took the second parent's columns, from the first to just past the last.
    pub(super) cut: Option<[usize; 2]>,
    /// The row whose queen the mutation moved.
    pub(super) mutated: Option<usize>,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Member {
    role: &'static str,
    /// The column of each row, from the top.
    columns: Vec<String>,
    fitness: u64,
}

impl Family {
    pub(super) fn of(generation: &Generation, names: &Names) -> Option<Self> {
        let (child, birth) = generation.best_child?;
        let queens: Vec<_> = child.queens().collect();
        let member = |role, board: &Board| {
            let mut all =
                Vec::from_iter(board.queens().chain(names.puzzle.givens().iter().copied()));
            all.sort_unstable();
            let columns = all.into_iter().map(|queen| names.notation.col(queen.col)).collect();
            Member { role, columns, fitness: board.fitness() }
        };
        let mut members = vec![member("parent 1", &generation.parents[birth.parent])];
        let mut words = String::from("its best new child is a copy of parent 1");
        if let Some((other, run)) = birth.crossed.as_ref().filter(|(_, run)| !run.is_empty()) {
            members.push(member("parent 2", &generation.parents[*other]));
            let [first, last] = [run.start, run.end - 1].map(|queen| names.row(queens[queen].row));
            let rows = if run.len() == 1 { first } else { format!("{first} to {last}") };
            words = format!("its best new child is parent 1 with {rows} from parent 2");
            if generation.crosses_by_swaps {
                words += ", by swaps";
            }
        }
        words += &match birth.mutated {
            Some((from, to, is_swap)) => {
                let how = if is_swap { "swaps the queen on" } else { "moves the queen on" };
                format!("; a mutation {how} {} over to {}", names.square(from), names.square(to))
            }
            None => "; no mutation".into(),
        };
        if generation.raises_children {
            words += "; then it improves itself";
        }
        members.push(member("child", child));
        if members[0].columns.len() > MOST_SHOWN {
            members.iter_mut().for_each(|member| member.columns = Vec::new());
        }
        let run = birth.crossed.as_ref().map(|(_, run)| run).filter(|run| !run.is_empty());
        let row_of = |queen: usize| queens[queen].row.0 as usize;
        let cut = run.map(|run| [row_of(run.start), row_of(run.end - 1) + 1]);
        let mutated = birth.mutated.map(|(from, ..)| from.row.0 as usize);
        Some(Self { words, members, cut, mutated })
    }

    /// A line for each member, such as `parent 1  b d g | d h  fitness 24`.
    pub(super) fn lines(&self) -> Vec<String> {
        let columns = self.members.iter().flat_map(|member| &member.columns);
        let width = columns.map(String::len).max().unwrap_or(0);
        let mut lines = Vec::new();
        for (place, Member { role, columns, fitness }) in self.members.iter().enumerate() {
            let mut line = format!("{role:<9}");
            for (queen, column) in columns.iter().enumerate() {
                let is_cut = queen > 0 && self.cut.is_some_and(|ends| ends.contains(&queen));
                let is_mutated = place + 1 == self.members.len() && self.mutated == Some(queen);
                line += if is_cut { "| " } else { "" };
                line += &format!("{column:>width$}{}", if is_mutated { '*' } else { ' ' });
            }
            lines.push(format!("{line} fitness {fitness}"));
        }
        lines
    }
}
