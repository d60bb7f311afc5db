"""Time Precedent's commands, as whole processes, beside their peers. Prints a Markdown table."""

from __future__ import annotations

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from pathlib import Path

import peers
from inputs import DRAFT, FLAG_FILE, FLEET, REPO, SIZES, generate
from measure import MEMORY_RUNS, BenchError, Command, Measure, Sandbox
from settings import WINNING_MODEL, marker

PROJECT = Path(__file__).resolve().parent.parent
TARGET = PROJECT / os.environ.get("CARGO_TARGET_DIR", "target")
FOUND_PROBLEMS = (0, 1)

SDK = Command("node /opt/sdk/resolve-settings.mjs")
AGNIX = Command("agnix --target claude-code .", FOUND_PROBLEMS)
WARM_SDK = Command(f"node /opt/sdk/resolve-projects.mjs {FLEET}")
PEER_NAMES = {SDK: "`resolveSettings()`", AGNIX: "`agnix`", WARM_SDK: "warm `resolveSettings()` calls"}


def precedent(arguments: str, exits: tuple[int, ...] = (0,)) -> Command:
    return Command(f"precedent -C {REPO} {arguments} -- --settings {FLAG_FILE}", exits)


@dataclass(frozen=True)
class Race:
    ours: Command
    peer: Command | None = None
    goals: dict[str, int] = field(default_factory=dict)
    """For each size that has a goal, how many times faster Precedent should be."""


WITHOUT_ARGUMENTS = "agents skills plugins permissions hooks mcp auth fix facts snapshot".split()
RACES = {
    "show": Race(precedent("show"), SDK, {"usual": 50}),
    "get": Race(precedent("get model"), SDK, {"usual": 50}),
    "why": Race(precedent("why model"), SDK, {"usual": 50}),
    "can": Race(precedent("can Bash 'npm test && git push'", FOUND_PROBLEMS), SDK, {"usual": 50}),
    "check": Race(precedent("check", FOUND_PROBLEMS), AGNIX, {"usual": 3, "large": 3}),
    "instructions": Race(precedent("instructions"), AGNIX),
    "version": Race(Command("precedent --version")),
    **{name: Race(precedent(name, FOUND_PROBLEMS)) for name in WITHOUT_ARGUMENTS},
    "set": Race(precedent("set cleanupPeriodDays 7 --scope user --dry-run")),
    "add": Race(precedent("add permissions.deny WebSearch --dry-run")),
    "export": Race(Command(f"precedent export {DRAFT} --as plist")),
    "preview": Race(Command(f"precedent preview {DRAFT} --projects {FLEET}", FOUND_PROBLEMS), WARM_SDK, {"fleet": 10}),
}


def measure_warm_sdk(sandbox: Sandbox, size: str) -> Measure:
    """The peer times its own loop, so that starting Node does not count against it."""
    loops = [json.loads(sandbox.run(WARM_SDK).stdout) for _ in range(MEMORY_RUNS)]
    ours = json.loads(sandbox.run(Command(f"{RACES['preview'].ours.line} --json", FOUND_PROBLEMS)).stdout)
    if {ours["projectsChanged"], loops[0]["projects"]} != {SIZES[size].projects}:
        raise BenchError("the preview or its peer missed some projects")
    return Measure(statistics.median(loop["ms"] for loop in loops), sandbox.peak_mib(WARM_SDK))


def confirm_reads(sandbox: Sandbox, commands: Collection[Command]) -> None:
    """Refuse to time a program that does not read the generated files."""

    def expect(command: Command, *texts: str) -> None:
        output = sandbox.run(command).stdout
        if missing := [text for text in texts if text not in output]:
            raise BenchError(f"`{command.line}` did not read the input: its output lacks {', '.join(missing)}")

    # `resolveSettings()` has no way to take a `--settings` file.
    markers = [marker(scope) for scope in ("managed", "local", "project", "user")]
    expect(precedent("get model"), WINNING_MODEL)
    expect(precedent("get env"), *markers, marker("flag"))
    if SDK in commands:
        expect(SDK, *markers)
    if AGNIX in commands:
        report = json.loads(sandbox.run(Command(f"{AGNIX.line} --format json", FOUND_PROBLEMS)).stdout)
        if not report["files_checked"]:
            raise BenchError("agnix checked no files")
        print(f"agnix checks {report['files_checked']} files", file=sys.stderr)


