//! Reads the CSV of a race back, as any release has written it and any spreadsheet has saved it.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use nq_sat_board::ensure_memory;
use nq_sat_encode::Amo;
use nq_sat_run::{Error, Result};

use super::identity;
use super::referee::disagreement;
use super::run::{Clock, Entrant, Origin, Run, RunVerdict, check_runs};
use super::sheet::COLUMNS;
use crate::front::cells::unmarked;
use crate::front::inert;
use crate::read::input::Input;

/// What R and pandas write in an empty cell.
const MISSING: [&str; 4] = ["NA", "NaN", "nan", "<NA>"];

/// Older races have only so many of the columns. The narrowest were all on empty classic boards.
const NARROW: usize = 8;
const USUAL: usize = 14;
const WIDE: usize = 20;

/// Reads a saved race, or several that were put one after another. The columns may be in any order
/// and among others, and a spreadsheet may have saved them with semicolons or tabs.
///
/// # Errors
/// If the text is no race, a row is damaged, or two runs disagree.
pub fn read_runs(input: &Input) -> Result<Vec<Run>> {
    let fail =
        |line: u64, cause: String| Error::in_input(&input.name, format!("line {line}: {cause}"));
    let text = input.text.trim_start_matches('\u{feff}');
    let heading = text.lines().find(|line| line.to_lowercase().contains("solve_seconds"));
    let heading = heading.ok_or_else(|| {
        fail(1, "there is no column `solve_seconds`, so this is not a saved race".into())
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
    // `race` tells the rows under one heading from those of any other, in any file.
    let (mut lines, mut race) = (Vec::new(), identity::hash(text.bytes()));
    for record in reader.from_reader(text.as_bytes()).records() {
        let record = record
            .map_err(|error| fail(error.position().map_or(1, |it| it.line()), error.to_string()))?;
        if record.iter().any(|cell| cell.eq_ignore_ascii_case("solve_seconds")) {
            let names = record.iter().map(str::to_lowercase).zip(0..);
            places = names.filter(|(name, _)| COLUMNS.contains(&name.as_str())).collect();
            width = record.len();
            race = identity::hash(race.to_le_bytes());
            // Some of these names alone are someone's own columns.
            let is_wide = COLUMNS[USUAL..WIDE].iter().all(|&name| places.contains_key(name));
            if !is_wide && !places.contains_key("puzzle_id") {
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
            let mut run = read_run(cell).map_err(|cause| fail(line, cause))?;
            let is_narrow = places.len() == NARROW
                && COLUMNS[..NARROW].iter().all(|&it| places.contains_key(it));
            if is_narrow {
                run.puzzle_id = format!("queens-{0}x{0}", run.n);
            } else if run.puzzle_id.is_empty() {
                // Its name says which puzzle it is only within its own race.
                let name = format!("{race} {} {} {}", run.n, run.rules, run.puzzle);
                run.puzzle_id = format!("unstated-{:016x}", identity::hash(name.bytes()));
            }
            runs.push(run);
            lines.push((line, places.contains_key("formula")));
        }
    }
    let mut untold = Vec::new();
    for (run, &(_, has_formula_column)) in runs.iter_mut().zip(&lines) {
        if !has_formula_column && run.entrant.origin == Origin::Auto {
            untold.push(run);
        }
    }
    mark_chosen_encodings(&mut untold);
    let mut sizes = HashMap::new();
    for (run, (line, _)) in runs.iter().zip(lines) {
        let key = (&run.puzzle_id, &run.puzzle, run.entrant.label());
        let has_formula = !run.entrant.solver.is_empty() && run.size != [None; 2];
        if has_formula && *sizes.entry(key).or_insert(run.size) != run.size {
            let cause = "this entrant had a formula of another size above, under the same name; give the two a different `amo` or `puzzle`";
            return Err(fail(line, cause.into()));
        }
    }
    check_verdicts(&runs)?;
    if runs.is_empty() { Err(fail(1, "the race has no runs".into())) } else { Ok(runs) }
}

/// Without the column `formula` it is not said whether `dpll` was given its encoding. It was if one puzzle has it
/// with two, or with one that it would not choose by itself.
fn mark_chosen_encodings(runs: &mut [&mut Run]) {
    let (mut first, mut choosers) = (HashMap::new(), HashSet::new());
    for run in runs.iter().filter(|run| !run.entrant.amo.is_empty()) {
        let Entrant { engine, amo, .. } = &run.entrant;
        let automatic = [Amo::PAIRWISE, Amo::COMMANDER, Amo::PRODUCT].map(Amo::name);
        if !automatic.contains(&amo.as_str())
            || *first.entry((&run.puzzle_id, engine)).or_insert(amo) != amo
        {
            choosers.insert(engine.clone());
        }
    }
    for run in runs.iter_mut().filter(|run| choosers.contains(&run.entrant.engine)) {
        run.entrant.origin = Origin::Named;
    }
}

fn origin(formula: Option<&str>, amo: &str, solver: &str) -> Origin {
    let is_ours = amo.is_empty() || Amo::ALL.iter().any(|ours| ours.name() == amo);
    match formula.map(|text| text.split_once(':').unwrap_or((text, ""))) {
        Some((Entrant::FILE, stated)) => Origin::File(stated.into()),
        Some(("named", _)) => Origin::Named,
        _ if !is_ours => Origin::File(String::new()),
        _ if !solver.is_empty() && !amo.is_empty() => Origin::Named,
        _ => Origin::Auto,
    }
}

fn read_run<'a>(cell: impl Fn(&str) -> Option<&'a str>) -> Result<Run, String> {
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
    let origin = origin(text("formula").as_deref(), &amo, &solver);
    Ok(Run {
        puzzle: text("puzzle").unwrap_or_else(|| n.to_string()),
        n,
        puzzle_id: text("puzzle_id").unwrap_or_default(),
        entrant: Entrant { engine, amo, solver, card, settings, origin },
        seed: whole("seed")?,
        size: [whole("variables")?, whole("clauses")?],
        encoding: time("encode_seconds")?,
        solving: time("solve_seconds")?,
        verdict: verdict.ok_or_else(|| wrong("verdict", "sat, unsat, unknown or error"))?,
        work: [whole("steps")?, whole("decisions")?, whole("conflicts")?],
        fault,
        may_count: true,
        clock: Clock::Wall,
        limit: maybe_time("limit_seconds")?,
        rules,
        cpu: maybe_time("cpu_seconds")?,
        peak_bytes: megabytes.map(|it| (it * 1e6).round() as u64),
    })
}

fn check_verdicts(runs: &[Run]) -> Result<()> {
    let mut firsts = HashMap::new();
    for run in runs.iter().filter(|run| run.seconds().is_finite()) {
        let first: &Run = firsts.entry(&run.puzzle_id).or_insert(run);
        if first.verdict != run.verdict {
            let findings = [first, run]
                .map(|run| format!("{} says {}", run.entrant.label(), run.verdict.name()));
            return Err(disagreement(&inert(&run.puzzle), findings));
        }
    }
    Ok(())
}
