"""Fails if a program written against a release's libraries would not compile in this checkout."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from program import program
from releases import CHECKOUT, RELEASES, unpack
from rustdoc import Interface, Json

WORK = CHECKOUT / "target" / "released"


def libraries(workspace: Path) -> dict[str, Json]:
    """The packages of a workspace that Rust programs can use, by their names."""
    command = ["cargo", "metadata", "--no-deps", "--format-version=1"]
    packages = json.loads(subprocess.check_output(command, cwd=workspace))["packages"]
    return {it["name"]: it for it in packages if ["lib"] in [t["kind"] for t in it["targets"]]}


def documented(release: str) -> Path:
    """The folder of a release's rustdoc JSON, which is made once."""
    folder = WORK / RELEASES[release]
    if not (folder / "doc").exists():
        shutil.rmtree(folder, ignore_errors=True)
        shutil.rmtree(WORK / "rustdoc" / "doc", ignore_errors=True)
        unpack(release, folder)
        # An item that one crate hides may be public in another.
        flags = "-Z unstable-options --output-format json --document-hidden-items"
        command = ["cargo", "doc", "--quiet", "--locked", "--no-deps", "--lib"]
        command += [f"--package={name}" for name in libraries(folder)]
        command += [f"--target-dir={WORK / 'rustdoc'}"]
        environment = os.environ | {"RUSTC_BOOTSTRAP": "1", "RUSTDOCFLAGS": flags}
        subprocess.run(command, cwd=folder, env=environment, check=True)
        (WORK / "rustdoc" / "doc").rename(folder / "doc")
    return folder / "doc"


def manifest() -> str:
    """It names the libraries by their folders alone, so a new version excuses nothing."""
    lines = ["[workspace]", "[package]", 'name = "released"', 'edition = "2024"', "[dependencies]"]
    for name, package in libraries(CHECKOUT).items():
        folder = os.path.dirname(package["manifest_path"])
        lines.append(f"{name}.path = {json.dumps(folder, ensure_ascii=False)}")
    # Its `Lit` and `Var` are part of the interface, so another major version is a break.
    lines.append('varisat-formula = "0.2"')
    return "\n".join(lines) + "\n"


def main() -> None:
    package = WORK / "program"
    shutil.rmtree(package, ignore_errors=True)
    (package / "src").mkdir(parents=True)
    (package / "Cargo.toml").write_text(manifest())
    shutil.copy(CHECKOUT / "Cargo.lock", package)
    (package / "src/lib.rs").write_text("".join(f"mod release_{it};\n" for it in RELEASES))
    for release in RELEASES:
        interface = Interface(documented(release))
        (package / f"src/release_{release}.rs").write_text(program(interface))
        paths, crates = len(interface.exports), len(interface.crates)
        print(f"release {release}: {paths} public paths in {crates} libraries", flush=True)

    command = ["cargo", "check", "--quiet", f"--target-dir={WORK / 'check'}"]
    if subprocess.run(command, cwd=package, check=False).returncode != 0:
        sys.exit(f"A released library item is broken. The program that uses them is in {package}.")
    print("every released library item holds")


if __name__ == "__main__":
    main()