def row(name: str, size: str, rival: Command, measures: dict[Command, Measure]) -> str:
    race = RACES[name]
    ours, peer = measures[race.ours], measures[rival]
    ratio = peer.median_ms / ours.median_ms
    goal = race.goals.get(size)
    cells = (
        f"`{name}`",
        size,
        f"{ours.median_ms:.1f}",
        f"{ours.peak_mib:.1f}",
        PEER_NAMES[rival],
        f"{peer.median_ms:.1f}",
        f"{peer.peak_mib:.1f}",
        f"{ratio:.1f}",
        f"{goal}, {'met' if ratio >= goal else 'missed'}" if goal else "none",
    )
    return f"| {' | '.join(cells)} |"


def build() -> Path:
    subprocess.run(["cargo", "build", "--release", "--locked", "-p", "precedent"], cwd=PROJECT, check=True)
    return TARGET / "release/precedent"


def mounts_for(program: Path, commands: Collection[Command]) -> dict[str, Path]:
    mounts = {"/opt/bin/precedent": program.resolve(strict=True)}
    if SDK in commands or WARM_SDK in commands:
        # Node knows its own path, where the one on PATH may be a version manager's shim.
        node = subprocess.run(["node", "-p", "process.execPath"], text=True, stdout=subprocess.PIPE, check=True)
        mounts |= {"/opt/bin/node": Path(node.stdout.strip()), "/opt/sdk": peers.install_sdk(TARGET / "bench")}
    if AGNIX in commands:
        mounts["/opt/bin/agnix"] = peers.install_agnix(TARGET / "bench")
    return mounts


def bench(args: argparse.Namespace) -> None:
    program = args.precedent or build()
    rows = []
    alone: dict[str, list[str]] = {}
    for size in args.sizes:
        names = [name for name in args.only if (name == "preview") == bool(SIZES[size].projects)]
        sides = (side for name in names for side in (RACES[name].ours, RACES[name].peer))
        commands = list(dict.fromkeys(side for side in sides if side))
        if not commands:
            continue
        with tempfile.TemporaryDirectory(prefix="precedent-bench-") as scratch:
            print(f"Generating the {size} input", file=sys.stderr)
            generate(Path(scratch), SIZES[size], args.seed)
            sandbox = Sandbox(Path(scratch), mounts_for(program, commands))
            confirm_reads(sandbox, commands)
            measures = sandbox.measure([command for command in commands if command != WARM_SDK])
            if WARM_SDK in commands:
                measures[WARM_SDK] = measure_warm_sdk(sandbox, size)
        for name in names:
            if rival := RACES[name].peer:
                rows.append(row(name, size, rival, measures))
            else:
                alone.setdefault(name, []).append(f"{measures[RACES[name].ours].median_ms:.1f}")
    print("| Command | Input | Median, ms | Peak, MiB | Peer | Median, ms | Peak, MiB | Times faster | Goal |")
    print("| --- | --- | ---: | ---: | --- | ---: | ---: | ---: | --- |")
    print("\n".join(rows))
    if alone:
        sizes = [size for size in args.sizes if not SIZES[size].projects]
        print(f"\n| Command | {' | '.join(f'{size}, ms' for size in sizes)} |\n| --- |{' ---: |' * len(sizes)}")
        print("\n".join(f"| `{name}` | {' | '.join(times)} |" for name, times in alone.items()))
    print(f"\nSeed {args.seed}, {os.cpu_count()} cores, Agent SDK {peers.SDK_VERSION}, agnix {peers.AGNIX_VERSION}.")


def keep(args: argparse.Namespace) -> None:
    for size in args.sizes:
        root = args.keep.resolve() / size
        root.mkdir(parents=True)
        generate(root, SIZES[size], args.seed)
        print(root)


def some_of(known: Collection[str]) -> Callable[[str], list[str]]:
    def parse(text: str) -> list[str]:
        names = text.split(",")
        if not set(names) <= set(known):
            raise argparse.ArgumentTypeError(f"choose from {','.join(known)}")
        return names

    return parse


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--precedent", type=Path, metavar="PATH", help="time this program, and build nothing")
    parser.add_argument(
        "--only", type=some_of(RACES), default=list(RACES), metavar="COMMANDS", help=f"some of {','.join(RACES)}"
    )
    parser.add_argument(
        "--sizes",
        type=some_of(SIZES),
        default="usual,large,fleet",
        help=f"some of {','.join(SIZES)} (default: %(default)s)",
    )
    parser.add_argument("--seed", type=int, default=1, help="the same seed gives the same input (default: %(default)s)")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="only generate the input, in DIR/SIZE")
    args = parser.parse_args()
    try:
        (keep if args.keep else bench)(args)
    except (BenchError, OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
