"""Fails if a program written against a release's Python package would break on the installed one.

It runs in the environment that `.ci/python` makes.
"""

import ast
import importlib
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from own_tests import LEFT_OUT, without_wording
from releases import FLAGS, RELEASES, unpack
from stubs import broken_signatures, typed_program

STUBS = "crates/python/package/nq_sat/_native.pyi"
WITHOUT_PACKAGE = "1"
TABLES = {"--amo": "ENCODINGS", "--engine": "ENGINES", "--rules": "RULES"}


def passes(folder: Path, *module: str) -> bool:
    return subprocess.run([sys.executable, "-m", *module], cwd=folder, check=False).returncode == 0


def lost_names() -> Iterator[str]:
    """The package's tables name all that the released flags take. Its tests only loop over them."""
    package = importlib.import_module("nq_sat")
    for line in FLAGS.read_text().splitlines():
        _, flag, *values = line.split()
        if flag in TABLES:
            lost = set(values) - {"auto", *getattr(package, TABLES[flag])}
            yield from (f"{name} from {TABLES[flag]}" for name in lost)


def holds(source: Path) -> bool:
    stubs = ast.parse((source / STUBS).read_text())
    (source / "released.py").write_text(typed_program(stubs))
    if not passes(source, "mypy", "--pretty", "released.py"):
        return False

    if broken := list(broken_signatures(stubs, importlib.import_module("nq_sat"))):
        print(*broken, sep="\n")
        return False

    for file in (source / "tests/python").glob("test_*.py"):
        file.write_text(without_wording(file.read_text()))
    chosen = " and ".join(f"not {name}" for name in LEFT_OUT)
    return passes(source, "pytest", "--quiet", "-k", chosen, "tests/python")


def main() -> None:
    if lost := sorted(set(lost_names())):
        sys.exit(f"The Python package has lost {', '.join(lost)}.")
    with tempfile.TemporaryDirectory() as scratch:
        for release in RELEASES:
            if release == WITHOUT_PACKAGE:
                continue
            source = Path(scratch) / release
            unpack(release, source)
            if not holds(source):
                sys.exit(f"A promise of the Python package of release {release} is broken.")
    print("the released Python package holds")


if __name__ == "__main__":
    main()
