//! DIMACS as people write it, with the line of each clause.
//!
//! No crate reads what people write. `dimacs` takes wrong counts, wraps numbers that overflow, refuses a formula
//! without clauses and aborts on a huge header. `varisat-dimacs` refuses tabs, and the `%` that ends SATLIB files.

use std::fmt;

use nq_sat_board::{Puzzle, ensure_memory};
use nq_sat_encode::{
    Amo, Card, ClauseList, EncodeOptions, Lit, MAX_CLAUSES, MAX_VARIABLES, Numbering, read_header,
};
use nq_sat_run::{Error, Result};

const COMMENT: [char; 4] = ['c', 'C', '#', '%'];

const SECOND_P_LINE: &str =
    "this is a second `p` line; to add clauses to a formula, append them without one";

/// Someone's formula, with the line of each clause.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cnf {
    /// What to call it in an error.
    pub(crate) name: String,
    pub(super) list: ClauseList,
    variables: usize,
    warnings: Vec<String>,
    /// The first slip after which the clauses may not be those that were meant.
    doubt: Option<CnfError>,
    /// The lines that are comments, and the `p` line.
    pub(super) comments: String,
    /// What its nq-sat header says.
    pub(super) header: Option<(Puzzle, Numbering)>,
    /// The first line on which 0 stands for a variable, and how many do.
    zeros: Option<(usize, usize)>,
}

/// A clause and where it starts. It displays as DIMACS.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clause {
    /// Its line, from 1.
    pub line: usize,
    /// Its literals.
    pub literals: Vec<Lit>,
}

/// Why a text is not DIMACS CNF.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub(crate) struct CnfError {
    line: usize,
    cause: String,
}

impl CnfError {
    pub(super) fn new(line: usize, cause: String) -> Self {
        Self { line, cause }
    }
}

impl fmt::Display for Clause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.literals.iter().try_for_each(|literal| write!(f, "{literal} "))?;
        f.write_str("0")
    }
}

impl Cnf {
    pub(crate) fn read(name: &str, text: &str) -> Result<Self> {
        let cnf = Self::parse(text).map_err(|cause| Error::in_input(name, cause))?;
        Ok(Self { name: name.into(), ..cnf })
    }

    /// Reads a formula. Clauses may span lines or share one, and `%` is a comment or, with no clause
    /// right below it, an ending. Clauses that were appended after that still count.
    ///
    /// # Errors
    /// If the text has no formula, has a word that is not a literal, or is past a limit.
    pub(crate) fn parse(text: &str) -> Result<Self, CnfError> {
        // A literal takes 4 bytes and a clause 16, in vectors that double.
        let bytes =
            text.split_ascii_whitespace().map(|word| if word == "0" { 32 } else { 8 }).sum();
        ensure_memory(bytes, "the formula")
            .map_err(|e| CnfError { line: 1, cause: e.to_string() })?;
        let mut cnf = Self::default();
        let (mut promised, mut start, mut has_ended) = (None, None, false);
        let mut lines = (1..).zip(text.trim_start_matches('\u{feff}').lines().map(str::trim));
        while let Some((line, text)) = lines.next() {
            let fail = |cause: String| CnfError { line, cause };
            let is_ending = || {
                let next = lines.clone().find(|(_, text)| !text.is_empty());
                next.is_none_or(|(_, text)| {
                    text == "0"
                        || text.starts_with(char::is_alphabetic) && !text.starts_with(['c', 'C'])
                })
            };
            if is_p_line(text) && promised.is_some() {
                return Err(fail(SECOND_P_LINE.into()));
            } else if has_ended && !is_clause(text) {
                continue;
            }
            has_ended = text.starts_with('%') && !cnf.list.literals().is_empty() && is_ending();
            if text.starts_with(['p', 'P']) && promised.is_none() {
                promised = Some((header(text).map_err(fail)?, line));
            }
            if text.starts_with(COMMENT) || promised.is_some_and(|(_, at)| at == line) {
                cnf.comments.extend([text, "\n"]);
                continue;
            }
            for word in before_comment(text).split_whitespace() {
                let is_first = start.is_none();
                let start_line = *start.get_or_insert(line);
                if word.len() > 1
                    && word.trim_start_matches('-').starts_with('0')
                    && word != "-0"
                    && cnf.doubt.is_none()
                {
                    cnf.doubt(line, format!("`{word:.30}` starts with 0, so two clauses may have run together; end each with 0 and a line break"));
                }
                match word.parse::<i64>() {
                    Ok(0) => {
                        if word == "-0" || (is_first && word != text) {
                            cnf.zeros.get_or_insert((line, 0)).1 += 1;
                        }
                        cnf.list.close(start_line);
                        start = None;
                    }
                    Ok(number) if number.unsigned_abs() <= MAX_VARIABLES => {
                        cnf.list.add(Lit::from_dimacs(number as isize))
                    }
                    _ => return Err(fail(no_literal(word))),
                }
            }
        }
        if let Some(line) = start {
            cnf.list.close(line);
            cnf.doubt(line, "the last clause has no closing 0; end each clause with 0".into());
        }
        if promised.is_none() && cnf.list.is_empty() {
            let cause = "the file has no `p cnf` line and no clauses".into();
            return Err(CnfError { line: 1, cause });
        }
        cnf.check_counts(promised);
        match read_header(&cnf.comments) {
            Ok(header) => cnf.header = Some(header),
            Err(error) if error.is_missing => {}
            Err(error) => {
                let line = promised.map_or(1, |(_, line)| line);
                cnf.doubt(line, format!("its nq-sat header is not used; in the comments, {error}"));
            }
        }
        cnf.check_zeros(promised.map_or(0, |([_, clauses], _)| clauses));
        Ok(cnf)
    }

