"""Lay out the machine that the benchmark runs on: `etc/`, `home/` and `srv/` under one folder."""

from __future__ import annotations

import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path
from random import Random

from settings import WORDS, Settings, mcp_servers, settings

HOME = "/home/user"
REPO = "/srv/repo"
FLAG_FILE = "/srv/ci/settings.json"
FLEET = "/srv/fleet"
DRAFT = "/srv/draft.json"
FILES_PER_FOLDER = 10
FILES_PER_PACKAGE = 500


@dataclass(frozen=True)
class Size:
    scale: int
    """Multiplies the settings files, rules, hooks, servers, subagents, skills and instruction files."""
    source_files: int
    projects: int = 0
    """Further repositories, for `preview`."""


SIZES = {
    "usual": Size(1, 2_000),
    "large": Size(10, 20_000),
    "huge": Size(1, 100_000),
    "fleet": Size(1, 2_000, projects=1_000),
}


def generate(root: Path, size: Size, seed: int) -> None:
    random = Random(seed)
    home, repo = root / HOME[1:], root / REPO[1:]
    _write(root / "etc/passwd", f"user:x:1000:1000::{HOME}:/bin/sh\n")
    # Trusted under both names, so that a kept input also works outside the sandbox.
    trusted = {folder: {"hasTrustDialogAccepted": True} for folder in (REPO, str(repo))}
    _write(home / ".claude.json", {"hasCompletedOnboarding": True, "projects": trusted})
    _settings(random, root, size.scale)
    _write(repo / ".mcp.json", mcp_servers(random, 4 * size.scale))
    _agents_and_skills(random, home, repo, size.scale)
    packages = _sources(random, repo, size.source_files)
    _instructions(random, home, repo, packages, size.scale)
    _track(repo)
    _fleet(random, root, size.projects)


def _write(path: Path, content: str | Settings) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content, indent=2) + "\n")


def _settings(random: Random, root: Path, scale: int) -> None:
    """Five files and 200 rules for each unit of scale. Files past the five scopes are managed drop-ins."""
    drop_ins = 5 * (scale - 1)
    rules_per_drop_in = 4
    for number in range(drop_ins):
        path = root / f"etc/claude-code/managed-settings.d/{number:02}-{random.choice(WORDS)}.json"
        _write(path, settings(random, f"drop-in-{number}", rules_per_drop_in, hooks=0))
    for scope, name, rules, hooks in (
        ("managed", "/etc/claude-code/managed-settings.json", 30 * scale - drop_ins * rules_per_drop_in, scale),
        ("flag", FLAG_FILE, 10 * scale, 0),
        ("local", f"{REPO}/.claude/settings.local.json", 60 * scale, scale),
        ("project", f"{REPO}/.claude/settings.json", 60 * scale, 4 * scale),
        ("user", f"{HOME}/.claude/settings.json", 40 * scale, 2 * scale),
    ):
        _write(root / name[1:], settings(random, scope, rules, hooks))


def _prose(random: Random, title: str, lines: int) -> str:
    forms = (
        "- Run `make {}` after you change the {} module.",
        "- Keep {} logic out of the {} handlers.",
        "- Add a test for each new {} field that {} reads.",
        "- Ask before you rename anything that {} shares with {}.",
    )
    body = (random.choice(forms).format(*random.sample(WORDS, 2)) for _ in range(lines))
    return f"# {title}\n\n" + "\n".join(body) + "\n"


