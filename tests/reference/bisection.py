"""Find the releases in which the facts of some cases changed."""

from __future__ import annotations

from collections.abc import Iterator

import registry
from changes import changes
from facts import Facts
from launch import facts_on
from sandbox import Case

Observed = dict[str, Facts]


def bisect(cases: dict[str, Case], releases: list[str]) -> Iterator[str]:
    """Yield a line for each change, oldest first. All cases share each download.

    A change that a later release takes back is missed unless a release between the two happens to be tried.
    """

    def observe(release: str, names: list[str]) -> Observed:
        with registry.borrowed(release):
            return {name: facts_on(cases[name], release) for name in names}

    def search(span: list[str], first: Observed, last: Observed) -> Iterator[str]:
        found = {name: changes(first[name], last[name]) for name in first if name in last}
        changed = [name for name, lines in found.items() if lines]
        if len(span) == 2:
            yield from (f"{span[0]} -> {span[1]}: {name}: {line}" for name in changed for line in found[name])
        elif changed:
            half = len(span) // 2
            middle = observe(span[half], changed)
            yield from search(span[: half + 1], first, middle)
            yield from search(span[half:], middle, last)

    return search(releases, observe(releases[0], list(cases)), observe(releases[-1], list(cases)))
