"""solve, solutions, count, merge and compare."""

from itertools import islice

import pytest
from support import MAP, region_solutions, solutions

import nq_sat
from nq_sat import Puzzle

FIX, BLOCK = [(1, 2)], [(2, 4), (7, 7)]


@pytest.mark.parametrize("engine", [name for name in nq_sat.ENGINES if name != "dp"])
@pytest.mark.filterwarnings("ignore:.*the seed changes nothing")
def test_every_engine_solves(engine):
    board = Puzzle(7, fix=FIX, block=BLOCK).solve(engine=engine, seed=1)
    assert board.queens in solutions(7, FIX, BLOCK)
    assert board.stats["engine"] == engine


@pytest.mark.parametrize("engine", [None, "sat", "search", "backtrack", "forward"])
def test_listing_and_counting_agree_with_brute_force(engine):
    for puzzle, expected in [
        (Puzzle(3), []),
        (Puzzle(7, fix=FIX, block=BLOCK), solutions(7, FIX, BLOCK)),
        (Puzzle(8), solutions(8)),
    ]:
        assert sorted(board.queens for board in puzzle.solutions(engine=engine)) == expected
        assert puzzle.count(engine=engine) == len(expected)


def test_published_counts():
    assert Puzzle(14).count(threads=2) == 365_596
    assert Puzzle(8).count(fundamental=True) == len(list(Puzzle(8).solutions(True))) == 12
    assert Puzzle(8, rules="dominate").count() == 4_860
    assert Puzzle(11, rules="torus").count() == 88
    assert len(set(Puzzle(12).solutions())) == 14_200


def test_regions():
    assert [board.queens for board in Puzzle(regions=MAP).solutions()] == region_solutions(MAP)


def test_first_and_seeds():
    assert Puzzle(8).solve(first=True).queens == solutions(8)[0]
    boards = [Puzzle(20).solve(seed=seed) for seed in [1, 2, 1]]
    assert boards[0] == boards[2] != boards[1]


def test_a_listing_is_lazy():
    boards = Puzzle(50).solutions()
    assert len(set(islice(boards, 3))) == 3 and iter(boards) is boards
    boards.close()
    assert list(boards) == []


def test_a_budget_that_runs_out_is_never_none():
    with pytest.raises(nq_sat.Stopped, match="steps"):
        Puzzle(3).solve(engine="tabu", steps=50)
    with pytest.raises(TimeoutError, match="restarts"):
        Puzzle(3).solve(engine="hill-climb", set={"restarts": 2})


def test_shards_and_journals(tmp_path):
    journals = [tmp_path / f"{i}.journal" for i in (1, 2, 3)]
    shares = [Puzzle(12).count(shard=(i, 3), journal=path) for i, path in enumerate(journals, 1)]
    assert sum(shares) == nq_sat.merge(journals) == 14_200
    with pytest.raises(nq_sat.Stopped, match="missing shards of 3: 2-3"):
        nq_sat.merge(journals[0])


def test_a_local_search_starts_from_a_board():
    columns = [2, 4, 7, 4, 8, 5, 5, 2]
    queens = [[row, col] for row, col in enumerate(columns, 1)]
    for start in columns, "2,4,7,4,8,5,5,2", Puzzle(8, fix=enumerate(columns, 1)):
        first = Puzzle(8).trace("hill-climb", start=start).events[0]
        assert ([list(queen) for queen in first["queens"]], first["attacks"]) == (queens, 4)
    board = Puzzle(8).solve()
    assert Puzzle(8).solve(engine="genetic", start=board, steps=0) == board
    for start, reason in ([1, 2], "2 rows"), ([0] * 8, "from 1"), ([9] * 8, "board"):
        with pytest.raises(ValueError, match=reason):
            Puzzle(8).solve(engine="tabu", start=start)


def test_a_family_is_raced_and_proved(tmp_path):
    family = nq_sat.generate(
        10, kind="diagonals", verdict="unsat", count=3, seed=1, into=tmp_path / "cnf", amo="ladder"
    )
    assert [puzzle.count() for puzzle in family] == [0, 0, 0]
    assert len(list((tmp_path / "cnf").glob("*ladder*.cnf"))) == 3
    family[0].solve(proof=tmp_path, proof_format="lrat")
    assert (tmp_path / "proof.lrat").read_text().splitlines()[-1].split()[1] == "0"

    batch = tmp_path / "batch"
    batch.write_text(nq_sat.draw(family, format="json"))
    with pytest.warns(UserWarning, match="failed"):
        race = nq_sat.compare([batch], amo="ladder", solver=["false", "varisat"], wide=True)
    assert [run["verdict"] for run in race.runs] == ["error", "unsat"] * 3
    assert race.runs[-1]["puzzle"] == f"{batch}:3" and race.runs[-1]["cpu_seconds"] > 0
    assert nq_sat.Race(race.to_csv()).to_csv() == race.to_csv()
    assert "\nmin: +1 x1 " in Puzzle(5, rules="dominate").opb()


