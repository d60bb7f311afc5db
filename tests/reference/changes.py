"""Name the places at which two sets of facts differ."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from facts import Facts

ABSENT = "(absent)"


def changes(before: Facts, after: Facts) -> list[str]:
    """One line for each difference. Where a side did not launch, that alone is the difference."""
    if before.get("starts") != after.get("starts"):
        return list(_changes(_launch(before), _launch(after), ""))
    return list(_changes(before, after, ""))


def _launch(facts: Facts) -> Facts:
    return {name: value for name, value in facts.items() if name in ("starts", "failed")}


def _changes(before: Any, after: Any, at: str) -> Iterator[str]:
    if isinstance(before, dict) and isinstance(after, dict):
        for name in before | after:
            yield from _changes(before.get(name, ABSENT), after.get(name, ABSENT), f"{at}.{name}" if at else name)
    elif _text(before) != _text(after):  # As text, because `True == 1`.
        yield f"{at}: {_text(before)} -> {_text(after)}"


def _text(value: Any) -> str:
    return ABSENT if value is ABSENT else json.dumps(value, ensure_ascii=False, sort_keys=True)
