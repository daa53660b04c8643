//! Every line of a file is read, or is a title or a comment, or the user is told of it.

use std::collections::BTreeSet;

use nq_sat_formats::{ReadOptions, read_problem};
use rand::Rng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;

use crate::support::{fixture, nq, nq_with, repository, table};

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

/// The lines that a note names, as in `line 3, … is not read, nor lines 5 to 7`.
fn lines_named(note: &str) -> BTreeSet<usize> {
    let unquoted = String::from_iter(note.split('`').step_by(2));
    let runs = unquoted.split("line").skip(1).map(|rest| {
        let words =
            rest.trim_start_matches('s').split([' ', ',']).filter(|it| !["", "to"].contains(it));
        Vec::from_iter(words.map_while(|word| word.parse::<usize>().ok()))
    });
    runs.filter(|run| !run.is_empty()).flat_map(|run| run[0]..=run[run.len() - 1]).collect()
}

#[test]
fn a_line_of_data_changes_the_puzzle_or_is_told() {
    let (mut random, mut options) = (Pcg64Mcg::new(27), ReadOptions::default());
    options.n = Some(8);
    let (mut changed, mut told, mut refused) = (0, 0, 0);
    let mut silent = BTreeSet::new();
    for (good, own) in FORMS {
        let before = read_problem(good, &options).unwrap();
        assert!(!before.notes.iter().any(|note| note.contains("not read")), "{good}");
        for _ in 0..400 {
            // Mostly a line of its own form, and else one of another.
            let data =
                if random.random_bool(0.6) { own } else { FORMS.choose(&mut random).unwrap().1 };
            let (line, mut lines) =
                (*data.choose(&mut random).unwrap(), Vec::from_iter(good.lines()));
            let at = random.random_range(0..=lines.len());
            if at < lines.len() && random.random() {
                lines[at] = line
            } else {
                lines.insert(at, line)
            }
            // These are comments wherever no header makes them rows, and the last is Nauck's own.
            if (line.starts_with(['#', '$']) && !lines[..at].iter().any(|it| it.starts_with("id,")))
                || (line == "b4 d5" && !before.value.givens().is_empty())
            {
                continue;
            }
            let text = lines.join("\n");
            match read_problem(&text, &options) {
                Err(_) => refused += 1,
                Ok(after) if after.value != before.value => changed += 1,
                Ok(after) => {
                    let is_told =
                        after.notes.iter().any(|note| lines_named(note).contains(&(at + 1)));
                    silent.extend((!is_told).then(|| format!("{line} in {good:.20}\n")));
                    told += 1;
                }
            }
        }
    }
    assert!(silent.is_empty(), "{silent:#?}");
    assert!(changed > 500 && told > 500 && refused > 500, "{changed} {told} {refused}");
}

#[test]
fn the_files_that_were_misread() {
    let rows = table(&repository().join("fixtures/misread/expected.tsv"));
    assert_eq!(rows.len(), 30);
    for row in rows {
        let path = |name: &str| fixture(&format!("misread/{name}"));
        let command =
            row[1].replace("{}", &path(&row[0])).replace("--cnf ", &format!("--cnf {}", path("")));
        let ran = nq(&command);
        if row[5] == "SBN" && ran.code == Some(2) {
            ran.refuses("SBN");
            continue;
        }
        let out = ran.exits(row[2].parse().unwrap()).says(row[4].trim_matches('-')).out;
        let is_whole = row[3].parse::<u64>().is_ok();
        assert!(
            row[3] == "-" || if is_whole { out.trim() == row[3] } else { out.contains(&row[3]) },
            "{row:?} {out}"
        );
    }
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
fn a_board_within_a_sentence_and_a_list_from_zero() {
    for text in [
        "The answer is 2 4 1 3, I think.",
        "Put them on b4, d3, a2 and c1.",
        "gen 7: best (2, 4, 1, 3) with cost 0",
    ] {
        nq_with("draw 4 - --format list", text).prints("[2, 4, 1, 3]\n");
    }
    // The first list settles the base, so the second is a wrong board and no error.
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
        (format!("{{\"maxStars\": 3, \"regions\": {rows}}}"), 1, 0),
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
