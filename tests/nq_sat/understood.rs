//! A file is understood, or it is refused.

use std::collections::BTreeSet;

use nq_sat_formats::{ReadOptions, read_collection};
use rand::Rng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;

use crate::support::{Dir, fixture, nq, nq_with, repository, table};

/// A good 8×8 puzzle in each form, and lines of data of that form which it does not have.
const FORMS: [(&str, &[&str]); 16] = [
    (
        "Nauck\n........\n........\n........\n...Q....\n.Q......\n........\n........\n........",
        &["......Q.", "Q.......", "..#....."],
    ),
    ("[0, 0, 0, 4, 2, 0, 0, 0]", &["[7, 0, 0, 4, 2, 0, 0, 0]", "0 0 0 0 0 0 0 3"]),
    ("0\n0\n0\n4\n2\n0\n0\n0", &["7", "1", "3"]),
    ("n = 8\nb4\nd5", &["g8", "c1 h3", "blocked: a2", "Also: e8"]),
    ("5,2\n4,4", &["1,7", "(8,3)", "2 1"]),
    ("id,row,col,note\n#1,5,2,\"a; b\"\n#2,4,4,given", &["#3,1,7,x", "(c),8,3,a|b", "$4,2,1,y: z"]),
    ("8/8/8/3Q4/1Q6/8/8/8 w - - 0 1", &["6Q1/8/8/8/8/8/8/8", "8/8/8/8/8/8/8/2Q5 b"]),
    (
        "{\"n\": 8,\n\"queens\": [\n[5, 2],\n[4, 4]\n]}",
        &["[1, 7],", "\"blocked\": [[1, 1]],", "{\"n\": 8, \"queens\": [[1, 7]]}"],
    ),
    ("board(8).\nqueen(5,2).\nqueen(4,4).", &["queen(1,7).", "block(2,2).", "rook(8,3)."]),
    ("Answer: 1\nqueen(5,2) queen(4,4)\nSATISFIABLE", &["queen(1,7)", "queen(8,3) queen(2,1)"]),
    (
        "letting n = 8\nletting init = [\n[4, 1],\n[3, 3]\n]",
        &["[0, 6],", "letting blocks = [[1, 1]]"],
    ),
    (
        "q = array1d(1..8, [0, 0, 0, 4, 2, 0, 0, 0]);\n----------",
        &["q = array1d(1..8, [7, 0, 0, 0, 0, 0, 0, 0]);", "r = [7, 0, 0, 0, 0, 0, 0, 0];"],
    ),
    ("Q_5 = 2\nQ_4 = 4\nQ_2 = 1", &["Q_1 = 7", "Q_8 = 3", "R_6 = 8"]),
    (
        "AAAABBBB\nAAAABBBB\nCCCCDDDD\nCCCCDDDD\nEEEEFFFF\nEEEEFFFF\nGGGGHHHH\nGGGGHHHH",
        &["AACCDDBB", "GGGHHHH", "num_stars = 2", "k = 3", "..Q.....", "b4 d5"],
    ),
    (
        "1,1,1,1,2,2,2,2\n1,1,1,1,2,2,2,2\n3,3,3,3,4,4,4,4\n3,3,3,3,4,4,4,4\n5,5,5,5,6,6,6,6\n5,5,5,5,6,6,6,6\n7,7,7,7,8,8,8,8\n7,7,7,7,8,8,8,8",
        &["1,1,3,3,4,4,2,2", "7,7,,8,8,8,8,8", "9,9,9,9,9,9,9,9"],
    ),
    (
        "AAAABBBB\nAAAABBBB\nCCCCDDDD\nCCCCDDDD\nEEEEFFFF\nEEEEFFFF\nGGGGHHHH\nGGGGHHHH\n\nQ.......\n........\n........\n........\n........\n........\n........\n........",
        &["xx......", "......Q.", "AACCDDBB"],
    ),
];

