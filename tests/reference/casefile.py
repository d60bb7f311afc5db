"""Read and write a file of cases."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from sandbox import Case

ONE_LINE_EACH = ("files", "tree", "observed")
# JavaScript strings can hold half a surrogate pair. This writes it as the JSON escape that it came as.
HALF_PAIRS = "backslashreplace"


def load(file: Path) -> dict[str, Case]:
    cases: dict[str, Case] = json.loads(file.read_text(encoding="utf-8"))
    return cases


def save(file: Path, cases: dict[str, Case]) -> None:
    """Write one line for each file of a case and each fact, so that a diff reads well."""
    ordered = {name: dict(sorted(case.items(), key=_observed_last)) for name, case in cases.items()}
    file.write_text(_block(ordered, 0) + "\n", encoding="utf-8", errors=HALF_PAIRS)


def _observed_last(member: tuple[str, Any]) -> bool:
    return member[0] == "observed"


def _block(members: dict[str, Any], depth: int) -> str:
    pad = "  " * (depth + 1)
    lines = []
    for key, value in members.items():
        opens = depth == 0 or (depth == 1 and key in ONE_LINE_EACH)
        text = _block(value, depth + 1) if opens and value else json.dumps(value, ensure_ascii=False)
        lines.append(f"{pad}{json.dumps(key, ensure_ascii=False)}: {text}")
    return "{\n" + ",\n".join(lines) + "\n" + "  " * depth + "}"
