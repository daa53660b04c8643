//! Local search as a class sets it: from a given board, and with the textbook's breeding.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::local::{LOCAL, pairs_that_attack};
use crate::oracle::{At, Case};
use crate::support::{Dir, nq};

/// Russell and Norvig's first parent, whose fitness they give as 24.
const START: &str = "2,4,7,4,8,5,5,2";

fn events(arguments: &str) -> Vec<Value> {
    let ran = nq(&format!("trace {arguments} --format json"));
    assert!(matches!(ran.code, Some(0 | 3)), "{}", ran.err);
    ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn queens_of(columns: &[u32]) -> BTreeSet<At> {
    (1..).zip(columns.iter().copied()).collect()
}

#[test]
fn every_method_starts_from_the_board_and_counts_its_attacks_rightly() {
    let at = |value: &Value| serde_json::from_value::<At>(value.clone()).unwrap();
    for columns in [[2, 4, 7, 4, 8, 5, 5, 2], [2; 8], [2, 3, 4, 5, 6, 7, 8, 1]] {
        for (engine, givens) in LOCAL.into_iter().flat_map(|it| [(it, ""), (it, "--fix 1,2")]) {
            let start = columns.map(|col| col.to_string()).join(",");
            let events = events(&format!("--engine {engine} --start {start} {givens}"));
            let mut board = queens_of(&columns);
            assert_eq!(Case::from_json(&with_size(&events[0])).queens, board, "{engine}");
            let mut had_each_column = false;
            for event in &events {
                if event["event"] == "move" {
                    assert!(board.remove(&at(&event["from"])) && board.insert(at(&event["to"])));
                } else {
                    board = Case::from_json(&with_size(event)).queens;
                }
                assert_eq!(
                    event["attacks"].as_u64().unwrap_or(0),
                    pairs_that_attack(&board) as u64
                );
                assert!(givens.is_empty() || board.contains(&(1, 2)));
                had_each_column |= BTreeSet::from_iter(board.iter().map(|it| it.1)).len() == 8;
            }
            assert!(events[events.len() - 1]["event"] == "solution" && had_each_column, "{engine}");
        }
    }
}

fn with_size(event: &Value) -> Value {
    serde_json::json!({"n": 8, "queens": event["queens"]})
}

#[test]
fn a_method_that_swaps_first_moves_repeated_columns_to_free_ones() {
    for engine in ["anneal", "tabu"] {
        let events = events(&format!("8 --engine {engine} --start {START} --steps 3"));
        let columns =
            |key| BTreeSet::from_iter(events[1..].iter().map(|it| it[key][1].as_u64().unwrap()));
        assert_eq!((columns("from"), columns("to")), ([2, 4, 5].into(), [1, 3, 6].into()));
    }
}

#[test]
fn a_start_that_is_a_solution_is_the_answer_in_any_form() {
    let dir = Dir::new();
    dir.write("board.txt", "\u{feff}. Q . .\r\n. . . Q\r\nQ . . .\r\n. . Q .\r\n");
    for start in ["2,4,1,3", "'[2, 4, 1, 3]'", "'2 4 1 3'", "2413", "board.txt", "1,3,0,2 --base 0"]
    {
        for (engine, size) in LOCAL.into_iter().zip(["", "4"].into_iter().cycle()) {
            dir.nq(&format!(
                "solve {size} --engine {engine} --start {start} --steps 0 --format list"
            ))
            .exits(0)
            .prints("[2, 4, 1, 3]\n");
        }
    }
}

#[test]
fn a_start_that_does_not_fit_is_refused_before_any_step() {
    let dir = Dir::new();
    dir.write("gap", "[2, _, 1, 3]").write("two", "n = 4\na1 b1 c2 d3 a4");
    for (arguments, reason) in [
        ("5 --start 2,4,1,3", "--start"),
        ("4 --start 2,4,1,9", "off the 4x4 board"),
        ("4 --start gap", "row 2 has none"),
        ("4 --start two", "row 4 has more"),
        ("4 --start 2,4,1,3 --fix 1,1", "lacks the given queen on 1,1"),
        ("4 --start 2,4,1,3 --block 2,4", "2,4, which is blocked"),
        ("gap --start 1,1,1,1,1", "has 5 rows, and the puzzle has 4"),
        ("4 --start nowhere", "nowhere"),
        ("5 --rules torus --start 1,1,1,1,1", "classic rules"),
    ] {
        for command in ["solve", "trace"] {
            dir.nq(&format!("{command} {arguments} --engine tabu")).refuses(reason);
        }
    }
    for arguments in ["solve 4", "solve 4 --engine sat", "trace 4"] {
        dir.nq(&format!("{arguments} --start 2,4,1,3")).refuses("--start needs the hill-climb");
    }
    dir.nq("solve --engine tabu --start 1,1 --steps 3").exits(3);
    dir.nq("solve 8 --engine genetic --set selection=1").refuses("tournament or roulette");
}

/// The boards and the fitness that a text trace shows for each generation, with the marks of the last.
fn families(arguments: &str) -> Vec<(Vec<Vec<u32>>, String)> {
    let text = nq(&format!("trace 8 --engine genetic {arguments}")).out;
    let mut families = Vec::new();
    for generation in text.split(" breed ").skip(1) {
        let (mut boards, mut marked) = (Vec::new(), String::new());
        for line in generation.lines().map(str::trim) {
            if !line.starts_with("parent ") && !line.starts_with("child ") {
                continue;
            }
            let (genes, fitness) = line[9..].split_once("fitness ").unwrap();
            let columns = Vec::from_iter(
                genes.bytes().filter(u8::is_ascii_lowercase).map(|it| u32::from(it - b'a' + 1)),
            );
            assert_eq!(fitness.parse(), Ok(28 - pairs_that_attack(&queens_of(&columns))));
            boards.push(columns);
            marked = genes.replace(' ', "");
        }
        families.push((boards, marked));
    }
    families
}

#[test]
fn a_child_is_its_parents_cut_at_one_point_but_for_its_mutation() {
    let families =
        families("--fix c5 --set recombination=one-point --set selection=roulette --steps 300");
    let mut kinds = BTreeSet::new();
    for (boards, marked) in families {
        let cut = marked.replace('*', "").find('|');
        let mutated = marked.replace('|', "").find('*').map(|after| after - 1);
        assert_eq!(boards.len(), if cut.is_some() { 3 } else { 2 });
        for row in 0..8 {
            let parent = &boards[usize::from(cut.is_some_and(|cut| row >= cut))];
            assert_eq!(
                boards[boards.len() - 1][row] != parent[row],
                mutated == Some(row),
                "{marked}"
            );
        }
        kinds.insert((cut.is_some(), mutated.is_some()));
    }
    assert_eq!(kinds.len(), 4);
}

/// Of two boards, the one child is a copy of its parent, so the trace shows which was drawn.
#[test]
fn the_wheel_draws_a_parent_in_proportion_to_its_fitness() {
    let only_copies =
        "--set population=2 --set crossover=0 --set mutation=0 --set selection=roulette --steps 1";
    let drawn = |start: &str, columns: [u32; 8]| {
        let is_drawn = |seed| {
            families(&format!("{only_copies} --start {start} --seed {seed}"))
                .iter()
                .any(|(boards, _)| boards.first() == Some(&columns.to_vec()))
        };
        (1..=150).filter(|&seed| is_drawn(seed)).count()
    };
    assert_eq!(drawn("1,1,1,1,1,1,1,1", [1; 8]), 0);
    // Fitness 6, against about 23 for a random permutation: 31 of 150, give or take 5.
    assert!((16..=46).contains(&drawn("1,1,1,1,1,1,1,8", [1, 1, 1, 1, 1, 1, 1, 8])));
}

#[test]
fn the_mean_fitness_of_two_boards_lies_halfway() {
    let text =
        nq("trace --engine genetic --start 2,4,7,4,8,5,5,1 --set population=2 --steps 1 --seed 3")
            .out;
    let number = |before: &str| {
        let rest = text.rsplit_once(before).unwrap().1;
        rest.split([' ', ';', '\n']).next().unwrap().parse::<f64>().unwrap()
    };
    // The given board, with two attacks, is the better of the first two, and is kept beside the child.
    assert_eq!(number(", mean "), (26.0 + number(" fitness ")) / 2.0, "{text}");
}

#[test]
fn every_gene_that_no_parent_gave_is_marked() {
    let mut displaced = 0;
    for (boards, marked) in (1..=8).flat_map(|seed| families(&format!("--seed {seed} --steps 40")))
    {
        let (child, mut row, mut cuts) = (&boards[boards.len() - 1], 0, Vec::new());
        let mut signs = [' '; 8];
        for sign in marked.chars() {
            match sign {
                '|' => cuts.push(row),
                '*' | '+' => signs[row - 1] = sign,
                _ => row += 1,
            }
        }
        // With one bar, the run of the second parent starts at the top or ends at the bottom.
        let is_right = |starts_crossed: bool| {
            (0..8).all(|row| {
                let is_crossed =
                    starts_crossed ^ (cuts.iter().filter(|&&cut| cut <= row).count() % 2 == 1);
                let parent = &boards[usize::from(is_crossed && boards.len() == 3)];
                signs[row] == '*' || (child[row] != parent[row]) == (signs[row] == '+')
            })
        };
        assert!(is_right(false) || is_right(true), "{boards:?} {marked}");
        assert!([0, 2].contains(&marked.matches('*').count()), "{marked}");
        displaced += marked.matches('+').count();
    }
    assert!(displaced > 0);
}

#[test]
fn annealing_tells_whole_swaps_and_its_temperature() {
    let args = "trace 12 --engine anneal --steps 400 --set hot=2";
    let attacks =
        |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["attacks"].as_i64();
    let json = nq(&format!("{args} --format json")).out;
    let after_swaps = Vec::from_iter(json.lines().filter_map(attacks).step_by(2));
    let text = nq(args).out;
    let swaps = Vec::from_iter(text.lines().filter(|line| line.contains("  swap  ")));
    assert!(swaps.len() > 50 && swaps.len() + 1 == after_swaps.len(), "{text}");
    for (words, pair) in swaps.iter().zip(after_swaps.windows(2)) {
        let said = (
            words.contains(" more, at"),
            words.contains(" fewer, at"),
            words.contains("the chance"),
        );
        assert_eq!(said, (pair[1] > pair[0], pair[1] < pair[0], pair[1] > pair[0]), "{words}");
    }
    assert!(swaps[0].contains("at temperature 2.000") && !swaps[50].contains("2.000"));
}
