//! The formats of boards.

use crate::support::nq;

#[test]
fn every_format() {
    let show = |format| {
        nq(&format!("all 4 --block 1,1 --engine search --fundamental --format {format}"))
            .exits(0)
            .out
    };
    let formats = ["board", "list", "matrix", "json", "fen"].map(show);
    insta::assert_snapshot!(formats.join("\n"));
    let two = nq("all 4 --format matrix").exits(0).out;
    assert!(two.split('\n').map(str::len).eq([7, 7, 7, 7, 0, 7, 7, 7, 7, 0]));
}

#[test]
fn only_list_prints_something_for_no_solution() {
    for command in ["solve 3", "all 3"] {
        nq(&format!("{command} --format list")).exits(1).prints("[-1]\n");
        for format in ["board", "matrix", "json", "fen", "svg"] {
            nq(&format!("{command} --format {format}")).exits(1).prints("");
        }
    }
}

#[test]
fn the_default_is_board_up_to_64() {
    assert_eq!(nq("solve 64").out.lines().count(), 64);
    assert_eq!(nq("solve 65").boards()[0].len(), 65);
}

#[test]
fn a_sheet_tells_givens_from_found_queens_and_has_coordinates() {
    let svg = nq("all 8 --fix b4 --fix d5 --block a8 --format svg").exits(0).out;
    let uses = |shape| svg.matches(&format!("href=\"#{shape}\"")).count();
    assert_eq!(["board", "given", "found", "blocked"].map(uses), [2, 4, 12, 1]);
    assert!(
        svg.contains("href=\"#given\" x=\"1\" y=\"4\"")
            && svg.contains(r#"<text x="150" y="842">b</text>"#)
            && svg.contains(r#"y="461">4</text>"#)
            && svg.ends_with("</svg>\n")
    );
    nq("all 11 --format svg").refuses("--limit 1000");
    assert_eq!(
        nq("all 11 --format svg --limit 1000").exits(0).out.matches("\"#board\"").count(),
        1_000
    );
}

#[test]
fn a_coloured_board_is_the_plain_one_with_escapes() {
    use nq_sat_formats::{Format, Printer, load_text};
    let puzzle =
        crate::oracle::Case { n: 2, queens: [(1, 2)].into(), blocked: [(2, 1)].into() }.puzzle();
    let mut text = Vec::new();
    Printer::new(Format::BOARD, &puzzle).unwrap().coloured(true).print_puzzle(&mut text).unwrap();
    assert!(text.contains(&0x1b));
    assert_eq!(load_text(&text[..], None).unwrap(), ". Q\n# .\n");
}

#[test]
fn draw_prints_the_puzzle_and_loses_nothing() {
    nq("draw 3 --fix a1 --block 1,2").exits(0).prints(". # .\n. . .\nQ . .\n");
    nq("draw 70 --block 1,2").exits(0).prints("{\"n\":70,\"queens\":[],\"blocked\":[[1,2]]}\n");
    nq("draw 3 --block 1,2 --format fen").refuses("blocked");
    nq("draw 3 --fix 1,1 --fix 1,2 --format list").refuses("two queens");
    let handout = nq("draw 8 --fix b4 --block a1 --format svg").exits(0).out;
    assert!(handout.contains("\"#given\"") && !handout.contains("\"#found\""));
}

#[test]
fn the_extension_chooses_the_format_and_never_lies() {
    let dir = crate::support::Dir::new();
    dir.write("board", "2 4 1 3")
        .write("model", "SAT\n2 8 9 15 0")
        .nq("encode 4 -o f.cnf")
        .exits(0);
    for (command, extension, start) in [
        ("solve 8", "svg", "<svg"),
        ("solve 8", "JSON", "{\"n\":8"),
        ("all 4", "jsonl", "{\"n\":4"),
        ("decode model -n 4", "fen", "1Q2/"),
        ("draw 4", "htm", "<!"),
        ("generate 6 --count 2", "svg", "<svg"),
        ("encode 4", "opb", "* #variable="),
        ("encode 4", "smt2", ";"),
        ("compare 4", "csv", "n,amo,"),
        ("compare 4", "svg", "<svg"),
        ("count 4 --per-square", "svg", "<svg"),
        ("count 4", "json", "2\n"),
        ("trace 4", "html", "<!"),
        ("explain 4", "json", "{\"verdict\""),
        ("hint 4 --fix 1,2", "json", "{"),
        ("check board", "csv", "file,valid"),
        ("audit f.cnf", "json", "{\"file\""),
        ("solve 1", "txt", "Q\n"),
        ("solve 1 --format list", "svg", "[1]"),
    ] {
        dir.nq(&format!("{command} -o a.{extension}")).exits(0);
        assert!(dir.read(&format!("a.{extension}")).starts_with(start), "{command} {extension}");
    }
    for command in [
        "solve 8 -o b.png",
        "encode 8 -o b.cnf.gz",
        "solve 8 -o b.cnf",
        "encode 8 -o b.json",
        "count 30 -o b.svg",
        "count 1..30 -o b.csv",
        "man -o b.pdf",
    ] {
        dir.nq(command).refuses("promises a format");
    }
    assert!(dir.list("").iter().all(|name| !name.starts_with("b.")));
}