    pub(crate) fn of_clauses(
        name: &str,
        list: ClauseList,
        header: Option<(Puzzle, Numbering)>,
    ) -> Self {
        let mut cnf = Self { name: name.into(), list, header, ..Self::default() };
        let squares = cnf.header.as_ref().map_or(0, |(_, numbering)| numbering.highest());
        cnf.variables = cnf.list.variables().max(squares);
        cnf.check_zeros(cnf.len());
        cnf
    }

    /// Whether a text is meant as a formula, and not as a puzzle: it has a `p cnf` line, or only clauses.
    pub(crate) fn is_in(text: &str) -> bool {
        let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
        let mut data = lines.clone().filter(|it| !it.is_empty() && !it.starts_with(COMMENT));
        // A list may write -1 for an empty row, but nothing lower.
        let is_negation = |word: &str| word.parse::<i64>().is_ok_and(|number| number < -1);
        lines.clone().any(is_p_line)
            || (data.clone().all(is_clause)
                && data.any(|it| it.split_whitespace().any(is_negation)))
    }

    fn check_counts(&mut self, promised: Option<([usize; 2], usize)>) {
        let used = self.list.variables();
        self.variables = used;
        let Some(([variables, clauses], line)) = promised else {
            return self.warnings.push("the `p cnf` line is missing".into());
        };
        self.variables = used.max(variables);
        if variables != used {
            self.warnings.push(format!("line {line}: the `p` line says {variables} variables, but the highest in a clause is {used}"));
        }
        if clauses != self.len() {
            let found = self.len();
            self.warnings.push(format!(
                "line {line}: the `p` line says {clauses} clauses, but there are {found}"
            ));
        }
    }

    /// The two ways to get the zeros wrong, either of which makes nonsense of the diagnosis.
    fn check_zeros(&mut self, promised: usize) {
        if let Some(empty) = (0..self.len()).find(|&index| self.list.clause(index).is_empty()) {
            let line = self.list.line(empty);
            let cause = "a clause is empty, so nothing satisfies it; 0 ends a clause, and variables start at 1";
            // One of ours has it on a line of its own, and clauses may have been appended.
            let is_ours = self.header.is_some() && self.zeros.is_none() && empty < promised;
            if self.len() <= promised || is_ours {
                self.warnings.push(format!("line {line}: {cause}"));
            } else {
                self.doubt(line, format!("{cause}; if it is meant, count it in the `p` line"));
            }
        }
        if self.is_one_clause() {
            self.warnings.push("the whole file is one clause; each clause must end with 0".into());
        }
    }

    fn doubt(&mut self, line: usize, cause: String) {
        let error = CnfError { line, cause };
        self.warnings.push(error.to_string());
        self.doubt.get_or_insert(error);
    }

    /// Checks that the clauses are surely those that their author meant, as they must be to be solved.
    ///
    /// # Errors
    /// If a literal starts with 0, the last clause has no 0, the `p` line does not count an empty clause,
    /// or the header is damaged.
    pub(crate) fn check_meant(&self) -> Result<(), CnfError> {
        self.doubt.clone().map_or(Ok(()), Err)
    }

    /// The highest variable that the `p` line promises or a clause uses.
    pub(crate) fn variables(&self) -> usize {
        self.variables
    }