def test_a_device_is_named_as_on_the_command_line():
    assert Puzzle(8).count(device="cpu") == 92
    with pytest.raises(RuntimeError, match="without GPU support.*features=gpu"):
        Puzzle(8).count(device="gpu")
    with pytest.raises(ValueError, match="cpu, gpu, or gpu:K"):
        Puzzle(8).count(device="tpu")
    with pytest.raises(ValueError, match="device='gpu' needs the search engine"):
        Puzzle(8).count(device="gpu:1", engine="sat")


def test_proofs_are_kept_only_where_there_is_one(tmp_path):
    assert Puzzle(4).solve(proof=tmp_path / "yes")
    assert Puzzle(3).solve(proof=tmp_path / "no") is None
    assert Puzzle(6).count(proof=tmp_path / "count") == 4
    kept = sorted(str(path.relative_to(tmp_path)) for path in tmp_path.glob("**/*.*"))
    assert kept == [
        "count/formula.cnf",
        "count/proof.drat",
        "count/solutions.txt",
        "no/formula.cnf",
        "no/proof.drat",
    ]
    assert Puzzle(6).check(tmp_path / "count/solutions.txt").boards == 4
    assert not (tmp_path / "yes").exists()


def test_an_outside_solver():
    assert Puzzle(6).solve(solver="cadical").queens in solutions(6)
    with pytest.raises(RuntimeError, match="no-such-solver"):
        Puzzle(6).solve(solver="no-such-solver")


def test_a_race():
    race = nq_sat.compare({"yes": 8, "no": Puzzle(3)}, engine=["sat", "search"], amo="ladder")
    facts = [(run["puzzle"], run["engine"], run["amo"], run["verdict"]) for run in race.runs]
    assert facts == [
        ("yes", "sat", "ladder", "sat"),
        ("yes", "search", None, "sat"),
        ("no", "sat", "ladder", "unsat"),
        ("no", "search", None, "unsat"),
    ]
    assert set(race.runs[0]) == set(race.to_csv().split()[0].split(","))
    assert nq_sat.Race(race.to_csv()).to_csv() == race.to_csv()
    assert "ladder, varisat" in str(race) and race.plot("cactus").startswith("<svg")


def test_a_range_of_sizes_has_the_published_counts():
    assert nq_sat.count(range(3)) == {0: 1, 1: 1, 2: 0}
    assert nq_sat.count(range(4, 9)) == {4: 2, 5: 10, 6: 4, 7: 40, 8: 92}
    assert nq_sat.count([5, 7], rules="torus") == {5: 10, 7: 28}
    assert nq_sat.count([8], fundamental=True) == {8: 12}
    assert nq_sat.count([4], queens=3) == {4: 24}
    with pytest.raises(nq_sat.Stopped, match="at n = 30"):
        nq_sat.count([30], timeout=0.1)
    with pytest.raises(ValueError):
        nq_sat.count(range(-1, 3))


def test_each_square_has_the_solutions_that_use_it():
    squares = nq_sat.Puzzle(4).count(per_square=True)
    assert (squares.count, squares.squares[0]) == (2, [0, 1, 1, 0])
    assert str(squares).splitlines()[1] == "1 0 0 1"
    assert squares._repr_svg_().startswith("<svg")
    formula = nq_sat.Puzzle(4).encode()
    formula.clauses.append([2])
    assert formula.count(per_square=True).squares[0] == [0, 1, 0, 0]
    with pytest.raises(ValueError, match="per_square"):
        nq_sat.Puzzle(4).count(True, per_square=True)


def test_shards_of_other_rules_merge(tmp_path):
    puzzle, journals = nq_sat.Puzzle(13, rules="torus"), [tmp_path / "1", tmp_path / "2"]
    shares = [puzzle.count(shard=(i, 2), journal=path) for i, path in enumerate(journals, 1)]
    assert sum(shares) == nq_sat.merge(journals) == 4524
