"""Try each key in each scope, against itself in another, and with a bad value; and hold the catalogue to the result."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import casefile
import declared
import sandbox
from changes import ABSENT
from declared import Key, Shape
from facts import Facts
from launch import facts_on, predict
from sandbox import Case

FILES = {
    "user": "/home/user/.claude/settings.json",
    "project": "/srv/repo/.claude/settings.json",
    "local": "/srv/repo/.claude/settings.local.json",
    "flag": "/srv/ci/settings.json",
    "managed": "/etc/claude-code/managed-settings.json",
}
# Their files hold two valid values for most keys, which no rule could make up for a pattern or an object.
SAMPLE_CASES = {"settings.json": "merge-every-key-user-and-flag", "managed.json": "managed-every-key-in-two-drop-ins"}
# What the launch does depends on what this program prints, which no catalogue can say.
UNPREDICTABLE = ("policyHelper", "path")
PLAIN_SAMPLES: dict[str, list[Any]] = {
    "boolean": [True, False],
    "number": [1, 2],
    "integer": [1, 2],
    "string": ["a", "b"],
    "string[]": [["a"], ["b"]],
}


@dataclass(frozen=True)
class Samples:
    first: Any
    second: Any

    @property
    def bad(self) -> Any:
        return "text" if isinstance(self.first, int | float) else 7


# What is asked → which sample goes in which scope.
EXPERIMENTS = {
    **{f"in {scope} settings": {scope: "first"} for scope in FILES},
    "user under flag": {"user": "first", "flag": "second"},
    "user under project": {"user": "first", "project": "second"},
    "user under project, reversed": {"user": "second", "project": "first"},
    "local under managed": {"local": "first", "managed": "second"},
    "local under managed, reversed": {"local": "second", "managed": "first"},
    "a wrong type in managed settings": {"managed": "bad"},
    "a wrong type in user settings": {"user": "bad"},
}


def _at(value: Any, key: Key) -> Any:
    for name in key:
        value = value.get(name, ABSENT) if isinstance(value, dict) else ABSENT
    return value


def _of_shape(shape: Shape) -> list[Any]:
    choices: list[Any] = shape.get("choices", [])
    return choices or PLAIN_SAMPLES.get(shape.get("type", ""), [])


def samples(missing: dict[Key, str]) -> dict[Key, Samples | None]:
    """For the catalogue's keys and the `missing` ones. None where no valid value is known."""
    folder = sandbox.ROOT / "tests/cases"
    files = [casefile.load(folder / file)[name]["files"] for file, name in SAMPLE_CASES.items()]
    recorded = [content for of_case in files for path, content in of_case.items() if not path.endswith(".claude.json")]
    values = {
        key: [value for content in recorded if (value := _at(content, key)) is not ABSENT][:2] or _of_shape(shape)
        for key, shape in declared.described_keys(declared.catalog()["settings"])
        if key != UNPREDICTABLE
    }
    values |= {key: declared.LITERAL.findall(kind) or PLAIN_SAMPLES.get(kind, []) for key, kind in missing.items()}
    return {key: Samples(found[0], found[-1]) if found else None for key, found in values.items()}


def _case(keys: dict[Key, Samples], layout: dict[str, str], release: str) -> Case:
    files: dict[str, Any] = {FILES[scope]: {} for scope in layout}
    for scope, sample in layout.items():
        for key, values in keys.items():
            section = files[FILES[scope]]
            for name in key[:-1]:
                section = section.setdefault(name, {})
            section[key[-1]] = getattr(values, sample)
    return {"files": files, "args": ["--settings", FILES["flag"]] if "flag" in layout else [], "version": release}


def _whole_outcome(facts: Facts) -> str | None:
    """What hides the outcome of each single key, if anything does."""
    return "no launch" if not facts.get("starts") else "file rejected" if facts["rejected"] else None


def _outcome(facts: Facts, key: Key) -> str:
    value = _at(facts.get("merged"), key)
    return _whole_outcome(facts) or ("left out" if value is ABSENT else json.dumps(value, sort_keys=True))


def probe(keys: dict[Key, Samples], experiment: str, release: str, precedent: Path) -> Iterator[str]:
    """Yield a line for each key on which the release and the catalogue disagree. Keys share a launch where they can."""
    layout = EXPERIMENTS[experiment]
    # Most keys reject a user file with a bad value, so sharing would only add launches.
    if len(keys) > 1 and layout == {"user": "bad"}:
        parts = [[key] for key in keys]
    else:
        case = _case(keys, layout, release)
        observed, predicted = facts_on(case, release), predict(case, precedent)
        if len(keys) == 1 or not (_whole_outcome(observed) or _whole_outcome(predicted)):
            for key in keys:
                if (real := _outcome(observed, key)) != (expected := _outcome(predicted, key)):
                    yield f"{'.'.join(key)}: {experiment}: Claude Code {real}, Precedent {expected}"
            return
        parts = [list(keys)[: len(keys) // 2], list(keys)[len(keys) // 2 :]]
    for part in parts:
        yield from probe({key: keys[key] for key in part}, experiment, release, precedent)
