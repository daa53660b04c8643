"""Holds the installed package against the stubs of a release.

`stubtest` cannot do that, since it also refuses what was added since.
"""

import ast
import inspect
from collections.abc import Iterator
from types import ModuleType


def functions(stubs: ast.Module) -> Iterator[tuple[str | None, ast.FunctionDef]]:
    """Each function, method and property, after the name of its class."""
    for node in stubs.body:
        if isinstance(node, ast.FunctionDef):
            yield None, node
        elif isinstance(node, ast.ClassDef):
            yield from ((node.name, it) for it in node.body if isinstance(it, ast.FunctionDef))


def typed_program(stubs: ast.Module) -> str:
    """Uses each item by its released name and type, for mypy to check against today's stubs."""
    lines = ["import nq_sat", "from nq_sat import *"]
    for node in stubs.body:
        match node:
            case ast.Import() | ast.ImportFrom():
                lines.append(ast.unparse(node))
            case ast.AnnAssign(target=ast.Name(name), value=None):
                lines.append(f"released_{name}: {ast.unparse(node.annotation)} = nq_sat.{name}")
            case ast.AnnAssign():
                lines.append(ast.unparse(node))
            case ast.ClassDef(name=name):
                for base in map(ast.unparse, node.bases):
                    lines.append(f"{name}_is_{base}: type[{base}] = {name}")
    for number, (owner, function) in enumerate(functions(stubs)):
        lines += caller(f"{function.name}_{number}", owner, function)
    return "\n".join(lines) + "\n"


def caller(name: str, owner: str | None, function: ast.FunctionDef) -> list[str]:
    """A function of the same signature that hands its arguments on."""
    arguments = function.args
    parameters = ast.unparse(arguments)
    by_place = [it.arg for it in arguments.posonlyargs + arguments.args]
    callee = function.name
    if owner:
        first = by_place.pop(0)
        parameters = parameters.replace(first, f"{first}: {owner}", 1)
        callee = owner if function.name == "__new__" else f"self.{function.name}"
    if "property" not in map(ast.unparse, function.decorator_list):
        by_name = [f"{it.arg}={it.arg}" for it in arguments.kwonlyargs]
        callee += f"({', '.join(by_place + by_name)})"
    result = ast.unparse(function.returns) if function.returns else "None"
    if result == "Self" and owner:
        result = owner
    return [f"def use_{name}({parameters}) -> {result}:", f"    return {callee}"]


def broken_signatures(stubs: ast.Module, package: ModuleType) -> Iterator[str]:
    """What that program does not show: the names of the first arguments, and every default."""
    for owner, function in functions(stubs):
        arguments = function.args
        first = [it.arg for it in arguments.args if it.arg not in ("self", "cls")]
        if not first and not arguments.kwonlyargs:
            continue
        today = getattr(package, owner or function.name)
        if owner and function.name != "__new__":
            today = getattr(today, function.name)
        parameters = inspect.signature(today).parameters

        names = [name for name, it in parameters.items() if it.kind == it.POSITIONAL_OR_KEYWORD]
        if [name for name in names if name != "self"][: len(first)] != first:
            yield f"{today.__qualname__}: the first arguments were {', '.join(first)}"

        defaults = [
            *zip(reversed(arguments.args), reversed(arguments.defaults), strict=False),
            *zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True),
        ]
        for argument, default in defaults:
            parameter = parameters.get(argument.arg)
            if default and (not parameter or parameter.default != ast.literal_eval(default)):
                yield f"{today.__qualname__}: it had {argument.arg}={ast.unparse(default)}"
