//! Facts of answer set programming, `queen(5,2). block(1,2).`, and clingo's answers.

use nq_sat_rules::Problem;

use crate::read::scanner::Scanner;
use crate::read::source::{line_of, offset_of};
use crate::read::{Context, Result, Source, account};

mod atoms;
mod syntax;

use atoms::boards;
use syntax::{is_status, pairs_among_atoms, starts_facts};

/// So many atoms of two numbers make a line an answer, whatever their name.
const SURE_PAIRS: usize = 4;

/// The verdict and the statistics of a run take less room than this at its end.
const LAST_WORDS: usize = 4_096;

fn is_heading(line: &str) -> bool {
    line.trim_start().starts_with("Answer:")
}

/// clingo's JSON, which has each answer as a list of strings.
fn is_json(source: &Source) -> bool {
    source.data(|rest| rest.starts_with("\"Witnesses\"")).is_some()
}

/// Whether a solver wrote the text, and so every atom of its program may be in it.
fn is_output(source: &Source) -> bool {
    let text = source.text;
    let end = &text[text.floor_char_boundary(text.len().saturating_sub(LAST_WORDS))..];
    end.lines().any(|line| matches!(line.trim(), "SATISFIABLE" | "OPTIMUM FOUND"))
        || source.data(|rest| is_heading(rest) || rest.starts_with("ANSWER\n")).is_some()
}

fn starts_atoms(rest: &str, is_output: bool) -> bool {
    let enough = if is_output { 1 } else { SURE_PAIRS };
    starts_facts(rest) || pairs_among_atoms(rest).is_some_and(|pairs| pairs >= enough)
}

fn detect(source: &Source) -> bool {
    let is_output = is_output(source);
    is_json(source) || source.data(|rest| starts_atoms(rest, is_output)).is_some()
}

pub(in crate::read) fn read(source: &Source, context: &mut Context) -> Result<Vec<Problem>> {
    if !context.is_named() && !detect(source) {
        return Ok(Vec::new());
    }
    let (text, is_output) = (source.text, is_output(source));
    let answers = if is_json(source) { witnesses(text) } else { answers(text) };
    // clingo writes its atoms without full stops. Above facts, `Answer:` is a title.
    let has_facts =
        || text.lines().any(|line| starts_facts(line) && line.trim_end().ends_with('.'));
    if answers.is_empty() || (answers.len() == 1 && has_facts()) {
        let start = source.data(|rest| starts_atoms(rest, is_output) || rest.starts_with("%*"));
        let Some(start) = start else { return Ok(Vec::new()) };
        account::take_program(text, start, context)?;
        return boards(Scanner::new(text, start), is_output, context);
    }
    let (mut all, mut line, mut rest) = (Vec::new(), 1, text);
    for answer in answers {
        line += line_of(rest, answer) - 1;
        rest = &rest[offset_of(rest, answer)..];
        context.take(answer);
        all.push(atoms::board(Scanner::from_line(answer, line), context)?);
    }
    Ok(all)
}

/// What stands below each heading: the first line that is not blank, and all further lines of atoms.
fn answers(text: &str) -> Vec<&str> {
    let (mut answers, mut rest) = (Vec::new(), text);
    while let Some((line, below)) = rest.split_once('\n') {
        rest = below;
        if !is_heading(line) || below.is_empty() {
            continue;
        }
        let mut is_first = true;
        let belongs = |line: &&str| {
            let is_blank = line.trim().is_empty();
            let is_atoms = || line.contains("queen(") || pairs_among_atoms(line).is_some();
            let ends = is_heading(line) || is_status(line.trim_start());
            is_blank
                || (!ends && (std::mem::take(&mut is_first) || starts_facts(line) || is_atoms()))
        };
        let length = below.split_inclusive('\n').take_while(belongs).map(str::len).sum();
        let answer;
        (answer, rest) = below.split_at(length);
        answers.push(answer);
    }
    answers
}

fn witnesses(text: &str) -> Vec<&str> {
    let values = text.split("\"Value\"").skip(1).filter_map(|value| value.split_once('['));
    values.map(|(_, atoms)| atoms.split_once(']').map_or(atoms, |(atoms, _)| atoms)).collect()
}
