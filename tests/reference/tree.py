"""Describe what a case's `setup` lines change, so that a test can rebuild the machine without running them."""

from __future__ import annotations

import base64
import hashlib
import os
import stat
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import sandbox
from sandbox import Case

Tree = dict[str, Any]

GIT_FILES = ("HEAD", "config", "index", "commondir", "gitdir", "info/exclude")
LARGE_CHARS = 2048
LONGEST_UNIT = 64
FEWEST_REPEATS = 16


def tree_of(case: Case) -> Tree:
    """Map each path that `setup` added or changed to its content, and each that it removed to None."""
    with sandbox.laid_out(case) as root:
        before = _scan(root)
        sandbox.set_up(case, root, {})
        after = _scan(root)
        # An empty folder that was filled has left the scan, but not the machine.
        removed = {path: None for path in before if path not in after and not os.path.lexists(root / path[1:])}
    changed = {path: content for path, content in after.items() if before.get(path) != content}
    return dict(sorted((changed | removed).items()))


def _scan(root: Path) -> Tree:
    return {
        f"/{path.relative_to(root)}": content
        for top in sandbox.CASE_ROOTS
        for child in (root / top).iterdir()
        for path, content in _walk(child, None)
    }


def _walk(path: Path, git_dir: Path | None) -> Iterator[tuple[Path, Any]]:
    """Yield the files, links and empty or unreadable folders. Other folders are implied by what they hold."""
    mode = path.lstat().st_mode
    if stat.S_ISLNK(mode):
        yield path, {"$symlink": os.readlink(path)}
        return
    readable = bool(mode & stat.S_IRUSR)
    is_dir = stat.S_ISDIR(mode)
    if not is_dir and not stat.S_ISREG(mode):
        raise RuntimeError(f"{path.name}: a tree holds only files, folders and links")
    if not readable:
        path.chmod(0o700)

    content: Any = None
    if is_dir:
        children = list(path.iterdir())
        git_dir = path if _is_git_dir(path) else git_dir
        for child in children:
            yield from _walk(child, git_dir)
        if not git_dir and not (children and readable):
            content = {"$dir": True}
    elif not git_dir:
        content = _encode(path.read_bytes())
    elif (data := _git_file(path, git_dir)) is not None:
        content = _encode(data)

    if content is not None:
        plain = readable and (is_dir or not mode & stat.S_IXUSR)
        yield path, content if plain else {"$mode": f"{mode & 0o777:03o}", "$content": content}


def _is_git_dir(path: Path) -> bool:
    return (path / "HEAD").is_file() and ((path / "objects").is_dir() or (path / "commondir").is_file())


def _git_file(path: Path, git_dir: Path) -> bytes | None:
    """The bytes to store for one of git's own files, or None if a resolver learns nothing from it."""
    name = path.relative_to(git_dir).as_posix()
    if name not in GIT_FILES:
        return None
    data = path.read_bytes()
    if name == "info/exclude" and all(line.startswith(b"#") for line in data.splitlines()):
        return None
    return _without_stat_data(data) if name == "index" else data


def _without_stat_data(index: bytes) -> bytes:
    """Zero each entry's times, device and inode, which differ from run to run. See gitformat-index(5)."""
    version, entries = struct.unpack_from(">II", index, 4)
    if version != 2:
        return index
    body = bytearray(index[:-20])
    start = 12
    for _ in range(entries):
        body[start : start + 24] = bytes(24)
        length = body.index(0, start + 62) - start
        start += length // 8 * 8 + 8
    return bytes(body) + hashlib.sha1(body).digest()


def _encode(data: bytes) -> Any:
    try:
        text = data.decode()
    except UnicodeDecodeError:
        text = None
    if text is None or "\0" in text:
        return {"$base64": base64.b64encode(data).decode()}
    runs = _runs(text) if len(text) > LARGE_CHARS else []
    if any(count > 1 for _, count in runs):
        return {"$runs": [list(run) for run in runs]}
    return text


def _runs(text: str) -> list[tuple[str, int]]:
    """Split text into (unit, count) pairs whose repeats, joined, give it back."""
    runs = []
    done = at = 0
    while at < len(text):
        units = (text[at : at + length] for length in range(1, LONGEST_UNIT + 1))
        unit = next((unit for unit in units if text.startswith(unit * FEWEST_REPEATS, at)), None)
        if unit is None:
            at += 1
            continue
        runs.append((text[done:at], 1))
        done = at
        while text.startswith(unit, at):
            at += len(unit)
        runs.append((unit, (at - done) // len(unit)))
        done = at
    runs.append((text[done:], 1))
    return [run for run in runs if run[0]]