/// Each says something that is not so of any puzzle above, whether as a line or as a label.
const WORDS: [&str; 26] = [
    "rules = torus",
    "Rules: Superqueens",
    "RULES=dominate",
    "queens = 5",
    "Queens: 3",
    "stars = 3",
    "n = 9",
    "Place 5 queens",
    "with six queens",
    "Puzzle 10x10",
    "a 9 by 9 board",
    "size 12",
    "On a torus",
    "Superqueens",
    "Independent domination",
    "Pawns",
    "with a pawn in the middle",
    "Avoid g7 and h2.",
    "and h1",
    "Not in row 3",
    "Also 8,7 please",
    "k = 4",
    "3 stars",
    "Three queens per row",
    "Keep off the corners",
    "Knight moves count",
];

/// Before bare squares, any of these may say that they are no queens.
const LABELS: [&str; 8] = [
    "Walls",
    "Reserved",
    "blocked",
    "These are taken",
    "mines",
    "Off limits",
    "Hindernisse",
    "no queen on",
];

/// A column's name and its cell.
const COLUMNS: [(&str, &str); 10] = [
    ("blocked", "TRUE"),
    ("type", "wall"),
    ("piece", "P"),
    ("queen", "0"),
    ("is_queen", "no"),
    ("kind", "mine"),
    ("status", "removed"),
    ("colour", "black"),
    ("note", "blocked"),
    ("", "x"),
];

/// A good file with one change of its meaning.
fn changed(good: &str, own: &[&str], random: &mut Pcg64Mcg) -> Option<String> {
    let mut lines = Vec::from_iter(good.lines().map(String::from));
    let at = random.random_range(0..=lines.len());
    let is_bare = good.ends_with("b4\nd5") || good.starts_with("5,2");
    let is_table = good.starts_with("id,");
    match random.random_range(0..6) {
        0 => lines.insert(at, own.choose(random)?.to_string()),
        1 => *lines.get_mut(at)? = own.choose(random)?.to_string(),
        2 => lines.insert(at, FORMS.choose(random)?.1.choose(random)?.to_string()),
        3 => lines.insert(at, WORDS.choose(random)?.to_string()),
        4 if is_table => {
            let (name, cell) = COLUMNS.choose(random)?;
            for (number, line) in lines.iter_mut().enumerate() {
                *line += &format!(",{}", if number == 0 { name } else { cell });
            }
        }
        4 if is_bare && at < lines.len() => {
            let (label, end) = (LABELS.choose(random)?, [": ", ":\n", "\n", " "].choose(random)?);
            lines[at].insert_str(0, &format!("{label}{end}"));
        }
        _ if !is_table || at == 0 => {
            lines.get_mut(at)?.insert_str(0, &format!("{}: ", WORDS.choose(random)?))
        }
        _ => return None,
    }
    // These are comments wherever no header makes them rows, and the last is Nauck's own.
    let new = lines.get(at).map_or("", String::as_str);
    let is_comment =
        new.starts_with(['#', '$']) && !lines[..at].iter().any(|it| it.starts_with("id,"));
    (!is_comment && new != "b4 d5").then(|| lines.join("\n"))
}

#[test]
fn a_line_a_label_or_a_column_changes_the_puzzle_or_is_refused() {
    let (mut random, mut options) = (Pcg64Mcg::new(27), ReadOptions::default());
    options.shape = Some(8.into());
    let (mut understood, mut refused, mut passed_over) = (0, 0, BTreeSet::new());
    for (good, own) in FORMS {
        let before = read_collection(good, &options).unwrap().value;
        for _ in 0..1_500 {
            let Some(text) = changed(good, own, &mut random) else { continue };
            match read_collection(&text, &options) {
                Err(_) => refused += 1,
                Ok(after) if after.value != before => understood += 1,
                Ok(_) => _ = passed_over.insert(text),
            }
        }
    }
    assert!(passed_over.is_empty(), "{passed_over:#?}");
    assert!(understood > 1_000 && refused > 10_000, "{understood} {refused}");
}

