"""An order encoding: for each row and each c, a variable says that the column is at most c."""

import sys
from itertools import combinations, product

n = int(sys.argv[1])


def at_most(row: int, col: int) -> int:
    return row * (n - 1) + col + 1


def is_not_on(row: int, col: int) -> list[int]:
    further_left = [at_most(row, col - 1)] if col > 0 else []
    further_right = [-at_most(row, col)] if col < n - 1 else []
    return further_left + further_right


clauses = [[-at_most(r, c), at_most(r, c + 1)] for r in range(n) for c in range(n - 2)]
for (r, s), c, d in product(combinations(range(n), 2), range(n), range(n)):
    if abs(c - d) in (0, s - r):
        clauses.append(is_not_on(r, c) + is_not_on(s, d))

print("p cnf", n * (n - 1), len(clauses))
for clause in clauses:
    print(*clause, 0)
