//! Region puzzles as people have them.

use serde_json::{Value, json};

use crate::support::{Dir, Ran, nq, nq_with};

const MAP: [&str; 6] = ["AAABBB", "ABBBCC", "ADDEEC", "FFDDEC", "FEEEEC", "FCCCCC"];
const ADDRESS: &str = "https://puzz.link/p?starbattle/6/6/1/4ilbhgdnmhou";

/// The map with these labels for A to F, and these texts between labels and between rows.
fn spelled(labels: &str, between: &str, row_end: &str) -> String {
    let labels: Vec<_> = labels.split(' ').collect();
    MAP.map(|row| Vec::from_iter(row.bytes().map(|c| labels[usize::from(c - b'A')])).join(between))
        .join(row_end)
}

fn numbers() -> Value {
    json!(MAP.map(|row| Vec::from_iter(row.bytes().map(|c| c - b'A' + 1))))
}

fn drawn(flags: &str, text: &str) -> Ran {
    nq_with(&format!("draw - --format json {flags}"), text)
}

#[test]
fn every_spelling_is_the_same_map() {
    let (letters, digits) = ("A B C D E F", "1 2 3 4 5 6");
    let ranked = |text: String, gap: &str| {
        String::from_iter((1..).zip(text.lines()).map(|(rank, row)| format!("{rank}{gap}{row}\n")))
    };
    let mut texts = Vec::new();
    for labels in [
        letters,
        "q x p a b c",
        "a A b B c C",
        digits,
        "0 1 2 3 4 5",
        "6 5 4 3 2 1",
        "🟥 🟧 🟨 🟩 🟦 🟪",
        "❤️ ⬛ 🔵 🐸 ⭐ 🌙",
        "α β γ δ ε ζ",
        "1️⃣ 2️⃣ 3️⃣ 4️⃣ 5️⃣ 6️⃣",
    ] {
        for (between, row_end) in [
            ("", "\n"),
            ("", "/"),
            (" ", "\n"),
            (",", "\n"),
            (",", ",\n"),
            (";", "\n\n"),
            ("\t", "\n"),
            (" | ", " |\n---+---\n| "),
        ] {
            texts.push(spelled(labels, between, row_end));
        }
    }
    texts.extend([
        spelled("10 11 12 13 14 15", " ", "\n"),
        spelled("1.0 2.0 3.0 4.0 5.0 6.0", ",", "\n"),
        spelled("red green blue pink grey gold", " ", "\n"),
        MAP.join("\n").replacen('A', "a", 1),
        MAP.join(" "),
        spelled("light_blue dark_blue green red pink grey", ",", "\n").replace('_', " "),
        spelled("#ff0000 #00ff00 #0000ff #ffff00 #00ffff #ff00ff", ",", "\n"),
        spelled(":red_square: :blue_square: :green_square: :black_square: :brown_square: :white_square:", "", "\n"),
        format!("Queens #412\n{}", MAP.join("\n")),
        format!("Queens\nof 2026-12-25\n{}", MAP.join("\n")),
        format!("(({}))", spelled(digits, ", ", "), (")),
        format!("# first tried as {}\n{}", ADDRESS.replace("hou", "hov"), MAP.join("\n")),
        format!("Puzzle\n{}\nEnjoy!", MAP.join("\n")),
        format!("Queens puzzle\n# of 25 December\n\n{}\n", MAP.join("\n")),
        format!("The one that I could not\n{}", spelled(letters, " ", "\n")),
        format!("6x6\n{}", MAP.join("\n")),
        format!("n = 6\n{}", MAP.join("\n")),
        format!("6\n{}", spelled(digits, " ", "\n")),
        format!("6 6 1\n{}", spelled(digits, " ", "\n")),
        format!("```\n{}\n```", MAP.join("\n")),
        ranked(MAP.join("\n"), " "),
        format!("{}  a b c d e f", ranked(spelled(letters, " ", "\n"), " ")),
        format!(",1,2,3,4,5,6\n{}", ranked(spelled(digits, ",", "\n"), ",")),
        format!("row,a,b,c,d,e,f\n{}", ranked(spelled(letters, ",", "\n"), ",")),
        format!("0,1,2,3,4,5\n{}", spelled(letters, ",", "\n")),
        format!(",,,,,,\n,{}", spelled(letters, ",", ",\n,")),
        format!("[[\"{}\"]]", spelled(letters, "\",\"", "\"],[\"")),
        format!("grid = [['{}']]", spelled(letters, "', '", "'],\n['")),
        json!(MAP).to_string(),
        numbers().to_string(),
        serde_json::to_string_pretty(&numbers()).unwrap(),
        json!({"regions": numbers()}).to_string(),
        json!({"regions": MAP}).to_string(),
        format!("{{\"regions\": [[\"{}\"]]}}", spelled("a A b B c C", "\",\"", "\"],[\"")),
        ADDRESS.into(),
        format!("6x6\nPlay it at <{ADDRESS}>."),
        "http://pzv.jp/p.html?starbattle/6/6/1/4ILBHGDNMHOU/".into(),
    ]);
    let expected =
        json!({"n": 6, "rules": "regions", "stars": 1, "queens": [], "regions": numbers()});
    for text in texts {
        for flags in ["", "--rules regions"] {
            let ran = drawn(flags, &text);
            assert_eq!(
                serde_json::from_str(&ran.out).ok().as_ref(),
                Some(&expected),
                "{flags}\n{text}\n{}",
                ran.err
            );
            let is_guess = flags.is_empty()
                && !text.to_lowercase().contains("4ilbhgdnmhou")
                && !text.contains("regions");
            assert_eq!(ran.err.contains("--stars"), is_guess, "{text}");
        }
    }
}

