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

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Sat,
    Unsat,
    Unknown,
}

impl Transcript {
    /// Reads MiniSat's result file, the competitions' `s` and `v` lines, a model in SMT-LIB, or
    /// bare lists of literals.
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
        let (mut statuses, mut first_v) = (Vec::new(), None);
        for (line, text) in (1..).zip(output.lines().map(str::trim)) {
            let (tag, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
            if is_of_a_formula(tag, rest.trim_start()) {
                return Err(DecodeError::new(line, "this is a formula, not a solver's answer"));
            } else if tag.eq_ignore_ascii_case("v") {
                first_v.get_or_insert(line);
                models.read(line, rest)?;
            } else if tag == "c" && rest.starts_with("Answer:") {
                // clasp closes no model of an OPB file.
                models.end(false)?;
            } else if models.takes_as_smt(text) {
                models.read_smt(line, text)?;
            } else if is_bare_model(text) {
                models.read(line, text)?;
            } else if let Some(status) =
                status(if tag.eq_ignore_ascii_case("s") { rest } else { text })
            {
                models.end(false)?;
                if statuses.iter().all(|(known, _)| *known != status) {
                    statuses.push((status, line));
                }
            }
        }
        models.end(false)?;
        let said = |wanted| statuses.iter().find(|(status, _)| *status == wanted);
        if !models.done.is_empty() {
            Ok(Self::Models(models.done))
        } else if let (Some(line), Some(_)) = (first_v, said(Status::Sat)) {
            // z3's model of a formula without variables.
            Ok(Self::Models(vec![Model::new(line, &mut Vec::new(), false)?]))
        } else if let Some(&(_, line)) = said(Status::Sat) {
            let cause = "the solver says satisfiable but gives no model \
                         (MiniSat writes it only to its result file: minisat IN.cnf OUT)";
            Err(DecodeError::new(line, cause))
        } else if said(Status::Unknown).is_some() {
            // A solver that was stopped may also say that it has found no solutions.
            Ok(Self::GaveUp)
        } else if said(Status::Unsat).is_some() {
            Ok(Self::Unsat)
        } else {
            Ok(Self::Silent)
        }
    }
}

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
    let mut words = text.split_whitespace();
    let (word, argument) = (words.next().filter(|word| word.len() < 16)?, words.next());
    match (word.to_ascii_uppercase().as_str(), argument) {
        ("UNSAT" | "UNSATISFIABLE", None) | ("SOLUTIONS", Some("0")) => Some(Status::Unsat),
        ("SAT" | "SATISFIABLE", None) => Some(Status::Sat),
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

/// A line that starts with a few literals is a model, so that damage later in it is reported.
fn is_bare_model(text: &str) -> bool {
    let is_number = |word: &str| {
        let digits = word.strip_prefix('-').unwrap_or(word);
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    words(text).next().is_some() && words(text).take(3).all(is_number)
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
        words(text).try_for_each(|word| self.push(line, word, literal(word)))?;
        if text.ends_with(']') { self.end(true) } else { Ok(()) }
    }

    fn takes_as_smt(&self, text: &str) -> bool {
        let opens = matches!(text, "(" | "(model")
            || text.starts_with("((x")
            || text.contains("(define-fun x");
        self.depth > 0 || opens
    }

    /// `(define-fun x1 () Bool true)` on any number of lines, or `(x1 true)`.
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
        if self.depth == 0 { self.end(true) } else { Ok(()) }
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
