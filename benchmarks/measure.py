"""Run and time commands on a generated machine, inside bubblewrap."""

from __future__ import annotations

import json
import shlex
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from inputs import HOME, REPO

WARM_UPS = 3
FEWEST_RUNS = 10
MEMORY_RUNS = 3


class BenchError(Exception):
    """The figures would mean nothing."""


@dataclass(frozen=True)
class Command:
    line: str
    exits: tuple[int, ...] = (0,)


@dataclass(frozen=True)
class Measure:
    median_ms: float
    peak_mib: float


class Sandbox:
    """A machine with no network and none of the host's home, /etc or environment."""

    def __init__(self, root: Path, mounts: dict[str, Path]) -> None:
        self._root = root
        self._enter = "bwrap --unshare-all --unshare-user --uid 1000 --gid 1000 --die-with-parent --clearenv".split()
        self._enter += "--ro-bind /usr /usr --proc /proc --dev /dev --tmpfs /tmp".split()
        for name in ("bin", "lib", "lib64"):
            self._enter += ["--symlink", f"usr/{name}", f"/{name}"]
        for name in ("etc", "home", "srv"):
            self._enter += ["--bind", str(root / name), f"/{name}"]
        for inside, outside in mounts.items():
            self._enter += ["--ro-bind", str(outside), inside]
        for name, value in {"HOME": HOME, "LANG": "C.UTF-8", "PATH": "/opt/bin:/usr/bin"}.items():
            self._enter += ["--setenv", name, value]
        self._enter += ["--chdir", REPO]

    def run(self, command: Command, under: tuple[str, ...] = ()) -> subprocess.CompletedProcess[str]:
        done = subprocess.run([*self._enter, *under, *shlex.split(command.line)], text=True, capture_output=True)
        if done.returncode not in command.exits or not done.stdout:
            raise BenchError(f"`{command.line}` gave no answer (exit {done.returncode}): {done.stderr.strip()[-500:]}")
        return done

    def measure(self, commands: list[Command]) -> dict[Command, Measure]:
        """Time all the commands in one run of hyperfine. It runs inside, so entering the sandbox is not timed."""
        peaks = [self.peak_mib(command) for command in commands]
        hyperfine = f"hyperfine -N --ignore-failure --style basic --warmup {WARM_UPS} --min-runs {FEWEST_RUNS}".split()
        hyperfine += ["--export-json", "/srv/times.json", *(command.line for command in commands)]
        subprocess.run([*self._enter, *hyperfine], stdout=sys.stderr, check=True)
        results = json.loads((self._root / "srv/times.json").read_text())["results"]
        measures = {}
        for command, result, peak in zip(commands, results, peaks, strict=True):
            if unexpected := set(result["exit_codes"]) - set(command.exits):
                raise BenchError(f"`{command.line}` exited with {unexpected} while it was timed")
            measures[command] = Measure(result["median"] * 1000, peak)
        return measures

    def peak_mib(self, command: Command) -> float:
        runs = (self.run(command, under=("/usr/bin/time", "--format", "\n%M")) for _ in range(MEMORY_RUNS))
        return statistics.median(int(run.stderr.split()[-1]) for run in runs) / 1024
