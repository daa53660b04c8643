"""Writes rustdoc's types, bounds and generics as Rust that compiles in another crate."""

from dataclasses import dataclass, replace

from rustdoc import Crate, Interface, Json, Key


class NoPublicName(Exception):
    """The type is hidden or private, so no user can have written it."""


def foreign_path(key: Key) -> str:
    """Rustdoc gives the private module of a definition, which lies below the public one."""
    path = key[0]
    if path[0] in ("std", "core", "alloc"):
        return f"std::{path[1]}::{path[-1]}"
    return f"{path[0]}::{path[-1]}"


def angled(parts: list[str]) -> str:
    return f"<{', '.join(parts)}>" if parts else ""


def declared(generics: Json) -> list[Json]:
    """The parameters of an item, without those that stand for an `impl Trait` argument."""
    return [it for it in generics["params"] if not it["kind"].get("type", {}).get("is_synthetic")]


def names(generics: Json) -> list[str]:
    """Such as `'a` and `T`."""
    return [it["name"] for it in declared(generics)]


@dataclass(frozen=True)
class Speller:
    interface: Interface
    crate: Crate
    # What `Self` stands for.
    this: str = "Self"
    # What a lifetime that is left out stands for.
    elided: str = "'_"

    def type(self, of: Json) -> str:
        [(kind, it)] = of.items()
        match kind:
            case "primitive":
                return str(it)
            case "generic":
                return self.this if it == "Self" else str(it)
            case "resolved_path":
                return self.path(it)
            case "tuple":
                return "(" + "".join(f"{self.type(part)}, " for part in it).rstrip() + ")"
            case "slice":
                return f"[{self.type(it)}]"
            case "array":
                return f"[{self.type(it['type'])}; {it['len']}]"
            case "borrowed_ref":
                mutable = "mut " if it["is_mutable"] else ""
                return f"&{self.lifetime(it['lifetime'])} {mutable}{self.type(it['type'])}"
            case "impl_trait":
                return f"(impl {self.bounds(it)})"
            case "dyn_trait":
                parts = [self.trait(trait) for trait in it["traits"]]
                if it["lifetime"]:
                    parts.append(self.lifetime(it["lifetime"]))
                return f"(dyn {' + '.join(parts)})"
            case "function_pointer":
                inputs = [type for _, type in it["sig"]["inputs"]]
                call = self.call(inputs, it["sig"]["output"])
                return f"{self.for_all(it['generic_params'])}fn{call}"
        raise NotImplementedError(f"the type {of}")

    def lifetime(self, name: str | None) -> str:
        return self.elided if name is None or name == "'_" else name

    def path(self, path: Json, more: tuple[str, ...] = ()) -> str:
        """A type or a trait with its arguments, and `more` after those."""
        key = self.crate.key(path["id"])
        if key not in self.interface.definitions:
            name = foreign_path(key)
        elif key in self.interface.homes:
            name = self.interface.homes[key]
        else:
            raise NoPublicName("::".join(key[0]))

        arguments = path["args"] or {"angle_bracketed": {"args": [], "constraints": []}}
        if call := arguments.get("parenthesized"):
            return name + self.call(call["inputs"], call["output"])
        parts = []
        for it in arguments["angle_bracketed"]["args"]:
            parts.append(self.type(it["type"]) if "type" in it else self.lifetime(it["lifetime"]))
        for it in arguments["angle_bracketed"]["constraints"]:
            parts.append(f"{it['name']} = {self.type(it['binding']['equality']['type'])}")
        return name + angled([*parts, *more])

    def call(self, inputs: list[Json], output: Json) -> str:
        """What follows `Fn` or `fn`, where lifetimes are left out anew."""
        inside = replace(self, elided="'_")
        result = f" -> {inside.type(output)}" if output else ""
        return f"({', '.join(map(inside.type, inputs))}){result}"

    def for_all(self, lifetimes: list[Json]) -> str:
        return f"for{angled([it['name'] for it in lifetimes])} " if lifetimes else ""

    def trait(self, bound: Json) -> str:
        maybe = "?" if bound.get("modifier") == "maybe" else ""
        return self.for_all(bound["generic_params"]) + maybe + self.path(bound["trait"])

    def bounds(self, bounds: list[Json]) -> str:
        parts = []
        for it in bounds:
            if "trait_bound" in it:
                parts.append(self.trait(it["trait_bound"]))
            elif "outlives" in it:
                parts.append(self.lifetime(it["outlives"]))
            else:
                captures = [name for capture in it["use"] for name in capture.values()]
                parts.append(f"use<{', '.join(captures)}>")
        return " + ".join(parts)

    def where(self, *all_generics: Json) -> str:
        """Every bound on the parameters, as one `where` clause."""
        parts = []
        for generics in all_generics:
            for it in declared(generics):
                if "lifetime" in it["kind"]:
                    parts += [f"{it['name']}: {on}" for on in it["kind"]["lifetime"]["outlives"]]
                elif bounds := it["kind"]["type"]["bounds"]:
                    parts.append(f"{it['name']}: {self.bounds(bounds)}")
            for predicate in generics["where_predicates"]:
                it = predicate["bound_predicate"]
                bounded = self.for_all(it["generic_params"]) + self.type(it["type"])
                parts.append(f"{bounded}: {self.bounds(it['bounds'])}")
        return f" where {', '.join(parts)}" if parts else ""
