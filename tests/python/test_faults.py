"""Bad input, limits and stops. None of them may end the interpreter."""

import itertools
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from support import in_new_process

import nq_sat
from nq_sat import Puzzle

EIGHT = Puzzle(8)
FORMULA = EIGHT.encode()
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc and RLIMIT_AS")


@pytest.mark.parametrize(
    "call, cause",
    [
        ("Puzzle(0)", "size"),
        ("Puzzle(-1)", "size"),
        ("Puzzle(10**50)", "size"),
        ("Puzzle()", "size"),
        ("Puzzle(8, fix=[(0, 1)])", "off the 8x8"),
        ("Puzzle(8, block=[(-1, 10**50)])", "block: .*off the 8x8"),
        ("Puzzle(8, fix=(4, 4))", "not a square"),
        ("Puzzle(8, fix=[(1, 2, 3)])", "not a square"),
        ("Puzzle(8, fix=['\\ud800'])", "surrogate"),
        ("Puzzle(8, rules='rooks')", "one of queens, torus"),
        ("Puzzle(8, queens=-1)", "negative"),
        ("Puzzle(8, rules='torus', pawns='a1')", "no pawns"),
        ("Puzzle(regions=['AB', 'C'])", "square"),
        ("Puzzle(regions=itertools.repeat(itertools.count()))", "limit"),
        ("nq_sat.parse('[1, 9, 3]')", "line 1"),
        ("nq_sat.parse(bytes(10))", "binary"),
        ("nq_sat.read('Q.\\n..')", "parse"),
        ("EIGHT.solve(engine='fast')", "one of auto, sat"),
        ("EIGHT.solve(engine='search', amo='ladder')", "amo= needs"),
        ("EIGHT.solve(engine='tabu', set={'heat': 1})", "tenure"),
        ("EIGHT.solve(seed=-1)", "seed"),
        ("EIGHT.solve(seed=1, first=True)", "seed= cannot go with first="),
        ("EIGHT.solve(seed=1, proof='p')", "seed= cannot go with proof="),
        ("EIGHT.count(True, proof='p')", "proof= cannot go with fundamental="),
        ("EIGHT.count(proof='p', shard=(1, 2))", "proof= cannot go with shard="),
        ("EIGHT.count(proof='p', journal='j')", "proof= cannot go with journal="),
        ("nq_sat.decode('UNSAT\\n', EIGHT.encode(), n=6)", "size of the puzzle"),
        ("nq_sat.generate(8, rules='queens', stars=2)", "stars= needs rules='regions'"),
        ("EIGHT.solve(timeout=float('nan'))", "timeout"),
        ("EIGHT.solve(threads=0)", "threads"),
        ("EIGHT.solutions(engine='tabu')", r"solutions\(\) needs"),
        ("EIGHT.count(shard=(3, 2))", "shard"),
        ("EIGHT.trace(limit=0)", "limit"),
        ("EIGHT.draw('png')", "one of board"),
        ("Puzzle(8, block='a1').draw('list')", "would lose"),
        ("Puzzle(8, rules='dominate').encode()", "queens="),
        ("Puzzle(5, rules='dominate').solve().columns", "every row"),
        ("Puzzle(10**5).encode()", "limit"),
        ("Puzzle(1000).encode('pairwise').clauses", "too many to hold"),
        ("FORMULA.decode(None)", "None"),
        ("FORMULA.decode([1, -1])", "both true and false"),
        ("FORMULA.decode([1, 0, 2])", "0 is not a literal"),
        ("FORMULA.decode([2**64])", "limit"),
        ("FORMULA.decode([1.5])", "not a literal"),
        ("FORMULA.decode(range(1, 65))", "not a solution"),
        (
            "Puzzle(8, fix='a8').encode().blocking_clause(Puzzle(8, fix='b8').solve())",
            "not a solution",
        ),
        ("nq_sat.decode('my results.out', n=8)", "names no file"),
        ("nq_sat.audit([[1, 2], [-1, 0]], 8)", "clause 2: 0 is not a literal"),
        ("nq_sat.audit([[-(2**31)]], 8)", "limit"),
        ("nq_sat.audit([1, 2], 8)", "not a list"),
        ("nq_sat.audit(FORMULA, 6)", "size of the puzzle"),
        ("nq_sat.generate(8, rules='torus')", "regions"),
        ("nq_sat.generate(8, count=10**9)", "limit"),
        ("nq_sat.draw([EIGHT, EIGHT.solve()])", "mixture"),
        ("nq_sat.draw([EIGHT.solve()], title='mine')", "title="),
        ("EIGHT.draw('svg', title='mine')", "title="),
        ("nq_sat.compare([])", "no puzzle"),
        ("nq_sat.merge([])", "no journal"),
    ],
)
def test_bad_input_is_a_value_error_with_the_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        eval(call, {"itertools": itertools, **globals()})


def test_files_fail_as_with_open(tmp_path):
    with pytest.raises(FileNotFoundError) as missing:
        nq_sat.read(tmp_path / "none.txt")
    assert missing.value.filename == str(tmp_path / "none.txt")
    with pytest.raises(FileNotFoundError):
        FORMULA.write(tmp_path / "none" / "q.cnf")
    with pytest.raises(IsADirectoryError):
        nq_sat.audit(tmp_path, 8)