#[test]
fn a_map_has_its_stars_and_its_holes() {
    let stars = |flags, text: String| drawn(flags, &text).exits(0).json()["stars"].clone();
    assert_eq!(stars("", format!("6 6 2\n{}", MAP.join("\n"))), 2);
    for title in
        ["Star Battle 6x6, 2 stars", "stars: 2", "6 2", "6x6 2", "6x6 2★", "a two-star puzzle"]
    {
        assert_eq!(stars("--rules regions", format!("{title}\n{}", MAP.join("\n"))), 2, "{title}");
    }
    assert_eq!(stars("", format!("{}\n2 stars", MAP.join("\n"))), 2);
    assert_eq!(stars("", format!("No. 4 Star Battle\n{}", MAP.join("\n"))), 1);
    assert_eq!(stars("--stars 3", MAP.join("\n")), 3);
    assert_eq!(stars("", ADDRESS.replace("/1/", "/2/")), 2);
    for text in [
        "#ABB\nAA@B\nCCDD\nCCDD",
        "# A B B\nA A @ B\nC C D D\nC C D D",
        r#"{"regions":[[null,0,1,1],[0,0,-1,1],[2,2,3,3],[2,2,3,3]]}"#,
    ] {
        let read = drawn("", text).exits(0).json();
        assert_eq!(read["blocked"], json!([[1, 1], [2, 3]]));
        assert_eq!(
            read["regions"],
            json!([[-1, 1, 2, 2], [1, 1, -1, 2], [3, 3, 4, 4], [3, 3, 4, 4]])
        );
    }
    nq_with("draw - --format puzzlink", "#ABB\nAA@B\nCCDD\nCCDD").refuses("blocked squares");
    nq_with("draw - --format puzzlink", "ABBA\nAABB\nCCDD\nCCDD").refuses("several pieces");
}

