"""Adds to `fixtures/released` the flags of the newest release, and its answers to new cases.

The one argument names that release's binary. Without it, the binary is built.
"""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from releases import CHECKOUT, FLAGS, RELEASES, unpack

# A value for a flag that lists none, by what its help calls the value. Any other gets 1.
SAMPLES = {
    "SQUARE": "1,1",
    "KEY=VALUE": "restarts=1",
    "I/K": "1/2",
    "M|all": "1 all",
    "RULES": "queens regions",
}


def built(release: str) -> Path:
    source = CHECKOUT / "target/released/newest"
    shutil.rmtree(source, ignore_errors=True)
    unpack(release, source)
    command = ["cargo", "build", "--release", "--locked", "--target-dir=target"]
    subprocess.run(command, cwd=source, check=True)
    return source / "target/release/nq-sat"


def flags(binary: Path) -> Iterator[str]:
    """A line for each flag of each command, with the values that it takes."""
    top = subprocess.check_output([binary, "--help"], text=True)
    listed = top.split("Commands:\n")[1].split("\n\n")[0]
    for command in re.findall(r"^  (?!help)(\S+)", listed, re.MULTILINE):
        text = subprocess.check_output([binary, command, "--help"], text=True)
        for entry in re.split(r"\n {2,6}(?=-)", text)[1:]:
            head = entry.splitlines()[0].split("  ")[0]
            for flag in re.findall(r"(?:^| )(-[\w-]+)", head):
                if flag not in ("-h", "--help"):
                    yield " ".join([command, flag, *values(head, entry)])


def values(head: str, entry: str) -> list[str]:
    if "<" not in head:
        return []
    if in_brackets := re.search(r"\[possible\s+values:([^]]*)", entry):
        return in_brackets[1].replace(",", " ").split()
    in_lines = re.findall(r"^ +- ([\w-]+):", entry, re.MULTILINE)
    return in_lines or SAMPLES.get(head.split("<")[1].split(">")[0], "1").split()


def main() -> None:
    binary = Path(sys.argv[1]).resolve() if sys.argv[1:] else built(list(RELEASES)[-1])
    known = FLAGS.read_text().splitlines()
    FLAGS.write_text("".join(f"{line}\n" for line in dict.fromkeys([*known, *flags(binary)])))

    command = ["cargo", "test", "--test", "nq_sat", "--", "--include-ignored", "released::"]
    environment = os.environ | {"NQ_SAT_BIN": str(binary), "NQ_SAT_RECORD": "1"}
    sys.exit(subprocess.run(command, cwd=CHECKOUT, env=environment, check=False).returncode)


if __name__ == "__main__":
    main()