/// The last column has a word that a refusal may name instead.
fn cases_hold(folder: &str, count: usize) {
    let folder = repository().join("fixtures").join(folder);
    let (rows, dir) = (table(&folder.join("expected.tsv")), Dir::new());
    assert_eq!(rows.len(), count);
    for file in std::fs::read_dir(&folder).unwrap().map(Result::unwrap) {
        dir.write(file.file_name().to_str().unwrap(), std::fs::read(file.path()).unwrap());
    }
    for row in rows {
        let ran = dir.nq(&row[1].replace("{}", &row[0]));
        if row[5] != "-" && ran.code == Some(2) {
            assert!(ran.err.replace(&row[0], "").contains(&row[5]), "{row:?} {ran:?}");
            continue;
        }
        let out = ran.exits(row[2].parse().unwrap()).says(row[4].trim_matches('-')).out;
        let is_whole = row[3].parse::<u64>().is_ok();
        let is_right = if is_whole { out.trim() == row[3] } else { out.contains(&row[3]) };
        assert!(row[3] == "-" || is_right, "{row:?} {out}");
    }
}

#[test]
fn the_files_that_were_misread_or_guessed_at() {
    cases_hold("misread", 30);
    cases_hold("guessed", 56);
}

#[test]
fn keys_stand_above_any_form_and_contradict_no_flag() {
    // OEIS A051906 has 10 solutions on the torus of side 5, and so 2 with a queen on each square.
    for board in [
        "b5",
        ".Q...\n.....\n.....\n.....\n.....",
        "[2, _, _, _, _]",
        "1Q3/5/5/5/5",
        "row,col\n1,2",
        "queen(1,2).",
    ] {
        for keys in [
            "n = 5\nrules = torus",
            "RULES: Torus\nN: 5",
            "rules=torus;\nn=5;",
            "n = 5,,\n\"rules: torus\",,",
        ] {
            let text = format!("{keys}\n{board}");
            assert_eq!(
                nq_with("draw - --format json", text.as_str()).exits(0).json()["rules"],
                "torus"
            );
            assert_eq!(nq_with("count - --rules torus", text.as_str()).number(), 2);
            nq_with("count - --rules queens", text.as_str()).refuses("torus, not queens");
            nq_with("count 6 -", text).refuses("5x5, not 6x6");
        }
    }
    nq_with("count -", "rules = sudoku\nn = 5").refuses("line 1").says("not a rule set");
    nq_with("count - --queens 4", "queens = 5\nn = 8").refuses("5, not 4");
}

#[test]
fn a_drawing_reads_back_as_its_puzzle_also_among_others() {
    let map = format!("{} --rules regions", fixture("regions.txt"));
    let mut puzzles = vec![format!("{map} --stars 2"), map];
    for size in ["1", "2", "3", "8", "1x4", "5x1", "2x3", "4x6"] {
        for flags in [
            "",
            "--fix a1",
            "--block a1",
            "--pawn a1",
            "--queens 1 --fix a1",
            "--rules dominate",
            "--rules superqueens",
        ] {
            puzzles.push(format!("{size} {flags}"));
        }
    }
    let mut all = Vec::new();
    for puzzle in puzzles {
        let json = nq(&format!("draw {puzzle} --format json")).exits(0).out;
        nq_with("draw - --format json", nq(&format!("draw {puzzle}")).out).prints(&json);
        all.push(json);
    }
    let mut random = Pcg64Mcg::new(38);
    for _ in 0..150 {
        let some = String::from_iter((0..3).map(|_| all.choose(&mut random).unwrap().as_str()));
        let drawn = nq_with("draw - --format board", some.as_str()).exits(0).out;
        let read = nq_with("draw - --format json", drawn.as_str());
        // Small boards of several sizes may be refused, and never misread.
        assert!(read.out == some || read.code == Some(2), "{drawn}\n{read:?}");
    }
    for lossy in [
        "8 --queens 5 --format fen",
        "5 --rules torus --format list",
        "3x5 --format matrix",
        "4 --fix a1 --block a1 --format board",
    ] {
        nq(&format!("draw {lossy}")).refuses("json");
    }
}

