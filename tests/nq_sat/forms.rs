//! Every way to write a puzzle down.

use std::path::Path;

use nq_sat_api::draw::Part;
use nq_sat_formats::{Form, Format, Printer, ReadOptions, read_problem};

use crate::oracle::{Case, cases, for_seeded};
use crate::support::{Ran, nq, nq_with, quoted, repository, table};

/// Checks a folder of samples against its expected.tsv.
pub(crate) fn samples_hold(folder: &Path) {
    let rows = table(&folder.join("expected.tsv"));
    assert!(rows.len() > 20);
    for row in rows {
        let (file, arguments, expected) = (quoted(&folder.join(&row[0])), &row[1], &row[3]);
        let ran =
            nq(&format!("all {arguments} {file} --format list")).exits(row[2].parse().unwrap());
        if row[2] == "0" {
            let board =
                |text: &str| text.split(' ').map(|col| col.parse().unwrap()).collect::<Vec<u32>>();
            assert_eq!(ran.boards(), expected.split("; ").map(board).collect::<Vec<_>>(), "{file}");
        }
        for named in ["--base", "line 2", "line 3", "8x8", "9x9", "1,1 and 2,2", "N is needed"] {
            assert!(!expected.contains(named) || ran.err.contains(named), "{file}: {}", ran.err);
        }
    }
}

#[test]
fn the_samples_hold() {
    samples_hold(&repository().join("fixtures/forms"));
}

#[test]
fn whatever_is_printed_reads_back() {
    for_seeded(1_500, cases(1..=13), |case| {
        let one_a_row = case.queens.iter().zip(case.queens.iter().skip(1)).all(|(a, b)| a.0 != b.0);
        for (format, form) in [
            ("board", "grid"),
            ("matrix", "grid"),
            ("json", "json"),
            ("fen", "fen"),
            ("list", "list"),
        ] {
            let format = Format::named(format).unwrap();
            let blocked = case
                .blocked
                .difference(&case.queens)
                .copied()
                .filter(|_| format.holds(Part::Blocked))
                .collect();
            let puzzle = Case { blocked, ..case.clone() }.puzzle();
            let mut text = Vec::new();
            let printed = Printer::new(format, &puzzle).unwrap().print_puzzle(&mut text);
            assert_eq!(printed.is_ok(), one_a_row || form != "list");
            let text = String::from_utf8(text).unwrap();
            for form in [Form::named(form), None]
                .into_iter()
                .filter(|form| printed.is_ok() && (form.is_some() || case.n >= 4))
            {
                let options = ReadOptions { form, ..ReadOptions::default() };
                let reading =
                    read_problem(&text, &options).unwrap_or_else(|error| panic!("{text}{error}"));
                assert_eq!((reading.value, reading.notes), (puzzle.clone(), vec![]), "{text}");
            }
        }
    });
}

/// The puzzle that the command line reads, from the header of its formula.
fn read(flags: &str, text: impl Into<Vec<u8>>) -> (Option<Case>, Ran) {
    let ran = nq_with(&format!("encode {flags} -"), text);
    (nq_sat_encode::read_header(&ran.out).ok().map(|(puzzle, _)| Case::of(&puzzle)), ran)
}

