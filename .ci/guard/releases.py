"""The releases whose promises are guarded, and their sources."""

import subprocess
import sys
from pathlib import Path

# Each release's number and commit, the oldest first.
RELEASES = {
    "1": "38aa54e",
    "2": "98e4ade",
}

CHECKOUT = Path(__file__).resolve().parents[2]
FLAGS = CHECKOUT / "fixtures/released/flags.txt"


def unpack(release: str, folder: Path) -> None:
    """Writes the source of a release into a new folder."""
    commit = RELEASES[release]
    command = ["git", "archive", commit]
    archive = subprocess.run(command, cwd=CHECKOUT, capture_output=True, check=False)
    if archive.returncode != 0:
        sys.exit(
            f"{archive.stderr.decode()}"
            f"Release {release} is commit {commit}, which this clone lacks. Is it shallow?"
        )
    folder.mkdir(parents=True)
    # With the commit's dates, Cargo would take another release's build for this one's.
    subprocess.run(["tar", "-x", "-m", "-C", folder], input=archive.stdout, check=True)
