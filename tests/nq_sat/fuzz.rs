//! Every reader, on seeded damage to good inputs: it may refuse, but never panic or misjudge.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::fs;

use nq_sat_api::board::Shape;
use nq_sat_api::decode::{Decoded, Numbered};
use nq_sat_api::race::{Plot, RaceFormat, RaceReport, read_runs};
use nq_sat_api::{AuditOptions, Input, Settings, audit, decode};
use nq_sat_decode::{Decoder, Transcript};
use nq_sat_encode::Numbering;
use nq_sat_formats::{
    Base, Diagonals, Form, Format, Printer, ReadOptions, load_text, read_problem,
};
use nq_sat_run::Merged;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::oracle::{ALL, At, Case, board_of, for_seeded};
use crate::support::{Dir, nq, repository};

const PIECES: [&str; 24] = [
    "",
    "\n",
    "\r",
    " ",
    "\t",
    ",",
    ";",
    "|",
    "[",
    "]",
    "(",
    "{",
    "\"",
    "#",
    "%",
    "-",
    "0",
    "1",
    "Q",
    "♛",
    "..",
    "/",
    ":",
    "99999999999999999999",
];

/// The files of some fixture folders, with a few bytes replaced, added or cut.
fn damaged(folders: &[&str], keep: fn(&str) -> bool) -> impl Strategy<Value = Vec<u8>> + use<> {
    let entries = folders
        .iter()
        .flat_map(|folder| fs::read_dir(repository().join("fixtures").join(folder)).unwrap());
    let mut paths: Vec<_> = entries
        .map(|entry| entry.unwrap().path())
        .filter(|path| keep(path.file_name().unwrap().to_str().unwrap()))
        .collect();
    paths.sort();
    let edits = prop::collection::vec(
        (any::<Index>(), prop_oneof![0..3usize, 0..60usize], select(&PIECES[..])),
        0..5,
    );
    (select(paths.iter().map(|path| fs::read(path).unwrap()).collect::<Vec<_>>()), edits).prop_map(
        |(mut bytes, edits)| {
            for (at, length, piece) in edits {
                let at = at.index(bytes.len() + 1);
                bytes.splice(at..bytes.len().min(at + length), piece.bytes());
            }
            bytes
        },
    )
}

#[test]
fn puzzles_in_any_form_cause_no_panic() {
    let options = (
        prop::option::of(1..10u32),
        prop::option::weighted(0.3, select(Form::ALL)),
        any::<[bool; 2]>(),
    );
    for_seeded(
        20_000,
        (damaged(&["forms", "guessed", "answers", "misread"], |_| true), options),
        |(bytes, (n, form, [zero, diagonals]))| {
            let options = ReadOptions {
                shape: n.map(Into::into),
                form,
                base: zero.then_some(Base::Zero),
                diagonals: (zero && diagonals).then_some(Diagonals::All),
                ..ReadOptions::default()
            };
            let Ok(text) = load_text(&bytes[..], None) else { return };
            if let Ok(reading) = nq_sat_formats::read_boards(&text, &options) {
                assert!(
                    !reading.value.is_empty()
                        && reading
                            .value
                            .iter()
                            .all(|board| n.is_none_or(|n| board.shape() == n.into()))
                );
            }
        },
    );
}

/// A puzzle in four forms, as lines with the queens that each names.
fn written(case: &Case, form: usize) -> Vec<(String, Vec<At>)> {
    let in_row = |row| case.queens.iter().copied().filter(move |queen| queen.0 == row);
    let each = |text: &dyn Fn(At) -> String| {
        case.queens.iter().map(|&queen| (text(queen), vec![queen])).collect()
    };
    match form {
        0 => each(&|(row, col)| format!("{row},{col}")),
        1 => each(&|(row, col)| format!("{}{}", char::from(96 + col as u8), case.n + 1 - row)),
        2 => each(&|(row, col)| format!("queen({row},{col}).")),
        _ => {
            let mark = |square| if case.queens.contains(&square) { "Q " } else { ". " };
            let line = |row| (1..=case.n).map(|col| mark((row, col))).collect();
            (1..=case.n).map(|row| (line(row), in_row(row).collect())).collect()
        }
    }
}