    /// The clauses.
    pub(crate) fn list(&self) -> &ClauseList {
        &self.list
    }

    /// What a strict solver would object to, such as wrong counts in the `p` line.
    pub(crate) fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The puzzle of its nq-sat header, if it has one.
    pub(crate) fn stated_puzzle(&self) -> Option<&Puzzle> {
        self.header.as_ref().map(|(puzzle, _)| puzzle)
    }

    /// The encodings that this header names, such as `ladder+totalizer` or `ladder+compact`, or nothing.
    pub(crate) fn stated_encoding(&self) -> String {
        let names = self.stated_choices().filter_map(|choice| match choice {
            ("amo" | "card", name) | (name @ ("compact" | "break-symmetry"), "1") => Some(name),
            _ => None,
        });
        Vec::from_iter(names).join("+")
    }

    /// The same as options, unless it names none.
    pub(crate) fn stated_options(&self) -> Option<EncodeOptions> {
        let value =
            |key| self.stated_choices().find(|choice| choice.0 == key).map(|choice| choice.1);
        Some(EncodeOptions {
            amo: Some(*Amo::ALL.iter().find(|it| Some(it.name()) == value("amo"))?),
            card: Card::ALL.iter().copied().find(|it| Some(it.name()) == value("card")),
            compact: value("compact") == Some("1"),
            break_symmetry: value("break-symmetry") == Some("1"),
            ..EncodeOptions::default()
        })
    }

    fn stated_choices(&self) -> impl Iterator<Item = (&str, &str)> {
        let lines = self.comments.lines().filter(|line| line.starts_with("c nq-sat "));
        lines.take(1).flat_map(str::split_whitespace).filter_map(|word| word.split_once('='))
    }

    pub(super) fn is_one_clause(&self) -> bool {
        let literals = self.list.literals();
        self.len() == 1 && literals.iter().any(|&literal| literal == !literals[0])
    }

    /// The first line that uses 0 as a variable. A second 0 after most clauses is another slip.
    pub(super) fn line_with_zero(&self) -> Option<usize> {
        self.zeros.filter(|&(_, zeros)| 5 * zeros < 2 * self.len()).map(|(line, _)| line)
    }

    pub(super) fn clauses(&self) -> impl Iterator<Item = &[Lit]> + Clone {
        self.list.iter()
    }

    pub(super) fn len(&self) -> usize {
        self.list.len()
    }

    pub(super) fn clause(&self, index: usize) -> Clause {
        Clause { line: self.list.line(index), literals: self.list.clause(index).to_vec() }
    }
}

fn is_p_line(line: &str) -> bool {
    let Some(rest) = line.strip_prefix(['p', 'P']) else { return false };
    let mut words = rest.split_whitespace();
    words.next().is_some_and(|it| it.eq_ignore_ascii_case("cnf"))
        && words.next().is_some_and(is_number)
}

fn is_clause(line: &str) -> bool {
    let line = before_comment(line).trim_end();
    line != "0" && line.ends_with('0') && line.split_whitespace().all(is_number)
}

fn before_comment(line: &str) -> &str {
    let starts_one = |&at: &usize| line[..at].ends_with(|it: char| it.is_whitespace() || it == '0');
    let start = line.match_indices(COMMENT).map(|(at, _)| at).find(starts_one);
    &line[..start.unwrap_or(line.len())]
}

fn is_number(word: &str) -> bool {
    let digits = word.strip_prefix('-').unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

fn no_literal(word: &str) -> String {
    if is_number(word) {
        format!("literal {word:.30} is past the limit of 2^28 variables")
    } else {
        format!("expected a literal, found `{word:.30}`; a comment starts with c")
    }
}

fn header(text: &str) -> Result<[usize; 2], String> {
    let lowercase = text.to_ascii_lowercase();
    let ["p", "cnf", variables, clauses] =
        lowercase.split_whitespace().take(4).collect::<Vec<_>>()[..]
    else {
        return Err(format!("expected `p cnf VARIABLES CLAUSES`, found `{text:.40}`"));
    };
    let count = |word: &str, most: u64, limit: &str| match word.parse::<u64>() {
        Ok(count) if count <= most => Ok(count as usize),
        _ if is_number(word) && !word.starts_with('-') => {
            Err(format!("the `p` line is past the limit of {limit}"))
        }
        _ => Err(format!("`{word:.30}` in the `p` line is not a count")),
    };
    Ok([
        count(variables, MAX_VARIABLES, "2^28 variables")?,
        count(clauses, MAX_CLAUSES, "2^31 - 1 clauses")?,
    ])
}
