from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from os import PathLike
from typing import Any, Final, Literal, SupportsIndex, TypeAlias, final, overload

from typing_extensions import Self

__all__ = [
    "ENCODINGS",
    "ENGINES",
    "RULES",
    "Audit",
    "Board",
    "Check",
    "Explanation",
    "Formula",
    "Grades",
    "Hint",
    "PerSquare",
    "Puzzle",
    "Race",
    "Solutions",
    "Step",
    "Stopped",
    "Trace",
    "__version__",
    "audit",
    "compare",
    "count",
    "decode",
    "draw",
    "generate",
    "merge",
    "parse",
    "read",
]

_Pair: TypeAlias = tuple[int, int]
_Square: TypeAlias = str | Sequence[int]
_Squares: TypeAlias = str | Iterable[_Square]
_Size: TypeAlias = int | tuple[int, int]
_Path: TypeAlias = str | PathLike[str]
_PathOrText: TypeAlias = _Path | bytes
_AnyPuzzle: TypeAlias = Puzzle | _Size | _PathOrText
_Cnf: TypeAlias = Iterable[Iterable[SupportsIndex]] | Formula | _PathOrText
_Encoder: TypeAlias = str | Callable[[int], _Cnf]
_Cell: TypeAlias = SupportsIndex | str | Iterable[SupportsIndex] | Iterable[Iterable[SupportsIndex]]
_Map: TypeAlias = (
    Mapping[_Pair, _Cell] | Mapping[str, _Cell] | Iterable[Iterable[_Cell]] | _PathOrText
)
_Tuning: TypeAlias = Mapping[str, float | str]

ENCODINGS: Final[tuple[str, ...]]
ENGINES: Final[tuple[str, ...]]
RULES: Final[tuple[str, ...]]
__version__: Final[str]

class Stopped(TimeoutError):
    boards: list[Board]  # Only from decode, of dominating sets that may not be the smallest.

@final
class Puzzle:
    def __new__(
        cls,
        size: _Size | None = None,
        *,
        fix: _Squares | None = None,
        block: _Squares | None = None,
        pawns: _Squares | None = None,
        rules: str | None = None,
        queens: int | None = None,
        stars: int | None = None,
        regions: str | Iterable[Iterable[str | int | None]] | None = None,
    ) -> Self: ...
    @property
    def size(self) -> _Size: ...
    @property
    def height(self) -> int: ...
    @property
    def width(self) -> int: ...
    @property
    def rules(self) -> str: ...
    @property
    def queens(self) -> int | None: ...
    @property
    def stars(self) -> int | None: ...
    @property
    def givens(self) -> list[_Pair]: ...
    @property
    def blocked(self) -> list[_Pair]: ...
    @property
    def pawns(self) -> list[_Pair]: ...
    @property
    def regions(self) -> list[list[str | None]] | None: ...
    @property
    def conflicts(self) -> list[str]: ...
    @property
    def seed(self) -> int | None: ...
    def with_squares(
        self,
        *,
        fix: _Squares | None = None,
        block: _Squares | None = None,
        pawns: _Squares | None = None,
    ) -> Puzzle: ...
    def solve(
        self,
        *,
        engine: str | None = None,
        seed: int | None = None,
        timeout: float | None = None,
        first: bool = False,
        proof: _Path | None = None,
        proof_format: str | None = None,
        amo: str | None = None,
        card: str | None = None,
        solver: str | None = None,
        steps: int | None = None,
        start: Iterable[int] | Board | Puzzle | _PathOrText | None = None,
        set: _Tuning | None = None,
        threads: int | None = None,
    ) -> Board | None: ...
    def solutions(
        self,
        fundamental: bool = False,
        *,
        engine: str | None = None,
        timeout: float | None = None,
        amo: str | None = None,
        card: str | None = None,
        solver: str | None = None,
        threads: int | None = None,
    ) -> Solutions: ...
    @overload
    def count(
        self,
        fundamental: bool = False,
        *,
        per_square: Literal[False] = False,
        engine: str | None = None,
        timeout: float | None = None,
        shard: tuple[int, int] | None = None,
        journal: _Path | None = None,
        device: str | None = None,
        proof: _Path | None = None,
        proof_format: str | None = None,
        amo: str | None = None,
        card: str | None = None,
        solver: str | None = None,
        set: _Tuning | None = None,
        threads: int | None = None,
    ) -> int: ...
    @overload
    def count(
        self,
        fundamental: bool = False,
        *,
        per_square: Literal[True],
        engine: str | None = None,
        timeout: float | None = None,
        shard: tuple[int, int] | None = None,
        journal: _Path | None = None,
        device: str | None = None,
        proof: _Path | None = None,
        proof_format: str | None = None,
        amo: str | None = None,
        card: str | None = None,
        solver: str | None = None,
        set: _Tuning | None = None,
        threads: int | None = None,
    ) -> PerSquare: ...
    def opb(self, *, compact: bool = False, annotate: bool = False) -> str: ...
    def encode(
        self,
        amo: str | None = None,
        *,
        card: str | None = None,
        compact: bool = False,
        break_symmetry: bool = False,
        annotate: bool = False,
        projection: str | None = None,
    ) -> Formula: ...
    def explain(
        self, *, timeout: float | None = None, threads: int | None = None
    ) -> Explanation: ...
    def hint(
        self,
        all: bool = False,
        *,
        fix: _Squares | None = None,
        block: _Squares | None = None,
        timeout: float | None = None,
        threads: int | None = None,
    ) -> Hint: ...
    def trace(
        self,
        engine: str | None = None,
        *,
        all: bool = False,
        limit: int | None = None,
        seed: int | None = None,
        timeout: float | None = None,
        amo: str | None = None,
        card: str | None = None,
        steps: int | None = None,
        start: Iterable[int] | Board | Puzzle | _PathOrText | None = None,
        set: _Tuning | None = None,
    ) -> Trace: ...
    def check(
        self,
        boards: _PathOrText
        | Iterable[int | None]
        | Iterable[_Square]
        | Iterable[Board]
        | Iterable[Iterable[int]],
        *,
        all: bool = False,
        fundamental: bool = False,
        form: str | None = None,
        base: int | None = None,
        timeout: float | None = None,
        threads: int | None = None,
    ) -> Check: ...
    def draw(
        self, format: str | None = None, *, title: str | None = None, timeout: float | None = None
    ) -> str: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __getnewargs_ex__(self) -> tuple[tuple[_Size], dict[str, Any]]: ...
    def _repr_svg_(self) -> str | None: ...

