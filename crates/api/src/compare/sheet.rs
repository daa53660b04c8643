//! A race as CSV, one row a run: for programs and spreadsheets, and to be read back.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};
use std::time::Duration;

use nq_sat_board::ensure_memory;
use nq_sat_encode::Amo;

use super::report::RaceFormat;
use super::run::{Entrant, Run, RunVerdict, check_runs};
use crate::cells::{csv_row, unmarked};
use crate::{Error, Input, Result};

const COLUMNS: [&str; 20] = [
    "n",
    "amo",
    "solver",
    "variables",
    "clauses",
    "encode_seconds",
    "solve_seconds",
    "verdict",
    "puzzle",
    "engine",
    "seed",
    "steps",
    "decisions",
    "conflicts",
    "rules",
    "card",
    "settings",
    "limit_seconds",
    "cpu_seconds",
    "peak_mb",
];

/// What R and pandas write in an empty cell.
const MISSING: [&str; 4] = ["NA", "NaN", "nan", "<NA>"];

/// A race of `sat` alone on empty boards has only so many columns, and any but a wide one the second number.
const NARROW: usize = 8;
const USUAL: usize = 14;

/// How many columns a format has, if it is a CSV.
pub(super) fn columns(format: RaceFormat) -> Option<usize> {
    match format {
        RaceFormat::NarrowCsv => Some(NARROW),
        RaceFormat::Csv => Some(USUAL),
        RaceFormat::WideCsv => Some(COLUMNS.len()),
        RaceFormat::Table | RaceFormat::Svg(_) => None,
    }
}

pub(super) fn heading(columns: usize, out: &mut dyn Write) -> io::Result<()> {
    csv_row(&COLUMNS[..columns], out)
}

pub(super) fn row(run: &Run, columns: usize, out: &mut dyn Write) -> io::Result<()> {
    let number = |number: Option<u64>| number.map_or(String::new(), |it| it.to_string());
    let ([variables, clauses], [steps, decisions, conflicts]) =
        (run.size.map(number), run.work.map(number));
    let [encoding, solving] =
        [run.encoding, run.solving].map(|it| format!("{:.6}", it.as_secs_f64()));
    let Entrant { engine, amo, solver, card, settings, .. } = run.entrant.clone();
    let (n, verdict, puzzle) = (run.n.to_string(), run.verdict_name().into(), run.puzzle.clone());
    let cells = [
        n,
        amo,
        solver,
        variables,
        clauses,
        encoding,
        solving,
        verdict,
        puzzle,
        engine,
        number(run.seed),
        steps,
        decisions,
        conflicts,
        run.rules.clone(),
        card,
        settings,
        run.limit.map(|it| it.as_secs_f64().to_string()).unwrap_or_default(),
        run.cpu.map(|it| format!("{:.6}", it.as_secs_f64())).unwrap_or_default(),
        run.peak_bytes.map(|it| format!("{:.1}", it as f64 / 1e6)).unwrap_or_default(),
    ];
    csv_row(&cells[..columns], out)
}

/// Reads a saved race, or several that were put one after another. The columns may be in any order
/// and among others, and a spreadsheet may have saved them with semicolons or tabs.
///
/// # Errors
/// If the text is no race, a row is damaged, or two runs disagree.
pub fn read_runs(input: &Input) -> Result<Vec<Run>> {
    let fail = |line: u64, cause: String| Error::Sheet { input: input.name.clone(), line, cause };
    let text = input.text.trim_start_matches('\u{feff}');
    let heading = text.lines().find(|line| line.to_lowercase().contains("solve_seconds"));
    let heading = heading.ok_or_else(|| {
        fail(1, "there is no column `solve_seconds`, so this is no saved race".into())
    })?;
    // The reader holds a whole row, with a place for each cell.
    let longest = text.lines().map(str::len).max().unwrap_or(0);
    ensure_memory(2 * text.len() as u64 + 40 * longest as u64, "the race")?;
    let delimiter = [b',', b';', b'\t', b'|']
        .into_iter()
        .max_by_key(|&it| heading.matches(char::from(it)).count());
    let mut reader = csv::ReaderBuilder::new();
    reader
        .delimiter(delimiter.unwrap_or(b','))
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All);
    let (mut places, mut width, mut runs) = (HashMap::new(), 0, Vec::new());
    let mut lines = Vec::new();
    for record in reader.from_reader(text.as_bytes()).records() {
        let record = record
            .map_err(|error| fail(error.position().map_or(1, |it| it.line()), error.to_string()))?;
        if record.iter().any(|cell| cell.eq_ignore_ascii_case("solve_seconds")) {
            let names = record.iter().map(str::to_lowercase).zip(0..);
            places = names.filter(|(name, _)| COLUMNS.contains(&name.as_str())).collect();
            width = record.len();
            // Some of these names alone are someone's own columns.
            if !COLUMNS[USUAL..].iter().all(|&name| places.contains_key(name)) {
                places.retain(|name, _| COLUMNS[..USUAL].contains(&name.as_str()));
            }
        } else if !places.is_empty() && record.iter().any(|cell| !cell.is_empty()) {
            let line = record.position().map_or(1, |it| it.line());
            if record.iter().skip(width).any(|cell| !cell.is_empty()) {
                let cause = format!(
                    "the row has {} cells, and its heading {width}; each race that is joined needs its own heading",
                    record.len()
                );
                return Err(fail(line, cause));
            }
            let cell = |name: &str| {
                let text = record.get(*places.get(name)?).unwrap_or_default();
                Some(if MISSING.contains(&text) { "" } else { text })
            };
            check_runs(runs.len() as u64 + 1)?;
            runs.push(read_run(cell).map_err(|cause| fail(line, cause))?);
            lines.push(line);
        }
    }
    mark_chosen_encodings(&mut runs);
    let mut sizes = HashMap::new();
    for (run, line) in runs.iter().zip(lines) {
        let key = (run.instance(), run.entrant.label());
        let has_formula = !run.entrant.solver.is_empty() && run.size != [None; 2];
        if has_formula && *sizes.entry(key).or_insert(run.size) != run.size {
            let cause = "this entrant had a formula of another size above, so the joined races differ in their rules or settings; rename the puzzle in one, or make both races wide";
            return Err(fail(line, cause.into()));
        }
    }
    check_verdicts(&runs)?;
    if runs.is_empty() { Err(fail(1, "the race has no runs".into())) } else { Ok(runs) }
}

