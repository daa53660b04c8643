"""explain, hint, check, generate and trace, and their pictures."""

import html
import json
import re
from xml.etree import ElementTree

import pytest
from support import MAP, region_solutions, solutions

import nq_sat
from nq_sat import Puzzle

SVG, LINK = "{http://www.w3.org/2000/svg}", "{http://www.w3.org/1999/xlink}href"


def pieces(value, name):
    """The squares on which a picture has this piece."""
    found = []
    for use in ElementTree.fromstring(value._repr_svg_()).iter(SVG + "use"):
        if use.get(LINK) == "#" + name:
            x, y = re.findall(r"\d+", use.get("transform") or f"{use.get('x')} {use.get('y')}")
            found.append((int(y) + 1, int(x) + 1))
    return sorted(found)


def words(value):
    texts = ElementTree.fromstring(value._repr_svg_()).iter(SVG + "text")
    return " ".join(text.text or "" for text in texts)


def test_explain():
    nauck = [(5, 2), (4, 4)]
    several, expected = Puzzle(8, fix=nauck).explain(), solutions(8, nauck)
    assert several.verdict == json.loads(several.to_json())["verdict"] == "several"
    assert [board.queens for board in several.solutions] == expected
    assert set(several.forced) == set(expected[0]) & set(expected[1]) - set(nauck)
    unique = Puzzle(regions=MAP).explain()
    assert (unique.verdict, [unique.forced]) == ("unique", region_solutions(MAP))
    none = Puzzle(8, fix=[(1, 1), (2, 3), (7, 2)]).explain()
    assert (none.verdict, none.solutions, none.minimal) == ("none", [], True)
    assert not solutions(8, none.culprits.givens) and len(none.culprits.givens) == 2
    assert str(none).startswith("none: ") and pieces(none, "given") == none.culprits.givens


def test_hints_lead_to_the_solution():
    puzzle, [solution] = Puzzle(regions=MAP), region_solutions(MAP)
    queens, crosses = [], []
    while (hint := puzzle.hint(fix=queens, block=crosses)).steps:
        assert set(hint.queens) <= set(solution) and not set(hint.closed) & set(solution)
        assert hint.because in words(hint) and hint.level == hint.steps[0].level
        queens, crosses = queens + hint.queens, crosses + hint.closed
    assert sorted(queens) == solution and hint.because == "The puzzle is solved."
    whole = puzzle.hint(all=True)
    assert sorted(whole.queens) == pieces(whole.steps[-1], "found") == solution
    assert json.loads(whole.to_json().splitlines()[-1]) == {"grade": whole.grade}


def test_a_hint_blames_the_player():
    assert (1, 1) not in region_solutions(MAP)[0]
    hint = Puzzle(regions=MAP).hint(fix=[(1, 1)])
    assert (hint.solvable, hint.mistakes, hint.steps, hint.level) == (False, [(1, 1)], [], None)
    assert "mistake" in words(hint)


def test_check():
    for right in ([2, 4, 1, 3], solutions(4)[0], ["b4", "d3", "a2", "c1"], Puzzle(4).solve()):
        assert Puzzle(4).check(right)
    assert Puzzle(4).check([1, 3, 0, 2], base=0)
    assert not Puzzle(4).check([2, 4, None, 3])
    assert not Puzzle(4, fix=[(1, 3)]).check([2, 4, 1, 3])
    twice = Puzzle(4).check("[2, 4, 1, 3]\n[2, 4, 1, 3]\n")
    assert (twice.valid, twice.boards, twice.faults) == (False, 2, [(2, "it repeats board 1")])


def test_generate():
    puzzle = nq_sat.generate(7, rules="regions", difficulty="hard", seed=3)
    assert len(region_solutions(puzzle.regions)) == 1 and puzzle.hint(all=True).grade == "hard"
    assert len(solutions(8, nq_sat.generate(8, seed=1).givens)) == 1
    unseeded = nq_sat.generate(8, stars=1)
    assert nq_sat.generate(8, stars=1, seed=unseeded.seed) == unseeded
    several = nq_sat.generate(6, rules="regions", count=3, seed=1)
    assert len(set(several)) == 3
    assert "<title>a &lt;b&gt;</title>" in nq_sat.draw(several, "html", title="a <b>")


def test_trace():
    trace, board = Puzzle(6).trace(engine="backtrack", all=True), set()
    for event in trace:
        if event["event"] in ("place", "remove"):
            board ^= {event["square"]}
        elif event["event"] == "solution":
            assert event["queens"] == sorted(board)
    assert [event["queens"] for event in trace if "queens" in event] == solutions(6)
    assert (trace.ending, len(trace)) == ("solved", len(trace.to_json().splitlines()))
    assert Puzzle(3).trace().ending == "none"
    assert Puzzle(3).trace("tabu", steps=5).ending == "budget"
    cut = Puzzle(8).trace(limit=5)
    assert (cut.ending, len(cut)) == ("limit", 5)


@pytest.mark.parametrize("engine", ["dpll", "cdcl", "forward", "anneal", "genetic"])
def test_a_notebook_gets_the_page_of_the_same_run(engine):
    trace = Puzzle(6).trace(engine, limit=10**9)
    page = html.unescape(
        re.fullmatch(r'<iframe .*srcdoc="([^"]*)"></iframe>', trace._repr_html_())[1]
    )
    assert page == trace.to_html()
    steps = json.loads(re.search(r'id="data">(.*?)</script>', page, re.DOTALL)[1])[0]
    # Annealing makes only swaps, and the page tells the two moves of each as one step.
    swaps = sum(event["event"] == "move" for event in trace.events) // 2
    assert len(steps) == len(trace) + 1 - swaps


def test_pictures_of_puzzles_and_boards():
    puzzle = Puzzle(8, fix=[(1, 1)], block=[(2, 5)])
    board = puzzle.solve()
    assert (pieces(puzzle, "given"), pieces(puzzle, "blocked")) == ([(1, 1)], [(2, 5)])
    assert pieces(board, "given") + pieces(board, "found") == board.queens
    assert Puzzle(100).solve()._repr_svg_().count('fill="#0a58b8"') == 100
    assert Puzzle(1000).solve()._repr_svg_() is None
    assert Puzzle(101).trace("backtrack", limit=1)._repr_html_() is None


def test_pictures_in_one_notebook_do_not_take_each_others_parts():
    def named(value):
        parts = ElementTree.fromstring(value._repr_svg_()).iter()
        return {part.get("id"): ElementTree.tostring(part) for part in parts if part.get("id")}

    assert named(Puzzle(4)) == named(Puzzle(regions=MAP).hint()) != {}


def test_formats():
    boards = sorted(Puzzle(4).solutions())
    assert boards[0].draw("fen") == "1Q2/3Q/Q3/2Q1\n"
    assert nq_sat.draw(boards, "list") == "[2, 4, 1, 3]\n[3, 1, 4, 2]\n"
    assert str(Puzzle(2, fix="a1", block="b2")) == ". #\nQ ."