# Each would take days.
ENDLESS = [
    "Puzzle(26).count({})",
    "Puzzle(3).solve(engine='anneal', {})",
    "Puzzle(52, rules='dominate').solve({})",
    "Puzzle(40, rules='dominate', queens=18).solve(engine='sat', {})",
    "Puzzle(52, rules='dominate').explain({})",
    "Puzzle(100).solve(engine='backtrack', {})",
    "any(board is None for board in Puzzle(24).solutions(engine='search', {}))",
    "list(Puzzle(52, rules='dominate').solutions({}))",
    "generate(14, stars=2, count=10_000, {})",
]

ALONE = """
import os, time
def threads():
    return len(os.listdir("/proc/self/task"))
def wait_until_alone():
    while threads() > 1:
        time.sleep(0.01)
"""


@linux
@pytest.mark.parametrize("call", ENDLESS)
def test_a_time_out_and_ctrl_c_end_the_work_and_its_threads(call):
    code = f"""
import signal, threading
# A script that starts the tests with `&` hands down an ignored SIGINT.
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    {call.format("timeout=0.2")}
except TimeoutError as error:
    print("timed out" in str(error))
wait_until_alone()
# The timer's thread runs only if the work has released the GIL.
threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    {call.format("")}
except KeyboardInterrupt:
    print("interrupted")
wait_until_alone()
print(Puzzle(8).count())
"""
    assert in_new_process(ALONE + code).split() == ["True", "interrupted", "92"]


@linux
def test_dropping_an_iterator_ends_its_threads():
    code = """
for puzzle in (Puzzle(20), Puzzle(100), Puzzle(13, rules="superqueens")):
    boards = puzzle.solutions(threads=2)
    next(boards)
    print(threads() > 1)
    del boards
    wait_until_alone()
left_at_exit = Puzzle(52, rules="dominate").solutions()
"""
    assert in_new_process(ALONE + code).split() == ["True"] * 3


def test_a_stopped_iterator_never_looks_finished():
    boards = Puzzle(52, rules="dominate").solutions(timeout=0.05)
    for _ in range(3):
        with pytest.raises(TimeoutError):
            next(boards)
    boards.close()
    with pytest.raises(TimeoutError):
        list(boards)


def test_no_model_of_an_empty_board_is_suspect():
    with pytest.warns(UserWarning, match="the formula is wrong"):
        assert nq_sat.decode("UNSAT\n", n=8) == []


@linux
def test_ctrl_c_leaves_the_old_file(tmp_path):
    (tmp_path / "q.cnf").write_text("old")
    code = f"""
import signal
signal.signal(signal.SIGALRM, signal.default_int_handler)
formula = Puzzle(1000).encode("pairwise")
signal.setitimer(signal.ITIMER_REAL, 0.1)
try:
    formula.write({str(tmp_path / "q.cnf")!r})
except KeyboardInterrupt:
    wait_until_alone()
"""
    in_new_process(ALONE + code)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@linux
@pytest.mark.parametrize(
    "call",
    [
        "Puzzle(250).encode('pairwise').clauses",
        "Puzzle(200).encode('pairwise').clauses",
        "Puzzle(5000).encode().text()",
        "Puzzle(10**8).solve()",
        "Puzzle(10**7).solve().queens",
        "Puzzle(10**8, fix=[(1, 1), (2, 2)]).conflicts and Puzzle(10**8, fix='a1').solve()",
        "Board(Puzzle(10**8), [])",
        "Puzzle(5000).solve(engine='sat')",
        "Puzzle(1000, rules='superqueens').encode().clauses",
        "list(Puzzle(24).solutions(engine='search'))",
        "Puzzle(8, fix=itertools.repeat('a1'))",
        "audit(itertools.repeat(range(1, 1000)), 8)",
        "audit([[2**28]], 10**4)",
        "Puzzle(8).encode().decode(itertools.count(1))",
        "Puzzle(100).trace('backtrack', limit=10**12)",
        "Puzzle(8).check(itertools.repeat(1))",
        "parse('1 ' * 10**8)",
        "draw([Puzzle(10**4, block=[(1, c) for c in range(1, 10**4)])] * 10**5)",
        "compare([Puzzle(10**4, block=[(1, c) for c in range(1, 10**4)])] * 10**5)",
        "audit([[1]], map=[range(10**6)] * 10**4)",
    ],
)
def test_what_would_not_fit_in_a_gigabyte_is_refused(call):
    code = f"""
import itertools, resource
resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
try:
    {call}
except ValueError:
    print("refused")
print(Puzzle(8).count())
"""
    assert in_new_process(code).split() == ["refused", "92"]


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("ending", [signal.SIGTERM, getattr(signal, "SIGKILL", None)])
def test_an_outside_solver_and_its_folder_do_not_outlive_python(tmp_path, ending):
    pids, scratch = tmp_path / "pids", tmp_path / "tmp"
    scratch.mkdir()
    (tmp_path / "solver").write_text("trap '' TERM; sleep 600 & echo $$ $! > pids; wait")
    program = "import nq_sat; nq_sat.Puzzle(8).solve(solver='sh solver')"
    python = subprocess.Popen(
        [sys.executable, "-c", program], cwd=tmp_path, env=os.environ | {"TMPDIR": str(scratch)}
    )

    def wait_until(happened):
        assert any(happened() or time.sleep(0.01) for _ in range(6000))

    def is_gone(pid):
        try:
            return ") Z " in Path(f"/proc/{pid}/stat").read_text()
        except OSError:
            return True

    wait_until(lambda: pids.exists() and pids.read_text().endswith("\n"))
    assert list(scratch.iterdir())
    python.send_signal(ending)
    python.wait()
    wait_until(lambda: all(map(is_gone, pids.read_text().split())))
    wait_until(lambda: not list(scratch.iterdir()))
