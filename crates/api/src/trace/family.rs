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
    /// The rows whose queens the mutation moved.
    pub(super) mutated: Vec<usize>,
    /// The other rows in which the child lacks the column of its parent there.
    pub(super) displaced: Vec<usize>,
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
        let mut words = String::from("the child is a copy of parent 1");
        if let Some((other, run)) = birth.crossed.as_ref().filter(|(_, run)| !run.is_empty()) {
            members.push(member("parent 2", &generation.parents[*other]));
            let [first, last] = [run.start, run.end - 1].map(|queen| names.row(queens[queen].row));
            let rows = if run.len() == 1 { first } else { format!("{first} to {last}") };
            words = format!("the child is parent 1 with {rows} from parent 2");
            if generation.crosses_by_swaps {
                words += ", by swaps";
            }
        }
        words += &match birth.mutated {
            Some((from, to, partner)) => {
                let how =
                    if partner.is_some() { "swaps the queen on" } else { "moves the queen on" };
                format!("; a mutation {how} {} over to {}", names.square(from), names.square(to))
            }
            None => "; no mutation".into(),
        };
        if generation.raises_children {
            words += "; then it improves itself";
        }
        members.push(member("child", child));
        let run = birth.crossed.as_ref().map(|(_, run)| run).filter(|run| !run.is_empty());
        let row_of = |queen: usize| queens[queen].row.0 as usize;
        let cut = run.map(|run| [row_of(run.start), row_of(run.end - 1) + 1]);
        let moved = birth.mutated.into_iter().flat_map(|(from, _, partner)| [Some(from), partner]);
        let mutated = Vec::from_iter(moved.flatten().map(|queen| queen.row.0 as usize));
        if members[0].columns.len() > MOST_SHOWN {
            members.iter_mut().for_each(|member| member.columns = Vec::new());
        }
        let own = &members[members.len() - 1].columns;
        let is_displaced = |row: &usize| {
            let parent = usize::from(cut.is_some_and(|[first, end]| (first..end).contains(row)));
            own[*row] != members[parent].columns[*row] && !mutated.contains(row)
        };
        let displaced = Vec::from_iter((0..own.len()).filter(is_displaced));
        if !displaced.is_empty() {
            words += "; + marks the other queens that moved";
        }
        Some(Self { words, members, cut, mutated, displaced })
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
                let sign = match place + 1 == self.members.len() {
                    true if self.mutated.contains(&queen) => '*',
                    true if self.displaced.contains(&queen) => '+',
                    _ => ' ',
                };
                line += if is_cut { "| " } else { "" };
                line += &format!("{column:>width$}{sign}");
            }
            lines.push(format!("{line} fitness {fitness}"));
        }
        lines
    }
}
