//! Every command, under every rule set, with every engine and in every format. The lists come from
//! the product, so a new entry is tried too, and shows in the snapshot of what works, and of why the rest does not.

use std::collections::BTreeSet;
use std::fmt::Write;

use nq_sat_api::Rules;
use nq_sat_api::settings::Engine;

use crate::rules::oracle::{Case, Queens, RULES};
use crate::support::{Dir, Ran, commands, nq};

const MAP: &str = "AAABBB\nABBBCC\nADDEEC\nFFDDEC\nFEEEEC\nFCCCCC\n";

/// Ways to run a command that take other paths than the usual one.
const WAYS: [&str; 8] = [
    "count --per-square",
    "count A..B",
    "solve FORMULA",
    "count FORMULA",
    "trace FORMULA",
    "check --all",
    "count --proof-format lrat",
    "compare --wide",
];

/// Each has solutions. They are `None` under rules that the brute force does not know.
struct Puzzle {
    size: String,
    flags: String,
    solutions: Option<Vec<Queens>>,
}

fn puzzles() -> Vec<Puzzle> {
    let others = [(Rules::QUEENS, None), (Rules::TORUS, None), (Rules::DOMINATE, None)];
    let each = Rules::ALL.iter().map(|&rules| (rules, Some(3).filter(|_| !rules.has_stars())));
    let puzzle = |(rules, k): (Rules, Option<usize>)| {
        let (side, size) = if rules.has_stars() { (6, "map") } else { (5, "5") };
        let map = MAP.bytes().filter(|&byte| byte != b'\n' && rules.has_stars());
        let map = map.map(|byte| (byte - b'A').into()).collect();
        let (height, width, rules) = (side, side, rules.name());
        let case = Case { rules, height, width, k, stars: 1, map, ..Case::default() };
        Puzzle {
            size: size.into(),
            flags: format!(
                "--rules {rules}{}",
                k.map_or(String::new(), |k| format!(" --queens {k}"))
            ),
            solutions: RULES.contains(&rules).then(|| case.solutions()),
        }
    };
    others.into_iter().chain(each).map(puzzle).collect()
}

/// The names that a command's help gives for `--format`.
fn formats_in(help: &str) -> Vec<String> {
    let Some((_, below)) = help.split_once("--format <FORMAT>") else { return Vec::new() };
    let flat = below.split_whitespace().collect::<Vec<_>>().join(" ");
    let names = flat.split_once("[possible values: ").unwrap().1.split_once(']').unwrap().0;
    names.split(", ").map(String::from).collect()
}

/// The command on a puzzle, or `None` if the files that it needs were refused.
fn invocation(command: &str, puzzle: &Puzzle, dir: &Dir) -> Option<String> {
    let Puzzle { size, flags, .. } = puzzle;
    let made = |args: &str| works(args, dir.nq(&format!("{args} {size} {flags}"))).ok().map(drop);
    Some(match command {
        "decode" => {
            made("encode -o formula")?;
            let board = dir.nq(&format!("solve {size} {flags} --format json")).json();
            let variable = |(row, col)| row * board["n"].as_i64().unwrap() as i32 + col + 1;
            let model: Vec<_> = queens(&board).into_iter().map(variable).collect();
            dir.write("model", format!("{model:?}"));
            "decode model --cnf formula".into()
        }
        "check" => made("solve --format json -o board").map(|()| "check board")?.into(),
        "audit" => made("encode -o formula").map(|()| "audit formula")?.into(),
        "merge" => made("count --journal journal").map(|()| "merge journal")?.into(),
        "count A..B" => format!("count 5..5 {flags}"),
        "solve FORMULA" | "count FORMULA" | "trace FORMULA" => {
            made("encode -o formula").map(|()| command.replace("FORMULA", "formula"))?
        }
        "check --all" => made("all --format json -o boards").map(|()| "check boards --all")?.into(),
        "count --proof-format lrat" => format!("{command} --proof proof {size} {flags}"),
        "generate" => format!("generate 6 --seed 1 {flags}"),
        "completions" => "completions bash".into(),
        "man" => "man".into(),
        _ => format!("{command} {size} {flags}"),
    })
}

/// The answer, or the reason of a refusal. Anything else fails.
fn works(args: &str, ran: Ran) -> Result<Ran, String> {
    let is_fault = ["internal", "panicked"].iter().any(|word| ran.err.contains(word));
    let reason = ran.err.lines().find_map(|line| line.split_once("error: ")).map(|it| it.1);
    match (ran.code, reason) {
        (Some(0), None) if !is_fault => Ok(ran),
        (Some(2), Some(reason)) if !is_fault && ran.out.is_empty() => Err(reason.into()),
        _ => panic!("{args}: {ran:?}"),
    }
}

fn queens(board: &serde_json::Value) -> Queens {
    let squares: Queens = serde_json::from_value(board["queens"].clone()).unwrap();
    squares.into_iter().map(|(row, col)| (row - 1, col - 1)).collect()
}

