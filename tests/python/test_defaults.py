"""Under default settings nothing is lost, and no verdict is false."""

import json
import shlex

import pytest
from support import solutions

import nq_sat
from nq_sat import Formula, Puzzle

LIAR = shlex.join(["sh", "-c", "echo s UNSATISFIABLE"])


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_no_output_replaces_an_input(tmp_path):
    assert Puzzle(4, fix=[(1, 2)]).count(proof=tmp_path) == 1
    before = contents(tmp_path)
    formula, puzzle = Formula(tmp_path / "formula.cnf"), nq_sat.read(tmp_path / "solutions.txt")
    for write in [
        lambda: formula.count(proof=tmp_path),
        lambda: formula.solve(proof=tmp_path),
        lambda: formula.write(tmp_path / "formula.cnf"),
        lambda: puzzle.with_squares(block=[(1, 2)]).solve(proof=tmp_path),
        lambda: puzzle.encode().write(tmp_path / "solutions.txt"),
    ]:
        with pytest.raises(ValueError, match="is an input"):
            write()
    assert contents(tmp_path) == before


def test_a_proof_and_a_family_replace_no_other_file(tmp_path):
    Puzzle(4).count(proof=tmp_path)
    Puzzle(3).solve(proof=tmp_path, proof_format="lrat")
    assert sorted(contents(tmp_path)) == ["formula.cnf", "proof.lrat"]
    (tmp_path / "proof.lrat").unlink()
    with pytest.raises(ValueError, match="not part of"):
        Puzzle(3).solve(proof=tmp_path)

    nq_sat.generate(8, seed=1, into=tmp_path / "family")
    [file] = (tmp_path / "family").iterdir()
    file.write_text("precious")
    with pytest.raises(ValueError, match="other content"):
        nq_sat.generate(8, seed=1, into=tmp_path / "family")
    assert file.read_text() == "precious"


def test_the_extension_chooses_the_language(tmp_path):
    Puzzle(4).encode().write(tmp_path / "q.opb")
    assert (tmp_path / "q.opb").read_text().startswith("* #variable=")
    with pytest.raises(ValueError, match="promises a format"):
        Puzzle(4).encode().write(tmp_path / "q.json")


def test_a_false_no_raises():
    for job in [Puzzle(8).solve, Puzzle(8).count, lambda **how: list(Puzzle(8).solutions(**how))]:
        with pytest.raises(RuntimeError, match="this is a solution"):
            job(solver=LIAR)
    formula = Puzzle(6).encode()
    with pytest.raises(RuntimeError, match="this is a solution"):
        nq_sat.decode("UNSAT\n", formula)
    formula.clauses.append([1])
    with pytest.warns(UserWarning, match="unless rules or squares were added"):
        assert nq_sat.decode("UNSAT\n", formula) == []
    with pytest.warns(UserWarning, match="this is a solution"):
        assert nq_sat.compare([8], amo="ladder", solver=LIAR).runs[0]["verdict"] == "error"


def test_queens_that_may_not_be_the_fewest_are_no_answer():
    with pytest.raises(nq_sat.Stopped, match="not the fewest") as stopped:
        nq_sat.decode("v 1 9 0\n", Puzzle(3, rules="dominate").opb())
    assert [board.queens for board in stopped.value.boards] == [[(1, 1), (3, 3)]]


def test_squares_need_a_map_where_a_turn_matters():
    rules = Puzzle(8).encode().clauses
    turned = Formula([*rules, [26]], 8)
    for ask in [lambda: turned.variable("d5"), lambda: turned.count(per_square=True)]:
        with pytest.raises(ValueError, match="map="):
            ask()
    assert Formula([*rules, [26]], 8, map="plain").variable("b5") == 26

    mine = Formula(rules, 8)
    mine.clauses.extend([[mine.variable("b4")], [mine.variable("d5")]])
    assert mine.count(per_square=True).count == len(solutions(8, fix=[(5, 2), (4, 4)]))


def test_a_formula_with_two_projection_lines_says_so():
    formula = Puzzle(8).encode(amo="sequential")
    assert "c ind" in formula.notes[0]
    with pytest.warns(UserWarning, match="projection="):
        formula.text()
    assert Puzzle(8).encode(amo="sequential", projection="show").notes == []


def test_an_audit_has_every_key():
    report = json.loads(nq_sat.audit(Puzzle(4).encode()).to_json())
    assert report["verdict"] == "right" and report["false_board"] is None
