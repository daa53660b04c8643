//! Finds the verdict and the models among everything else that a solver prints.

use nq_sat_board::ensure_memory;
use nq_sat_encode::{Lit, MAX_VARIABLES};

use crate::{DecodeError, Model};

/// What a solver's output says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Transcript {
    /// One model or more. Models outrank status lines: an enumeration ends with "unsatisfiable".
    Models(Vec<Model>),
    /// No model exists.
    Unsat,
    /// The solver said that it does not know.
    GaveUp,
    /// A log with no status line.
    Silent,
}

/// A transcript, with what the solver says about its models.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// The verdict and the models.
    pub transcript: Transcript,
    /// Whether it says that it gave up. A model may then be a mere candidate.
    pub gave_up: bool,
    /// Whether it says that it ended a listing early.
    pub is_cut_off: bool,
    /// Whether it says that none has fewer true variables than one of these models.
    pub is_optimal: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Sat,
    Unsat,
    Unknown,
}

impl Transcript {
    /// That of [`Answer::parse`].
    ///
    /// # Errors
    /// Wherever that fails.
    pub fn parse(output: &str) -> Result<Self, DecodeError> {
        Ok(Answer::parse(output)?.transcript)
    }
}

impl Answer {
    /// Reads MiniSat's result file, the competitions' `s` and `v` lines, a model in SMT-LIB, SCIP's
    /// solution, or bare lists of literals.
    ///
    /// # Errors
    /// If the text is empty or a formula, or a model is damaged, or promised and missing.
    pub fn parse(output: &str) -> Result<Self, DecodeError> {
        if output.trim().is_empty() {
            return Err(DecodeError::new(1, "the solver's output is empty"));
        }
        ensure_memory(3 * output.len() as u64, "the models")
            .map_err(|error| DecodeError::new(1, error.to_string()))?;
        let mut models = Models::default();
        let (mut statuses, mut first_v, mut has_more) = (Vec::new(), None, false);
        // Its log is full of tables of numbers.
        let is_scip = SCIP.iter().any(|start| output.trim_start().starts_with(start));
        for (line, text) in (1..).zip(output.lines().map(str::trim)) {
            let (tag, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
            let said = || status(if tag.eq_ignore_ascii_case("s") { rest } else { text });
            if is_of_a_formula(tag, rest.trim_start()) {
                return Err(DecodeError::new(line, "this is a formula, not a solver's answer"));
            } else if is_scip && said().is_none() {
                models.read_scip(line, text)?;
            } else if tag.eq_ignore_ascii_case("v") {
                first_v.get_or_insert(line);
                models.read(line, rest)?;
            } else if tag == "c" && rest.starts_with("Answer:") {
                // clasp closes no model of an OPB file.
                models.end(false)?;
            } else if tag == "c" && rest.starts_with("Models") {
                has_more = rest.ends_with('+');
            } else if models.takes_as_smt(text) {
                models.read_smt(line, text)?;
            } else if let Some(literals) = bare_model(text) {
                models.read(line, literals)?;
            } else if let Some(status) = said() {
                models.end(false)?;
                if statuses.iter().all(|(known, _)| *known != status) {
                    statuses.push((status, line));
                }
            }
        }
        models.end(is_scip)?;
        let said = |wanted| statuses.iter().find(|(status, _)| *status == wanted);
        let gave_up = said(Status::Unknown).is_some();
        let was_stopped = || output.contains("TIME LIMIT") || output.contains("INTERRUPTED");
        let is_cut_off = (has_more || gave_up) && (models.done.len() > 1 || was_stopped());
        let fewest_true = models.done.iter().map(|model| model.true_variables().len()).min();
        let transcript = if !models.done.is_empty() {
            Transcript::Models(models.done)
        } else if let (Some(line), Some(_)) = (first_v, said(Status::Sat)) {
            // z3's model of a formula without variables.
            Transcript::Models(vec![Model::new(line, &mut Vec::new(), false)?])
        } else if let Some(&(_, line)) = said(Status::Sat) {
            let cause = "the solver says satisfiable but gives no model \
                         (z3 may need -model; \
                         MiniSat writes it only to its result file: minisat IN.cnf OUT)";
            return Err(DecodeError::new(line, cause));
        } else if gave_up {
            // A solver that was stopped may also say that it has found no solutions.
            Transcript::GaveUp
        } else if said(Status::Unsat).is_some() {
            Transcript::Unsat
        } else {
            Transcript::Silent
        };
        let says_optimal = |line: &str| {
            line.trim() == "s OPTIMUM FOUND" || (is_scip && line.contains("optimal solution found"))
        };
        // clasp can be told to go on past its best model, and then prints only the last.
        let has_best = || {
            let cost = |line: &str| line.strip_prefix("o ")?.trim().parse::<usize>().ok();
            let best = output.lines().filter_map(cost).min();
            best.is_none_or(|best| fewest_true.is_some_and(|fewest| fewest <= best))
        };
        let is_optimal = !gave_up && output.lines().any(says_optimal) && has_best();
        Ok(Self { transcript, gave_up, is_cut_off, is_optimal })
    }
}

/// How SCIP's log and its file of a solution begin.
const SCIP: [&str; 3] = ["SCIP ", "solution status:", "objective value:"];

fn is_of_a_formula(tag: &str, rest: &str) -> bool {
    (tag == "p" && rest.starts_with("cnf"))
        || (tag == "*" && rest.starts_with("#variable="))
        || tag == "(set-logic"
}

/// `12` or `-12`, or as OPB and SMT-LIB name them, `x12` or `-x12`.
fn literal(word: &str) -> Option<i64> {
    let named =
        |digits: &str| digits.parse::<u32>().ok().filter(|&variable| variable > 0).map(i64::from);
    match (word.strip_prefix('x'), word.strip_prefix("-x")) {
        (Some(digits), _) => named(digits),
        (_, Some(digits)) => named(digits).map(|variable| -variable),
        _ => word.parse().ok(),
    }
}

fn status(text: &str) -> Option<Status> {
    if text.starts_with("SCIP Status") || text.starts_with(SCIP[1]) {
        return Some(match text.trim_end_matches(']').rsplit([':', '[']).next()?.trim() {
            "optimal solution found" => Status::Sat,
            "infeasible" => Status::Unsat,
            _ => Status::Unknown,
        });
    }
    let mut words = text.split_whitespace();
    let (word, argument) = (words.next().filter(|word| word.len() < 16)?, words.next());
    match (word.to_ascii_uppercase().as_str(), argument) {
        ("UNSAT" | "UNSATISFIABLE", None) | ("SOLUTIONS", Some("0")) => Some(Status::Unsat),
        ("SAT" | "SATISFIABLE", None) | ("OPTIMUM", Some("FOUND")) => Some(Status::Sat),
        ("SOLUTIONS", Some(count)) if count.parse::<u64>().is_ok() => Some(Status::Sat),
        ("INDET" | "INDETERMINATE" | "UNKNOWN" | "TIMEOUT", None) => Some(Status::Unknown),
        ("***", Some("INTERRUPTED")) => Some(Status::Unknown),
        _ => None,
    }
}

/// Commas and brackets are how a script prints a list of literals.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '\t', ',', '[', ']']).filter(|word| !word.is_empty())
}

