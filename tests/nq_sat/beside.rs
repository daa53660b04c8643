//! What stands beside the data of a file: dates, comments and labels. None may change it in silence.

use crate::support::{Dir, nq, nq_with};

const MAP: &str = "AAABBB\nABBBCC\nADDEEC\nFFDDEC\nFEEEEC\nFCCCCC\n";
const ADDRESS: &str = "https://puzz.link/p?starbattle/6/6/1/4ilbhgdnmhou";

/// Nauck's puzzle has two solutions, and one of them has a queen on a6.
const GRID: &str =
    "........\n........\n........\n...Q....\n.Q......\n........\n........\n........\n";
const FEN: &str = "8/8/8/3Q4/1Q6/8/8/8\n";

#[test]
fn a_date_above_a_map_is_not_its_stars() {
    for date in ["6/6/2026", "6/6/26", "25/12/2026", "14:05:33", "25 Dec 2026"] {
        assert_eq!(nq_with("count - --rules regions", format!("{date}\n{MAP}")).number(), 1);
    }
    // Two stars need a side of 8.
    assert_eq!(nq_with("count - --rules regions", format!("6 6 2\n{MAP}")).number(), 0);
}

#[test]
fn a_drawing_takes_its_stars_from_a_title_as_a_map_does() {
    let drawing = nq(&format!("draw '{ADDRESS}'")).exits(0).out;
    for text in [format!("2 stars\n{drawing}"), format!("{drawing}Stars: 2\n")] {
        assert_eq!(nq_with("count -", text).number(), 0);
    }
}

#[test]
fn the_names_in_a_wall_are_not_its_size_and_stars() {
    let map = "1 1 1 1 1\n2 2 2 2 2\n3 3 3 3 3\n4 4 4 4 4\n5 5 4 2 4\n";
    let drawing = nq_with("draw - --rules regions", map).exits(0).out;
    assert_eq!(nq_with("draw - --format json", drawing).json()["stars"], 1);
}

#[test]
fn squares_beside_a_drawn_board_are_refused_if_they_are_not_on_it() {
    for board in [GRID, FEN] {
        for line in ["blocked: a6", "Pawns: 3,1", "queens: b4 d5 a6"] {
            nq_with("count -", format!("{board}{line}\n")).refuses(line);
        }
        assert_eq!(nq_with("count -", format!("Givens: b4, d5\n{board}")).prints("2\n").err, "");
    }
    nq_with("count -", format!("{GRID}{ADDRESS}")).refuses("line 9");
    nq_with("count -", format!("{FEN}{ADDRESS}")).refuses("neither a title");
    nq_with("count - --rules regions", format!("{MAP}blocked: 1,2\n")).refuses("line 7");
}

#[test]
fn a_line_may_say_what_the_board_has_anyway() {
    for text in [
        "queens = [2, 4, 1, 3]",
        "Queens: 2 4 1 3",
        "Queens: 2 4 1 3\n.Q..\n...Q\nQ...\n..Q.",
        "{\"n\": 4,\n\"blocks\": [[1, 1], [2, 2]]}",
    ] {
        assert_eq!(nq_with("count -", text).number(), if text.contains("blocks") { 2 } else { 1 });
    }
}

#[test]
fn squares_under_an_unknown_label_are_refused() {
    nq_with("count 8 -", "Queens: b4 d5\nHoles: a6\n").prints("1\n");
    nq_with("count 8 -", "Queens: b4 d5\nMines: a1\n").refuses("line 2: `Mines:`");
}

#[test]
fn a_block_comment_hides_only_itself() {
    for text in [
        "n = 8\n/* givens */ b4 d5\n",
        "n = 8\n/* not\na6 */ b4\n/**/ /* d1 */ d5\n",
        "n = 8\n/****\nb4 d5\n",
        "board(8).\n%*** givens\nqueen(5,2). queen(4,4).\n",
        "board(8).\n%* queen(3,1).\n*% queen(5,2). queen(4,4).\n",
    ] {
        nq_with("count -", text).prints("2\n");
    }
}

#[test]
fn several_addresses_are_several_puzzles() {
    let dir = Dir::new();
    let two = format!("Monday {ADDRESS}\nhttps://puzz.link/p?starbattle/1/1/1/\n");
    let drawn = dir.write("two", two).nq("draw two --format puzzlink").exits(0);
    drawn.prints(&format!("{ADDRESS}\nhttps://puzz.link/p?starbattle/1/1/1/\n"));
    dir.nq("solve two").refuses("2 addresses");
    dir.write("cut", format!("{ADDRESS}\n{}", &ADDRESS[..45])).nq("draw cut").refuses("line 2");
}

