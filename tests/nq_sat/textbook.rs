//! The engines that students read, against brute force.

use std::ops::ControlFlow;

use nq_sat_api::count::Count;
use nq_sat_api::encode::Amo;
use nq_sat_api::settings::Engine;
use nq_sat_api::{CountOptions, Puzzle, Settings, SolveOptions};

use crate::oracle::{ALL, Board, board_of, cases, for_seeded};
use crate::rules::oracle;
use crate::support::nq;

fn on(engine: Engine) -> Settings {
    Settings { engine: Some(engine), ..Settings::default() }
}

fn solved(puzzle: &Puzzle, settings: &Settings) -> Option<nq_sat_api::Solution> {
    nq_sat_api::solve(puzzle, SolveOptions::default(), settings).unwrap()
}

#[test]
fn the_searches_list_in_lexicographic_order() {
    for_seeded(150, cases(1..=9), |case| {
        let (puzzle, all) = (case.puzzle(), case.solutions());
        for settings in [Engine::Backtrack, Engine::Forward].map(on) {
            let first = solved(&puzzle.clone(), &settings);
            assert_eq!(first.map(|board| board_of(&board)).as_ref(), all.first());
            for (fundamental, expected) in [(false, all.clone()), (true, case.classes(&all))] {
                let mut listed: Vec<Board> = Vec::new();
                nq_sat_run::enumerate(&puzzle, fundamental, &settings, &mut |solution| {
                    listed.push(board_of(solution));
                    ControlFlow::Continue(())
                })
                .unwrap();
                assert_eq!(listed, expected);
                let options = CountOptions { fundamental, ..CountOptions::default() };
                let count = nq_sat_run::count(&puzzle, &options, &settings).unwrap();
                assert_eq!(count, Count::Exact(expected.len() as u128));
            }
        }
    });
}

#[test]
fn the_solvers_decide_every_puzzle_under_every_encoding() {
    for_seeded(200, (cases(1..=8), 0..Amo::ALL.len()), |(case, amo)| {
        let all = case.solutions();
        for mut settings in [Engine::Dpll, Engine::Cdcl].map(on) {
            settings.amo = Some(Amo::ALL[amo]);
            match solved(&case.puzzle(), &settings) {
                Some(board) => assert!(all.contains(&board_of(&board))),
                None => assert!(all.is_empty()),
            }
        }
    });
}

#[test]
fn the_solvers_take_every_rule_set() {
    for case in oracle::cases(40) {
        let all = case.solutions();
        for settings in [Engine::Dpll, Engine::Cdcl].map(on) {
            match solved(&case.puzzle(), &settings) {
                Some(board) => assert!(all.contains(&oracle::queens_of(&board)), "{case:?}"),
                None => assert!(all.is_empty(), "{case:?}"),
            }
        }
    }
}

#[test]
fn they_run_by_name_alone_and_tell_their_work() {
    // Golomb and Baumert's search tree, whose size many textbooks give.
    nq("solve 8 --engine backtrack --stats").exits(0).says("steps: 876\ndecisions: 113\n");
    assert_eq!(nq("count 11 --engine forward").number(), ALL[10]);
    nq("solve 8 --engine cdcl --amo ladder --stats")
        .exits(0)
        .says("engine: cdcl")
        .says("conflicts: ");
    nq("solve 8 --amo ladder --stats").exits(0).says("engine: sat");
    nq("solve 8 --first --stats").exits(0).says("engine: search");
    // No matching spares them a board whose row has no square.
    let closed: String = (1..=12).map(|col| format!(" --block 1,{col}")).collect();
    nq(&format!("solve 12{closed} --engine forward --stats")).exits(1).says("engine: forward");
    for engine in ["backtrack", "forward", "dpll", "cdcl"] {
        nq(&format!("solve 60 --engine {engine} --block 60,1 --timeout 0.000001"))
            .exits(3)
            .prints("");
        nq(&format!("solve 1000 --engine {engine}")).refuses("limit");
    }
    nq("solve 60 --engine backtrack --timeout 0.2").exits(3).prints("");
    assert_eq!(nq("count 8 --engine dpll").number(), ALL[7]);
    assert_eq!(nq("all 8 --engine cdcl --amo binary --format list").boards().len() as u64, ALL[7]);
    nq("solve 8 --engine forward --amo ladder").refuses("--amo");
    nq("solve 8 --engine cdcl --solver minisat").refuses("--solver");
    nq("solve 7 --engine backtrack --rules torus").refuses("classic rules alone");
}

#[test]
fn dp_matches_the_published_counts() {
    for (n, expected) in (1..).zip(ALL) {
        assert_eq!(nq(&format!("count {n} --engine dp")).number(), expected);
    }
}

#[test]
fn dp_agrees_with_brute_force() {
    for_seeded(400, cases(1..=9), |case| {
        let count = nq_sat_run::count(&case.puzzle(), &Default::default(), &on(Engine::Dp));
        assert_eq!(count.unwrap(), nq_sat_run::Count::Exact(case.solutions().len() as u128));
    });
}

#[test]
fn dp_past_its_memory_gives_no_count() {
    nq("count 13 --engine dp --set memory=2").exits(3).prints("").says("--set memory=MB");
    nq("count 8 --engine dp --fundamental").refuses("--fundamental");
    nq("solve 8 --engine dp").refuses("dp");
}
