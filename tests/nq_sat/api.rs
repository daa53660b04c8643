//! The library under the front ends: typed causes, reports, the table of engines and the iterator.

use std::io::sink;

use nq_sat_api::check::Flaw;
use nq_sat_api::count::Shard;
use nq_sat_api::decode::{Decoded, Numbered};
use nq_sat_api::draw::Format;
use nq_sat_api::error::{Cause, Conflict, Need, Stopped};
use nq_sat_api::read::ReadErrorKind;
use nq_sat_api::settings::Engine;
use nq_sat_api::{
    Certificate, CountOptions, Error, Input, ListOptions, Puzzle, ReadOptions, Settings, Solution,
    SolveOptions,
};

use crate::engines::on;
use crate::oracle::{Case, board_of, cases, for_seeded};

fn columns(board: &Solution) -> crate::oracle::Board {
    board_of(board)
}

fn input(text: &str) -> Input {
    Input::new("text", text)
}

#[test]
fn a_read_error_has_its_line_and_its_kind() {
    for (text, line, kind) in [
        ("Title\n\n[1, 3, 0, 2]", Some(3), ReadErrorKind::BaseNeeded),
        ("n = 4\n1,2\n0,1", Some(3), ReadErrorKind::MayCountFromZero),
        ("b4 d5", Some(1), ReadErrorKind::SizeNeeded),
        ("2 4 1 3\n3 1 4 2", None, ReadErrorKind::SeveralBoards),
        ("n = 4\ndiags = [[1, 1]]", Some(2), ReadErrorKind::DiagonalsNeeded),
        ("Dear reader", Some(1), ReadErrorKind::NoBoard),
        (".Q..\n..K.\n....\n....", Some(2), ReadErrorKind::Malformed),
    ] {
        match nq_sat_api::read_problem(&input(text), &ReadOptions::default()) {
            Err(Error::Read(_, cause)) => {
                assert_eq!((cause.line(), cause.kind()), (line, kind))
            }
            other => panic!("{text}: {other:?}"),
        }
    }
}

/// Each job on each engine either runs on that engine, with the right answer, or is a conflict.
#[test]
fn the_table_of_engines_says_what_runs() {
    let (case, mut first, mut shard) =
        (Case::empty(6), SolveOptions::default(), CountOptions::default());
    (first.first, shard.shard) = (true, Shard::new(1, 1).ok());
    let (six, three) = (case.puzzle(), Case::empty(3).puzzle());
    let is_right = |need, settings: &Settings| -> Result<bool, Error> {
        let (solutions, cnf, drat) = &mut (sink(), sink(), sink());
        Ok(match need {
            Need::First => {
                let solution = nq_sat_api::solve(&six, first, settings)?;
                solution.as_ref().map(columns).as_ref() == case.solutions().first()
            }
            Need::List => {
                let mut boards = 0;
                nq_sat_api::list(&six, ListOptions::default(), settings, &mut |_| {
                    boards += 1;
                    Ok(())
                })?;
                boards == 4
            }
            Need::Count => {
                nq_sat_api::count(&six, &CountOptions::default(), settings)?.exact()? == 4
            }
            Need::Shard => nq_sat_api::count(&six, &shard, settings)?.exact()? == 4,
            Need::Proof => {
                let any = SolveOptions::default();
                nq_sat_api::proof::solve_with_proof(&three, any, settings, cnf, drat)?.is_none()
            }
            _ => {
                nq_sat_api::certify_count(&six, settings, Certificate { solutions, cnf, drat })?
                    == 4
            }
        })
    };
    let listers = [
        Engine::Sat,
        Engine::Search,
        Engine::Backtrack,
        Engine::Forward,
        Engine::Dpll,
        Engine::Cdcl,
    ];
    for (need, engines) in [
        (Need::First, &[Engine::Search, Engine::Backtrack, Engine::Forward][..]),
        (Need::List, &listers),
        (Need::Count, &[&listers[..], &[Engine::Dp]].concat()),
        (Need::Shard, &[Engine::Search]),
        (Need::Proof, &[Engine::Sat, Engine::Search]),
        (Need::CountProof, &[Engine::Sat]),
    ] {
        for &engine in Engine::ALL {
            let settings = on(engine);
            assert_eq!(engine.meets(need), engines.contains(&engine));
            match is_right(need, &settings) {
                Ok(true) => {
                    assert!(settings.monitor.stats().contains(&("engine", engine.to_string())))
                }
                Err(Error::Conflict(conflict)) if !engine.meets(need) => {
                    assert_eq!(conflict, Conflict::NoEngine { need, with: Need::Engine(engine) });
                }
                other => panic!("{need:?} on {engine}: {other:?}"),
            }
        }
    }
}

