//! Every limit refuses, and names itself, with only 1 GB of address space.

use crate::support::Dir;

fn refused(dir: &Dir, command: &str, limit: &str) {
    dir.sh(&format!("ulimit -v 1000000; {command}")).refuses(limit);
}

#[test]
fn sizes_in_arguments() {
    let dir = Dir::new();
    for (command, limit) in [
        ("solve 0", "100,000,000"),
        ("solve 100000001", "100,000,000"),
        ("count 99999999999999999999999", "100,000,000"),
        ("solve 100000000", "memory"),
        ("generate 100000000", "memory"),
        ("explain 100000000", "memory"),
        ("solve 3000 --engine sat", "memory"),
        ("all 100000000", "2^28"),
        ("count 100000000", "2^28"),
        ("all 10000 --fix 1,1", "memory"),
        ("compare 8 5000 --amo product", "memory"),
        ("compare 1000 --rules superqueens --timeout 0.2", "memory"),
        ("encode 16385", "2^28"),
        ("encode 100000000 --compact --fix 1,1", "2^28"),
        ("encode 16000 --compact --fix 1,1", "memory"),
        ("encode 10000 --amo sequential", "2^28"),
        ("encode 1500 --amo pairwise", "2^31"),
        ("solve 129 --engine search", "128 open rows"),
        ("count 100000000 --shard 1/2", "128 open rows"),
        ("solve 10001 --format board", "10,000"),
        ("all 10001 --format matrix", "10,000"),
        ("generate 10001 --format svg", "10,000"),
        ("generate 1001 --kind diagonals", "1,000"),
        ("decode -n 20000", "2^28"),
        ("solve 1001 --rules torus", "1000"),
        ("count 100000000 --rules dominate", "100"),
        ("explain 2x100000000", "1000"),
        ("solve 70 --rules superqueens --engine search", "4,096"),
        ("encode 1001 --format opb", "1,000"),
        ("solve 100000000 --engine backtrack", "128"),
        ("all 100000000 --engine forward", "128"),
        ("count 100000000 --engine dp", "128"),
        ("solve 5000 --engine dpll", "2000000"),
        ("solve 1000 --rules torus --engine cdcl", "2000000"),
        ("solve 5001 --engine hill-climb", "5000"),
        ("solve 100000000 --engine min-conflicts", "memory"),
        ("solve 1000001 --engine anneal", "1000000"),
        ("solve 1000001 --engine tabu", "1000000"),
        ("solve 10001 --engine genetic", "10000"),
        ("solve 100001 --engine memetic", "100000"),
        ("solve 10000 --engine genetic --set population=100000", "memory"),
        ("trace 100000000", "1000"),
        ("trace 101 --format html", "100"),
        ("hint 100000000", "32"),
        ("draw 100000000 --format html", "32"),
        ("generate 100000000 --difficulty easy", "32"),
        ("generate 100000000 --rules regions", "32"),
        ("generate 8 --count 10001", "10000"),
        ("compare 4 --repeat 18446744073709551615", "200000"),
        ("count 30", "memory"),
        ("compare 4..20000", "10000 sizes"),
        ("count 1..100000001", "100,000,000"),
        ("count 1..101 --rules dominate", "100"),
        ("count 100000000 --per-square", "1000"),
        ("count 1000 --rules superqueens --queens 2 --per-square", "memory"),
        ("count 70 --rules superqueens --journal j", "4,096"),
        ("count 60 --rules dominate --queens 3550", "128 bits"),
        ("generate 8 --kind diagonals --count 10001 --into family", "10000"),
    ] {
        refused(&dir, &format!("nq-sat {command}"), limit);
    }
}

#[test]
fn sizes_hidden_in_files() {
    let dir = Dir::new();
    let deep = format!("{{\"n\": 8, \"queens\": {}", "[".repeat(1_000_000));
    let wide_map = [("ab".repeat(350) + "\n").repeat(700), ("C".repeat(700) + "\n").repeat(700)];
    let long_map = format!("{{\"regions\": [\"{}\"]}}", "A".repeat(30_000_000));
    let runs = "n,solver,encode_seconds,solve_seconds,verdict\n".to_owned()
        + &"4,s,0,0,sat\n".repeat(200_001);
    let blocked: String =
        (0..100_000).map(|i| format!("{},{}\n", 3 + i / 500, 1 + i % 500)).collect();
    let boards =
        format!("n = 1000\nblocked:\n{blocked}queens:\n{}", "[(1,1),(2,3)]\n".repeat(10_000));
    for (command, text, limit) in [
        ("solve", "99999999999999999999/4/4/4/4/4/4/4/4/4", "row 1"),
        ("solve", "num(1..4000000000).", "100,000,000"),
        ("solve", "board(100000). block(1..100000, 1..100000).", "memory"),
        ("solve", "letting n = 1000000000000", "100,000,000"),
        ("solve --diagonals all", "n = 1001\ndiags = [[1, 1]]", "1,000"),
        ("solve", "{\"n\": 1e99}", "whole number"),
        ("solve", &deep, "JSON"),
        ("solve", &"[".repeat(1_000_000), "bracket"),
        ("decode -n 8", "v 999999999999 0", "2^28"),
        (
            "decode - --cnf",
            "c nq-sat 1 n=99999999 amo=binary compact=1 break-symmetry=0\np cnf 1 1",
            "2^28",
        ),
        ("audit -n 8", "p cnf 4000000000 1\n1 0", "2^28"),
        ("audit -n 8", "p cnf 1 99999999999999999999999\n1 0", "2^31"),
        ("audit -n 8", "p cnf 1 1\n-268435457 0", "2^28"),
        ("solve --rules regions", &wide_map.concat(), "limit of 100"),
        ("solve", &long_map, "limit of 100"),
        ("solve", "https://puzz.link/p?starbattle/99999/99999/1/0", "limit of 100"),
        ("check", &boards, "memory"),
        ("compare --from-csv", &runs, "200000"),
        ("decode -n 8", "v x4000000000", "2^28"),
        ("audit -n 5000", "p cnf 1 1\n1 0", "memory"),
    ] {
        refused(dir.write("file", text), &format!("nq-sat {command} file"), limit);
    }
}

