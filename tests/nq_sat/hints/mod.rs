//! `hint`, and the puzzles that `generate` makes with its logic.

mod player;
mod setting;

use std::collections::BTreeMap;

use rand::Rng;
use rand::seq::IteratorRandom;
use rand_pcg::Pcg64Mcg;
use serde_json::Value;

use crate::public_data::data;
use crate::support::{Dir, fixture, nq, nq_with, table};
use player::{Position, Squares, squares};

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn hints(position: &Position, flags: &str, exit: i32) -> Vec<Value> {
    lines(&nq_with(&format!("hint - --format json {flags}"), position.json()).exits(exit).out)
}

/// Classic boards with marks at random, and maps of one and two stars with some squares moved.
fn positions() -> Vec<Position> {
    let mut random = Pcg64Mcg::new(1850);
    let mut all = Vec::new();
    for (n, flags, count) in [
        (6, "--rules regions --difficulty medium", 30),
        (7, "--rules regions --difficulty hard", 30),
        (8, "--rules regions --difficulty hard", 20),
        (9, "--stars 2 --difficulty hard", 16),
        (1, "", 1),
        (5, "", 10),
        (8, "", 30),
        (9, "--difficulty medium", 15),
        (10, "", 30),
    ] {
        let made = nq(&format!("generate {n} {flags} --count {count} --seed 7")).exits(0).out;
        for mut position in made.lines().map(Position::read) {
            for _ in 0..random.random_range(0..3) {
                let [a, b] = [(); 2].map(|()| position.board().choose(&mut random).unwrap());
                if position.regions.is_empty() {
                    position.queens.pop_first();
                    position.crosses.extend(
                        position.unmarked().into_iter().filter(|_| random.random_ratio(1, n)),
                    );
                } else {
                    let cell = |(row, col): (u32, u32)| (row as usize - 1, col as usize - 1);
                    let ((a, b), map) = ((cell(a), cell(b)), &mut position.regions);
                    (map[a.0][a.1], map[b.0][b.1]) = (map[b.0][b.1], map[a.0][a.1]);
                }
            }
            if random.random_bool(0.2) {
                position.queens.extend(position.unmarked().into_iter().choose(&mut random));
            }
            all.push(position);
        }
    }
    all
}

/// Takes a step, which must hold in all these solutions and mark only what has no mark.
fn take(position: &mut Position, step: &Value, solutions: &[Squares]) {
    let (queens, closed) = (squares(&step["queens"]), squares(&step["closed"]));
    assert!(
        solutions.iter().all(|it| it.is_superset(&queens) && it.is_disjoint(&closed)),
        "{step}"
    );
    assert!(!(&queens | &closed).is_empty() && (&queens | &closed).is_subset(&position.unmarked()));
    position.queens.extend(queens);
    position.crosses.extend(closed);
}

/// With one star, each link must hold by the definition of its level, and the end must starve a house.
fn check_chain(position: &Position, step: &Value) {
    let mut supposed = position.clone();
    supposed.queens.extend(squares(&step["closed"]));
    for link in step["chain"].as_array().into_iter().flatten() {
        let (queens, closed) = (squares(&link["queens"]), squares(&link["closed"]));
        assert!(match queens.first() {
            Some(&queen) => supposed.is_needed(queen),
            None => closed.iter().all(|&square| supposed.is_starved_by(square)),
        });
        take(&mut supposed, link, &[]);
    }
    assert!(supposed.is_starved(), "{step}");
}

#[test]
fn every_step_is_true_in_all_solutions_and_the_easiest_there_is() {
    let mut seen = BTreeMap::new();
    for mut position in positions() {
        let solutions = position.solutions();
        if solutions.is_empty() {
            continue;
        }
        let mut steps = hints(&position, "--all", 0);
        let (grade, mut highest) = (steps.pop().unwrap()["grade"].as_str().unwrap().to_owned(), 1);
        for step in &steps {
            let (level, easiest) = (step["level"].as_u64().unwrap(), position.easiest_level());
            // With several stars, level 2 also sees that the squares which are left touch.
            assert!(
                level.min(4) == easiest || (position.stars > 1 && level == 2 && easiest > 2),
                "{step}"
            );
            if level == 4 && position.stars == 1 {
                check_chain(&position, step);
            }
            take(&mut position, step, &solutions);
            *seen.entry(format!("level {level}")).or_insert(0) += 1;
            highest = highest.max(level);
        }
        let by_level = ["easy", "easy", "medium", "hard", "expert"][highest as usize - 1];
        assert_eq!(grade, if solutions.len() > 1 { "ambiguous" } else { by_level });
        if let [only] = &solutions[..] {
            assert_eq!(&position.queens, only);
        } else {
            let having = |square| solutions.iter().filter(|it| it.contains(square)).count();
            assert!(
                position
                    .unmarked()
                    .iter()
                    .all(|square| (1..solutions.len()).contains(&having(square)))
            );
        }
        *seen.entry(grade).or_insert(0) += 1;
    }
    for kind in
        ["level 1", "level 2", "level 3", "level 4", "level 5", "medium", "hard", "ambiguous"]
    {
        assert!(seen.get(kind) >= Some(&3), "{seen:?}");
    }
}