fn check_answer(args: &str, ran: &Ran, solutions: &[Queens]) {
    let boards = || {
        let lines = ran.out.lines().map(|line| serde_json::from_str(line).unwrap());
        let is_board =
            |line: &serde_json::Value| line["event"].as_str().is_none_or(|it| it == "solution");
        lines.filter(is_board).map(|board| queens(&board)).collect::<Vec<_>>()
    };
    let queens_in_all = solutions.iter().map(Vec::len).sum::<usize>();
    let number = |text: &str| text.parse::<usize>().unwrap();
    let is_right = match (args.split(' ').next().unwrap(), args.contains("--format json")) {
        ("count", true) => ran.json()["count"] == solutions.len(),
        ("count", false) if args.contains("--per-square") => {
            args.contains("svg")
                || ran.out.split_whitespace().map(number).sum::<usize>() == queens_in_all
        }
        ("count", false) if args.contains("..") => ran.out == format!("5 {}\n", solutions.len()),
        ("count" | "merge", _) => ran.out == format!("{}\n", solutions.len()),
        ("solve" | "decode" | "trace", true) => {
            matches!(&boards()[..], [one] if solutions.contains(one))
        }
        ("all", true) => {
            let boards = boards();
            boards.len() == solutions.len() && solutions.iter().all(|it| boards.contains(it))
        }
        _ => !ran.out.is_empty(),
    };
    assert!(is_right, "{args}: {ran:?}");
}

/// Where a refusal has its own words for a format.
fn names_the_format(reason: &str, format: &str) -> bool {
    match format {
        "puzzlink" => reason.contains("puzz.link"),
        "html" => reason.contains("pages to play on"),
        _ => reason.contains("only the table of --per-square has a --format"),
    }
}

/// Runs it with each engine and in each format, and names those that work.
fn cross(
    base: &str,
    help: &str,
    every_format: &BTreeSet<String>,
    puzzle: &Puzzle,
    dir: &Dir,
) -> String {
    let attempt = |args: String| {
        let ran = works(&args, dir.nq(&args))?;
        puzzle.solutions.iter().for_each(|solutions| check_answer(&args, &ran, solutions));
        Ok::<_, String>(ran)
    };
    if let Err(reason) = attempt(base.into()) {
        return format!("refused: {reason}");
    }
    // The command works without the choice, so a refusal must name it.
    let run = |args: String, choice: &str| match attempt(args.clone()) {
        Ok(ran) => Some(ran),
        Err(reason) => {
            let is_named = reason
                .split(|it: char| !it.is_alphanumeric() && it != '-')
                .any(|word| word == choice);
            assert!(is_named || names_the_format(&reason, choice), "{args}: {reason}");
            None
        }
    };
    let tried = every_format.iter().filter(|_| help.contains("--format <"));
    let (formats, outputs): (Vec<_>, BTreeSet<_>) = tried
        .filter_map(|format| {
            Some((format.as_str(), run(format!("{base} --format {format}"), format)?.out))
        })
        .unzip();
    assert_eq!(formats.len(), outputs.len(), "{base} prints two of {formats:?} alike");
    let stats = if help.contains("--stats") { "--stats" } else { "" };
    let mut engines = Vec::new();
    for engine in Engine::ALL.iter().filter(|_| help.contains("--engine <")) {
        let base = format!("{base} --engine {engine} {stats}");
        let ran = run(base.clone(), engine.name());
        for format in &formats {
            let also = run(format!("{base} --format {format}"), engine.name());
            assert_eq!(also.is_some(), ran.is_some(), "{base} --format {format}");
        }
        if let Some(ran) = ran {
            let names_it = ran.err.contains(&format!("engine: {engine}\n"));
            assert!(
                names_it || stats.is_empty() && ran.out.contains(engine.name()),
                "{base}: {ran:?}"
            );
            engines.push(engine.name());
        }
    }
    let lists = [formats.join(" "), engines.join(" ")];
    ["works".into()]
        .into_iter()
        .chain(lists)
        .filter(|it| !it.is_empty())
        .collect::<Vec<_>>()
        .join("; ")
}

#[test]
fn each_works_or_is_refused_with_a_reason() {
    let mut helps: Vec<_> =
        commands().into_iter().map(|it| (nq(&format!("{it} --help")).out, it)).collect();
    for way in WAYS {
        let command = way.split(' ').next().unwrap();
        helps.push((nq(&format!("{command} --help")).out, way.into()));
    }
    let every_format = helps.iter().flat_map(|(help, _)| formats_in(help)).collect();
    let mut table = String::new();
    for puzzle in puzzles() {
        let dir = Dir::new();
        dir.write("map", MAP);
        writeln!(table, "{} {}", puzzle.size, puzzle.flags).unwrap();
        for (help, command) in &helps {
            let outcome = invocation(command, &puzzle, &dir)
                .map_or("has no input".into(), |base| {
                    cross(&base, help, &every_format, &puzzle, &dir)
                });
            writeln!(table, "  {command}: {outcome}").unwrap();
        }
    }
    insta::assert_snapshot!(table);
}
