"""Writes a program that uses every public item of a release as strictly as a user could.

Each check is a line of its own, so that the compiler's message shows the whole promise.
"""

from collections.abc import Iterator
from dataclasses import replace

from rustdoc import Interface, Json, is_hidden, kind_of
from spelling import NoPublicName, Speller, angled, foreign_path, names

NO_GENERICS: Json = {"params": [], "where_predicates": []}

# Stable Rust cannot name the first four, and no program can rely on the last.
UNPROMISED_TRAITS = {"Freeze", "StructuralPartialEq", "TrivialClone", "UnsafeUnpin", "Drop"}


def program(interface: Interface) -> str:
    lines = []
    for path, key in interface.exports:
        lines.append(f"use {path};")
        if key not in interface.definitions:
            lines.append(same_type(path, foreign_path(key), NO_GENERICS, ""))
            continue
        definition = interface.definitions[key]
        speller = Speller(interface, definition.crate)
        lines += checks(speller, path, interface.homes[key], definition.item)
    return "#![allow(warnings)]\n" + "".join(f"const _: () = {{ {line} }};\n" for line in lines)


def checks(speller: Speller, path: str, home: str, item: Json) -> Iterator[str]:
    kind, it = kind_of(item)
    match kind:
        case "function":
            yield function(speller, path, it, NO_GENERICS)
        case "constant":
            yield constant(speller, path, it, NO_GENERICS)
        case "static":
            yield f"fn check() -> *const {speller.type(it['type'])} {{ &raw const {path} }}"
        case "type_alias":
            alias = path + angled(names(it["generics"]))
            yield same_type(alias, speller.type(it["type"]), it["generics"], "")
        case "trait":
            yield from trait(speller, path, it)
        case "struct" | "enum":
            arguments = angled(names(it["generics"]))
            speller = replace(speller, this=path + arguments)
            where = speller.where(it["generics"])
            yield from (struct if kind == "struct" else enum)(speller, path, item)
            if path == home:
                for block in speller.crate.visible(it["impls"]):
                    yield from impl_block(speller, block["inner"]["impl"])
            else:
                yield same_type(path + arguments, home + arguments, it["generics"], where)
        case _:
            raise NotImplementedError(f"{path} is a {kind}")


def same_type(one: str, other: str, generics: Json, where: str) -> str:
    return f"fn check{angled(names(generics))}(it: ({one},)) -> ({other},){where} {{ it }}"


def exactly(value: str, type: str) -> str:
    """A value in a tuple is not coerced, so `&Vec<T>` cannot pass for `&[T]`."""
    return f"let it = ({value},); let _: ({type},) = it;"


def constant(speller: Speller, path: str, it: Json, outer: Json) -> str:
    body = exactly(f"const {{ {path} }}", speller.type(it["type"]))
    return f"fn check{angled(names(outer))}(){speller.where(outer)} {{ {body} }}"


def function(speller: Speller, path: str, it: Json, outer: Json) -> str:
    """A function of the same signature that calls it. `outer` has the generics of its `impl`."""
    parameters = names(outer) + names(it["generics"])
    inputs = [speller.type(type) for _, type in it["sig"]["inputs"]]
    returns = speller
    if it["sig"]["inputs"] and it["sig"]["inputs"][0][0] == "self" and "&'_" in inputs[0][:3]:
        # Outside an `impl`, nothing says that the result borrows from `self`.
        parameters.append("'this")
        inputs[0] = inputs[0].replace("'_", "'this", 1)
        returns = replace(speller, elided="'this")
    parameters.sort(key=lambda name: not name.startswith("'"))

    output = it["sig"]["output"] or {"tuple": []}
    result = returns.type(output)
    if "impl_trait" in output:
        # Callers see the auto traits of an `impl Trait`, though rustdoc does not.
        result = result.replace("(impl ", "(impl Send + Sync + ", 1)

    if types := [name for name in names(it["generics"]) if not name.startswith("'")]:
        path += f"::{angled(types)}"
    body = f"let it = ({path}({', '.join(f'a{i}' for i in range(len(inputs)))}),); it"
    pointer = f"fn({', '.join(inputs)}) -> {result}"
    if "(impl " not in pointer:
        # A call alone would coerce its arguments.
        body = f"let _: {pointer} = {path}; {body}"

    const = "const " if it["header"]["is_const"] else ""
    arguments = ", ".join(f"a{i}: {type}" for i, type in enumerate(inputs))
    where = speller.where(outer, it["generics"])
    return f"{const}fn check{angled(parameters)}({arguments}) -> ({result},){where} {{ {body} }}"