#[test]
fn one_other_mark_is_the_empty_square_or_two_in_a_chequered_pattern() {
    let grid = |marks: [&str; 2], between: &str| {
        let cell =
            |row: usize, col| if [1, 3, 0, 2][row] == col { "Q" } else { marks[(row + col) % 2] };
        String::from_iter(
            (0..4).map(|row| [0, 1, 2, 3].map(|col| cell(row, col)).join(between) + "\n"),
        )
    };
    for marks in [
        ["*"; 2],
        ["x"; 2],
        ["o"; 2],
        ["E"; 2],
        ["~"; 2],
        ["\u{fffd}"; 2],
        ["□", "■"],
        [".", "*"],
        ["-", "_"],
    ] {
        for between in ["", " ", ",", " | "] {
            nq_with("draw - --format list", grid(marks, between)).prints("[2, 4, 1, 3]\n");
        }
    }
    for odd in ["*", "x", "-", "o", "1", "K"] {
        nq_with("count -", format!(". Q . .\n. . . .\n{odd} . . .\n. . . ."))
            .refuses("line 3")
            .says(odd);
    }
    let stars = grid(["."; 2], " ").replace('Q', "*");
    nq_with("check -", stars.as_str()).exits(0);
    nq_with("count -", stars.as_str()).refuses("--from grid");
    assert_eq!(nq_with("count - --from grid", stars.as_str()).number(), 1);
    nq_with("check -", stars.replacen('*', ".", 1)).refuses("may be a queen");
}

#[test]
fn a_total_is_the_number_of_boards_or_of_solutions() {
    // The board of 6 has 4 solutions in 1 class.
    let two = "[2, 4, 6, 1, 3, 5]\n[3, 6, 2, 5, 1, 4]";
    for total in [
        "Total: #",
        "#",
        "Found # solutions in 0.2 s",
        "Number of solutions = #",
        "There are # solutions for n = 6.",
        "Total solutions for 6 queens: #",
        "count=#",
        "Total solutions: # (0.01 s)",
        "n = 6, solutions = #, time = 0.1",
        "Total solutions for the 6-Queens problem: #",
        "The number of ways to place 6 queens is #",
        "Found a total of #",
        "Found # solution(s) on a 6x6 board",
        "numSolutions: #",
        "Solutions found: #",
    ] {
        for (number, exit) in [("2", 0), ("4", 0), ("3", 1), ("92", 1)] {
            let total = total.replace('#', number);
            for text in [format!("{two}\n{total}"), format!("{total}\n{two}")] {
                assert_eq!(nq_with("check -", text.as_str()).code, Some(exit), "{text}");
            }
        }
    }
    for other in [
        "Homework 3 solutions",
        "Total time: 17",
        "Nodes = 153",
        "Unique solutions: 1",
        "24 candidate solutions tested",
        "Placed 152 queens",
        "Queens: 6",
        "By Alice King",
    ] {
        nq_with("check -", format!("{other}\n{two}")).exits(0);
    }
}

#[test]
fn check_reads_models_and_true_variables() {
    let model = |queens: [i32; 4]| {
        String::from_iter(
            (1..=16).map(|it| format!("{} ", if queens.contains(&it) { it } else { -it })),
        )
    };
    for (queens, exit) in [([2, 8, 9, 15], 0), ([1, 8, 9, 15], 1)] {
        let (all, only) = (model(queens), queens.map(|it| it.to_string()).join(" "));
        for text in [
            format!("SAT\n{all}0"),
            format!("s SATISFIABLE\nv {all}\nv 0"),
            format!("{only} 0"),
            format!("{queens:?}"),
            only,
        ] {
            nq_with("check -", text.as_str()).exits(exit);
            nq_with("check 4 -", text).exits(exit);
        }
    }
    nq_with("check 4 -", "2 5 1 3").refuses("off the 4x4");
    assert!(nq_with("check -", "2 8 9 15\n3 5 12 14").exits(0).out.contains("all 2 boards"));
    // The lines around them count as they do beside any board.
    for (line, exit) in [("Mine", 0), ("rules = torus", 1), ("Total: 7", 1), ("Blocked: b4", 2)] {
        nq_with("check 4 -", format!("{line}\n2 8 9 15")).exits(exit);
    }
    nq_with("check -", "Rooks\n[2, 4, 1, 3]\n[3, 1, 4, 2]").refuses("rooks");
    nq(&format!("check --all {}", fixture("solver-output/picosat-6-all.out"))).exits(0);
}