def _agents_and_skills(random: Random, home: Path, repo: Path, scale: int) -> None:
    for number in range(12 * scale):
        topic = random.choice(WORDS)
        name = f"{topic}-reviewer-{number}"
        tools = ", ".join(random.sample(("Read", "Grep", "Glob", "Bash", "Edit", "WebFetch"), 3))
        model = random.choice(("sonnet", "opus", "haiku", "inherit"))
        head = f"name: {name}\ndescription: Reviews changes to {topic}. Use after editing it.\n"
        head += f"tools: {tools}\nmodel: {model}\n"
        owner = home if number % 4 == 3 else repo
        _write(owner / f".claude/agents/{name}.md", f"---\n{head}---\n\n{_prose(random, name, 25)}")
    for number in range(5 * scale):
        topic = random.choice(WORDS)
        name = f"release-{topic}-{number}"
        head = f"name: {name}\ndescription: Releases the {topic} service. Use when asked to ship it.\n"
        _write(repo / f".claude/skills/{name}/SKILL.md", f"---\n{head}---\n\n{_prose(random, name, 30)}")


def _instructions(random: Random, home: Path, repo: Path, packages: list[Path], scale: int) -> None:
    _write(home / ".claude/CLAUDE.md", _prose(random, "My habits", 15))
    _write(repo / "CLAUDE.md", _prose(random, "Shop", 60) + "\nSee @docs/style.md for the style guide.\n")
    _write(repo / "docs/style.md", _prose(random, "Style", 30))
    _write(repo / "AGENTS.md", _prose(random, "Shop", 40))
    for number, package in enumerate(packages[: 4 * scale]):
        _write(package / ("AGENTS.md" if number % 2 else "CLAUDE.md"), _prose(random, package.name, 20))
    for number in range(6 * scale):
        topic = random.choice(WORDS)
        head = f'---\npaths:\n  - "packages/{random.choice(packages).name}/**/*.ts"\n---\n\n' if number % 2 else ""
        _write(repo / f".claude/rules/{topic}-{number}.md", head + _prose(random, topic, 12))


def _sources(random: Random, repo: Path, count: int) -> list[Path]:
    """Write the source tree, and a tenth as many ignored files. Return the packages' folders."""
    packages = [repo / f"packages/{random.choice(WORDS)}-{number}" for number in range(count // FILES_PER_PACKAGE)]
    for first in range(0, count, FILES_PER_FOLDER):
        folder = packages[first // FILES_PER_PACKAGE] / "src" / random.choice(WORDS[:8]) / f"part{first}"
        for name in random.sample(WORDS, FILES_PER_FOLDER):
            suffix = random.choice(("ts", "ts", "ts", "tsx", "test.ts", "js"))
            _write(folder / f"{name}.{suffix}", f"export const {name} = {first};\n")
        _write(repo / f"node_modules/dependency-{first}/index.js", "module.exports = {};\n")
    _write(repo / ".gitignore", "node_modules/\ndist/\n*.log\n.env\n.claude/settings.local.json\nCLAUDE.local.md\n")
    return packages


def _fleet(random: Random, root: Path, count: int) -> None:
    """Projects, and a draft with locks that change something in each."""
    locks = {"allowManagedPermissionRulesOnly": True, "allowManagedHooksOnly": True}
    _write(root / DRAFT[1:], settings(random, "managed", 30, 1) | locks)
    for number in range(count):
        project = root / FLEET[1:] / f"{random.choice(WORDS)}-{number}"
        _write(project / ".git/HEAD", "ref: refs/heads/main\n")
        _write(project / ".claude/settings.json", settings(random, "project", random.randint(5, 40), number % 3))
        _write(project / "CLAUDE.md", _prose(random, project.name, 30))
        if number % 3 == 0:
            _write(project / ".mcp.json", mcp_servers(random, 2))


def _track(repo: Path) -> None:
    def git(*args: str, stdin: bytes = b"") -> bytes:
        env = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
        return subprocess.run(["git", *args], cwd=repo, env=env, input=stdin, stdout=subprocess.PIPE, check=True).stdout

    git("init", "--quiet", "--initial-branch=main")
    # A real index without the objects, which nothing that is timed reads and which take long to write.
    files = git("ls-files", "-z", "--others", "--exclude-standard")
    git("update-index", "--add", "--info-only", "-z", "--stdin", stdin=files)
