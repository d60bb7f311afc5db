"""Installs a program from conda-forge into a folder, on a machine that has no conda."""

import asyncio
import sys

import rattler


async def install(spec: str, folder: str) -> None:
    records = await rattler.solve(["conda-forge"], [spec], virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(records, folder, show_progress=False)


asyncio.run(install(*sys.argv[1:]))