/// What a line says if it is still well formed, by rules that share nothing with the readers.
fn strictly(line: &str, form: usize, n: u32, row: u32) -> Option<Vec<At>> {
    let number = |text: &str| (1..=n).find(|number| number.to_string() == text);
    let pair = |text: &str| {
        let (row, col) = text.split_once(',')?;
        Some(vec![(number(row)?, number(col)?)])
    };
    match form {
        0 => pair(line),
        1 => {
            let col = (1..=n).find(|&col| line.starts_with(char::from(96 + col as u8)))?;
            Some(vec![(n + 1 - number(&line[1..])?, col)])
        }
        2 => pair(line.strip_prefix("queen(")?.strip_suffix(").")?),
        _ => {
            let cells: Vec<_> = line.split_terminator(' ').collect();
            let is_row = cells.len() == n as usize && cells.iter().all(|c| ["Q", "."].contains(c));
            let queens = (1..).zip(cells).filter(|cell| cell.1 == "Q");
            is_row.then(|| queens.map(|(col, _)| (row, col)).collect())
        }
    }
}

/// A damaged line may be refused, or read as what it now says. The other lines keep their meaning.
#[test]
fn damage_to_one_line_of_a_puzzle_is_not_misjudged() {
    // On a smaller board the numbers of a few squares could be a whole list.
    let puzzles = (10..=14u32).prop_flat_map(|n| {
        let queens = prop::collection::btree_set((1..=n, 1..=n), 3..5);
        queens.prop_map(move |queens| Case { queens, ..Case::empty(n) })
    });
    let pieces: Vec<_> = PIECES.iter().chain(&["2", "3", ".", "c"]).collect();
    let edits = (any::<[Index; 2]>(), 0..3usize, select(pieces));
    let (exact, tolerated) = (Cell::new(0), Cell::new(0));
    for_seeded(30_000, (puzzles, 0..4usize, edits), |(case, form, ([line, at], length, piece))| {
        let mut lines = written(&case, form);
        let line = line.index(lines.len());
        let (text, _) = &mut lines[line];
        let at = at.index(text.len() + 1);
        text.replace_range(at..text.len().min(at + length), piece);
        let meaning = strictly(text, form, case.n, line as u32 + 1);
        let text: String = lines.iter().map(|(text, _)| format!("{text}\n")).collect();
        lines.remove(line);
        let mut kept: BTreeSet<_> = lines.into_iter().flat_map(|(_, queens)| queens).collect();

        let options = ReadOptions { shape: Some(case.n.into()), ..ReadOptions::default() };
        let read = read_problem(&load_text(text.as_bytes(), None).unwrap(), &options);
        let read = read.map(|read| Case::of(&read.value));
        if let Some(queens) = meaning {
            kept.extend(queens);
            assert_eq!(read, Ok(Case { queens: kept, ..Case::empty(case.n) }), "{text}");
            exact.set(exact.get() + 1);
        } else if let Ok(read) = read {
            let mut added = read.queens.difference(&kept).chain(&read.blocked);
            let is_local = if form == 3 {
                added.all(|square| square.0 == line as u32 + 1)
            } else {
                // `d1c1` is two squares run together.
                added.count() <= 1 + usize::from(form == 1) || (form == 2 && text.contains(".."))
            };
            assert!(read.queens.is_superset(&kept) && is_local, "{text}{read:?}");
            tolerated.set(tolerated.get() + 1);
        }
    });
    assert!(exact.get() > 1_000 && tolerated.get() > 1_000);
}

#[test]
fn solver_output() {
    let (case, puzzle) = (Case::empty(6), Case::empty(6).puzzle());
    let numbering = Numbering::new(&puzzle, false).unwrap();
    let decoder = Decoder::new(&puzzle, &numbering);
    for_seeded(5_000, damaged(&["solver-output"], |_| true), |bytes| {
        if let Ok(Transcript::Models(models)) = Transcript::parse(&String::from_utf8_lossy(&bytes))
        {
            let boards = models.iter().filter_map(|model| decoder.read(model).ok());
            boards.for_each(|solution| assert!(case.is_solved_by(&board_of(&solution))));
        }
    });
}

#[test]
fn dimacs_and_headers() {
    for_seeded(3_000, damaged(&["audit", "stored"], |name| name.ends_with(".cnf")), |bytes| {
        let text = String::from_utf8_lossy(&bytes);
        let header = nq_sat_encode::read_header(&text);
        assert!(header.err().is_none_or(|error| error.to_string().starts_with("line ")));
        // Stopped at once, an audit only reads.
        let options = AuditOptions::new(Some(Case::empty(4).puzzle()), None).unwrap();
        let settings = Settings::default();
        settings.stop.request();
        if let Err(error) = audit(Input::new("cnf", text), &options, &settings) {
            assert!(error.to_string().starts_with("cnf: line "), "{error}");
        }
    });
}

