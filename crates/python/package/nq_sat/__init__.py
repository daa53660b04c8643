"""Encode, solve, count and explain n-queens puzzles, with every answer verified.

Start from Puzzle, read or generate:

>>> Puzzle(8).count()
92

Squares are (row, col), from 1 at the top left. Bad input raises ValueError. Work that ends without an
answer raises Stopped, a TimeoutError, so None always means that there is no solution.
"""

from ._native import *  # noqa: F403
from ._native import __all__ as __all__
