//! Replays the traces of `dpll` and `cdcl` against the DIMACS that `encode` writes, with a trail and
//! a unit propagation of its own.

use std::collections::{BTreeSet, HashMap, HashSet};

use serde_json::Value;

use crate::encode::clauses;
use crate::oracle::At;
use crate::support::{Dir, Ran};

type Clause = BTreeSet<i64>;

#[derive(Default)]
struct Replay {
    clauses: HashSet<Clause>,
    /// The same, in a form that is quick to go through.
    listed: Vec<Vec<i64>>,
    /// The level of each true literal.
    levels: HashMap<i64, usize>,
    decisions: Vec<i64>,
    solutions: Vec<Vec<At>>,
}

/// Checks both solvers on a puzzle whose board has this width, and which has these solutions.
pub(super) fn check(dir: &Dir, args: &str, width: u32, mut all: Vec<Vec<At>>) {
    all.sort();
    let formula = clauses(&dir.nq(&format!("encode {args}")).exits(0).out);
    for engine in ["dpll", "cdcl"] {
        let trace = |format| {
            let command = format!("trace {args} --engine {engine} --all --limit 1000000");
            dir.nq(&format!("{command} --format {format}")).exits(all.is_empty().into())
        };
        let events = events(&trace("json"));
        let mut replay = Replay::default();
        formula.iter().for_each(|clause| replay.add(clause.iter().copied().collect()));
        for (i, event) in events.iter().enumerate() {
            replay.step(event, events.get(i + 1), engine == "cdcl", width);
        }
        replay.solutions.sort();
        assert_eq!(replay.solutions, all, "{args} on {engine}");
        assert_eq!(events.last().unwrap()["event"] == "none", all.is_empty());
        assert_eq!(trace("text").out.matches(" solution  ").count(), all.len());
    }
}

impl Replay {
    fn add(&mut self, clause: Clause) {
        self.listed.push(clause.iter().copied().collect());
        self.clauses.insert(clause);
    }

    fn is_false(&self, literal: i64) -> bool {
        self.levels.contains_key(&-literal)
    }

    fn assign(&mut self, literal: i64) {
        assert!(!self.is_false(literal), "{literal} is false already");
        assert_eq!(self.levels.insert(literal, self.decisions.len()), None);
    }

    fn known(&self, event: &Value) -> Clause {
        let clause = read(&event["clause"]);
        assert!(self.clauses.contains(&clause), "{event} has a clause from nowhere");
        clause
    }

    fn step(&mut self, event: &Value, next: Option<&Value>, learns: bool, width: u32) {
        let is_next = |kind: &str| next.is_some_and(|next| next["event"] == kind);
        match event["event"].as_str().unwrap() {
            "decide" => {
                assert_eq!(
                    self.forced(self.levels.keys().copied().collect()),
                    Some(self.levels.len())
                );
                self.decisions.push(read(&event["literal"]));
                assert_eq!(event["level"], self.decisions.len());
                self.assign(read(&event["literal"]));
            }
            "propagate" => {
                let (literal, mut clause) = (read(&event["literal"]), self.known(event));
                assert!(
                    clause.remove(&literal) && clause.iter().all(|&other| self.is_false(other))
                );
                self.assign(literal);
            }
            "conflict" => {
                assert!(self.known(event).iter().all(|&literal| self.is_false(literal)), "{event}");
                let goes_on = is_next(if learns { "learn" } else { "backjump" });
                assert!(goes_on || is_next("none") || next.is_none(), "{next:?}");
            }
            "learn" => self.learn(read(&event["clause"]), next.unwrap()),
            "backjump" => {
                let level: usize = read(&event["level"]);
                let reversed = -self.decisions[level];
                self.decisions.truncate(level);
                self.levels.retain(|_, made| *made <= level);
                // Only a restart is followed by a new guess of `cdcl`.
                assert!(is_next("decide") != learns || (learns && level == 0));
                assert!(learns || next.unwrap()["literal"] == reversed);
            }
            "solution" => {
                let holds = |clause: &Clause| clause.iter().any(|it| self.levels.contains_key(it));
                assert!(self.clauses.iter().all(holds));
                let queens: Vec<At> = read(&event["queens"]);
                let variables = queens.iter().map(|(row, col)| i64::from((row - 1) * width + col));
                assert!(variables.clone().all(|queen| self.levels.contains_key(&queen)));
                if learns {
                    self.add(variables.map(|queen| -queen).collect());
                }
                self.solutions.push(queens);
            }
            other => assert_eq!((other, next), ("none", None)),
        }
    }

    /// The clause is false, has one literal of its highest level, and follows by unit propagation.
    fn learn(&mut self, clause: Clause, backjump: &Value) {
        let mut levels: Vec<_> = clause.iter().map(|literal| self.levels[&-literal]).collect();
        levels.sort_unstable();
        let (highest, second) = (levels.pop().unwrap(), levels.pop().unwrap_or(0));
        assert!(second < highest && backjump["level"] == second, "{clause:?}");
        assert_eq!(self.forced(clause.iter().map(|literal| -literal).collect()), None);
        self.add(clause);
    }

    /// How many literals are true after unit propagation from these, or `None` after a conflict.
    fn forced(&self, mut known: Vec<i64>) -> Option<usize> {
        let place = |literal: i64| (2 * literal.abs() + i64::from(literal < 0)) as usize;
        let mut is_true = vec![false; 1 << 13];
        known.iter().for_each(|&literal| is_true[place(literal)] = true);
        loop {
            let before = known.len();
            for clause in &self.listed {
                let mut open = clause.iter().filter(|&literal| !is_true[place(-literal)]);
                if let (&last, None) = (open.next()?, open.next())
                    && !std::mem::replace(&mut is_true[place(last)], true)
                {
                    known.push(last);
                }
            }
            if known.len() == before {
                return Some(before);
            }
        }
    }
}

pub(super) fn events(ran: &Ran) -> Vec<Value> {
    ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub(super) fn read<T: serde::de::DeserializeOwned>(value: &Value) -> T {
    T::deserialize(value).unwrap()
}
