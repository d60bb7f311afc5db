"""Make up the contents of settings files."""

from __future__ import annotations

from random import Random
from typing import Any

Settings = dict[str, Any]

WORDS = (
    "account audit billing cache cart catalog checkout config deploy export gateway import invoice ledger metrics "
    "notify order payment profile queue report review schema search session shipping storage sync token upload"
).split()
PROGRAMS = ("npm run", "pnpm", "make", "cargo", "just", "docker compose", "kubectl get", "uv run", "gh", "terraform")
WINNING_MODEL = "claude-opus-4-8"

# What each scope typically holds. `model`, `effortLevel` and `cleanupPeriodDays` repeat, so that there is a cascade.
KEYS: dict[str, Settings] = {
    "managed": {
        "cleanupPeriodDays": 30,
        "companyAnnouncements": ["Read the security guide before you connect a new server."],
        "permissions": {"disableBypassPermissionsMode": "disable"},
        "env": {"CLAUDE_CODE_ENABLE_TELEMETRY": "1", "OTEL_METRICS_EXPORTER": "otlp"},
        "deniedMcpServers": [{"serverName": "scratch"}],
        "sandbox": {"network": {"deniedDomains": ["paste.example.com"]}},
    },
    "flag": {"model": WINNING_MODEL, "includeGitInstructions": False, "env": {"CI": "1"}},
    "local": {
        "model": "sonnet",
        "outputStyle": "Explanatory",
        "enableAllProjectMcpServers": True,
        "env": {"DATABASE_URL": "postgres://dev:dummy@localhost/shop"},
    },
    "project": {
        "model": "sonnet",
        "effortLevel": "high",
        "attribution": {"commit": "", "pr": ""},
        "permissions": {"defaultMode": "acceptEdits"},
        "plansDirectory": "docs/plans",
        "env": {"NODE_ENV": "development", "BASH_DEFAULT_TIMEOUT_MS": "300000"},
        "sandbox": {"network": {"allowedDomains": ["api.example.com", "*.cdn.example.com"]}},
        "worktree": {"symlinkDirectories": ["node_modules"]},
        # Two common slips, so that `check` has something to explain: a wrong scope and a misspelt key.
        "allowManagedHooksOnly": True,
        "respectGitIgnore": True,
    },
    "user": {
        "model": "opus",
        "effortLevel": "medium",
        "alwaysThinkingEnabled": True,
        "autoUpdatesChannel": "stable",
        "cleanupPeriodDays": 90,
        "language": "english",
        "spinnerTipsEnabled": False,
        "statusLine": {"type": "command", "command": "~/.claude/status.sh", "padding": 1},
        "env": {"EDITOR": "vim", "MAX_THINKING_TOKENS": "16000"},
    },
}


def marker(scope: str) -> str:
    """The `env` variable that only this scope sets. Finding it proves that a program read the file."""
    return f"BENCH_{scope.upper().replace('-', '_')}"


def settings(random: Random, scope: str, rules: int, hooks: int) -> Settings:
    """One file's settings. A scope that `KEYS` lacks is a managed drop-in."""
    keys = KEYS.get(scope, {})
    permissions = dict(keys.get("permissions", {}))
    weights = (7, 1, 2) if scope in ("user", "project", "local") else (2, 2, 6)
    for _ in range(rules):
        permissions.setdefault(random.choices(("allow", "ask", "deny"), weights)[0], []).append(_rule(random))
    if scope == "project":
        # The two rules that decide the timed `can` call take the place of two random ones.
        permissions.setdefault("allow", [])[-1:] = ["Bash(npm test)"]
        permissions["allow"].pop(0)
        permissions.setdefault("ask", []).append("Bash(git push *)")
    made = keys | {"env": keys.get("env", {}) | {marker(scope): "1"}, "permissions": permissions}
    return made | {"hooks": _hooks(random, hooks)} if hooks else made


def mcp_servers(random: Random, count: int) -> Settings:
    servers: Settings = {}
    for number in range(count):
        name = f"{random.choice(WORDS)}-{number}"
        local = {"command": "node", "args": [f"tools/{name}.js"], "env": {"LOG_LEVEL": "warn"}}
        remote = {"type": "http", "url": f"https://{name}.example.com/mcp", "headers": {"X-Team": "${TEAM:-shop}"}}
        servers[name] = remote if number % 2 else local
    return {"mcpServers": servers}


def _rule(random: Random) -> str:
    first, second = random.sample(WORDS, 2)
    program = random.choice(PROGRAMS)
    return random.choice(
        (
            f"Bash({program} {first}-{second} *)",
            f"Bash({program} {first}-{second}:*)",
            f"Bash({program} {first} --{second})",
            f"Bash({program} {first} * --{second})",
            f"Bash(./scripts/{first}-{second}.sh *)",
            f"Read(./{first}/{second}/**)",
            f"Read(~/.config/{first}/{second}.json)",
            f"Read(//var/log/{first}/{second}/*.log)",
            f"Edit(/packages/{first}/**/{second}*.ts)",
            f"WebFetch(domain:{first}.{second}.example.com)",
            f"mcp__{first}__get_{second}",
            f"Agent({first}-{second})",
        )
    )


def _hooks(random: Random, count: int) -> Settings:
    events = (("PreToolUse", "Bash"), ("PostToolUse", "Edit|Write"), ("SessionStart", "startup"), ("Stop", None))
    hooks: Settings = {}
    for _ in range(count):
        event, matcher = random.choice(events)
        hook = {"type": "command", "command": f"just {'-'.join(random.sample(WORDS, 2))}", "timeout": 30}
        hooks.setdefault(event, []).append(({"matcher": matcher} if matcher else {}) | {"hooks": [hook]})
    return hooks