@final
class Board:
    def __new__(cls, puzzle: Puzzle, queens: Iterable[_Square]) -> Self: ...
    @property
    def puzzle(self) -> Puzzle: ...
    @property
    def queens(self) -> list[_Pair]: ...
    @property
    def columns(self) -> list[int]: ...
    @property
    def stats(self) -> dict[str, int | str]: ...
    def draw(self, format: str | None = None) -> str: ...
    def __len__(self) -> int: ...
    def __bool__(self) -> bool: ...
    def __iter__(self) -> Iterator[_Pair]: ...
    def __contains__(self, square: object, /) -> bool: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __lt__(self, other: Board, /) -> bool: ...
    def __le__(self, other: Board, /) -> bool: ...
    def __gt__(self, other: Board, /) -> bool: ...
    def __ge__(self, other: Board, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __getnewargs__(self) -> tuple[Puzzle, list[_Pair]]: ...
    def _repr_svg_(self) -> str | None: ...

@final
class Solutions:
    def __iter__(self) -> Self: ...
    def __next__(self) -> Board: ...
    def close(self) -> None: ...

@final
class Formula:
    def __new__(
        cls,
        clauses: Iterable[Iterable[SupportsIndex]] | _PathOrText,
        n: _Size | None = None,
        *,
        puzzle: _AnyPuzzle | None = None,
        map: _Map | None = None,
        rules: str | None = None,
        queens: int | None = None,
        stars: int | None = None,
    ) -> Self: ...
    @property
    def puzzle(self) -> Puzzle: ...
    @property
    def clauses(self) -> list[list[int]]: ...
    @clauses.setter
    def clauses(self, lists: list[list[int]]) -> None: ...
    @property
    def variables(self) -> int: ...
    @property
    def amo(self) -> str: ...
    @property
    def notes(self) -> list[str]: ...
    def variable(self, square: _Square) -> int: ...
    def square(self, variable: int) -> _Pair | None: ...
    def decode(self, model: Iterable[SupportsIndex]) -> Board: ...
    def blocking_clause(self, board: Board) -> list[int]: ...
    def text(self, format: str = "dimacs") -> str: ...
    def write(self, path: _Path, format: str | None = None) -> None: ...
    def solve(
        self,
        *,
        engine: str | None = None,
        seed: int | None = None,
        timeout: float | None = None,
        proof: _Path | None = None,
        proof_format: str | None = None,
        solver: str | None = None,
        threads: int | None = None,
    ) -> Board | None: ...
    def solutions(
        self,
        *,
        engine: str | None = None,
        timeout: float | None = None,
        solver: str | None = None,
        threads: int | None = None,
    ) -> Solutions: ...
    @overload
    def count(
        self,
        *,
        per_square: Literal[False] = False,
        engine: str | None = None,
        timeout: float | None = None,
        proof: _Path | None = None,
        proof_format: str | None = None,
        solver: str | None = None,
        threads: int | None = None,
    ) -> int: ...
    @overload
    def count(
        self,
        *,
        per_square: Literal[True],
        engine: str | None = None,
        timeout: float | None = None,
        proof: _Path | None = None,
        proof_format: str | None = None,
        solver: str | None = None,
        threads: int | None = None,
    ) -> PerSquare: ...
    def trace(
        self,
        engine: str | None = None,
        *,
        all: bool = False,
        limit: int | None = None,
        seed: int | None = None,
        timeout: float | None = None,
    ) -> Trace: ...

@final
class PerSquare:
    @property
    def count(self) -> int: ...
    @property
    def squares(self) -> list[list[int]]: ...
    def draw(self, format: str = "matrix") -> str: ...
    def _repr_svg_(self) -> str: ...

@final
class Explanation:
    @property
    def verdict(self) -> Literal["none", "unique", "several"]: ...
    @property
    def solutions(self) -> list[Board]: ...
    @property
    def forced(self) -> list[_Pair]: ...
    @property
    def culprits(self) -> Puzzle | None: ...
    @property
    def regions(self) -> list[str]: ...
    @property
    def minimal(self) -> bool: ...
    def to_json(self) -> str: ...
    def _repr_svg_(self) -> str | None: ...

@final
class Hint:
    @property
    def steps(self) -> list[Step]: ...
    @property
    def level(self) -> int | None: ...
    @property
    def queens(self) -> list[_Pair]: ...
    @property
    def closed(self) -> list[_Pair]: ...
    @property
    def because(self) -> str: ...
    @property
    def grade(self) -> Literal["easy", "medium", "hard", "expert", "ambiguous"] | None: ...
    @property
    def solvable(self) -> bool: ...
    @property
    def mistakes(self) -> list[_Pair]: ...
    def to_json(self) -> str: ...
    def _repr_svg_(self) -> str | None: ...

@final
class Step:
    @property
    def level(self) -> int: ...
    @property
    def queens(self) -> list[_Pair]: ...
    @property
    def closed(self) -> list[_Pair]: ...
    @property
    def because(self) -> str: ...
    def _repr_svg_(self) -> str | None: ...

@final
class Trace:
    @property
    def events(self) -> list[dict[str, Any]]: ...
    @property
    def ending(self) -> Literal["solved", "none", "limit", "budget"]: ...
    def to_json(self) -> str: ...
    def to_html(self) -> str: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[dict[str, Any]]: ...
    def _repr_html_(self) -> str | None: ...

@final
class Check:
    @property
    def valid(self) -> bool: ...
    @property
    def boards(self) -> int: ...
    @property
    def missing(self) -> int | None: ...
    @property
    def faults(self) -> list[tuple[int, str]]: ...
    def __bool__(self) -> bool: ...

@final
class Audit:
    @property
    def sound(self) -> bool | None: ...
    @property
    def complete(self) -> bool | None: ...
    @property
    def right(self) -> bool | None: ...
    @property
    def n(self) -> int: ...
    @property
    def reason(self) -> str | None: ...
    @property
    def numbering(self) -> str | None: ...
    @property
    def layout(self) -> str | None: ...
    @property
    def variables(self) -> int | None: ...
    @property
    def clauses(self) -> int | None: ...
    @property
    def false_board(self) -> Puzzle | None: ...
    @property
    def lost_solution(self) -> Board | None: ...
    @property
    def blamed(self) -> list[list[int]]: ...
    @property
    def missing_rules(self) -> list[str]: ...
    @property
    def notes(self) -> list[str]: ...
    @property
    def warnings(self) -> list[str]: ...
    def to_json(self) -> str: ...
    def __bool__(self) -> bool: ...

@final
class Grades:
    @property
    def right(self) -> bool | None: ...
    @property
    def rows(self) -> list[dict[str, Any]]: ...
    def to_json(self) -> str: ...
    def to_csv(self) -> str: ...
    def __iter__(self) -> Iterator[Audit | None]: ...
    def __len__(self) -> int: ...
    def __bool__(self) -> bool: ...

@final
class Race:
    def __new__(cls, csv: _PathOrText, *, wide: bool = False) -> Self: ...
    @property
    def runs(self) -> list[dict[str, Any]]: ...
    def to_csv(self) -> str: ...
    def plot(self, kind: str | None = None) -> str: ...
    def _repr_svg_(self) -> str: ...

def read(
    path: _Path,
    size: _Size | None = None,
    *,
    rules: str | None = None,
    queens: int | None = None,
    stars: int | None = None,
    form: str | None = None,
    base: int | None = None,
    diagonals: int | Literal["all"] | None = None,
) -> Puzzle: ...
def parse(
    text: str | bytes,
    size: _Size | None = None,
    *,
    rules: str | None = None,
    queens: int | None = None,
    stars: int | None = None,
    form: str | None = None,
    base: int | None = None,
    diagonals: int | Literal["all"] | None = None,
) -> Puzzle: ...
@overload
def generate(
    n: int,
    *,
    rules: str | None = None,
    stars: int | None = None,
    difficulty: str | None = None,
    seed: int | None = None,
    count: None = None,
    kind: str = "unique",
    diagonals: int | None = None,
    verdict: str | None = None,
    into: _Path | None = None,
    amo: str | None = None,
    timeout: float | None = None,
    threads: int | None = None,
) -> Puzzle: ...
@overload
def generate(
    n: int,
    *,
    rules: str | None = None,
    stars: int | None = None,
    difficulty: str | None = None,
    seed: int | None = None,
    count: int,
    kind: str = "unique",
    diagonals: int | None = None,
    verdict: str | None = None,
    into: _Path | None = None,
    amo: str | None = None,
    timeout: float | None = None,
    threads: int | None = None,
) -> list[Puzzle]: ...
def draw(
    items: Iterable[Puzzle] | Iterable[Board],
    format: str | None = None,
    *,
    title: str | None = None,
    timeout: float | None = None,
) -> str: ...
def decode(
    answer: _PathOrText,
    cnf: Formula | _PathOrText | None = None,
    *,
    n: int | None = None,
    map: _Map | None = None,
) -> list[Board]: ...
@overload
def audit(  # type: ignore[overload-overlap]  # A string is an iterable of strings too.
    cnf: _Cnf,
    n: _Size | None = None,
    *,
    encoder: None = None,
    into: None = None,
    puzzle: _AnyPuzzle | None = None,
    map: _Map | None = None,
    rules: str | None = None,
    queens: int | None = None,
    stars: int | None = None,
    fundamental: bool = False,
    strict: bool = False,
    timeout: float | None = None,
    threads: int | None = None,
) -> Audit: ...
@overload
def audit(
    cnf: Iterable[_Path] | Callable[[int], _Cnf],
    n: _Size | Iterable[int] | None = None,
    *,
    encoder: None = None,
    into: _Path | None = None,
    puzzle: _AnyPuzzle | None = None,
    map: _Map | None = None,
    rules: str | None = None,
    queens: int | None = None,
    stars: int | None = None,
    fundamental: bool = False,
    strict: bool = False,
    timeout: float | None = None,
    threads: int | None = None,
) -> Grades: ...
@overload
def audit(
    cnf: None = None,
    n: int | Iterable[int] | None = None,
    *,
    encoder: _Encoder,
    into: _Path | None = None,
    puzzle: _AnyPuzzle | None = None,
    map: _Map | None = None,
    rules: str | None = None,
    queens: int | None = None,
    stars: int | None = None,
    fundamental: bool = False,
    strict: bool = False,
    timeout: float | None = None,
    threads: int | None = None,
) -> Grades: ...
def compare(
    puzzles: Iterable[_AnyPuzzle | Formula] | Mapping[str, _AnyPuzzle | Formula],
    *,
    engine: Iterable[str] | None = None,
    amo: Iterable[str] | None = None,
    solver: Iterable[str] | None = None,
    repeat: int | None = None,
    timeout: float | None = None,
    card: Iterable[str] | None = None,
    steps: int | None = None,
    set: _Tuning | None = None,
    label: str | None = None,
    wide: bool = False,
    encoder: _Encoder | Iterable[_Encoder] | Mapping[str, _Encoder] | None = None,
) -> Race: ...
def count(
    sizes: Iterable[int],
    *,
    rules: str | None = None,
    queens: int | None = None,
    fundamental: bool = False,
    engine: str | None = None,
    timeout: float | None = None,
    threads: int | None = None,
) -> dict[int, int]: ...
def merge(journals: Iterable[_Path] | _Path) -> int: ...