#[test]
fn two_queens_as_people_write_them() {
    let expected = Case { queens: [(1, 2), (3, 1)].into(), ..Case::empty(4) };
    let spellings = [
        // Grids.
        ("", "# my puzzle\n.Q..\n....\nQ...\n...."),
        ("", "Puzzle\n======\n\n.Q..\n\n....\n\nQ...\n\n....\n\nGood luck!"),
        ("", "25/12/2026\n4x4\n-Q--\n----\nQ---\n----"),
        ("", ".1..\n....\n1...\n...."),
        ("", "4\n0100\n0000\n1000\n0000"),
        ("", "\t. Q . .\r\t. . . .\r\tQ . . .\t\r\t. . . .\r"),
        ("", "```\n.Q..\n….\nQ…\n….\n```"),
        ("", "4 .Q..\n3 ....\n2 Q...\n1 ....\n  abcd"),
        ("", "4.Q..\n3....\n2Q...\n1...."),
        ("", "  1 2 3 4\n1 0 1 0 0\n2 0 0 0 0\n3 1 0 0 0\n4 0 0 0 0"),
        ("", ",0,1,2,3\n0,0,1,0,0\n1,0,0,0,0\n2,1,0,0,0\n3,0,0,0,0"),
        ("", ",a,b,c,d\n4,,Q,,\n3,,,,\n2,Q,,,\n1,,,,"),
        ("", "Row 1: . Q . .\nRow 2: . . . .\nRow 3: Q . . .\nRow 4: . . . ."),
        ("", "row = array1d(1..4, [2, 0, 1, 0]);"),
        ("", "1: . Q . .\n2: . . . .\n3: Q . . .\n4: . . . ."),
        (
            "",
            "  +---------+\n4 | . Q . . | 4\n3 | . . . . | 3\n2 | Q . . . | 2\n1 | . . . . | 1\n  +---------+\n    a b c d",
        ),
        ("", "┌─┬─┬─┬─┐\n│ │♛│ │ │\n├─┼─┼─┼─┤\n│ │ │ │ │\n│♛│ │ │ │\n│ │ │ │ │\n└─┴─┴─┴─┘"),
        (
            "",
            "-----------------\n|   | Q |   |   |\n-----------------\n|   |   |   |   |\n| Q |   |   |   |\n|   |   |   |   |\n-----------------",
        ),
        (
            "",
            "|   | a | b | c | d |\n|---|---|---|---|---|\n| 4 |   | Q |   |   |\n| 3 |   |   |   |   |\n| 2 | Q |   |   |   |\n| 1 |   |   |   |   |",
        ),
        (
            "",
            "| a | b | c | d |\n|-|-|-|-|\n| . | Q | . | . |\n| . | . | . | . |\n| Q | . | . | . |\n| . | . | . | . |",
        ),
        ("", " |Q| | \n-+-+-+-\n | | | \n-+-+-+-\nQ| | | \n-+-+-+-\n | | | "),
        ("", " _ _ _ _\n|_|Q|_|_|\n|_|_|_|_|\n|Q|_|_|_|\n|_|_|_|_|"),
        ("", "[ ][Q][ ][ ]\n[ ][ ][ ][ ]\n[Q][ ][ ][ ]\n[ ][ ][ ][ ]"),
        ("", "\tQ\t\t\n\t\t\t\nQ\t\t\t\n\t\t\t\n"),
        ("", ",1,,\n,,,\n1,,,\n,,,"),
        ("--from grid", ",x,,\n,,,\nx,,,\n,,,"),
        (
            "",
            "\"\",\"Q\",\"\",\"\"\n\"\",\"\",\"\",\"\"\n\"Q\",\"\",\"\",\"\"\n\"\",\"\",\"\",\"\"",
        ),
        ("", "sep=;\n;Q;;;\n;;;;\nQ;;;;\n;;;;"),
        ("", "Title,,,,\n,,,,\n,.,Q,.,.\n,.,.,.,.\n,Q,.,.,.\n,.,.,.,.\n,,,,"),
        ("", "[[0, 1, 0, 0], [0, 0, 0, 0], [1, 0, 0, 0], [0, 0, 0, 0]]"),
        ("", "board = [\n  [0, 1, 0, 0],\n  [0, 0, 0, 0],\n  [1, 0, 0, 0],\n  [0, 0, 0, 0],\n]"),
        ("", "[[0. 1. 0. 0.]\n [0. 0. 0. 0.]\n [1. 0. 0. 0.]\n [0. 0. 0. 0.]]"),
        ("", "[\".Q..\",\"....\",\"Q...\",\"....\"]"),
        (
            "",
            "['.', 'Q', '.', '.']\n['.', '.', '.', '.']\n['Q', '.', '.', '.']\n['.', '.', '.', '.']",
        ),
        (
            "",
            "FALSE,TRUE,FALSE,FALSE\nFALSE,FALSE,FALSE,FALSE\nTRUE,FALSE,FALSE,FALSE\nFALSE,FALSE,FALSE,FALSE",
        ),
        ("", "2026-12-25 10:00\n\t1\t\t\n\t\t\t\n1\t\t\t\n\t\t\t"),
        ("", "\ta\tb\tc\td\n4\t\tQ\t\t\n3\t\t\t\t\n2\tQ\t\t\t\n1\t\t\t\t"),
        ("", "4: . Q . .\n3: . . . .\n2: Q . . .\n1: . . . .\n   a b c d"),
        // Lists.
        ("", "1. 2 0 1 0"),
        ("", "/*\n * By row, then column\n */\n# ---\n[2, 0, 1, 0]"),
        ("", "2 0 1 0"),
        ("", "My puzzle\n(2, ?, 1, ?)  # two rows are open"),
        ("", "q = [2, _, 1, _];"),
        ("", "[\n  2,\n  null,\n  1,\n  null\n]"),
        ("", "2, 0, 1,\n0"),
        ("", "4\n2 0 1 0"),
        ("", "column\n2\n0\n1\n0\n"),
        ("", "2;0;1;0;;\n;;;;;"),
        ("", "2010"),
        ("--base 0", "[1, −1, 0, _]"),
        // Squares.
        ("4", "b4 and a2."),
        ("4", "Qb4, ♛a2"),
        ("4", "Queens: B4; A2"),
        ("4", "b,4\na,2"),
        ("4", "1,2 3,1"),
        ("4", "(1, 2), (3, 1)"),
        ("4", "[[1,2],[3,1]]"),
        ("4", "4 queens\n1\t2\n3\t1\n1\t2"),
        ("4", "# col row\n2.0e+00 1.0e+00\n1.0e+00 3.0e+00"),
        ("4", ",Row,Col,Remark\n0,1,2,first one\n1,3,1,"),
        ("4", "file,rank\nb,4\na,2"),
        ("4", "| col | row |\n|---|---|\n| 2 | 1 |\n| 1 | 3 |"),
        ("", "n = 4\n1 2\n3 1"),
        ("", "4\n1 2\n3 1"),
        ("4 --base 0", "0,1\n2,0"),
        ("4", "25/12/2026\nNauck\nQueens:\n1,2\n3,1"),
        // FEN, JSON, ASP and CSPLib.
        ("", "Answer: 1\nboard(4).\nqueen(1,2).\nqueen(3,1)."),
        ("", "Size = 4\nletting n = 4\nletting init = [[0, 1], [2, 0]]"),
        ("", "[Event \"?\"]\n[FEN \"1q2/4/q3/4 w - - 0 1\"]"),
        ("", "1Q11/1111/Q111/1111"),
        ("", "// saved\n{\n \"Queens\": [[1, 2], \"a2\"],\n \"N\": 4.0\n}"),
        ("4", "{\"queens\": [[1, 2], [3, 1]], \"blocked\": []}"),
        ("", "%* two\ngivens *%\n#const n = 4.\nnum(1..n). QUEEN(1, 2; 3, 1).\n#show queen/2."),
        ("", "A title\nnum(1). num(2). num(3). num(4).\nq(1,2) q(3,1)"),
        ("", "n = 4;\ninit = [[0, 1; int(1..2)], [2, 0; int(1..2)]; int(1..2)];"),
    ];
    let misread = spellings.into_iter().filter_map(|(flags, text)| {
        let (case, ran) = read(flags, text);
        (case.as_ref() != Some(&expected)).then(|| format!("{text}\n=> {case:?} {}\n", ran.err))
    });
    assert_eq!(misread.collect::<String>(), "");
    assert_eq!(
        read("", b"\xb7Q\xb7\xb7\n\xb7\xb7\xb7\xb7\nQ\xb7\xb7\xb7\n\xb7\xb7\xb7\xb7").0,
        Some(expected)
    );
}