#[test]
fn a_formula_whose_clauses_are_in_doubt_is_audited_and_not_solved() {
    let ours = nq("encode 5").exits(0).out;
    for (text, cause) in [
        (format!("{}1 0\n", ours.trim_end()), "`01` starts with 0"),
        (format!("{ours}-01 0\n"), "`-01` starts with 0"),
        (format!("{ours}1\n"), "no closing 0"),
        (format!("{ours}0\n"), "a clause is empty"),
    ] {
        for command in ["solve", "all", "count", "trace", "compare"] {
            nq_with(&format!("{command} -"), text.as_str()).refuses(cause);
        }
        assert_ne!(nq_with("audit -", text).says(cause).code, Some(2));
    }
    let header = String::from_iter(ours.split_inclusive('\n').take_while(|it| it.starts_with('c')));
    nq_with("count -", format!("{header}p cnf 9 2\n1 0\n-1 0\n")).refuses("variables");
    // An empty clause that is counted is meant, also where more were appended.
    let none = nq("encode 4 --compact --fix 1,1 --fix 2,3").exits(0).out;
    assert_eq!(nq_with("count -", format!("{none}1 0\n")).number(), 0);
}

#[test]
fn bytes_of_another_encoding_are_harmless_or_named() {
    let grid = b"\xb7Q\xb7\xb7\n\xb7\xb7\xb7\xb7\n\xb7\xb7\xb7\xb7\n\xb7\xb7\xb7\xb7";
    assert_eq!(nq_with("count -", [b"R\xe4tsel 4\xd74\n", &grid[..]].concat()).number(), 1);
    nq_with("count -", [b"R\xe4tsel 5\xd75\n", &grid[..]].concat()).refuses("n = 5");
    let map = |a: &[u8], b: &[u8]| {
        [a, b",", a, b",B,B\n", a, b",", a, b",B,B\nC,C,", b, b",", b, b"\nC,C,", b, b",", b]
            .concat()
    };
    nq_with("draw - --rules regions", map(b"gr\xfcn", b"wei\xdf")).exits(0);
    nq_with("draw - --rules regions", map(b"\xc4", b"\xd6")).refuses("save it as UTF-8");
}

#[test]
fn what_is_not_read_is_named() {
    for (flags, name) in [("--format opb", "OPB"), ("--format smt2", "SMT-LIB")] {
        let ours = nq(&format!("encode 4 {flags}")).exits(0).out;
        let bare =
            String::from_iter(ours.split_inclusive('\n').filter(|it| !it.starts_with(['*', ';'])));
        for text in [ours, bare] {
            nq_with("count 4 -", text).refuses(name);
        }
    }
    nq_with("count -", nq("draw 4 --format svg").out).refuses("SVG");
    let rows = [
        ". Q . .    . . Q .\n",
        ". . . Q    Q . . .\n",
        "Q . . .    . . . Q\n",
        ". . Q .    . Q . .\n",
    ];
    nq_with("check -", rows.concat().repeat(2)).refuses("side by side");
}

