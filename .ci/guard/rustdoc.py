"""The public items of a release's libraries, from rustdoc's JSON."""

import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = Any
FORMAT_VERSION = 57

# Where an item is defined, private modules included, and its kind. All crates agree on it.
Key = tuple[tuple[str, ...], str]


def is_hidden(item: Json) -> bool:
    return {"other": "#[doc(hidden)]"} in item["attrs"]


def kind_of(item: Json) -> tuple[str, Json]:
    """Such as `struct`, and what is said of that kind."""
    [(kind, inner)] = item["inner"].items()
    return kind, inner


class Crate:
    """The JSON of one library. Its numbers mean nothing in another."""

    def __init__(self, file: Path) -> None:
        self.name = file.stem
        self.json: Json = json.loads(file.read_text())
        if self.json["format_version"] != FORMAT_VERSION:
            sys.exit(f"{file}: this rustdoc's JSON is not of version {FORMAT_VERSION}")

    def item(self, number: int) -> Json:
        return self.json["index"][str(number)]

    def visible(self, numbers: list[int]) -> list[Json]:
        return [self.item(it) for it in numbers if not is_hidden(self.item(it))]

    def key(self, number: int) -> Key:
        summary = self.json["paths"][str(number)]
        return tuple(summary["path"]), summary["kind"]

    def exports(self, module: Json, path: str) -> Iterator[tuple[str, Key]]:
        """Each public path below a module, and the item that it leads to."""
        for item in self.visible(module["inner"]["module"]["items"]):
            kind, inner = kind_of(item)
            if kind == "module":
                yield from self.exports(item, f"{path}::{item['name']}")
            elif kind != "use":
                yield f"{path}::{item['name']}", self.key(item["id"])
            elif inner["is_glob"]:
                raise NotImplementedError(f"{path} exports {inner['source']}::*")
            else:
                yield f"{path}::{inner['name']}", self.key(inner["id"])


@dataclass
class Definition:
    crate: Crate
    item: Json


class Interface:
    """The libraries of one release, with the re-exports between them resolved."""

    def __init__(self, folder: Path) -> None:
        self.crates = [Crate(file) for file in sorted(folder.glob("*.json"))]
        self.exports: list[tuple[str, Key]] = []
        self.definitions: dict[Key, Definition] = {}
        for crate in self.crates:
            self.exports += crate.exports(crate.item(crate.json["root"]), crate.name)
            for number, item in crate.json["index"].items():
                if number in crate.json["paths"]:
                    self.definitions[crate.key(int(number))] = Definition(crate, item)

        # The path by which signatures name an item: in its own crate, if it is public there.
        self.homes: dict[Key, str] = {}
        for path, key in self.exports:
            if key not in self.homes or path.startswith(f"{key[0][0]}::"):
                self.homes[key] = path