#[test]
fn puzzles_that_were_joined_are_all_drawn_whatever_their_forms() {
    let json = "{\"regions\": [\"ABBB\", \"AABB\", \"CCDD\", \"CCDD\"]}\n";
    let (address, drawing) =
        ("https://puzz.link/p?starbattle/1/1/1/\n", nq(&format!("draw '{ADDRESS}'")).out);
    let sizes = |text: String| -> Vec<_> {
        let drawn = nq_with("draw - --format json", text).exits(0).out;
        let puzzle = |line| serde_json::from_str::<serde_json::Value>(line).unwrap();
        drawn
            .lines()
            .map(puzzle)
            .map(|it| [&it["n"], &it["stars"]].map(|it| it.as_u64().unwrap()))
            .collect()
    };
    assert_eq!(sizes(format!("{json}{json}{drawing}")), [[4, 1], [4, 1], [6, 1]]);
    assert_eq!(sizes(format!("{json}{address}{MAP}")), [[4, 1], [1, 1], [6, 1]]);
    assert_eq!(
        sizes(format!("Monday\n{address}\nTuesday\n{MAP}\nFriday\n{address}")),
        [[1, 1], [6, 1], [1, 1]]
    );
    assert_eq!(sizes(format!("Monday\n{MAP}\nTuesday\n2 stars\n\n{MAP}")), [[6, 1], [6, 2]]);
    assert_eq!(sizes(format!("{ADDRESS}\n{MAP}")), [[6, 1]]);
    assert_eq!(sizes(format!("{MAP}\nAnswer: 2 4 6 3 5 1\n")), [[6, 1]]);
    nq_with("draw -", format!("{json}{json}\n{}", &MAP[..38])).refuses("line 9");
    nq_with("solve -", format!("{json}{drawing}")).refuses("line 1");
}

#[test]
fn only_the_stars_of_a_title_are_its_stars() {
    let map = "AAAABBBB\nAAAABBBB\nCCCCDDDD\nCCCCDDDD\nEEEEFFFF\nEEEEFFFF\nGGGGHHHH\nGGGGHHHH";
    for (title, stars) in [
        ("Star Battle (2 stars)", 2),
        ("No. 412 Star Battle", 1),
        ("2-Star Battle", 2),
        ("Two queens per row", 2),
        ("Star Battle 8x8 2*", 2),
        ("Difficulty: 3 stars\nstars = 3", 3),
    ] {
        let drawn = nq_with("draw - --rules regions --format json", format!("{title}\n{map}"));
        assert_eq!(drawn.exits(0).json()["stars"], stars, "{title}");
    }
    for title in
        ["Jan 2 Star Battle", "Difficulty: 3 stars", "Hard (2★)", "# two stars", "maxStars: 3"]
    {
        nq_with("draw - --rules regions", format!("{title}\n{map}"))
            .refuses("line 1")
            .says("`stars =");
    }
}

#[test]
fn a_map_is_no_title_of_its_answer() {
    nq_with("count -", format!("{MAP}Answer: 2 4 6 3 5 1\n")).prints("1\n");
    nq_with("count -", format!("{MAP}Mine\n2 4 6 3 5 1\n")).refuses("line 8");
}

#[test]
fn rows_that_overlap_are_no_smaller_board() {
    let squares: Vec<(i32, i32)> = (0..64).map(|square| (square / 8, square % 8)).collect();
    let variable = |(row, col)| 7 * row + col + 1;
    let mut cnf = String::new();
    for row in squares.chunks(8) {
        cnf.extend(
            row.iter().map(|&square| format!("{} ", variable(square))).chain(["0\n".into()]),
        );
    }
    for (i, &a) in squares.iter().enumerate() {
        let attacks =
            |b: &&(i32, i32)| a.0 == b.0 || a.1 == b.1 || (a.0 - b.0).abs() == (a.1 - b.1).abs();
        cnf.extend(
            squares[..i]
                .iter()
                .filter(attacks)
                .map(|&b| format!("-{} -{} 0\n", variable(a), variable(b))),
        );
    }
    let ran = nq_with("audit - -n 8", cnf);
    assert!(ran.code != Some(0) && !ran.out.contains("7x7"), "{ran:?}");
}

#[test]
fn a_percent_sign_ends_a_formula_only_at_its_end() {
    let formula = nq("encode 4").exits(0).out;
    for text in [
        formula.replace("\n1 2 3 4 0", "\n% rows\n1 2 3 4 0"),
        formula.replace("\n5 6 7 8 0", "\n%\n5 6 7 8 0"),
        format!("{formula}%\n0\n\n"),
    ] {
        assert_eq!(nq_with("audit - -n 4", text).exits(0).err, "");
    }
}

#[test]
fn a_damaged_header_is_a_warning_and_a_wild_size_is_no_error() {
    let cut = nq("encode 7 --rules torus").exits(0).out.replace("c nq-sat end\n", "");
    nq_with("audit - -n 7", cut).exits(1).says("header is not used");
    let whole_board: String = (2..20_000).map(|other| format!("-1 -{other} 0\n")).collect();
    assert_ne!(nq_with("audit - -n 8", whole_board).code, Some(2));
}

#[test]
fn a_solver_that_was_stopped_has_not_said_none() {
    for log in ["*** INTERRUPTED ***\ns SOLUTIONS 0\n", "s UNSATISFIABLE\ns UNKNOWN\n"] {
        nq_with("decode -n 8", log).exits(3).prints("");
    }
}
