"""The peer of `encode --amo sequential`: the same formula, written with PySAT."""

import sys
from collections import defaultdict

from pysat.card import CardEnc, EncType
from pysat.formula import CNF


def encode(n: int) -> CNF:
    """The formula of the empty board of size n."""
    rows = [[r * n + c + 1 for c in range(n)] for r in range(n)]
    columns = [list(column) for column in zip(*rows, strict=True)]
    diagonals: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
    for r, row in enumerate(rows):
        for c, square in enumerate(row):
            diagonals[0, r - c].append(square)
            diagonals[1, r + c].append(square)

    # Not CNF.extend, which would look through every clause for its highest variable.
    formula = CNF()
    formula.nv = n * n
    formula.clauses = [*rows, *columns]
    for line in [*rows, *columns, *diagonals.values()]:
        if len(line) > 1:
            part = CardEnc.atmost(line, bound=1, top_id=formula.nv, encoding=EncType.seqcounter)
            formula.nv = max(formula.nv, part.nv)
            formula.clauses.extend(part.clauses)
    return formula


if __name__ == "__main__":
    encode(int(sys.argv[1])).to_fp(sys.stdout)