#[test]
fn the_iterator_gives_the_solutions() {
    for_seeded(60, cases(1..=9), |case| {
        let expected = case.solutions();
        for (fundamental, expected) in [(true, case.classes(&expected)), (false, expected)] {
            let boards = nq_sat_api::solutions(case.puzzle(), fundamental, Settings::default());
            let mut boards: Vec<_> =
                boards.unwrap().map(|found| columns(&found.unwrap())).collect();
            boards.sort();
            assert_eq!(boards, expected);
        }
    });
}

#[test]
fn the_iterator_is_lazy_and_a_stop_is_its_last_item() {
    for engine in [Engine::Sat, Engine::Search] {
        let endless =
            |settings| nq_sat_api::solutions(Case::empty(22).puzzle(), false, settings).unwrap();
        // Dropping it joins its threads, so this would hang if they went on.
        assert_eq!(endless(on(engine)).take(3).filter(Result::is_ok).count(), 3);
        let settings = on(engine);
        let (stop, mut boards) = (settings.stop.clone(), endless(settings));
        boards.next().unwrap().unwrap();
        stop.request();
        let last = boards.by_ref().last();
        assert!(matches!(last, Some(Err(Error::Stopped(Stopped::Interrupted)))));
        assert!(boards.next().is_none());
    }
}

#[test]
fn check_reports_each_flaw_as_a_value() {
    let boards = input("2 4 1 3\n2 4 1 _\n2 4 1 3");
    let report =
        nq_sat_api::check(&boards, None, &Default::default(), &Settings::default()).unwrap();
    let empty_row = Flaw::Breaks(nq_sat_api::Fault::EmptyRow(nq_sat_api::board::Row(3)));
    assert_eq!(report.flaws().collect::<Vec<_>>(), [(2, empty_row), (3, Flaw::Repeats(1))]);
    assert!(!report.is_valid() && report.boards().len() == 3);
}

#[test]
fn decode_says_where_the_size_came_from() {
    let answer = input("v -1 2 -3 -4 -5 -6 -7 8 9 -10 -11 -12 -13 -14 15 -16 0");
    let Ok(Decoded::Boards { solutions, .. }) =
        nq_sat_api::decode(&answer, None, &Default::default())
    else {
        panic!()
    };
    assert_eq!(solutions.iter().map(columns).collect::<Vec<_>>(), [[2, 4, 1, 3]]);
    let wrong =
        nq_sat_api::decode(&answer, Some(&Numbered::plainly(5).unwrap()), &Default::default());
    assert!(matches!(wrong, Err(Error::Refused(Cause::ModelOfPlainBoard, _))));
    let short = nq_sat_api::decode(&input("v 2 8 9 15 0"), None, &Default::default());
    assert!(matches!(short, Err(Error::Refused(Cause::NoModelSize, _))));
}

#[test]
fn no_format_is_chosen_that_would_lose_blocked_squares() {
    let puzzle: Puzzle = Case { blocked: [(1, 1)].into(), ..Case::empty(70) }.puzzle();
    assert_eq!(nq_sat_api::draw::format_for_puzzle(&puzzle, None).unwrap(), Format::JSON);
    assert!(nq_sat_api::draw::format_for_puzzle(&puzzle, Some(Format::SVG)).is_ok());
    for format in [Format::FEN, Format::LIST] {
        let stored = nq_sat_api::draw::format_for_puzzle(&puzzle, Some(format));
        assert!(
            matches!(stored, Err(Error::Refused(Cause::Loses, why)) if why.contains("blocked"))
        );
    }
}
