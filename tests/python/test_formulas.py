"""encode, decode and audit, with PySAT as the judge."""

import csv
import gc

import pytest
from pysat.formula import CNF
from pysat.solvers import Solver
from support import FIXTURES, MAP, region_solutions, solutions

import nq_sat
from nq_sat import Puzzle


def listed(formula):
    found = []
    with Solver(bootstrap_with=formula.clauses) as solver:
        while solver.solve():
            found.append(formula.decode(solver.get_model()))
            solver.add_clause(formula.blocking_clause(found[-1]))
    return sorted(board.queens for board in found)


@pytest.mark.parametrize("compact", [False, True])
@pytest.mark.parametrize("amo", nq_sat.ENCODINGS)
def test_pysat_finds_just_the_solutions(amo, compact):
    formula = Puzzle(7, fix=[(1, 2)], block=[(2, 4)]).encode(amo=amo, compact=compact)
    assert formula.amo == amo
    assert listed(formula) == solutions(7, [(1, 2)], [(2, 4)])
    assert listed(Puzzle(regions=MAP).encode(amo, compact=compact)) == region_solutions(MAP)


def test_the_lists_are_the_clauses_of_the_text(tmp_path):
    formula = Puzzle(40).encode(amo="sequential")
    formula.write(tmp_path / "q.cnf")
    read = CNF(from_file=tmp_path / "q.cnf")
    assert read.clauses == formula.clauses and read.nv == formula.variables
    assert formula.text() == (tmp_path / "q.cnf").read_text()
    assert gc.isenabled()


def test_a_clause_is_a_list_like_any_other():
    clauses, mine = Puzzle(4).encode().clauses, Puzzle(4)
    clauses[0].append([mine])
    gc.collect()
    assert type(clauses[0]) is list and clauses[0] == [1, 2, 3, 4, [mine]]


def test_variables_and_squares():
    formula = Puzzle((6, 8)).encode("sequential")
    assert (formula.variable((2, 3)), formula.variable("a6")) == (11, 1)
    assert (formula.square(11), formula.square(49), formula.square(10**12)) == ((2, 3), None, None)
    with pytest.raises(ValueError, match="no variable"):
        Puzzle(8, fix=[(1, 1)]).encode(compact=True).variable((1, 2))


def test_a_rule_of_ones_own_is_never_lost():
    formula = Puzzle(6).encode()
    formula.clauses.append([formula.variable((1, 2)), 99])
    formula.clauses.append([-99])
    assert listed(formula) == solutions(6, [(1, 2)])
    assert CNF(from_string=formula.text()).clauses == formula.clauses
    assert "p cnf 99 " in formula.text()
    report = nq_sat.audit(formula)
    assert (report.sound, report.complete) == (True, False)
    assert sorted(report.blamed) == [[-99], [2, 99]]
    assert f"line {len(formula.clauses)}: -99 0" in str(report)
    with pytest.raises(ValueError, match="dimacs"):
        formula.text("opb")


def test_decoding_what_a_solver_printed():
    listing = FIXTURES / "solver-output/picosat-6-all.out"
    for boards in (
        nq_sat.decode(listing),
        nq_sat.decode(str(listing), n=6),
        nq_sat.decode(listing.read_text(), Puzzle(6).encode()),
        nq_sat.decode(listing.read_bytes(), Puzzle(6).encode().text("smt2")),
    ):
        assert sorted(board.queens for board in boards) == solutions(6)
    assert nq_sat.decode("s UNSATISFIABLE") == []
    with pytest.raises(nq_sat.Stopped):
        nq_sat.decode("s UNKNOWN")


def test_homework_gets_the_same_verdict_as_a_file_and_as_lists():
    with open(FIXTURES / "homework/expected.tsv", encoding="utf-8") as table:
        rows = list(csv.reader(table, delimiter="\t"))[1:]
    assert len(rows) > 10
    for name, code, why in rows:
        path, expected = FIXTURES / "homework" / name, {"0": True, "1": False, "3": None}[code]
        assert nq_sat.audit(path, 8).right is expected, why
        if name not in ("from-zero.cnf", "z3-named.cnf"):
            assert nq_sat.audit(CNF(from_file=path), n=8).right is expected, why


