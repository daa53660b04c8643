//! Nothing is lost: inputs, strangers' files and whole answers outlast every run that writes.

use crate::oracle::ALL;
use crate::support::{Dir, fixture};

const PARTS: [&str; 5] = ["formula.cnf", "proof.drat", "proof.frat", "proof.lrat", "solutions.txt"];

fn contents(dir: &Dir, folder: &str) -> Vec<(String, String)> {
    let with_text = |name: String| (dir.read(&format!("{folder}/{name}")), name);
    dir.list(folder).into_iter().map(with_text).collect()
}

#[test]
fn a_proof_never_replaces_or_removes_an_input() {
    let dir = Dir::new();
    dir.nq("count 4 --fix 1,2 --proof p").prints("1\n");
    let before = contents(&dir, "p");
    for command in [
        "count p/formula.cnf --proof p",
        "solve ./p/../p/formula.cnf --proof p/",
        "count p/solutions.txt --proof p",
        "solve p/solutions.txt --block 1,2 --proof p",
        "solve 3 --proof p -o p/solutions.txt",
        "count 4 --proof p -o p/proof.lrat",
    ] {
        dir.nq(command).refuses("overwrite");
        assert_eq!(contents(&dir, "p"), before, "{command}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_link_a_redirection_a_script_and_a_journal_are_inputs_too() {
    let dir = Dir::new();
    dir.nq("count 4 --proof p").exits(0);
    dir.write("p/solver", "echo s UNKNOWN").write("p/puzzle", "n = 4");
    let before = contents(&dir, "p");
    for script in [
        "ln -s p/formula.cnf link; nq-sat count link --proof p",
        "ln -s p alias; nq-sat count p/formula.cnf --proof alias",
        "nq-sat count - --proof p < p/formula.cnf",
        "nq-sat solve - -o p/puzzle < p/puzzle",
        "nq-sat solve 4 --solver 'sh p/solver' -o p/solver",
        "nq-sat count p/puzzle --journal p/puzzle",
        "nq-sat count 8 --journal p/new -o p/new",
    ] {
        dir.sh(script).refuses("overwrite");
        assert_eq!(contents(&dir, "p"), before, "{script}");
    }
}

#[test]
fn a_proof_replaces_no_strangers_file() {
    for name in PARTS {
        let dir = Dir::new();
        dir.write(name, "precious");
        // Before any work: neither of these would ever end.
        for command in ["count 30", "solve 40 --rules dominate --queens 19"] {
            dir.nq(&format!("{command} --proof .")).refuses(name).says("not part of");
        }
        assert_eq!((dir.read(name).as_str(), dir.list("").len()), ("precious", 2));
    }
    let dir = Dir::new();
    dir.nq("solve 3 --proof p").exits(1);
    dir.write("p/solutions.txt", "To exercise 3").nq("count 4 --proof p").refuses("solutions.txt");
    dir.nq("all 6 --format list -o p/solutions.txt").exits(0);
    dir.nq("solve 2 --proof p").refuses("solutions.txt");
}

#[test]
fn a_proof_replaces_all_of_an_earlier_one() {
    let dir = Dir::new();
    dir.nq("count 4 --proof p").exits(0);
    dir.write("p/proof.tex", "precious").nq("solve 3 --proof p --proof-format lrat").exits(1);
    assert_eq!(dir.list("p"), ["formula.cnf", "proof.lrat", "proof.tex"]);
    let before = contents(&dir, "p");
    dir.nq("solve 4 --proof p").exits(0).says("of an earlier run");
    dir.nq("count 14 --proof p --timeout 0.1").exits(3);
    assert_eq!(contents(&dir, "p"), before);
    dir.nq("count 5 --proof p").exits(0);
    assert_eq!(dir.list("p"), ["formula.cnf", "proof.drat", "proof.tex", "solutions.txt"]);
}

#[test]
fn a_family_grows_and_replaces_no_other_content() {
    let dir = Dir::new();
    let family =
        |count| dir.nq(&format!("generate 9 --kind diagonals --seed 4 --into f --count {count}"));
    let second = family(2).exits(0).out.lines().nth(1).unwrap().to_owned();
    let ours = dir.read(&second);
    for other in ["precious".into(), format!("{ours}1 0\n"), ours.replace("\n-1 -2 0", "\n-1 -3 0")]
    {
        let before = contents(dir.write(&second, other), "f");
        family(3).refuses("other content");
        assert_eq!(contents(&dir, "f"), before);
    }
    dir.write(&second, &ours);
    assert_eq!((family(3).exits(0).out.lines().count(), dir.list("f").len()), (3, 3));
    assert_eq!(dir.read(&second), ours);
}

#[test]
fn a_stopped_listing_goes_beside_the_whole_one_and_beside_earlier_parts() {
    let dir = Dir::new();
    dir.nq("all 10 --format list -o all.txt").exits(0);
    dir.write("all.txt.partial", "precious");
    for name in ["all.txt.partial.2", "all.txt.partial.3"] {
        dir.nq("all 20 --engine search --format list --timeout 0.5 -o all.txt").exits(3).says(name);
        dir.nq(&format!("check 20 {name}")).exits(0);
    }
    assert_eq!(dir.read("all.txt").lines().count() as u64, ALL[9]);
    assert_eq!(dir.read("all.txt.partial"), "precious");
}

#[test]
fn so_does_every_other_unfinished_answer() {
    let undecided = format!("audit {} -n 8", fixture("audit/gray-code.cnf"));
    for command in [
        "trace 40 --engine backtrack --limit 10000000000 --timeout 0.3",
        "count 1..30 --timeout 0.5",
        &undecided,
    ] {
        let dir = Dir::new();
        let ran = dir.write("old", "precious").nq(&format!("{command} -o old"));
        ran.exits(3).says("old.partial");
        assert!(dir.read("old") == "precious" && !dir.read("old.partial").is_empty(), "{command}");
    }
    // A limit is what was asked for.
    let dir = Dir::new();
    dir.nq("trace 8 --limit 5 --format json -o short").exits(3);
    assert_eq!(dir.read("short").lines().count(), 5);
}

#[cfg(unix)]
#[test]
fn a_link_to_a_new_journal_and_a_solver_on_the_path_are_kept_too() {
    let dir = Dir::new();
    dir.sh("ln -s journal link; nq-sat count 10 --journal journal -o link").refuses("overwrite");
    dir.sh("mkdir bin; echo 'exit 20' > bin/mine; chmod +x bin/mine").exits(0);
    dir.sh("PATH=$PWD/bin:$PATH nq-sat solve 3 --solver mine -o bin/mine").refuses("an input");
    assert_eq!(dir.read("bin/mine"), "exit 20\n");
}