/// The CSV does not say whether `dpll` was given its encoding. It was if one puzzle has it with two, or with
/// one that it would not choose by itself.
fn mark_chosen_encodings(runs: &mut [Run]) {
    let (mut first, mut choosers) = (HashMap::new(), HashSet::new());
    for run in runs.iter().filter(|run| !run.entrant.amo.is_empty()) {
        let Entrant { engine, amo, .. } = &run.entrant;
        let automatic = [Amo::PAIRWISE, Amo::COMMANDER, Amo::PRODUCT].map(Amo::name);
        let is_named = amo != Entrant::FILE && !automatic.contains(&amo.as_str());
        if is_named || *first.entry((run.instance(), engine)).or_insert(amo) != amo {
            choosers.insert(engine.clone());
        }
    }
    for run in runs {
        run.entrant.has_chosen_amo = choosers.contains(&run.entrant.engine);
    }
}

fn read_run<'a>(cell: impl Fn(&str) -> Option<&'a str>) -> std::result::Result<Run, String> {
    let needed = |name| cell(name).ok_or_else(|| format!("there is no column `{name}`"));
    let wrong = |name, what| {
        format!("expected {what} under `{name}`, found `{:.30}`", cell(name).unwrap_or_default())
    };
    let whole = |name| {
        let text = cell(name).unwrap_or_default();
        if text.is_empty() {
            return Ok(None);
        }
        // pandas writes 12.0 in a column that has empty cells.
        let number = text.parse::<f64>().ok().filter(|it| *it >= 0.0 && it.fract() == 0.0);
        number.map(|it| Some(it as u64)).ok_or_else(|| wrong(name, "a whole number"))
    };
    let time = |name| {
        let seconds = needed(name)?.replace(',', ".").parse().ok();
        let time = seconds.and_then(|it| Duration::try_from_secs_f64(it).ok());
        time.ok_or_else(|| wrong(name, "seconds"))
    };
    let is_given = |name| cell(name).is_some_and(|text| !text.is_empty());
    let maybe_time = |name| is_given(name).then(|| time(name)).transpose();
    let megabytes = cell("peak_mb").unwrap_or_default().replace(',', ".").parse::<f64>().ok();
    if is_given("peak_mb") && !megabytes.is_some_and(|it| it >= 0.0) {
        return Err(wrong("peak_mb", "megabytes"));
    }
    let text = |name| cell(name).map(unmarked).filter(|text| !text.is_empty());
    needed("n")?;
    let n = whole("n")?.and_then(|n| u32::try_from(n).ok()).filter(|&n| n > 0);
    let n = n.ok_or_else(|| wrong("n", "a size"))?;
    let verdicts = [RunVerdict::Sat, RunVerdict::Unsat, RunVerdict::Unknown(None)];
    let named = needed("verdict")?;
    let fault = named.eq_ignore_ascii_case("error").then(String::new);
    let named = if fault.is_some() { "unknown" } else { named };
    let verdict = verdicts.into_iter().find(|it| it.name().eq_ignore_ascii_case(named));
    let [card, settings, rules] =
        ["card", "settings", "rules"].map(|it| text(it).unwrap_or_default());
    let (amo, solver) = (text("amo").unwrap_or_default(), text("solver").unwrap_or_default());
    let engine = text("engine").or((!solver.is_empty()).then(|| "sat".into()));
    let engine = engine.ok_or("the run has no engine and no solver")?;
    Ok(Run {
        puzzle: text("puzzle").unwrap_or_else(|| n.to_string()),
        n,
        entrant: Entrant { engine, amo, solver, card, settings, has_chosen_amo: false },
        seed: whole("seed")?,
        size: [whole("variables")?, whole("clauses")?],
        encoding: time("encode_seconds")?,
        solving: time("solve_seconds")?,
        verdict: verdict.ok_or_else(|| wrong("verdict", "sat, unsat, unknown or error"))?,
        work: [whole("steps")?, whole("decisions")?, whole("conflicts")?],
        fault,
        may_count: true,
        limit: maybe_time("limit_seconds")?,
        rules,
        cpu: maybe_time("cpu_seconds")?,
        peak_bytes: megabytes.map(|it| (it * 1e6).round() as u64),
    })
}

fn check_verdicts(runs: &[Run]) -> Result<()> {
    let mut firsts = HashMap::new();
    for run in runs.iter().filter(|run| run.seconds().is_finite()) {
        let first: &Run = firsts.entry(run.instance()).or_insert(run);
        if first.verdict != run.verdict {
            let findings = [first, run]
                .map(|run| format!("{} says {}", run.entrant.label(), run.verdict.name()));
            return Err(Error::Disagreement { input: crate::inert(&run.puzzle), findings });
        }
    }
    Ok(())
}