#[test]
fn what_more_solvers_print() {
    let run = |command: &str, name: &str| {
        nq(&format!("{command} {}", fixture(&format!("solvers/{name}"))))
    };
    for name in ["matrix-from-zero", "matrix-json", "stream", "stream-json"] {
        assert_eq!(run("check --all", &format!("{name}.txt")).exits(0).err, "");
    }
    run("draw --format list", "stream-matrix.txt").prints("[3, 1, 4, 2]\n");
    run("draw --format list 4", "clingo-cost.txt").prints("[2, 4, 1, 3]\n");
    for (name, exit) in
        [("q4.log", 0), ("q4.sol", 0), ("q3.log", 1), ("q3.sol", 1), ("stopped.sol", 3)]
    {
        let ran = run("decode -n 4 --format list", &format!("scip-{name}")).exits(exit);
        assert_eq!(ran.out == "[2, 4, 1, 3]\n", exit == 0);
    }
    // A candidate that happens to be a solution is one.
    nq_with("decode -n 4", "unknown\n((x2 true) (x8 true) (x9 true) (x15 true))").exits(0);
}

#[test]
fn a_board_to_check_stands_behind_any_label_and_may_count_from_zero() {
    for text in [
        "Meine Antwort: 2 4 1 3",
        "Final positions: b4, d3, a2 and c1.",
        "gen 7: best (2, 4, 1, 3) with cost 0",
    ] {
        nq_with("check 4 -", text).exits(0);
        nq_with("draw 4 -", text).refuses("line 1");
    }
    nq_with("check 4 -", "Put them on b4, d3, a2 and c1.").refuses("sentence");
    nq_with("check 4 -", "b4 d3\nNot these: a2 c1").refuses("line 2");
    // One list settles the base, so the other is a wrong board and no error.
    nq_with("check -", "[1, 3, 0, 2]\n[0, 1, 2, 3]").exits(1).says("from 0");
    nq_with("check -", "[0, 1, 2, 3]").refuses("--base");
    nq_with("solve - --base 0", "[1, -1, -1, -1]").exits(0).says("count from 1");
}

#[test]
fn stars_imply_a_map_and_colours_stay() {
    assert_eq!(
        nq_with("count - --stars 1", "{\"level\": \"ABBBAABBCCDDCCDD\"}").number(),
        nq_with("count -", "ABBB/AABB/CCDD/CCDD").number()
    );
    let painted = |labels: [&str; 4]| {
        let rows = [[0, 1, 1, 1], [0, 0, 1, 1], [2, 2, 3, 3], [2, 2, 3, 3]];
        let map = rows.map(|row| row.map(|region| labels[region]).join(" ")).join("\n");
        let svg = nq_with("draw - --format svg", map.clone()).exits(0).out;
        let fills =
            svg.split("fill=\"").skip(1).map(|rest| rest.split('"').next().unwrap().to_owned());
        (Vec::from_iter(fills), map)
    };
    let (emoji, _) = painted(["🟪", "🟩", "🟥", "🟦"]);
    let (words, map) = painted(["Purple", "green", "red", "blue"]);
    assert_eq!((&words, &painted(["P", "G", "R", "B"]).0), (&emoji, &emoji));
    assert_ne!(painted(["A", "B", "C", "D"]).0, emoji);
    let said = nq_with("hint - --all", map).out;
    assert!(said.contains("Purple") || said.contains("green"), "{said}");
}

#[test]
fn tables_as_spreadsheets_save_them() {
    for text in [
        "id,row,col\n# example: 9,1,3\n1,5,2\n2,4,4\n",
        "id,row,col,note\n#1,5,2\n#2,4,4,c\n",
        "id row col\n#1 5 2\n#2 4 4\n",
        "row,col\n#1,7\n5,2\n4,4\n",
        "row,col,note\n5,2,\"moved from\n7,5\"\n4,4,x\n",
        "note;row;col\r\n\"first\nsecond\";5;2\r\nx, y;4;4\r\n",
        "row,col,note\n5,2,\"open\n4,4,\"too\n",
        "| # | row | col |\n|---|---|---|\n| #1 | 5 | 2 |\n| #2 | 4 | 4 |\n",
    ] {
        nq_with("draw 8 - --format list", text).prints("[_, _, _, 4, 2, _, _, _]\n");
    }
    for row in ["#1,,2,a", "#1,about 5,2,a", "#1,5,#N/A,a"] {
        nq_with("draw 8 -", format!("id,row,col,note\n{row}\n#2,4,4,b\n")).exits(2);
    }
    nq_with("draw 8 -", "The squares b4 and d5 are blocked.").exits(2);
}

