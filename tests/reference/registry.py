"""The releases of Claude Code that npm has."""

from __future__ import annotations

import contextlib
import json
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import sandbox

SDK_PACKAGE = "@anthropic-ai/claude-agent-sdk"


def _view(package: str, field: str) -> Any:
    command = ["npm", "view", "--json", package, field]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def number(release: str) -> tuple[int, ...]:
    return tuple(int(part) for part in release.split("."))


def published() -> list[str]:
    """Oldest first, without pre-releases. Some numbers were never published."""
    return sorted((release for release in _view(sandbox.PACKAGE, "versions") if "-" not in release), key=number)


def sdk_types(release: str) -> str | None:
    """The type declarations of the Agent SDK that was published with a release. It has the same last number."""
    matching = [version for version in _view(SDK_PACKAGE, "versions") if version.endswith(f".{number(release)[-1]}")]
    if not matching:
        return None
    with tempfile.TemporaryDirectory() as scratch:
        package = f"{SDK_PACKAGE}@{max(matching, key=number)}"
        return sandbox.unpack(package, "sdk.d.ts", Path(scratch)).read_text(encoding="utf-8")


@contextlib.contextmanager
def borrowed(release: str) -> Iterator[None]:
    """A release is 320 MB, so one that was not in the cache leaves it again."""
    folder = sandbox.CACHE / release
    was_cached = folder.exists()
    try:
        sandbox.claude_binary(release)
        yield
    finally:
        if not was_cached:
            shutil.rmtree(folder, ignore_errors=True)