#[test]
fn blocked_squares_as_people_write_them() {
    let expected =
        Case { n: 4, queens: [(2, 4)].into(), blocked: [(1, 1), (1, 2), (1, 3), (1, 4)].into() };
    for (flags, text) in [
        ("", "# a comment\n####\n...Q\n....\n...."),
        ("", "# # # #\nx x x Q\nx x x x\nx x x x"),
        ("4", "queens: d3\nblocked: a4 b4 c4 d4"),
        ("4", "Blocked: a4 b4 c4 d4\nd3"),
        ("4", "2,4\nBlocked squares\n1,1\n1,2\n1,3\n1,4"),
        ("", "board(4). block(1, 1..4). queen(2,4)."),
        (
            "",
            "letting n be 4\nletting init be [[1,3]]\nletting blocks be [[1,1],[1,2],[1,3],[1,4]]",
        ),
    ] {
        assert_eq!(read(flags, text).0.as_ref(), Some(&expected), "{text}");
    }
    let diags = "n = 4\nnumdiags = 3\ndiags = [[1, 1], [5, 0], [0, 1]]";
    assert_eq!(
        read("--diagonals 2", diags).0.unwrap().blocked,
        [(1, 2), (2, 1), (3, 1), (4, 2)].into()
    );
    assert_eq!(read("--diagonals all", diags).0.unwrap().blocked.len(), 5);
    let (xcsp, ran) = read("", "{\"n\": 4, \"blocks\": [[0, 1]]}");
    assert_eq!(xcsp.unwrap().blocked, [(1, 2)].into());
    ran.says("from 0");
}

