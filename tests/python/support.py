"""Brute force, and where the repository's files are."""

import subprocess
import sys
import textwrap
from itertools import pairwise, permutations
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]
FIXTURES = REPOSITORY / "fixtures"
MAP = ["AAABBB", "ABBBCC", "ADDEEC", "FFDDEC", "FEEEEC", "FCCCCC"]


def placements(n):
    return (list(enumerate(columns, 1)) for columns in permutations(range(1, n + 1)))


def solutions(n, fix=(), block=()):
    """In lexicographic order."""
    return [
        queens
        for queens in placements(n)
        if len({r - c for r, c in queens}) == len({r + c for r, c in queens}) == n
        and set(fix) <= set(queens)
        and not set(block) & set(queens)
    ]


def region_solutions(rows):
    return [
        queens
        for queens in placements(len(rows))
        if len({rows[r - 1][c - 1] for r, c in queens}) == len(rows)
        and all(abs(a[1] - b[1]) > 1 for a, b in pairwise(queens))
    ]


def in_new_process(code):
    """What it prints. The time-out only ends a hang."""
    program = "import nq_sat\nfrom nq_sat import *\n" + textwrap.dedent(code)
    ran = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, timeout=120, check=False
    )
    assert ran.returncode == 0, ran.stderr
    return ran.stdout.strip()
