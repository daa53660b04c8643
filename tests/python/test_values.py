"""Puzzles and boards as Python values."""

import copy
import csv
import inspect
import pickle
import warnings
from concurrent.futures import ProcessPoolExecutor

import pytest
from support import FIXTURES, MAP, region_solutions, solutions

import nq_sat
from nq_sat import Board, Puzzle

PUZZLES = [
    Puzzle(8),
    Puzzle(8, fix=["b4", (4, 4)], block=[(1, 1)]),
    Puzzle((5, 7), queens=3),
    Puzzle(8, queens=9, pawns="d5"),
    Puzzle(7, rules="torus"),
    Puzzle(10, rules="superqueens"),
    Puzzle(5, rules="dominate"),
    Puzzle(5, rules="independent", queens=4),
    Puzzle(4, queens=0),
    Puzzle(regions=MAP),
    Puzzle(regions=[[None, 10, 10, 10], [11] * 4, [12] * 4, [13] * 4], block=[(4, 4)]),
    nq_sat.read(FIXTURES / "rules/emoji.txt", rules="regions"),
]


@pytest.mark.parametrize("puzzle", PUZZLES, ids=repr)
def test_repr_pickle_and_copy_give_the_same_value(puzzle):
    board = puzzle.solve()
    assert board
    for value in (puzzle, board):
        for again in (eval(repr(value)), pickle.loads(pickle.dumps(value)), copy.deepcopy(value)):
            assert again == value and hash(again) == hash(value) and repr(again) == repr(value)
    assert nq_sat.parse(puzzle.draw("json")) == puzzle
    assert [other for other in PUZZLES if other == puzzle] == [puzzle]


def test_a_puzzle_tells_what_it_is():
    puzzle = Puzzle((6, 8), fix="b4", block=[[1, 2]], pawns=["h1"], rules="dominate")
    assert (puzzle.size, puzzle.height, puzzle.width) == ((6, 8), 6, 8)
    assert (puzzle.givens, puzzle.blocked, puzzle.pawns) == ([(3, 2)], [(1, 2)], [(6, 8)])
    assert (puzzle.rules, puzzle.queens, puzzle.regions) == ("dominate", None, None)
    assert Puzzle(regions=MAP).regions == [list(row) for row in MAP]
    assert Puzzle(8, fix="b4").with_squares(block=[(1, 1)]) == Puzzle(8, fix="b4", block="a8")
    assert "a1 and h1" in Puzzle(8, fix=["a1", "h1"]).conflicts[0]
    assert repr(Puzzle(200, block=[(1, c) for c in range(1, 200)])).endswith("<199 squares>)")


def test_boards_compare_by_their_queens():
    boards = list(Puzzle(6).solutions())
    assert [board.queens for board in sorted(boards)] == solutions(6)
    assert Puzzle(6, fix=[(1, 2)]).solve() in set(boards)
    assert Puzzle((6, 7), queens=6, fix=boards[0].queens).solve() != boards[0]
    assert boards[0] != boards[0].queens
    first = min(boards)
    assert list(first) == first.queens and first.columns == [2, 4, 6, 1, 3, 5]
    assert (1, 2) in first and "b6" in first and (1, 1) not in first and None not in first


def test_a_board_cannot_be_made_or_changed_into_a_wrong_one():
    with pytest.raises(ValueError, match="attack"):
        Board(Puzzle(4), [(1, 1), (2, 2), (3, 3), (4, 4)])
    board = Puzzle(4).solve()
    board.queens.clear()
    assert len(board.queens) == 4
    with pytest.raises(AttributeError):
        board.queens = []


def test_values_go_to_other_processes():
    with ProcessPoolExecutor(1) as pool:
        board = pool.submit(Puzzle(regions=MAP).solve).result()
    assert [board.queens] == region_solutions(MAP)


def test_every_form_of_file_is_read_from_a_path_a_string_and_bytes():
    with open(FIXTURES / "forms/expected.tsv", encoding="utf-8") as table:
        rows = [row for row in csv.reader(table, delimiter="\t") if row[1:3] == ["", "0"]]
    assert len(rows) > 10
    for name, _, _, expected in rows:
        path = FIXTURES / "forms" / name
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            puzzle = nq_sat.read(path)
            assert puzzle == nq_sat.read(str(path)) == nq_sat.parse(path.read_bytes())
        found = [" ".join(map(str, board.columns)) for board in sorted(puzzle.solutions())]
        assert "; ".join(found) == expected, name
    assert nq_sat.parse("\ufeffQ...\r\n....\r\n....\r\n....\r\n").givens == [(1, 1)]
    assert nq_sat.parse("0,1", 4, base=0, form="squares").givens == [(1, 2)]
    address = "https://puzz.link/p?starbattle/6/6/1/4ilbhgdnmhou"
    assert nq_sat.read(address) == Puzzle(regions=MAP)


def test_a_guess_is_a_warning():
    with pytest.warns(UserWarning, match="stars="):
        assert nq_sat.parse("\n".join(MAP)) == Puzzle(regions=MAP)


def test_everything_public_has_a_docstring():
    for name in nq_sat.__all__:
        item = getattr(nq_sat, name)
        members = vars(item) if inspect.isclass(item) else {}
        for each in [item, *(value for key, value in members.items() if key[0] != "_")]:
            assert each.__doc__, each
