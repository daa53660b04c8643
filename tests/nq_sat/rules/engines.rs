//! Every rule set against brute force, on every engine.

use std::collections::BTreeSet;

use nq_sat_api::count::Count;
use nq_sat_api::draw::{Format, Printer};
use nq_sat_api::explain::Verdict;
use nq_sat_api::settings::Engine;
use nq_sat_api::{CountOptions, Input, ListOptions, Puzzle, Rules, Settings, Setup, Square};
use nq_sat_board::Known;
use rand::Rng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;

use super::oracle::{At, Case, Queens, RULES, at, cases, queens_of, square};
use crate::engines::{on, sorted};

fn listed(puzzle: &Puzzle, fundamental: bool, settings: &Settings) -> Vec<Queens> {
    let (mut options, mut boards) = (ListOptions::default(), Vec::new());
    options.fundamental = fundamental;
    nq_sat_api::list(puzzle, options, settings, &mut |board| {
        boards.push(queens_of(board));
        Ok(())
    })
    .unwrap();
    boards
}

fn counted(puzzle: &Puzzle, fundamental: bool, settings: &Settings) -> Count {
    let options = CountOptions { fundamental, ..CountOptions::default() };
    nq_sat_api::count(puzzle, &options, settings).unwrap()
}

#[test]
fn both_engines_agree_with_brute_force() {
    let mut seen = BTreeSet::new();
    for case in cases(250) {
        let (puzzle, all) = (case.puzzle(), case.solutions());
        let classes = Vec::from_iter(
            all.iter()
                .filter(|&queens| all.len() < 300 && case.least_image(queens) == *queens)
                .cloned(),
        );
        for settings in [on(Engine::Sat), on(Engine::Search), Settings::default()] {
            let found = nq_sat_api::solve(&puzzle, Default::default(), &settings).unwrap();
            assert!(
                found.map_or(all.is_empty(), |board| all.contains(&queens_of(&board))),
                "{case:?}"
            );
            if all.len() > 1_000 && settings.engine == Some(Engine::Sat) {
                continue;
            }
            for (fundamental, expected) in
                [(false, &all), (true, &classes)].into_iter().take(1 + usize::from(all.len() < 300))
            {
                assert_eq!(&sorted(listed(&puzzle, fundamental, &settings)), expected, "{case:?}");
                assert_eq!(
                    counted(&puzzle, fundamental, &settings),
                    Count::Exact(expected.len() as u128),
                    "{case:?}"
                );
            }
        }
        let has = [
            !case.givens.is_empty(),
            !case.blocked.is_empty(),
            !case.pawns.is_empty(),
            classes.len() < all.len(),
        ];
        seen.extend((0..4).filter(|&i| has[i] && !classes.is_empty()).map(|i| (case.rules, i)));
    }
    // Every rule set had solutions with each feature, but for pawns on a torus and among regions.
    assert_eq!(seen.len(), 4 * RULES.len() - 2, "{seen:?}");
}

#[test]
fn the_verifiers_agree_with_brute_force() {
    let mut random = Pcg64Mcg::new(1);
    for case in cases(100) {
        let (puzzle, squares, all) =
            (case.puzzle(), Vec::from_iter(case.squares()), case.solutions());
        for round in 0..40 {
            // A solution with a queen moved, added or taken away, or else any queens.
            let any = (0..case.wanted().unwrap_or(3))
                .map(|_| squares[random.random_range(0..squares.len())])
                .collect();
            let mut queens: BTreeSet<At> =
                all.choose(&mut random).map_or(any, |queens| queens.iter().copied().collect());
            if round % 4 < 2
                && let Some(&gone) = Vec::from_iter(&queens).choose(&mut random).copied()
            {
                queens.remove(&gone);
            }
            queens.extend(squares.choose(&mut random).filter(|_| round % 2 == 1));
            let (expected, queens) = (
                case.is_solution(&Vec::from_iter(queens.clone())),
                Vec::from_iter(queens.into_iter().map(square)),
            );
            assert_eq!(puzzle.verify(&queens).is_ok(), expected, "{case:?}: {queens:?}");
            assert_eq!(puzzle.faults(&queens).next().is_none(), expected);
        }
        assert!(all.is_empty() || puzzle.conflicts().next().is_none(), "{case:?}");
    }
}

#[test]
fn the_classic_rules_give_the_same_on_the_general_path() {
    crate::oracle::for_seeded(80, crate::oracle::cases(1..=10), |case| {
        // With one more column that is all blocked, the board is no longer classic.
        let (n, all) = (case.n, case.solutions());
        let general = case.puzzle().edited(|setup| {
            setup.shape.width += 1;
            setup.blocked.extend((0..n).map(|row| Square::new(row, n)));
        });
        let queens =
            |board: &Vec<u32>| Vec::from_iter((0..).zip(board.iter().map(|&col| col as i32 - 1)));
        let expected = Vec::from_iter(all.iter().map(queens));
        for engine in [Engine::Sat, Engine::Search] {
            assert_eq!(sorted(listed(general.as_ref().unwrap(), false, &on(engine))), expected);
        }
    });
}

