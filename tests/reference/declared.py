"""The keys that the Agent SDK's types declare, against those that the catalogue has."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

import sandbox

Key = tuple[str, ...]
Shape = dict[str, Any]

ANY_NAME = "*"
MEMBER = re.compile(r"( +)(?:'?([\w$.-]+)'?\??|\[\w+: string\]): (.*)")
# The ends of paths that the types declare for Claude Code's own use. A settings file that has one loses the entry.
INTERNAL = (("plugins", "source", "error"), ("plugins", "source", "source", "unsupported"))
LITERAL = re.compile(r"'([^']*)'")


def catalog() -> Shape:
    loaded: Shape = json.loads(sandbox.CATALOG.read_bytes())
    return loaded


def declared_keys(types: str) -> list[tuple[Key, str]]:
    """Each member of `Settings`, at any depth, with the first line of its type. The file is indented by depth."""
    body = types.partition("interface Settings {\n")[2].partition("\n}")[0]
    above: list[tuple[int, str]] = []
    keys = []
    for member in filter(None, map(MEMBER.fullmatch, body.splitlines())):
        indent, name, kind = len(member[1]), member[2] or ANY_NAME, member[3].rstrip(";")
        above = [*(parent for parent in above if parent[0] < indent), (indent, name)]
        keys.append((tuple(name for _, name in above), kind))
    if not keys:
        raise RuntimeError("the SDK's types no longer declare `interface Settings`")
    return keys


def _forms(shape: Shape, shared: Shape) -> Iterator[Shape]:
    """The shape, and all that it stands for without a further name: a reference, alternatives, a list's items."""
    yield shape
    inner = [shared[shape["ref"]]] if "ref" in shape else []
    inner += shape.get("anyOf", [])
    inner += [shape["items"]] if shape.get("type") == "list" and "items" in shape else []
    for part in inner:
        yield from _forms(part, shared)


def _shapes_at(key: Key, known: Shape) -> list[Shape] | None:
    """None where the catalogue leaves the inside of a value open."""
    shapes = [known["settings"]]
    for name in key:
        if shapes and all(shape.get("type", "any") in ("any", "list") and "ref" not in shape for shape in shapes):
            return None
        members = [
            shape["items"] if shape.get("type") == "map" else shape.get("members", {}).get(name) for shape in shapes
        ]
        shapes = [form for member in members if member is not None for form in _forms(member, known["shapes"])]
    return shapes


def _is_internal(key: Key) -> bool:
    return any(key[-len(end) :] == end for end in INTERNAL)


def missing_keys(declared: list[tuple[Key, str]]) -> dict[Key, str]:
    """The declared keys that the catalogue lacks, without the members of one that is missing itself."""
    known = catalog()
    missing = {
        key: kind
        for key, kind in declared
        if key[-1] != ANY_NAME and not _is_internal(key) and _shapes_at(key, known) == []
    }
    return {key: kind for key, kind in missing.items() if not any(key[:end] in missing for end in range(len(key)))}


def missing_choices(declared: list[tuple[Key, str]]) -> Iterator[tuple[Key, str]]:
    known = catalog()
    for key, kind in declared:
        shapes = _shapes_at(key, known) or []
        choices = [choice for shape in shapes for choice in shape.get("choices", [])]
        choices += [rewrite["from"] for shape in shapes if choices for rewrite in shape.get("rewrites", [])]
        new = [choice for choice in LITERAL.findall(kind) if choices and choice not in choices]
        yield from ((key, choice) for choice in new if not _is_internal((*key, choice)))


def described_keys(shape: Shape, parent: Key = ()) -> Iterator[tuple[Key, Shape]]:
    """The catalogue's keys, without the sections that only group others."""
    for name, member in shape.get("members", {}).items():
        if "description" in member:
            yield from list(described_keys(member, (*parent, name))) or [((*parent, name), member)]
