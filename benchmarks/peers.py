"""Install the programs that Precedent is timed against."""

from __future__ import annotations

import shutil
import subprocess
import sys
from pathlib import Path

SDK_VERSION = "0.3.358"
AGNIX_VERSION = "0.59.3"


def install_sdk(cache: Path) -> Path:
    """Return a folder that holds the Agent SDK and the programs that call it."""
    folder = cache / f"sdk-{SDK_VERSION}"
    if not (folder / "node_modules/.package-lock.json").exists():
        package = f"@anthropic-ai/claude-agent-sdk@{SDK_VERSION}"
        print(f"Installing {package} in {folder}", file=sys.stderr)
        folder.mkdir(parents=True, exist_ok=True)
        # The optional packages are Claude Code itself, which `resolveSettings()` does not start.
        flags = ["--omit=optional", "--ignore-scripts", "--no-audit", "--no-fund"]
        subprocess.run(["npm", "install", "--prefix", folder, *flags, package], stdout=sys.stderr, check=True)
    for program in Path(__file__).parent.glob("*.mjs"):
        shutil.copy(program, folder)
    return folder


def install_agnix(cache: Path) -> Path:
    """Return agnix's native program, so that no Python start-up counts against it."""
    venv = cache / f"agnix-{AGNIX_VERSION}"
    program = venv / "bin/agnix"
    if not program.exists():
        package = f"agnix=={AGNIX_VERSION}"
        print(f"Installing {package} in {venv}", file=sys.stderr)
        subprocess.run([sys.executable, "-m", "venv", venv], check=True)
        subprocess.run([venv / "bin/pip", "install", "--quiet", "--disable-pip-version-check", package], check=True)
    return program