#[test]
fn what_is_damaged_or_ambiguous_is_refused_with_its_cause() {
    let refusals = [
        ("", "Q.x.\n....\n....\n....", "`x` is not a mark"),
        ("", "xxxx\nxxxx\nxxxx\nxxxx", "`x` may be"),
        ("", ". Q . .\n. . K .\n. . . .\n. . . .", "line 2: `K`"),
        ("", ".Q..\n....\n....", "3 rows of 4"),
        ("", ".Q..\n....\n....\n....\n----", "5 rows of 4"),
        ("", ",,,\n,,,\n,Q,,\n,,,\n,,,", "empty rows"),
        ("", ".Q\n..\n\nQ.\n..", "2 boards"),
        ("", "[-1]", "no solution"),
        ("--base 0", "[-1]", "no solution"),
        ("", "[1, -1, 3, 2]", "--base 0"),
        ("", "[1, 3, 0, 2]", "--base"),
        ("", "[2, 5, 1, 3]", "off the 4x4"),
        ("", "[2, 4,\n1, 3.5]", "line 2: `3.5`"),
        ("", "[2, 4, 1, 3", "bracket"),
        ("", "2,,1,3", "empty cell"),
        ("", "2 4 one 3", "`2 4 one 3`"),
        ("8", "[2, 4, 1, 3]", "4x4, not 8x8"),
        ("8", "b4 i5", "i5 is off"),
        ("8", "b4 dee5\nc2", "line 1"),
        ("8", "5,2\n4", "line 2"),
        ("8", "0,2\n4,4", "--base 0"),
        ("8", "NaN,2\n4,4", "line 1"),
        ("8", "row,col\n#REF!,2\n4,4", "line 2"),
        ("8", "row,col\nabout 5,2\n4,4", "line 2"),
        ("8", "Spalte;Zeile\n2;5", "row and col"),
        ("", "8/8/8/3K4/1Q6/8/8/8", "`K`"),
        ("", "8/8/8/3Q3/1Q6/8/8/8", "row 4"),
        ("", "{\"n\": 4,\n\"queen\": []}", "line 2: bad JSON: unknown field `queen`"),
        ("", "{\"n\": 4, \"n\": 5}", "duplicate"),
        ("", "{\"n\": 4,\n\"queens\": [\n[0, 1]]}", "line 3: square 0,1"),
        ("", "{\"n\": 4, \"queens\": [[1, 2, 3]]}", "[row, col]"),
        ("", "{\"n\": 4, \"queens\": [], \"blocks\": []}", "\"blocked\""),
        ("", "board(4).\nqueen(1,2).\nrook(2,2).", "line 3"),
        ("", "board(4). queen(1,2) :- other.", "line 1"),
        ("", "queen[1,2].\nboard(4).", "line 1"),
        ("", "board(4).\nnum(1..8).", "line 2"),
        ("", "num(0..3).", "start at 1"),
        ("", "leting init = [[1, 0]]\nletting n = 4", "line 1"),
        ("", "letting n = 4\nletting init = [[4, 0]]", "line 2"),
        ("", "letting n = 4\nletting init = [[1, 0],", "the file ends"),
        ("", "n = 4\ndiags = [[1, 1]]", "--diagonals"),
        ("--diagonals 2", "n = 4\ndiags = [[1, 1]]", "only 1"),
        ("--diagonals 1", "[2, 4, 1, 3]", "--diagonals"),
        ("--from json", "[2, 4, 1, 3]", "JSON"),
        ("", "Dear reader,\nthere is no board here.", "no board"),
        ("", " \n", "empty"),
    ];
    let accepted = refusals.into_iter().filter_map(|(flags, text, cause)| {
        let (case, ran) = read(flags, text);
        (ran.code != Some(2) || !ran.err.contains(cause))
            .then(|| format!("{text}\n=> {case:?} {}\n", ran.err))
    });
    assert_eq!(accepted.collect::<String>(), "");
}

#[test]
fn squares_in_flags() {
    let queens = |flags| read(flags, "n = 30").0.unwrap().queens;
    assert_eq!(queens("--fix ab1 --fix 2,3 --fix '(4, 9)'"), [(30, 28), (2, 3), (4, 9)].into());
    assert_eq!(queens("--base 0 --fix 0,1 --fix a1"), [(1, 2), (30, 1)].into());
    for square in ["9,1", "0,1", "i1", "a9", "a0", "1,99999999999999999999"] {
        nq(&format!("solve 8 --fix {square}")).refuses("off the 8x8 board");
    }
    nq("solve 8 --block 1,2,3").refuses("not a square");
}