def test_an_audit_has_witnesses():
    clauses = [clause for clause in Puzzle(6).encode().clauses if clause != [-2, -8]]
    report = nq_sat.audit([*clauses, [-3]], 6)
    assert not report and report.complete is False and report.blamed == [[-3]]
    assert [report.lost_solution.queens] == solutions(6, [(1, 3)])
    rooks = nq_sat.audit(FIXTURES / "homework/one-diagonal-direction.cnf", 8)
    assert len(rooks.false_board.givens) == 8 and rooks.false_board.givens not in solutions(8)


def test_an_audit_takes_a_puzzle_and_a_map():
    puzzle = Puzzle(6, fix=[(1, 2)])
    assert nq_sat.audit(puzzle.encode().clauses, puzzle=puzzle)
    assert nq_sat.audit(puzzle.encode(compact=True))
    assert nq_sat.audit(Puzzle(6).encode().clauses, puzzle=puzzle).sound is False
    scrambled = {v: 5 * v % 37 for v in range(1, 37)}
    clauses = [[v // abs(v) * scrambled[abs(v)] for v in c] for c in Puzzle(6).encode().clauses]
    rows = [[scrambled[6 * r + c] for c in range(1, 7)] for r in range(6)]
    assert nq_sat.audit(clauses, map=rows)


def boards_of(n):
    return [[col for _, col in queens] for queens in solutions(n)]


@pytest.mark.parametrize("engine", ["sat", "dpll", "cdcl"])
def test_a_formula_honours_added_clauses(engine):
    formula = nq_sat.Puzzle(7).encode("sequential")
    before = formula.clauses
    formula.clauses += [[2]]
    assert formula.clauses is before and formula.clauses.count([2]) == 1
    expected = [board for board in boards_of(7) if board[0] == 2]
    assert sorted(board.columns for board in formula.solutions(engine=engine)) == expected
    assert formula.count(engine=engine) == len(expected)
    assert formula.solve(engine=engine).columns in expected
    formula.clauses = [*before, [3]]
    assert formula.solve(engine=engine) is None and [3] not in before


def test_a_formula_of_ones_own(tmp_path):
    def tens(literal):
        row, col = divmod(abs(literal) - 1, 6)
        return (10 * row + col + 11) * (1 if literal > 0 else -1)

    clauses = [
        [tens(literal) for literal in clause] for clause in nq_sat.Puzzle(6).encode().clauses
    ]
    mine = nq_sat.Formula(clauses, n=6)
    assert (mine.variable((2, 3)), mine.square(23), mine.square(7)) == (23, (2, 3), None)
    assert mine.trace().events[0] == {"event": "decide", "literal": 11, "level": 1}
    assert "suppose that a6 has a queen" in str(mine.trace("cdcl"))
    mine.write(tmp_path / "mine.cnf")
    assert nq_sat.Formula(tmp_path / "mine.cnf").count() == len(boards_of(6))
    model = " ".join(str(10 * row + col) for row, col in enumerate(boards_of(6)[0], 1))
    assert nq_sat.decode(f"SAT\n{model} 0\n", tmp_path / "mine.cnf")[0].columns == boards_of(6)[0]
    assert [run["amo"] for run in nq_sat.compare([mine, 6], amo="ladder").runs] == [
        "file",
        "ladder",
    ]

    del mine.clauses[1:]
    for job in (mine.solve, mine.count, mine.trace, lambda: list(mine.solutions())):
        with pytest.raises(ValueError, match="model that is not a solution"):
            job()


def test_grading():
    puzzle, boards = nq_sat.Puzzle(6), boards_of(6)
    assert puzzle.check(boards, all=True) and puzzle.check(puzzle.solutions(), all=True)
    short = puzzle.check(boards[1:], all=True)
    assert (short.valid, short.missing, puzzle.check(boards[1:]).missing) == (False, 1, None)
    assert puzzle.check(boards[:1], fundamental=True) and not puzzle.check([], all=True)

    torus = nq_sat.Puzzle(5, rules="torus").encode()
    assert nq_sat.audit(torus) and nq_sat.audit(torus.clauses, 5, rules="torus")
    assert len(nq_sat.audit(nq_sat.Puzzle(8).encode().clauses, 8, rules="torus").missing_rules) == 2
    halved = nq_sat.Puzzle(8).encode(break_symmetry=True)
    assert nq_sat.audit(halved, fundamental=True) and not nq_sat.audit(halved)
    marked = "# mine\n" + puzzle.encode().text()
    assert "line 1" in nq_sat.audit(marked).notes[0] and not nq_sat.audit(marked, strict=True)
    assert "pairwise" in puzzle.encode("product").notes[0]