#[test]
fn maps_as_programs_keep_them() {
    let rows = "[[1,2,2,2],[1,1,2,2],[3,3,4,4],[3,3,4,4]]";
    let read = |text: &str| nq_with("draw - --rules regions --format json", text).exits(0).json();
    for (text, stars, queens) in [
        (format!("{{\"id\": 9, \"regions\": {rows}, \"solution\": [3, 1, 4, 2]}}"), 1, 0),
        (format!("Stars per row: 2\n{rows}"), 2, 0),
        (format!("{{\"starCount\": 2, \"cells\": {rows}}}"), 2, 0),
        ("{\"size\": 4, \"map\": \"ABBB\\nAABB\\nCCDD\\nCCDD\\n\"}".into(), 1, 0),
        (
            "Region 1: (1,1) (2,1) (2,2)\nRegion 2: (1,2) (1,3) (1,4) (2,3) (2,4)\n\
             Region 3: (3,1) (3,2) (4,1) (4,2)\nRegion 4: (3,3) (3,4) (4,3) (4,4)"
                .into(),
            1,
            0,
        ),
        (
            "  a b c d\n4 A B B B\n3 A A B B\n2 C C D D\n1 C C D D\n\n\
             \x20 a b c d\n4 . x Q .\n3 . . . .\n2 . . . .\n1 . . . ."
                .into(),
            1,
            1,
        ),
    ] {
        let puzzle = read(&text);
        assert_eq!(puzzle["regions"].to_string(), rows, "{text}");
        assert_eq!(
            (&puzzle["stars"], puzzle["queens"].as_array().unwrap().len()),
            (&stars.into(), queens),
            "{text}"
        );
    }
}

#[test]
fn no_board_and_no_square_is_passed_over() {
    let grid = ". Q . .\n. . . Q\nQ . . .\n. . Q .\n";
    for more in ["[1, 2, 3, 4]", "Solution 2: error", "Solution 2: 1234"] {
        nq_with("check 4 -", format!("{grid}{more}")).refuses("line 5");
    }
    nq_with("count -", grid.replacen("Q\n", "Q <- blocked\n", 1)).refuses("line 2");
    nq_with("check 4 -", "[2, 4, 1, 3]\n[]").refuses("line 2");
    nq_with("check 4 -", "0,1,2,3\n1,3,0,2\n2,0,3,1").refuses("header or a board");
    nq_with("check 4 -", "c1,c2,c3,c4\n2,4,1,3\n3,1,4,2").refuses("line 2");
    for text in [
        "row,col\n#DIV/0!,2\n4,4",
        "row,col,name\n1,2,Q\n3,5,#",
        ",row,col\nQ,1,2\nX,3,5",
        "Closed squares\nrow,col\n1,2",
        "row,col\n1,2\n\nrow,col\n3,4",
        "blocked: a1, b2,\n  c3, d4",
        "b1\nc3\nThese are off limits",
        "b1\n---\nd3",
        "Room a9\n[1, _, _, _, _, _]\nRoom a1",
        "0-based\n[1, 3, 5, _, _, _]",
        "Queens to place: 5\n[1, _, _, _, _, _]",
        "6/6/6/6/6/1Q4 blocked: a1",
    ] {
        nq_with("draw 6 -", text).refuses("line ");
    }
}

#[test]
fn a_start_may_have_a_column_twice() {
    let dir = Dir::new();
    dir.write("start", "2 4 7 4 8 5 5 2")
        .nq("solve 8 --engine min-conflicts --start start")
        .exits(0);
    dir.nq("solve start").refuses("may be a list");
}