#[test]
fn journals() {
    let dir = Dir::new();
    dir.nq("count 14 --shard 2/2 --journal rest").exits(0);
    for_seeded(2_000, damaged(&["stored"], |name| name == "journal-1-colours"), |bytes| {
        match nq_sat_run::merge(&[dir.write("j", bytes).path("j"), dir.path("rest")]) {
            Ok(Merged::Complete(total)) => assert_eq!(total, ALL[13].into()),
            Ok(Merged::Incomplete { at_least, .. }) => assert!(at_least <= ALL[13].into()),
            other => assert!(other.is_err()),
        }
    });
}

#[test]
fn files_of_other_rules_cause_no_panic_and_read_back() {
    let (read, sides) = (Cell::new(0), prop::option::weighted(0.2, (1..7u32, 1..7u32)));
    for_seeded(
        30_000,
        (damaged(&["rules"], |_| true), sides, any::<bool>()),
        |(bytes, sides, is_map)| {
            let Ok(text) = load_text(&bytes[..], None) else { return };
            let _ = (nq_sat_encode::read_header(&text), Transcript::parse(&text));
            let options = ReadOptions {
                shape: sides.map(|(height, width)| Shape { height, width }),
                rules: is_map.then_some(nq_sat_board::Rules::REGIONS),
                ..ReadOptions::default()
            };
            let Ok(puzzle) = read_problem(&text, &options).map(|reading| reading.value) else {
                return;
            };
            let mut json = Vec::new();
            Printer::new(Format::JSON, &puzzle).unwrap().print_puzzle(&mut json).unwrap();
            let again = read_problem(str::from_utf8(&json).unwrap(), &ReadOptions::default());
            assert_eq!(again.unwrap().value, puzzle);
            read.set(read.get() + 1);
        },
    );
    assert!(read.get() > 2_000);
}

#[test]
fn answers_in_opb_and_smt_lib_give_only_solutions() {
    let (case, decoded) = (Case::empty(6), Cell::new(0));
    let numbered = Numbered::plainly(6).unwrap();
    for_seeded(10_000, damaged(&["theory"], |_| true), |bytes| {
        let answer = Input::new("answer", String::from_utf8_lossy(&bytes));
        if let Ok(Decoded::Boards { solutions, .. }) =
            decode(&answer, Some(&numbered), &Default::default())
        {
            let mut boards = solutions.iter().map(board_of);
            assert!(boards.all(|board| case.is_solved_by(&board)));
            decoded.set(decoded.get() + 1);
        }
    });
    assert!(decoded.get() > 1_000);
}

#[test]
fn a_saved_race_is_refused_or_shown_in_every_way() {
    let shown = Cell::new(0);
    for_seeded(4_000, damaged(&["races"], |_| true), |bytes| {
        let Ok(runs) = read_runs(&Input::new("race", String::from_utf8_lossy(&bytes))) else {
            return;
        };
        let written = |format| {
            let mut out = Vec::new();
            let written = RaceReport::write_saved(runs.clone(), None, format, &mut out);
            assert!(
                written.is_ok()
                    || written.unwrap_err().to_string().starts_with("a scatter plot needs")
            );
            String::from_utf8(out).unwrap()
        };
        let plots = Plot::NAMED.iter().map(|&(_, plot)| written(RaceFormat::Svg(Some(plot))));
        assert!(plots.chain([written(RaceFormat::Table)]).all(|text| !text.contains("NaN")));
        let again = read_runs(&Input::new("again", written(RaceFormat::Csv)));
        assert_eq!(again.unwrap().len(), runs.len());
        shown.set(shown.get() + 1);
    });
    assert!(shown.get() > 500);
}

#[test]
fn a_map_of_variables_is_read_whole_or_refused() {
    let (cnf, judged) = (nq("encode 4").out, Cell::new(0));
    for_seeded(3_000, damaged(&["numberings"], |_| true), |bytes| {
        let map = Input::new("map", String::from_utf8_lossy(&bytes));
        let Ok(options) = AuditOptions::new(None, Some(&map)) else { return };
        let report = audit(Input::new("cnf", cnf.as_str()), &options, &Settings::default());
        // A map that makes the formula right has each of its variables, unless another is the opposite of one.
        if report.is_ok_and(|report| report.is_right() == Some(true)) && !bytes.contains(&b'-') {
            let text = String::from_utf8_lossy(&bytes);
            assert!((1..=16).all(|variable| text.contains(&variable.to_string())), "{text}");
            judged.set(judged.get() + 1);
        }
    });
    assert!(judged.get() > 500);
}