#[test]
fn explain_agrees_with_brute_force() {
    for case in cases(120) {
        let all = case.solutions();
        let report =
            nq_sat_api::explain(&case.puzzle(), Default::default(), &Settings::default()).unwrap();
        report.write_text(&Default::default(), &mut Vec::new()).unwrap();
        match report.verdict() {
            Verdict::Unique(board) => assert_eq!(all, [queens_of(board)], "{case:?}"),
            Verdict::Several { boards, forced } => {
                assert!(
                    boards[0] < boards[1]
                        && boards.iter().all(|board| all.contains(&queens_of(board)))
                );
                let is_forced = |queen: &At| {
                    !case.givens.contains(queen) && all.iter().all(|other| other.contains(queen))
                };
                assert!(
                    forced.iter().copied().map(at).eq(case.squares().filter(is_forced)),
                    "{case:?}"
                );
            }
            Verdict::None { culprits, .. } => {
                let mut part = case.clone();
                part.givens.retain(|&given| culprits.givens().contains(&square(given)));
                part.blocked.retain(|&blocked| culprits.blocked().contains(&square(blocked)));
                assert!(
                    all.is_empty() && part.solutions().is_empty() && part.puzzle() == *culprits,
                    "{case:?}"
                );
                let without = |spare: &At, is_given: bool| {
                    let mut less = part.clone();
                    if is_given { &mut less.givens } else { &mut less.blocked }.remove(spare);
                    less.puzzle() == part.puzzle() || !less.solutions().is_empty()
                };
                assert!(
                    part.givens.iter().all(|spare| without(spare, true))
                        && part.blocked.iter().all(|spare| without(spare, false)),
                    "{case:?}"
                );
            }
        }
    }
}

#[test]
fn a_puzzle_reads_back_from_the_formats_that_hold_it() {
    for case in cases(100).filter(|case| case.height.min(case.width) >= 4) {
        let puzzle = case.puzzle();
        for format in [Format::JSON, Format::BOARD, Format::FEN, Format::LIST, Format::MATRIX] {
            let Ok(format) = nq_sat_api::draw::format_for_puzzle(&puzzle, Some(format)) else {
                continue;
            };
            let (mut text, mut options) = (Vec::new(), nq_sat_api::ReadOptions::default());
            let printer = Printer::new(format, &puzzle).ok();
            if printer.is_none_or(|printer| printer.print_puzzle(&mut text).is_err()) {
                assert_eq!(format, Format::LIST);
                continue;
            } else if puzzle.shape().height < 4 && ![Format::JSON, Format::BOARD].contains(&format)
            {
                options.form =
                    nq_sat_api::read::Form::named(format.name().replace("matrix", "grid").as_str());
            }
            let text = String::from_utf8(text).unwrap();
            let read = nq_sat_api::read_problem(&Input::new("text", text.clone()), &options);
            assert_eq!(
                read.map(|read| read.value).map_err(|error| error.to_string()),
                Ok(puzzle.clone()),
                "{text}"
            );
        }
    }
}

/// The search knows no theorem when it is asked for by name.
#[test]
fn the_theorems_agree_with_the_search() {
    let mut used = BTreeSet::new();
    for (rules, n, k) in Rules::ALL[..5]
        .iter()
        .flat_map(|&rules| (1..=12).flat_map(move |n| (0..=n + 1).map(move |k| (rules, n, k))))
    {
        let mut setup = Setup::empty(n);
        setup.queens = Some(k);
        let puzzle = Puzzle::under(rules, setup).unwrap();
        match Known::of(&puzzle) {
            None => continue,
            Some(Known::Queens(queens)) => {
                let case = Case {
                    rules: rules.name(),
                    height: n as i32,
                    width: n as i32,
                    k: Some(k as usize),
                    ..Case::default()
                };
                assert!(case.is_solution(&Vec::from_iter(queens.into_iter().map(at))), "{case:?}");
                used.insert((rules.name(), true));
            }
            Some(Known::Impossible(_)) => {
                assert_eq!(
                    counted(&puzzle, false, &on(Engine::Search)),
                    Count::Exact(0),
                    "{rules} {n} {k}"
                );
                used.insert((rules.name(), false));
            }
        }
    }
    assert_eq!(used.len(), 6, "{used:?}");
}

#[test]
fn threads_and_vectors_change_no_listing() {
    for (rules, n, k) in
        [(Rules::SUPERQUEENS, 13, None), (Rules::DOMINATE, 9, Some(5)), (Rules::QUEENS, 7, Some(6))]
    {
        let mut setup = Setup::empty(n);
        setup.queens = k;
        let puzzle = Puzzle::under(rules, setup).unwrap();
        let listings = (1..)
            .step_by(3)
            .zip(nq_sat_api::settings::VectorPath::available().repeat(2))
            .map(|(threads, vectors)| {
                let settings = Settings {
                    threads: threads.try_into().unwrap(),
                    vectors,
                    ..Settings::default()
                };
                listed(&puzzle, false, &settings)
            });
        assert_eq!(listings.collect::<BTreeSet<_>>().len(), 1);
    }
}
