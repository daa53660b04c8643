"""Layouts, maps, encoders and classes."""

from itertools import combinations, product

import pytest
from pysat.solvers import Solver
from support import FIXTURES

import nq_sat

COUNTS = {4: 2, 5: 10, 6: 4}  # OEIS A000170


def term(n, row, col, gray=False):
    bits, code = (n - 1).bit_length(), col ^ col >> 1 if gray else col
    return [(row * bits + bit + 1) * (1 if code >> bit & 1 else -1) for bit in range(bits)]


def log(n, gray=False, forgets=False):
    def denied(*squares):
        return [-literal for square in squares for literal in term(n, *square, gray)]

    pairs = product(combinations(range(n), 2), range(n), range(n))
    clauses = [denied((r, c), (s, d)) for (r, s), c, d in pairs if abs(c - d) in (0, s - r)]
    unused = [] if forgets else range(n, 1 << (n - 1).bit_length())
    return clauses + [denied((row, col)) for row in range(n) for col in unused]


@pytest.mark.parametrize("n", COUNTS)
def test_a_log_formula_is_listed_with_pysat(n):
    formula, found = nq_sat.Formula(log(n)), set()
    with Solver(bootstrap_with=formula.clauses) as solver:
        while solver.solve():
            board = formula.decode(solver.get_model())
            found.add(board)
            solver.add_clause(formula.blocking_clause(board))
    assert len(found) == formula.count() == COUNTS[n]
    assert nq_sat.audit(formula).layout == "log"
    with pytest.raises(ValueError, match="no variable stands for a queen"):
        formula.variable((1, 1))


def test_a_dict_is_a_map():
    clauses, squares = log(5, gray=True), list(product(range(5), repeat=2))
    assert nq_sat.audit(clauses, 5).right is None
    from_zero = {(r, c): term(5, r, c, gray=True) for r, c in squares}
    from_one = {(r + 1, c + 1): [it] for (r, c), it in from_zero.items()}
    named = {f"{'abcde'[c]}{5 - r}": "&".join(map(str, it)) for (r, c), it in from_zero.items()}
    rows = [[from_zero[r, c] for c in range(5)] for r in range(5)]
    for stated in (from_zero, from_one, named, rows):
        assert nq_sat.audit(clauses, map=stated).layout == "map"
        given = [[literal] for literal in from_zero[0, 1]]
        boards = nq_sat.Formula(clauses + given, map=stated).solutions()
        assert sorted(board.columns for board in boards) == [[2, 4, 1, 3, 5], [2, 5, 3, 1, 4]]
    del from_one[2, 3]
    with pytest.raises(ValueError, match=r"lacks the square \(2, 3\)"):
        nq_sat.audit(clauses, map=from_one)
    with pytest.raises(ValueError, match="keys of a map are squares"):
        nq_sat.audit(clauses, map={1: (1, 1)})


def test_a_function_is_an_encoder():
    def mine(n):
        if n == 7:
            raise IndexError("seven")
        return log(n, forgets=True)

    grades = nq_sat.audit(encoder=mine, n=range(4, 9))
    assert [row["verdict"] for row in grades.rows] == ["right", "wrong", "wrong", "error", "right"]
    assert "IndexError: seven" in grades.rows[3]["error"] and list(grades)[3] is None
    assert grades.right is False and not grades and "unused bit patterns" in str(grades)
    assert nq_sat.audit(log, [4, 5]) and nq_sat.audit(log, 6)
    assert nq_sat.audit(encoder=mine, n=[4, 7]).right is None

    def interrupted(n):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        nq_sat.audit(encoder=interrupted)


def test_an_encoder_races():
    puzzles = [nq_sat.Puzzle(6, fix=[(1, 2)]), nq_sat.Puzzle(6, fix=[(1, 1)])]
    race = nq_sat.compare(puzzles, amo="ladder", encoder=log)
    assert [(run["amo"], run["verdict"]) for run in race.runs] == [
        ("ladder", "sat"),
        ("log", "sat"),
        ("ladder", "unsat"),
        ("log", "unsat"),
    ]
    assert "log, varisat" in race.plot("scatter")


def test_a_list_of_paths_is_a_class(tmp_path):
    names = ["plain", "bits-of-the-column", "one-diagonal-direction", "missing"]
    paths = [FIXTURES / "homework" / f"{name}.cnf" for name in names]
    for given in (paths, [str(path) for path in paths], iter(paths)):
        grades = nq_sat.audit(given, 8, into=tmp_path)
        assert [row["verdict"] for row in grades.rows] == ["right", "right", "wrong", "error"]
    assert grades.to_csv().splitlines()[2].endswith("log,24,504")
    assert (tmp_path / "one-diagonal-direction.txt").read_text().startswith("wrong: ")
    with pytest.raises(ValueError, match="6x6"):
        nq_sat.audit([paths[0], FIXTURES / "homework" / "six-not-eight.cnf"])


def test_an_encoder_may_state_its_layout():
    def gray(n):
        stated = {(r, c): term(n, r, c, gray=True) for r, c in product(range(n), repeat=2)}
        return nq_sat.Formula(log(n, gray=True), map=stated)

    assert nq_sat.audit(encoder=gray, n=[4, 5, 6])
    race = nq_sat.compare([nq_sat.Puzzle(6, fix=[(1, 2)])], amo="ladder", encoder=gray)
    assert [run["verdict"] for run in race.runs] == ["sat", "sat"]