#[test]
fn an_address_stands_in_place_of_a_file() {
    nq(&format!("solve '{ADDRESS}' --format list")).exits(0).prints("[2, 4, 6, 3, 5, 1]\n");
    nq_with(&format!("check - --puzzle '{ADDRESS}'"), "2 4 6 3 5 1").exits(0);
    nq_with("draw - --format puzzlink", MAP.join("\n")).prints(&format!("{ADDRESS}\n"));
    // Twelve walls are two digits and two bits, each way.
    nq_with("draw - --format puzzlink", "AABB\nAABB\nCCDD\nCCDD")
        .prints("https://puzz.link/p?starbattle/4/4/1/94g1s0\n");
    nq(&format!("solve '{ADDRESS}' --format puzzlink")).refuses("`draw` writes that format");
    nq(&format!("draw '{ADDRESS}' --fix 1,2 --format puzzlink")).refuses("the given queens");
    nq("draw 6 --format puzzlink").refuses("with regions");
}

#[test]
fn a_bad_map_is_refused_with_its_cause() {
    let map = MAP.join("\n");
    let walled = nq(&format!("draw '{ADDRESS}'")).out;
    for (text, cause) in [
        (
            map.replace("FCCCCC", "FCCCCG"),
            "too many regions: the map has 7, and a 6x6 board needs 6; its labels, with their squares, are G (1),",
        ),
        (map.replace('F', "A"), "too few regions: the map has 5"),
        (spelled("1 2 3 4 5 5", " ", "\n"), "too few regions"),
        (
            map.replace("ADDEEC", "ADDEE"),
            "line 3: the map is ragged: this row has 5 squares, and most have 6",
        ),
        (map.replace("AAABBB", "AAABB"), "line 1: the map is ragged"),
        (map.replace("FCCCCC", "FCCCCCC"), "line 6: the map is ragged"),
        (
            spelled("A B C D E F", ",", "\n").replace("D,E,C", ",E,C"),
            "line 4: the map has an empty cell",
        ),
        (MAP[..5].join("\n"), "5 rows of 6 squares"),
        (format!("{map}\nFCCCCC"), "7 rows of 6 squares"),
        (map.replace("ADD", "A.D"), "`.` is not the label"),
        (format!("7 7 1\n{map}"), "line 1: `7 7 1`"),
        (format!("6 6 0\n{map}"), "at least one star"),
        (json!({"regions": [[1, 1], [2]]}).to_string(), "row 2 has 1 squares"),
        (json!({"n": 5, "regions": MAP}).to_string(), "the map is 6x6, not 5x5"),
        (json!({"regions": 6}).to_string(), "must be rows"),
        (
            ADDRESS[..ADDRESS.len() - 1].into(),
            "damaged: it has 11 digits of walls, and a 6x6 board has 12",
        ),
        (format!("{ADDRESS}0"), "damaged: it has 13 digits"),
        (ADDRESS.replace("hou", "hoz"), "damaged: `z`"),
        (ADDRESS.replace("/1/", "/"), "damaged: expected"),
        (ADDRESS.replace("4ilbhgdnmhou", "000000000000"), "too few regions"),
        (ADDRESS.replace("6/6", "6/5"), "5x6 board"),
        (ADDRESS.replace("6/6", "99999/99999"), "limit"),
        (ADDRESS.replace("starbattle", "sudoku"), "`sudoku` puzzle"),
        (walled.lines().take(8).collect::<Vec<_>>().join("\n"), "cut short"),
        (walled.replacen(" . ", " K ", 1), "`K` is not a mark"),
        (walled.replace('D', "━"), "has no name"),
    ] {
        for flags in ["", "--rules regions"] {
            let ran = drawn(flags, &text);
            assert!(ran.code == Some(2) && ran.err.contains(cause), "{flags}\n{text}\n{ran:?}");
        }
    }
    drawn("--stars 2", ADDRESS).refuses("stars as 1, not 2");
    drawn("--rules torus", ADDRESS).refuses("rules as regions, not torus");
    drawn("--queens 6", &map).refuses("follows from the stars");
    drawn("--pawn 1,1", &map).refuses("no pawns");
    nq_with("solve 7 -", map).refuses("6x6, not 7x7");
}