/// A line that starts with a few literals is a model, so that damage later in it is reported. Behind a
/// label, as in `Solution 1: [-1, 2, …]`, it must start with variable 1, and have a false one.
fn bare_model(text: &str) -> Option<&str> {
    let is_number = |word: &str| {
        let digits = word.strip_prefix('-').unwrap_or(word);
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    if words(text).next().is_some() && words(text).take(3).all(is_number) {
        return Some(text);
    }
    let rest = &text[text.find('[').or(text.find([':', '=']))? + 1..];
    let is_model = matches!(words(rest).next(), Some("1" | "-1")) && rest.contains('-');
    (is_model
        && !text.starts_with("c ")
        && words(rest).take(4).filter(|it| is_number(it)).count() == 4)
        .then_some(rest)
}

#[derive(Default)]
struct Models {
    done: Vec<Model>,
    literals: Vec<Lit>,
    /// Where the model under way began.
    start: Option<usize>,
    /// In SMT-LIB, the brackets that are open, and the variable whose value comes next.
    depth: usize,
    named: Option<i64>,
}

impl Models {
    fn read(&mut self, line: usize, text: &str) -> Result<(), DecodeError> {
        // MaxSAT solvers give the values of all variables as one word.
        let bits = text.trim().as_bytes();
        if self.start.is_none() && bits.len() > 3 && bits.iter().all(|bit| b"01".contains(bit)) {
            for (variable, &bit) in (1..).zip(bits) {
                self.push(line, text, Some(if bit == b'1' { variable } else { -variable }))?;
            }
            return self.end(false);
        }
        // Without a closing 0, the next model starts where the first variable comes again.
        let first = words(text).next().and_then(literal).map(i64::unsigned_abs);
        if self.literals.len() > 1 && first == Some(self.literals[0].index() as u64 + 1) {
            self.end(false)?;
        }
        words(text).try_for_each(|word| self.push(line, word, literal(word)))?;
        if text.ends_with(']') { self.end(true) } else { Ok(()) }
    }

    /// `x2 1 (obj:0)`, below the objective's value. It lists no variable that is 0.
    fn read_scip(&mut self, line: usize, text: &str) -> Result<(), DecodeError> {
        let mut words = text.split_whitespace();
        let (name, value) = (words.next().unwrap_or_default(), words.next().map(str::parse::<f64>));
        match (literal(name).filter(|_| name.starts_with('x')), value) {
            (Some(variable), Some(Ok(value))) if self.start.is_some() => {
                self.push(line, name, Some(if value > 0.5 { variable } else { -variable }))
            }
            _ => {
                self.end(true)?;
                self.start = text.starts_with(SCIP[2]).then_some(line);
                Ok(())
            }
        }
    }

    fn takes_as_smt(&self, text: &str) -> bool {
        let opens = matches!(text, "(" | "(model")
            || text.starts_with("((x")
            || text.starts_with("(= x")
            || text.contains("(define-fun x");
        self.depth > 0 || opens
    }

    /// `(define-fun x1 () Bool true)` on any number of lines, `(x1 true)`, or Yices's `(= x1 true)`.
    fn read_smt(&mut self, line: usize, text: &str) -> Result<(), DecodeError> {
        for word in text.split([' ', '\t', '(', ')']) {
            let sign = match word {
                "true" => 1,
                "false" => -1,
                _ if word.starts_with('x') => {
                    self.named = literal(word).or(self.named);
                    continue;
                }
                _ => continue,
            };
            if let Some(variable) = self.named.take() {
                self.push(line, &format!("x{variable}"), Some(sign * variable))?;
            }
        }
        self.depth =
            (self.depth + text.matches('(').count()).saturating_sub(text.matches(')').count());
        if self.depth == 0 && !text.starts_with("(= ") { self.end(true) } else { Ok(()) }
    }

    fn push(&mut self, line: usize, word: &str, number: Option<i64>) -> Result<(), DecodeError> {
        self.start.get_or_insert(line);
        match number {
            Some(0) => self.end(true),
            Some(number) if number.unsigned_abs() <= MAX_VARIABLES => {
                self.literals.push(Lit::from_dimacs(number as isize));
                Ok(())
            }
            _ => {
                let cause =
                    format!("`{word:.24}` is not a literal within the limit of 2^28 variables");
                Err(DecodeError::new(line, cause))
            }
        }
    }

    fn end(&mut self, closed: bool) -> Result<(), DecodeError> {
        if let Some(line) = self.start.take() {
            if self.done.len() == self.done.capacity() {
                ensure_memory((3 * self.done.len() * size_of::<Model>()) as u64, "the models")
                    .map_err(|error| DecodeError::new(line, error.to_string()))?;
            }
            self.done.push(Model::new(line, &mut self.literals, closed)?);
        }
        Ok(())
    }
}