def arm(speller: Speller, path: str, item: Json) -> str:
    """The arm of a `match` that takes a struct or a variant apart, and checks each field."""
    shape = kind_of(item)[1]["kind"]
    if shape in ("unit", "plain"):
        return f"{path} {{ .. }} => {{}}" if is_open(item) else f"{path} => {{}}"

    [(style, inner)] = shape.items()
    numbers = inner if style == "tuple" else inner["fields"]
    fields = speller.crate.visible([it for it in numbers if it is not None])
    is_whole = len(fields) == len(numbers) and not is_open(item)
    if style != "tuple" and inner["has_stripped_fields"]:
        is_whole = False

    if style == "tuple" and is_whole:
        pattern = f"{path}({', '.join('_' + it['name'] for it in fields)})"
    else:
        parts = [f"{it['name']}: _{it['name']}" for it in fields]
        pattern = f"{path} {{ {', '.join(parts if is_whole else [*parts, '..'])} }}"
    body = [exactly(f"_{it['name']}", speller.type(it["inner"]["struct_field"])) for it in fields]
    return f"{pattern} => {{ {' '.join(body)} }}"


def is_open(item: Json) -> bool:
    return "non_exhaustive" in item["attrs"]


def matching(speller: Speller, generics: Json, arms: list[str]) -> str:
    signature = f"fn check{angled(names(generics))}(it: {speller.this}){speller.where(generics)}"
    return f"{signature} {{ match it {{ {' '.join(arms)} }} }}"


def struct(speller: Speller, path: str, item: Json) -> Iterator[str]:
    yield matching(speller, item["inner"]["struct"]["generics"], [arm(speller, path, item)])


def enum(speller: Speller, path: str, item: Json) -> Iterator[str]:
    it = item["inner"]["enum"]
    variants = speller.crate.visible(it["variants"])
    for variant in variants:
        one = arm(speller, f"{path}::{variant['name']}", variant)
        yield matching(speller, it["generics"], [one, "_ => {}"])
    if len(variants) < len(it["variants"]):
        return
    if not is_open(item):
        arms = [f"{path}::{variant['name']} {{ .. }} => {{}}" for variant in variants]
        yield matching(speller, it["generics"], arms)
    if all(kind_of(one)[1]["kind"] == "plain" and not is_open(one) for one in variants):
        value = 0
        for variant in variants:
            if stated := kind_of(variant)[1]["discriminant"]:
                value = int(stated["value"])
            yield f"assert!({path}::{variant['name']} as i128 == {value});"
            value += 1


def impl_block(speller: Speller, it: Json) -> Iterator[str]:
    if it["blanket_impl"] or it["is_negative"]:
        return
    if it["trait"]:
        yield from trait_impl(speller, it)
        return
    # The lifetime in `impl Board<'_>` is one for the whole signature, so it needs a name.
    this, generics = replace(speller, elided="'outer").type(it["for"]), it["generics"]
    if "'outer" in this:
        outer = {"name": "'outer", "kind": {"lifetime": {"outlives": []}}}
        generics = generics | {"params": [outer, *generics["params"]]}
    for item in speller.crate.visible(it["items"]):
        kind, inner = kind_of(item)
        check = {"function": function, "assoc_const": constant}[kind]
        yield check(replace(speller, this=this), f"<{this}>::{item['name']}", inner, generics)


def trait_impl(speller: Speller, it: Json) -> Iterator[str]:
    """The trait as the supertrait of a new one, which the type can have only if it has both."""
    if speller.crate.key(it["trait"]["id"])[0][-1] in UNPROMISED_TRAITS:
        return
    try:
        speller = replace(speller, this=speller.type(it["for"]))
        associated = tuple(
            f"{item['name']} = {speller.type(item['inner']['assoc_type']['type'])}"
            for item in speller.crate.visible(it["items"])
            if "assoc_type" in item["inner"]
        )
        bound = speller.path(it["trait"], associated)
    except NoPublicName:
        # Such as `From` of a hidden error.
        return
    generics, where = angled(names(it["generics"])), speller.where(it["generics"])
    has = f"trait Has{generics}: Sized + {bound}{where} {{}}"
    yield f"{has} impl{generics} Has{generics} for {speller.this}{where} {{}}"


def trait(speller: Speller, path: str, it: Json) -> Iterator[str]:
    """Calls each method, and implements the trait with just the methods that it required."""
    if it["generics"]["params"] or it["bounds"]:
        raise NotImplementedError(f"{path} has generics or supertraits")
    if it["is_dyn_compatible"]:
        yield f"fn check(_: &dyn {path}) {{}}"

    implementor = {"name": "This", "kind": {"type": {"bounds": []}}}
    outer = {"params": [implementor], "where_predicates": []}
    required = []
    for item in map(speller.crate.item, it["items"]):
        method = item["inner"]["function"]
        if not is_hidden(item):
            call = function(replace(speller, this="This"), f"This::{item['name']}", method, outer)
            yield call.replace("This", f"This: {path}", 1)
        if not method["has_body"]:
            required.append(definition(speller, item["name"], method))
    yield f"struct User; impl {path} for User {{ {' '.join(required)} }}"


def definition(speller: Speller, name: str, method: Json) -> str:
    inputs = [
        f"{'self' if argument == 'self' else '_'}: {speller.type(type)}"
        for argument, type in method["sig"]["inputs"]
    ]
    result = speller.type(method["sig"]["output"] or {"tuple": []})
    generics, where = angled(names(method["generics"])), speller.where(method["generics"])
    return f"fn {name}{generics}({', '.join(inputs)}) -> {result}{where} {{ loop {{}} }}"
