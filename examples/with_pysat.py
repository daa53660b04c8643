"""Encode, solve with PySAT, decode, add a rule of one's own, and audit a hand-written encoding."""

from collections.abc import Iterator
from itertools import combinations, product

from pysat.solvers import Solver

import nq_sat

N = 8
SQUARES = list(product(range(1, N + 1), repeat=2))


def boards(formula: nq_sat.Formula) -> Iterator[nq_sat.Board]:
    """Solve, decode and block, until no board is left."""
    with Solver(name="cadical153", bootstrap_with=formula.clauses) as solver:
        while solver.solve():
            board = formula.decode(solver.get_model())
            yield board
            solver.add_clause(formula.blocking_clause(board))


def by_hand(directions: list[tuple[int, int]]) -> list[list[int]]:
    """A queen in each row, and no two on a line in these directions. Square (r, c) is 10r + c."""
    clauses = [[10 * r + c for c in range(1, N + 1)] for r in range(1, N + 1)]
    for (r, c), (s, d) in combinations(SQUARES, 2):
        if any((s - r) * right == (d - c) * down for down, right in directions):
            clauses.append([-(10 * r + c), -(10 * s + d)])
    return clauses


def main() -> None:
    """Go through each step, and print what it finds."""
    formula = nq_sat.Puzzle(N).encode(amo="sequential")
    print(formula, next(boards(formula)), sep="\n")
    print("solutions:", len(list(boards(formula))))

    # Our own rule: a half turn leaves the board as it is.
    for r, c in SQUARES:
        opposite = (N + 1 - r, N + 1 - c)
        formula.clauses.append([-formula.variable((r, c)), formula.variable(opposite)])
    print("under a half turn:", len(list(boards(formula))))

    lines = [(0, 1), (1, 0), (1, 1), (1, -1)]
    print("with every line:", nq_sat.audit(by_hand(lines), n=N).right)
    print("without the last:", nq_sat.audit(by_hand(lines[:-1]), n=N).reason)


if __name__ == "__main__":
    main()