#[test]
fn a_mistake_is_marks_that_leave_no_solution_and_none_is_spare() {
    let mut blamed = 0;
    for position in positions().into_iter().filter(|it| it.solutions().is_empty()) {
        let mistake = &hints(&position, "", 1)[0]["mistake"];
        let (queens, crosses) = (squares(&mistake["queens"]), squares(&mistake["closed"]));
        assert!(queens.is_subset(&position.queens) && crosses.is_subset(&position.crosses));
        let only = Position { queens, crosses, ..position.clone() };
        assert_eq!(only.has_clash(), position.has_clash());
        assert!(only.solutions().is_empty());
        for mark in &only.queens | &only.crosses {
            let mut without = only.clone();
            _ = without.queens.remove(&mark) || without.crosses.remove(&mark);
            assert!(if only.has_clash() {
                !without.has_clash()
            } else {
                !without.solutions().is_empty()
            });
            blamed += 1;
        }
    }
    assert!(blamed > 30, "{blamed}");
}

#[test]
fn the_marks_of_the_flags_are_blamed_before_those_of_the_file() {
    // Both solutions of Nauck's puzzle have a queen on e8, and neither has one on c8.
    let hint = |flags| nq(&format!("hint {} {flags}", fixture("nauck.txt"))).exits(1).out;
    assert!(hint("--fix 1,3 --block 2,2").contains("the queen on (1,3) is wrong"));
    assert!(hint("--block 1,5 --block 1,1").contains("the cross on (1,5) is wrong"));
    assert!(nq("hint 8 --fix 8,1 --fix 3,3 --fix 1,5").exits(1).out.contains("1,5 and 3,3 attack"));
    let holed = nq_with("hint - --rules regions", "A##A\nBBBB\nCCCC\nDDDD").exits(1).out;
    assert!(holed.contains("with its holes"), "{holed}");
    assert!(nq("hint 3").exits(1).out.contains("itself has no solution"));
}

#[test]
fn one_hint_after_another_is_the_whole_list() {
    let made = nq("generate 8 --rules regions --difficulty hard --seed 3 --format json").out;
    let mut position = Position::read(&made);
    let (mut all, solutions) = (hints(&position, "--all", 0), position.solutions());
    all.pop();
    for step in all {
        assert_eq!(hints(&position, "", 0), std::slice::from_ref(&step));
        take(&mut position, &step, &solutions);
    }
    assert_eq!(hints(&position, "", 0)[0]["solved"], true);
    nq("hint 8 --format json").exits(0).prints("{\"grade\":\"ambiguous\"}\n");
}

#[test]
fn holes_and_emoji_are_a_player_s_too() {
    let map = "🟥🟥🟥#\n🟩🟩🟥🟦\n🟩🟩🟨🟨\n🟩🟨🟨🟨\n";
    let text = nq_with("hint - --rules regions --all", map).exits(0).out;
    assert!(text.contains("Region 🟦 has only (2,4) left") && !text.contains("(1,4)"), "{text}");
}

#[test]
fn other_rules_and_large_boards_are_refused() {
    for args in ["7 --rules torus", "6x8", "8 --pawn d4"] {
        nq(&format!("hint {args}")).refuses("classic rules and for regions");
        nq(&format!("draw {args} --format html")).refuses("classic rules and for regions");
    }
    for command in
        ["hint 33", "hint 100000000", "draw 33 --format html", "generate 9999 --format html"]
    {
        nq(command).refuses("limit of n = 32");
    }
    Dir::new()
        .write("two", "{\"n\":4}\n{\"n\":3}\n")
        .nq("draw two --format html")
        .refuses("puzzle 2");
}

/// The grade of each public puzzle, which must be `ambiguous` just where it has several solutions.
fn grades(file: &str) -> Vec<String> {
    let grade = |row: &Vec<String>| {
        let args = format!("hint - --rules regions --stars {} --all --format json", row[2]);
        let steps = lines(&nq_with(&args, row[4].replace('/', "\n")).exits(0).out);
        let grade = steps.last().unwrap()["grade"].as_str().unwrap().to_owned();
        assert_eq!(grade == "ambiguous", row[3] != "1", "{}", row[0]);
        grade
    };
    table(&data(file))[1..].iter().map(grade).filter(|grade| grade != "ambiguous").collect()
}

#[test]
#[ignore = "needs the public data"]
fn logic_finishes_nearly_all_public_puzzles_of_players() {
    let grades_of_one_star = grades("regions/queens.tsv");
    let searched = grades_of_one_star.iter().filter(|&grade| grade == "expert").count();
    assert!(grades_of_one_star.len() == 199 && 50 * searched <= 199, "{searched}");
    assert_eq!(grades("regions/stars.tsv").len(), 50);
}