#[test]
fn what_is_another_puzzle_is_no_map() {
    nq_with("solve -", "1 2\n2 1").refuses("N is needed");
    nq_with("solve -", "2 4 1 3\n3 1 4 2\n2 4 1 3\n3 1 4 2").refuses("holds 4 boards");
    nq_with("solve -", ".Q..\n..K.\n#...\n....").refuses("`K` is not a mark");
    nq_with("count -", "1 1\n0 0").exits(2);
    nq_with("solve - --rules regions", "hello").exits(2);
    assert_eq!(
        nq_with("count -", format!("# like {ADDRESS}\n{}", "........\n".repeat(8))).number(),
        92
    );
    nq_with("solve - --rules regions", format!("{ADDRESS}\nQ.....\n{}", "......\n".repeat(5)))
        .refuses("line 2");
    nq_with("solve -", format!("n = 8\n{}", MAP.join("\n"))).refuses("6x6, not 8x8");
    for title in ["┏━━ Solution 1 ━━┓", "┏━a━b━c━d━┓", "┏━a━┳━b━┳━c━┳━d━┓"]
    {
        nq_with("check -", format!("{title}\n.Q..\n...Q\nQ...\n..Q.\n")).exits(0);
    }
    let listing = nq_with("check -", spelled("1 2 3 4 5 6", " ", "\n")).exits(1);
    assert!(listing.out.contains("invalid: 6 of 6 boards"));
}

#[test]
fn labels_that_are_not_safe_to_show_become_letters() {
    let rows = json!({"regions": [["script-x", "b"], ["b", "b"]]}).to_string();
    assert!(nq_with("draw -", rows).exits(0).out.starts_with("┏━A━┳━B━┓"));
    drawn("", &json!({"regions": [["<b>", "b"], ["b", "b"]]}).to_string()).refuses("not the label");
}

#[test]
fn a_drawing_with_emoji_and_stars_reads_back() {
    let (dir, map) = (Dir::new(), spelled("🟥 🟧 🟨 🟩 🟦 🟪", "", "\n"));
    dir.nq_with("draw - --stars 2 --fix 1,1 --block 6,6 -o saved", map.clone()).exits(0);
    assert!(dir.read("saved").starts_with("stars = 2\n┏🟥━━━━━━━━━┳🟧━━━━━━━━━┓"));
    dir.nq("draw saved --format json").prints(&drawn("--stars 2 --fix 1,1 --block 6,6", &map).out);
}

#[test]
fn a_map_on_one_line_or_among_other_keys_must_be_said_to_be_one() {
    let foreign = json!({"name": "x", "size": 6, "colorRegions": numbers()}).to_string();
    drawn("", &foreign).refuses("--rules regions takes a map");
    assert_eq!(drawn("--rules regions", &foreign).json()["regions"], numbers());
    for text in [MAP.concat(), format!("[{}]", spelled("0 1 2 3 4 5", ",", ","))] {
        assert_eq!(drawn("--rules regions", &text).exits(0).json()["regions"], numbers());
    }
}

#[test]
fn an_answer_is_checked_in_the_marks_of_the_games() {
    let dir = Dir::new();
    let marked = |star: &str, empty: &str| {
        String::from_iter(
            [2, 4, 6, 3, 5, 1]
                .map(|col| format!("{}{star}{}\n", empty.repeat(col - 1), empty.repeat(6 - col))),
        )
    };
    for answer in [marked("★", "."), marked("👑", "⬜"), marked("⭐", "❌")] {
        dir.write("map", MAP.join("\n")).nq_with("check - --puzzle map", answer).exits(0);
    }
    // Rows as regions, and one of the two ways to put two stars in each line of 8×8.
    dir.write(
        "map",
        String::from_iter("ABCDEFGH".split_inclusive(|_| true).map(|label| label.repeat(8) + "\n")),
    );
    for answer in [
        "2 4\n6 8\n2 4\n6 8\n1 3\n5 7\n1 3\n5 7",
        "[[2,4],[6,8],[2,4],[6,8],[1,3],[5,7],[1,3],[5,7]]",
    ] {
        dir.nq_with("check - --puzzle map --stars 2", answer).exits(0).says("columns of one row");
    }
}
