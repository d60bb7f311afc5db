"""Installs a program from conda-forge into a folder, on a machine that has no conda."""

import asyncio
import os
import sys

import rattler


async def install(spec: str, folder: str) -> None:
    records = await rattler.solve(["conda-forge"], [spec], virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(records, folder, show_progress=False)


asyncio.run(install(*sys.argv[1:]))
# Rattler's threads can crash the interpreter while it shuts down, so that step is skipped.
os._exit(0)
