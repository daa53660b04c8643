"""Encode, solve, count and explain n-queens puzzles, with every answer verified.

Start from Puzzle, read or generate:

>>> Puzzle(8).count()
92

Squares are (row, col), from 1 at the top left. Bad input raises ValueError. Work that ends without an
answer raises Stopped, a TimeoutError, so None always means that there is no solution.
"""

from ._native import (
    ENCODINGS,
    ENGINES,
    RULES,
    Audit,
    Board,
    Check,
    Explanation,
    Formula,
    Hint,
    Puzzle,
    Race,
    Solutions,
    Step,
    Stopped,
    Trace,
    __version__,
    audit,
    compare,
    decode,
    draw,
    generate,
    merge,
    parse,
    read,
)

__all__ = [
    "ENCODINGS",
    "ENGINES",
    "RULES",
    "Audit",
    "Board",
    "Check",
    "Explanation",
    "Formula",
    "Hint",
    "Puzzle",
    "Race",
    "Solutions",
    "Step",
    "Stopped",
    "Trace",
    "__version__",
    "audit",
    "compare",
    "decode",
    "draw",
    "generate",
    "merge",
    "parse",
    "read",
]
