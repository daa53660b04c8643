"""A log encoding with a student's mistake, for `nq-sat audit --encoder` to find."""

import sys
from itertools import combinations, product

n = int(sys.argv[1])
bits = (n - 1).bit_length()


def is_not_on(row: int, col: int) -> list[int]:
    """One of the row's bits differs from those of this column."""
    return [(row * bits + bit + 1) * (-1 if col >> bit & 1 else 1) for bit in range(bits)]


clauses = []
for (r, s), c, d in product(combinations(range(n), 2), range(n), range(n)):
    if abs(c - d) in (0, s - r):
        clauses.append(is_not_on(r, c) + is_not_on(s, d))

print("p cnf", n * bits, len(clauses))
for clause in clauses:
    print(*clause, 0)