#[test]
fn an_encoder_is_not_run_at_a_size_that_cannot_be_judged() {
    let dir = Dir::new();
    for (command, limit) in [
        ("audit -n 2000", "memory"),
        ("audit -n 100000000", "2^28"),
        ("audit -n 1..1001", "1000 sizes"),
        ("compare 5000 --amo product", "memory"),
    ] {
        let ran = dir.sh(&format!("ulimit -v 1000000; nq-sat {command} --encoder 'x=touch ran'"));
        ran.exits(2).says(limit);
        assert!(!dir.path("ran").exists(), "{command}");
    }
}

#[test]
fn what_is_no_text_file() {
    let dir = Dir::new();
    std::fs::File::create(dir.path("huge")).unwrap().set_len((2 << 30) + 1).unwrap();
    for command in ["solve", "check", "decode", "audit -n 8", "hint", "trace", "compare --from-csv"]
    {
        refused(&dir, &format!("nq-sat {command} /dev/zero"), "binary");
        refused(&dir, &format!("nq-sat {command} tmp"), "directory");
        refused(&dir, &format!("nq-sat {command} huge"), "2 GiB");
    }
    refused(&dir, "nq-sat merge /dev/zero", "not a journal");
    refused(&dir, "nq-sat count 8 --journal /dev/zero", "regular file");
    refused(&dir, "yes | nq-sat solve -", "memory");
    refused(&dir, "yes 1 | head -c 40000000 | nq-sat audit /dev/null --map -", "memory");
    refused(
        &dir,
        "(echo solve_seconds; head -c 60000000 /dev/zero | tr '\\0' ,) | nq-sat compare --from-csv -",
        "memory",
    );
    refused(&dir, "yes '1&2|-3&4' | head -c 40000000 | nq-sat audit /dev/null --map -", "memory");
    refused(&dir, "yes 0 | head -c 80000000 | nq-sat audit - -n 8", "memory");
}

#[test]
fn constraints_that_do_not_fit() {
    for command in ["encode", "encode --format opb", "solve --engine sat", "count"] {
        let script = format!("ulimit -v 600000; nq-sat {command} 1000 --rules superqueens");
        Dir::new().sh(&script).refuses("memory");
    }
}

#[test]
fn a_page_ends_before_it_outgrows_memory() {
    let endless = "trace 100 --engine anneal --set cooling=0.99999 --limit 1000000 --format html";
    let script = format!("ulimit -v 1000000; nq-sat {endless} | tail -1");
    Dir::new().sh(&script).says("memory; the trace is not finished").prints("</html>\n");
}

#[test]
fn large_work_that_fits_is_not_refused() {
    let dir = Dir::new();
    dir.write("sparse", "p cnf 268435456 1\n268435456 0");
    dir.sh("ulimit -v 1000000; nq-sat audit sparse -n 4").exits(1);
    dir.sh("ulimit -v 1000000; nq-sat solve 3000000 | nq-sat check -").exits(0);
    dir.sh("ulimit -v 1000000; nq-sat count 12 --engine sat --threads 100000").prints("14200\n");
}

#[test]
fn sizes_in_a_formula() {
    let dir = Dir::new();
    let ours = dir.nq("encode 8").out;
    for (text, limit) in [
        (format!("{ours}99999999999 0\n"), "2^28"),
        (format!("{ours}268435456 0\n"), "memory"),
        (
            format!("{}268435456 0\n", ours.split_once("\np").unwrap().1.replace(" cnf", "p cnf")),
            "memory",
        ),
        ("p cnf 999999999999 1\n1 0\n".into(), "2^28"),
        (ours.replace("n=8", "n=16000").replace("p cnf 64", "p cnf 256000000"), "2^28"),
    ] {
        dir.write("f.cnf", text);
        for command in ["solve", "all", "count", "trace", "compare"] {
            refused(&dir, &format!("nq-sat {command} f.cnf"), limit);
        }
    }
    dir.write("f.cnf", ours.split_once("\np").unwrap().1.replace(" cnf", "p cnf"));
    refused(&dir, "nq-sat count 16000 f.cnf", "2^28");
    refused(&dir, "nq-sat count 100000000 f.cnf", "2^28");
}
