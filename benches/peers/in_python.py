"""Times one job inside Python, without the imports, and prints its seconds and its result."""

import gc
import sys
import time
from collections.abc import Callable

from ortools.sat.python import cp_model
from pysat_encode import encode

import nq_sat


class Collector(cp_model.CpSolverSolutionCallback):  # type: ignore[misc]
    """Keeps the columns of each solution."""

    def __init__(self, queens: list[cp_model.IntVar]) -> None:
        super().__init__()
        self.queens = queens
        self.boards: list[list[int]] = []

    def on_solution_callback(self) -> None:
        """CP-SAT calls this with each solution."""
        self.boards.append([self.value(queen) for queen in self.queens])


def cp_sat(n: int) -> list[list[int]]:
    """Every solution, from the usual model of three all-different constraints."""
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    queens = [model.new_int_var(1, n, f"row {row}") for row in range(n)]
    for slope in (0, 1, -1):
        model.add_all_different(queen + slope * row for row, queen in enumerate(queens))
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.num_workers = 1
    collector = Collector(queens)
    solver.solve(model, collector)
    return collector.boards


JOBS: dict[str, Callable[[int], list[list[int]]]] = {
    "lists": lambda n: nq_sat.Puzzle(n).encode(amo="sequential").clauses,
    "pysat": lambda n: encode(n).clauses,
    "boards": lambda n: [board.columns for board in nq_sat.Puzzle(n).solutions(threads=1)],
    "cp-sat": cp_sat,
}


def main(job: str, n: int) -> None:
    """Print the seconds, and then a line for each list."""
    start = time.perf_counter()
    lists = JOBS[job](n)
    # Work that a job has only put off for the collector counts too.
    gc.collect()
    print(time.perf_counter() - start)
    print("\n".join(map(str, lists)))


if __name__ == "__main__":
    gc.freeze()
    main(sys.argv[1], int(sys.argv[2]))
