"""Installs the editors that the tests drive, from conda-forge, into the folder given."""

import asyncio
import sys

from rattler import VirtualPackage, install, solve

EDITORS = ["code-server 4.114.*", "nvim 0.12.*"]


async def install_editors(prefix: str) -> None:
    packages = await solve(["conda-forge"], EDITORS, virtual_packages=VirtualPackage.detect())
    await install(packages, prefix, show_progress=False)


if __name__ == "__main__":
    asyncio.run(install_editors(sys.argv[1]))
