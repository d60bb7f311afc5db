"""Start Claude Code, Precedent or a shell on a case's machine."""

from __future__ import annotations

import json
import subprocess
from pathlib import Path
from typing import Any

import sandbox
from facts import Facts, facts_of
from sandbox import Case

QUIET = {"ANTHROPIC_BASE_URL": "http://127.0.0.1:9", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1"}


def launch(case: Case) -> dict[str, Any]:
    """Return all that Claude Code answered."""
    claude = sandbox.claude_binary(case.get("version", sandbox.LATEST))
    with sandbox.machine(case, {"claude": claude}) as enter:
        driver = [*enter, "python3", "-B", "/opt/reference/driver.py"]
        done = subprocess.run(driver, input=json.dumps(case), text=True, stdout=subprocess.PIPE, check=True)
    seen: dict[str, Any] = json.loads(done.stdout)
    return seen


def facts_on(case: Case, release: str) -> Facts:
    """The case's facts on that release. A launch that cannot be observed is a difference too, so it is a fact."""
    try:
        return facts_of(case, launch(case | {"version": release}))
    except (RuntimeError, subprocess.CalledProcessError) as error:
        return {"failed": str(error)[:200]}


def predict(case: Case, precedent: Path) -> Facts:
    command = ["precedent", "facts", "--claude-version", case.get("version", sandbox.LATEST)]
    for call in case.get("calls", []):
        command += ["--call", json.dumps(call)]
    for name in case.get("watch_env", []):
        command += ["--watch-env", name]
    env = QUIET | {"ANTHROPIC_API_KEY": "dummy-key-for-the-loopback-model"} | case.get("env", {})
    with sandbox.machine(
        case | {"env": {name: value for name, value in env.items() if value}}, {"precedent": precedent}
    ) as enter:
        done = subprocess.run(
            [*enter, *command, "--", "-p", *case.get("args", [])], text=True, capture_output=True, timeout=30
        )
    if done.returncode != 0:
        raise RuntimeError(f"exit {done.returncode}: {done.stderr.strip()[-300:]}")
    facts: Facts = json.loads(done.stdout)
    return facts


def run_on(case: Case, command: str, programs: list[Path], capture: bool = False) -> subprocess.CompletedProcess[str]:
    """Run a shell line, with Claude Code and `programs` on the PATH."""
    named = {"claude": sandbox.claude_binary(case.get("version", sandbox.LATEST))}
    named |= {program.name: program.resolve() for program in programs}
    with sandbox.machine(case | {"env": QUIET | case.get("env", {})}, named) as enter:
        return subprocess.run([*enter, "sh", "-c", command], text=True, capture_output=capture)
